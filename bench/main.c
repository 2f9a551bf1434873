#include "bench/bench.h"

#include "bench/timing.h"

#include <afterglow/readback.h>

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char usage[] =
    "bench [OPTION...] [WORD...]\n"
    "Times the rows whose name or group contains one of the words, or all of them.\n"
    "  --size WxH    may be repeated; the default is 1920x1080\n"
    "  --photo FILE  the picture to work on\n"
    "  --folder DIR  where to write files\n"
    "  --movit-shaders DIR\n"
    "  --no-peers    time Afterglow alone\n"
    "  --passes      also list each pass with its time, on standard error\n"
    "  --cpu         processor time, for a busy machine; pmndrs stays on the clock\n"
    "  --gles, --device N";

enum { MAX_SIZES = 16, MAX_GROUPS = 32 };

typedef struct Group {
    const char *name;
    void (*run)(const Bench *);
} Group;

typedef struct Options {
    int sizes[MAX_SIZES][2];
    int size_count;
    const char *photo, *folder, *movit_shaders;
    bool peers, passes;
    AgRendererOptions renderer;
    char **words;
} Options;

AgError bench_error;
static Options options = {.photo = "/usr/share/backgrounds/mate/nature/Garden.jpg",
                          .folder = BUILD_FOLDER "/bench-files",
                          .movit_shaders = MOVIT_SHADER_FOLDER,
                          .peers = true};
static Group groups[MAX_GROUPS];
static int group_count;
static const Group *present_group;

void die(const char *what, const char *message) {
    fprintf(stderr, "%s: %s\n", what, message);
    exit(1);
}

void register_group(const char *name, void (*group)(const Bench *)) {
    if (group_count == MAX_GROUPS)
        die(name, "too many groups");
    groups[group_count++] = (Group){name, group};
}

bool wanted(const char *row) {
    for (char **word = options.words; *word; word++)
        if (strstr(row, *word) || strstr(present_group->name, *word))
            return true;
    return !*options.words;
}

AgRenderer *open_peer_context(const Bench *bench) {
    AgRenderer *context;
    /* A new renderer would otherwise give the thread back to this one's context. */
    ag_renderer_leave_thread(bench->renderer);
    MUST(ag_renderer_create(&context, NULL, &bench_error));
    return context;
}

static void add_size(const char *text) {
    char *end;
    if (options.size_count == MAX_SIZES)
        die(text, "too many sizes");
    int *size = options.sizes[options.size_count++];
    size[0] = (int)strtol(text, &end, 10);
    size[1] = *end == 'x' ? (int)strtol(end + 1, &end, 10) : 0;
    if (size[0] < 1 || size[1] < 1 || *end)
        die(text, "a size is WxH");
}

static void parse(int argc, char **argv) {
    static const struct option known[] = {
        {"size", 1, NULL, 's'},          {"passes", 0, NULL, 't'},
        {"photo", 1, NULL, 'p'},         {"no-peers", 0, NULL, 'n'},
        {"cpu", 0, NULL, 'c'},           {"gles", 0, NULL, 'g'},
        {"device", 1, NULL, 'd'},        {"folder", 1, NULL, 'f'},
        {"movit-shaders", 1, NULL, 'm'}, {0}};
    for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (option == '?')
            die("usage", usage);
        if (option == 's')
            add_size(optarg);
        if (option == 'p')
            options.photo = optarg;
        if (option == 'f')
            options.folder = optarg;
        if (option == 'm')
            options.movit_shaders = optarg;
        if (option == 'c')
            use_processor_time();
        if (option == 'd')
            options.renderer.device = (int)strtol(optarg, NULL, 10);
        options.renderer.choose_device |= option == 'd';
        options.renderer.gles |= option == 'g';
        options.passes |= option == 't';
        options.peers &= option != 'n';
    }
    options.words = argv + optind;
    if (!options.size_count)
        add_size("1920x1080");
}

/* Scales the photograph, and times one pass that copies it. */
static double prepare(Bench *bench, AgTexture original) {
    AgRenderer *renderer = bench->renderer;
    AgRenderTarget target = ag_color_target(bench->width, bench->height, AG_FORMAT_RGBA32F);
    AgPicture picture = ag_image_picture(original);
    MUST(ag_image_create(&bench->photo, bench->width, bench->height, AG_FORMAT_SRGBA8,
                         &bench_error));
    MUST_RENDER(renderer, ag_render_picture(renderer, &picture, NULL, &target));
    MUST_RENDER(renderer, ag_read(renderer, ag_target_color(&target), 0, 0, &bench->photo));
    picture = ag_image_picture(ag_texture_from_image(bench->photo));
    return picture_time(bench, &picture);
}

static void run_size(int width, int height, AgTexture original) {
    Bench bench = {.width = width,
                   .height = height,
                   .peers = options.peers,
                   .movit_shaders = options.movit_shaders,
                   .passes = options.passes};
    MUST(ag_renderer_create(&bench.renderer, &options.renderer, &bench_error));
    double copy_time = prepare(&bench, original);
    print_rows_of(&bench, copy_time);
    row("one copy pass", copy_time);
    note("%s", ag_renderer_driver(bench.renderer)->name);
    for (present_group = groups; present_group < groups + group_count; present_group++) {
        ag_renderer_destroy(bench.renderer);
        MUST(ag_renderer_create(&bench.renderer, &options.renderer, &bench_error));
        present_group->run(&bench);
        finish_row();
    }
    ag_renderer_destroy(bench.renderer);
    ag_image_free(&bench.photo);
}

int main(int argc, char **argv) {
    parse(argc, argv);
    AgTexture original;
    MUST(ag_texture_load(&original, options.photo, &bench_error));
    mkdir(options.folder, 0777);
    if (chdir(options.folder) != 0)
        die(options.folder, "cannot enter it");
    print_heading();
    for (int i = 0; i < options.size_count; i++)
        run_size(options.sizes[i][0], options.sizes[i][1], original);
    ag_image_free(&original.image);
    return 0;
}
