#include <afterglow/effect.h>

#include "vignette.glsl.h"

/* Name, type, default, range and meaning. The shader has each as a uniform of the same name. */
static const AgParam params[] = {
    {"amount", AG_TYPE_FLOAT, "0.75", 0, 1, "how much of the light is lost, at most"},
    {"radius", AG_TYPE_LENGTH, "30%", 0, 200,
     "of the oval that is left alone, from its centre to its top"},
    {"softness", AG_TYPE_LENGTH, "55%", 0, 200, "the width of the fade above that oval"},
    {"center", AG_TYPE_VEC2, "0.5,0.5", -1, 2, "across and up the picture, from 0 to 1"},
    {"color", AG_TYPE_COLOR, "#000000", .meaning = "what the edges fade to"},
    {"roundness", AG_TYPE_FLOAT, "0", 0, 1,
     "0 follows the shape of the picture, and 1 is a circle"},
    {0},
};

const AgEffectType ag_vignette_effect = {
    .name = "vignette",
    .summary = "Darkens the picture towards its corners",
    .params = params,
    .kind = AG_KIND_POINT,
    .shader = &vignette_glsl,
};
