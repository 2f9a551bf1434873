/* Subpixel morphological antialiasing, after Jimenez and others (2012), in its one-sample form. It
 * finds edges, works out from their shapes how much of each pixel lies across them, and blends. The
 * areas have closed forms here, so it needs no lookup tables. */
#include <afterglow/plan.h>

#include "smaa.glsl.h"
#include "smaa_edges.glsl.h"
#include "smaa_weights.glsl.h"

enum { SEARCH = 32 }; /* how many pixels an edge is followed each way */

static const AgParam params[] = {
    {"threshold", AG_TYPE_FLOAT, "0.08", 0.01f, 1,
     "the least step in any channel that is an edge, where black to white is 1"},
    {0},
};

static AgLayer plan_smaa(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    AgLayer edges = ag_plan_step(plan, (AgStep){"edges",
                                                AG_KIND_GATHER,
                                                &smaa_edges_glsl,
                                                input,
                                                {2, 2},
                                                .format = AG_FORMAT_RG8,
                                                .discontinuous = true});
    ag_plan_set_params(plan, effect);

    AgLayer weights = ag_plan_step(plan, (AgStep){"weights",
                                                  AG_KIND_GATHER,
                                                  &smaa_weights_glsl,
                                                  edges,
                                                  {SEARCH + 2, SEARCH + 2},
                                                  .format = AG_FORMAT_RGBA8});
    ag_plan_set(plan, "farthest", ag_float(SEARCH));

    AgLayer result = ag_plan_step(plan, (AgStep){NULL, AG_KIND_GATHER, &smaa_glsl, input, {1, 1}});
    ag_plan_read(plan, "weights", weights, (AgReach){1, 1});
    return result;
}

const AgEffectType ag_smaa_effect = {
    .name = "smaa",
    .summary = "Smooths jagged edges, and keeps more detail than `fxaa`; best after tone mapping",
    .params = params,
    .plan = plan_smaa,
};
