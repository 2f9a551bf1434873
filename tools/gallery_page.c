#include "gallery_page.h"

#include <afterglow/afterglow.h>

#include <string.h>

static const Example examples[] = {
    {"auto-exposure",
     {{"stops", "-1"}},
     .place = ON_PHOTO,
     .note = "It measures the picture's mean brightness in stops. It ignores pixels that are "
             "transparent, pure black, or far from the rest, such as the sun. The first frame "
             "starts adapted. Put it before "
             "`bloom` and `tonemap`."},
    {"blend",
     {{"mode", "replace"}, {"id", "1"}},
     .place = AFTER_TONEMAP,
     .note =
         "Here it follows `grade saturation=0`. Its `layer` is the picture from before that, and "
         "its `mask` is the scene's id attachment, so the grade spares one object. For a HUD "
         "that no effect touches, put `blend` last, with the HUD's target as its `layer`."},
    {"bloom", .place = ON_PHOTO},
    {"blur", .place = ON_PHOTO},
    {"chroma-key",
     {{"color", "#3c5008"}, {"tolerance", "0.45"}, {"softness", "0.15"}},
     .place = ON_PHOTO,
     .note =
         "Here the transparent parts show as black. Greys, and hues 60 degrees or more from the "
         "screen's, never change. For smoke, glass and fine hair on an evenly lit screen, give "
         "its exact `color` with `tolerance=0.1 softness=0.9 shadows=0`."},
    {"chromatic-aberration", {{"amount", "1.2%"}}, .place = ON_PHOTO},
    {"crt", {{"lines", "108"}}, .place = ON_PHOTO},
    {"curves",
     {{"shadows", "1"}, {"hue", "25"}, {"tones", "0.2,0.52,0.82"}, {"black", "0,0.04,0.1"}},
     .place = ON_PHOTO,
     .note =
         "The controls apply in the table's order. A curve runs smoothly from 0 to 1 through its "
         "three points, and never overshoots them. Values above white move as far as white "
         "does."},
    {"depth-linearize", .place = ALONE},
    {"dither", {{"bits", "3"}, {"pattern", "bayer"}}, .place = ON_PHOTO, .zoom = 4},
    {"exposure", {{"stops", "1.5"}}, .place = ON_PHOTO},
    {"feedback", {{"half_life", "0.12"}}},
    {"fxaa", .place = AFTER_TONEMAP, .aliased = true,
     .note = "Here the scene is drawn without multisampling."},
    {"god-rays",
     {{"center", "0.72,0.58"}},
     .note =
         "Put it before `bloom` and `tonemap`. In a game, give `direction`: the brightest light "
         "shifts as things pass before the sun. There are no rays from a `direction` that is "
         "behind the camera, or without perspective."},
    {"grade",
     {{"temperature", "4800"}, {"saturation", "0.8"}, {"contrast", "1.25"}},
     .place = ON_PHOTO,
     .note = "The controls apply in the table's order."},
    {"grain", .place = ON_PHOTO},
    {"lens-distortion", .place = ON_PHOTO},
    {"lens-flare", .place = BEFORE_TONEMAP,
     .note = "A large bright area, such as the sky, does not flare."},
    {"lut", .place = ON_PHOTO,
     .note = "Here the table tints shadows teal and highlights orange. Cubes of up to 256 a side "
             "are interpolated tetrahedrally, and curves of up to 65,536 entries linearly. Adobe's "
             "`DOMAIN_MIN` and `DOMAIN_MAX` are read, as are Resolve's input ranges, shapers and "
             "video levels. Inputs outside the domain are clamped, so tone map first."},
    {"motion-blur", .flies = true,
     .note = "Here the camera flies forward. Moving nodes blur too. Something that moves by more "
             "than 40% of the picture in one frame is taken for a cut, and stays sharp. See "
             "[temporal.md](temporal.md)."},
    {"pixelate", .place = ON_PHOTO},
    {"reflections",
     .note = "Only what is in view can be mirrored; elsewhere the surface keeps its own colour. "
             "Reflections are sharp. Those in a picture over 4096 pixels a side are traced at no "
             "more than that size. Put it after `ssao` and before `fog`."},
    {"sharpen", {{"amount", "1.5"}, {"radius", "0.4%"}}, .place = ON_PHOTO},
    {"smaa", .place = AFTER_TONEMAP, .aliased = true,
     .note = "Here the scene is drawn without multisampling. Edges are followed for 32 pixels each "
             "way, along diagonals too, and square corners stay sharp."},
    {"ssao",
     .note =
         "Each pixel is darkened by the share of ambient light that surfaces within `radius` "
         "block. Surfaces count for less beyond that, and for nothing at 1.6 times the distance."},
    {"taa", .aliased = true,
     .note =
         "Here the scene is drawn without multisampling. [temporal.md](temporal.md) covers hosts, "
         "render scale and stills."},
    {"tonemap", .place = ALONE},
    {"upscale",
     {{"scale", "0.5"}},
     .place = AFTER_TONEMAP,
     .note = "Give it a picture that is antialiased and tone mapped. Where there is nothing to "
             "enlarge, it does nothing."},
    {"vignette", .place = ON_PHOTO},
};

