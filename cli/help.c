#include "commands.h"
#include "options.h"

#include <stdio.h>

static void print_options(bool per_output) {
    for (const Option *option = options; option->name; option++) {
        if (option->per_output != per_output)
            continue;
        char form[64];
        snprintf(form, sizeof form, "%s %s", option->name, option->value ? option->value : "");
        printf("  %-20s %c %s\n", form, takes_option(VIEW, option) ? ' ' : '*', option->meaning);
    }
}

void print_help(void) {
    puts("Usage: afterglow render SOURCE [KEY=VALUE...] [-e EFFECT [KEY=VALUE...]]...\n"
         "                        -o OUT [OPTION...]\n"
         "       afterglow view SOURCE [KEY=VALUE...] [-e EFFECT [KEY=VALUE...]]...\n"
         "                      [OPTION...]\n"
         "       afterglow effects [EFFECT|FILE]    the effects, or the keys of one\n"
         "       afterglow info                     devices, driver and limits\n"
         "       afterglow --help | --version\n"
         "\n"
         "  SOURCE     an image, a sequence (in_%04d.png), a video, a shader file, or\n"
         "             a folder of images, with {name} in OUT\n"
         "  EFFECT     a built-in's name, a shader file, or a .look file\n"
         "  KEY=VALUE  for the source or effect before it: sigma=8, sigma=1%,\n"
         "             center=0.5,0.5, color=#e09a10, file=film.cube, depth=z.exr,\n"
         "             mix=0.5; over time, 0..8, 0@0s..8@2s or '(4 + 4 * bass)'\n"
         "  OUT        .png, .jpg, .tif, .webp, .avif, .exr, .npy, a video, or a sequence\n"
         "             (out_%04d.png); -.png, -.jpg or - (raw RGBA) is standard output\n"
         "\n"
         "Options for the -o before them, or for every output if they come first:");
    print_options(true);
    puts("\nOptions for the whole run:");
    print_options(false);
    puts("\n"
         "  * is not for view.\n"
         "\n"
         "Examples:\n"
         "  afterglow render photo.jpg -e blur sigma=8 -o out.png\n"
         "  afterglow render clip.mp4 -e \"VHS Glitch.fs\" -e bloom -o out.mp4\n"
         "  afterglow render clouds.glsl --size 841x1189mm --time 12 -o poster.png\n"
         "  afterglow render photos -e dusk.look --size 2048 -o 'done/{name}.jpg'\n"
         "  afterglow view sketch.fs -e feedback\n"
         "\n"
         "Exit status: 0 done, 1 failed, 2 wrong usage. 'man afterglow' has the rest.");
}
