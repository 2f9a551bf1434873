#include <afterglow/effect.h>

#include "fxaa.glsl.h"

static const AgParam params[] = {
    {"threshold", AG_TYPE_FLOAT, "0.15", 0, 1,
     "the least contrast that is an edge, as a share of its brighter side"},
    {"subpixel", AG_TYPE_FLOAT, "0.75", 0, 1, "how much lone pixels are softened"},
    {0},
};

const AgEffectType ag_fxaa_effect = {"fxaa",
                                     "Smooths jagged edges; best after tone mapping",
                                     params,
                                     AG_KIND_GATHER,
                                     &fxaa_glsl,
                                     .reach.pixels = 24,
                                     .discontinuous = true};
