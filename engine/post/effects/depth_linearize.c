#include <afterglow/effect.h>

#include "depth_linearize.glsl.h"

static const AgParam params[] = {
    {"near", AG_TYPE_FLOAT, "0", .meaning = "the distance that becomes 0"},
    {"far", AG_TYPE_FLOAT, "20",
     .meaning = "the distance that becomes 1; `near=0 far=1` gives the distances themselves"},
    {0},
};

const AgEffectType ag_depth_linearize_effect = {"depth-linearize",
                                                "Distance from the camera, as grey",
                                                params,
                                                AG_KIND_POINT,
                                                &depth_linearize_glsl,
                                                .uses_depth = true};