Example example_of(const char *effect) {
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++)
        if (strcmp(examples[i].effect, effect) == 0)
            return examples[i];
    return (Example){effect};
}

static void write_values(FILE *file, const AgParam *param) {
    static const char *const names[] = {
        [AG_TYPE_FLOAT] = "number",
        [AG_TYPE_VEC2] = "2 numbers",
        [AG_TYPE_VEC3] = "3 numbers",
        [AG_TYPE_VEC4] = "4 numbers",
        [AG_TYPE_INT] = "integer",
        [AG_TYPE_UINT] = "integer",
        [AG_TYPE_BOOL] = "`true`, `false`",
        [AG_TYPE_MAT3] = "9 numbers",
        [AG_TYPE_MAT4] = "16 numbers",
        [AG_TYPE_COLOR] = "colour",
        [AG_TYPE_LENGTH] = "length",
        [AG_TYPE_TEXTURE] = "texture",
        [AG_TYPE_IDS] = "`all`, `none`, or up to 16 ids",
    };
    for (const AgChoice *choice = param->choices; choice && choice->name; choice++)
        fprintf(file, "%s`%s`", choice == param->choices ? "" : ", ", choice->name);
    if (param->choices)
        return;
    fputs(names[param->type], file);
    if (param->min < param->max)
        fprintf(file, param->max < 1e6f ? ", %g to %g%s" : ", %.8g to %.8g%s", (double)param->min,
                (double)param->max, param->type == AG_TYPE_LENGTH ? "%" : "");
}

static void write_params(FILE *file, const AgParam *params) {
    if (params && params->name)
        fputs("\n| Parameter | Default | Values | Meaning |\n|---|---|---|---|\n", file);
    for (const AgParam *param = params; param && param->name; param++) {
        fprintf(file, "| `%s` | ", param->name);
        if (param->initial)
            fprintf(file, "`%s` ", param->initial);
        fputs("| ", file);
        write_values(file, param);
        fprintf(file, " | %s |\n", param->meaning);
    }
}

static void write_effect(FILE *file, const AgEffectType *type) {
    static const char *const places[] = {"before `tonemap`", "after `tonemap`", "alone",
                                         "on the photograph"};
    Example example = example_of(type->name);
    fprintf(file, "\n## %s\n\n%s.\n\n![%s](images/effects/%s.jpg)\n\n`%s", type->name,
            type->summary, type->name, type->name, type->name);
    for (int i = 0; i < MAX_SETTINGS && example.settings[i].key; i++)
        fprintf(file, " %s=%s", example.settings[i].key, example.settings[i].text);
    fprintf(file, "`, %s", places[example.place]);
    if (example.zoom)
        fprintf(file, ", enlarged %d times", example.zoom);
    fputs(".\n", file);
    if (example.note)
        fprintf(file, "\n%s\n", example.note);
    write_params(file, type->params);
}

void write_page(FILE *file) {
    fputs(
        "<!-- Made by ./run gallery, from the effects' tables. -->\n"
        "# Effects\n\n"
        "Set a parameter with `ag_effect_set` or `ag_effect_parse`, or as `KEY=VALUE` on the "
        "command line.\nA length is in pixels (`8`) or in percent of the picture's height (`1%`), "
        "which keeps a look at any\nsize. A colour is sRGB (`#e09a10`). "
        "[writing-effects.md](writing-effects.md) shows how to add an effect.\n\n"
        "The pictures start from a photograph, \"Seeding\" by Clemens Engelhardt (2018, CC0). "
        "Effects that "
        "need\ndepth, ids, motion, jagged edges or light above white start from a scene. Here are "
        "both, with no\neffects:\n\n"
        "![the photograph](images/effects/photograph.jpg)\n\n"
        "![the scene](images/effects/none.jpg)\n\n"
        "| Effect | What it does |\n|---|---|\n",
        file);
    for (const AgEffectType *const *type = ag_effect_types(); *type; type++)
        fprintf(file, "| [%s](#%s) | %s |\n", (*type)->name, (*type)->name, (*type)->summary);
    for (const AgEffectType *const *type = ag_effect_types(); *type; type++)
        write_effect(file, *type);
}
