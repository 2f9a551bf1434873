#include <afterglow/plan.h>

#include "fog.glsl.h"

static const AgParam params[] = {
    {"color", AG_TYPE_COLOR, "#b4c2d0", .meaning = "what distant things fade to"},
    {"density", AG_TYPE_FLOAT, "0.03", 0, 1e6f,
     "per unit of distance: at 1 / density, 37% of a surface still shows"},
    {"start", AG_TYPE_FLOAT, "2", 0, 1e9f, "the air is clear up to this distance"},
    {"falloff", AG_TYPE_FLOAT, "0", 0, 1e6f,
     "the fog thins with height: its density is scaled by exp(-falloff * y)"},
    {"sky", AG_TYPE_FLOAT, "1", 0, 1, "how far the fog also covers the background"},
    {0},
};

static AgLayer plan_fog(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgCamera *camera = ag_plan_camera(plan);
    AgLayer depth = ag_plan_depth(plan);
    float view[16];
    ag_camera_view_matrix(camera, view);

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &fog_glsl, .input = input});
    ag_plan_read(plan, "depth", depth, (AgReach){0});
    ag_plan_set_params(plan, effect);
    ag_plan_set(plan, "world_y", ag_vec4(view[4], view[5], view[6], camera->position[1]));
    return result;
}

const AgEffectType ag_fog_effect = {"fog",
                                    "Haze that thickens with distance",
                                    params,
                                    .uses_depth = true,
                                    .plan = plan_fog,
                                    .at_source_size = true};
