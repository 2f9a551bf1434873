/* After McGuire and others, "A Reconstruction Filter for Plausible Motion Blur" (2012), and Guertin
 * and others, "A Fast and Stable Feature-Aware Motion Blur Filter" (2014). Tiles record the longest
 * streak that reaches them, so that a moving object spreads past its own outline. */
#include <afterglow/plan.h>

#include "post/nearest.h"

#include "motion_blur.glsl.h"
#include "motion_blur_fastest.glsl.h"
#include "motion_blur_streaks.glsl.h"
#include "motion_blur_tiles.glsl.h"

#include <math.h>

enum {
    TILES_IN_REACH = 4,
    MIN_TILE_SIDE = 4,
    MAX_TILE_SIDE = 256, /* llvmpipe ends a loop after 65535 turns */
};

static const AgParam params[] = {
    {"shutter", AG_TYPE_FLOAT, "0.5", 0, 4,
     "the share of a frame's time that is exposed, centred on the frame"},
    {"limit", AG_TYPE_LENGTH, "12%", 0, 50, "the longest streak"},
    {"samples", AG_TYPE_INT, "16", 1, 128,
     "the most taps along a streak; short streaks take fewer, and too few show as noise"},
    {0},
};

static AgLayer add_streaks(AgPlan *plan, const AgEffect *effect, float limit) {
    bool has_depth = ag_plan_has_source(plan, AG_CONTENT_DEPTH);
    AgLayer velocity = ag_plan_source(plan, AG_CONTENT_VELOCITY);
    AgLayer depth = has_depth ? ag_plan_source(plan, AG_CONTENT_DEPTH) : velocity;
    AgLayer streaks = ag_plan_step(
        plan, (AgStep){"streaks", .shader = &motion_blur_streaks_glsl, .input = velocity});
    ag_plan_read(plan, "depth", depth, (AgReach){0});
    ag_plan_define(plan, "has_depth", has_depth);
    ag_plan_set(plan, "shutter", ag_effect_get(effect, "shutter"));
    ag_plan_set(plan, "limit", ag_float(limit));
    return streaks;
}

static AgLayer add_fastest(AgPlan *plan, AgLayer streaks, float reach) {
    int side = 2 * (int)fminf(fmaxf(ceilf(reach / TILES_IN_REACH / 2), MIN_TILE_SIDE / 2.0f),
                              MAX_TILE_SIDE / 2.0f);
    float tiles = ceilf(reach / (float)side);
    AgLayer layer = ag_plan_step(plan, (AgStep){"tiles",
                                                AG_KIND_GATHER,
                                                &motion_blur_tiles_glsl,
                                                streaks,
                                                {AG_NEARBY, AG_NEARBY},
                                                side,
                                                side});
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_set(plan, "side", ag_float((float)side));
    layer = ag_plan_step(plan, (AgStep){"fastest",
                                        AG_KIND_GATHER,
                                        &motion_blur_fastest_glsl,
                                        layer,
                                        {tiles + AG_NEARBY, tiles},
                                        side,
                                        side});
    ag_plan_set(plan, "side", ag_float((float)side));
    ag_plan_set(plan, "tiles", ag_int((int)tiles));
    return layer;
}

static AgLayer plan_motion_blur(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgView *view = ag_plan_view(plan);
    float limit = fminf(ag_plan_length(plan, effect, "limit"), (float)view->height);
    /* Tiles then need no padding. Leaving the steps out would cost a compile when motion starts. */
    if (!ag_plan_may_move(plan))
        limit = 0;
    AgReach reach = {limit * 0.6f + 1, limit * 0.6f + 1};
    AgLayer streaks = add_streaks(plan, effect, limit);
    AgLayer fastest = add_fastest(plan, streaks, limit / 2);
    AgLayer result =
        ag_plan_step(plan, (AgStep){NULL, AG_KIND_GATHER, &motion_blur_glsl, input, reach});
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_read_nearest(plan, "streaks", streaks, reach);
    ag_plan_read_nearest(plan, "fastest", fastest, (AgReach){0});
    ag_plan_set(plan, "samples", ag_effect_get(effect, "samples"));
    return result;
}

const AgEffectType ag_motion_blur_effect = {"motion-blur",
                                            "Blurs what moves, as an open shutter does", params,
                                            .plan = plan_motion_blur, .uses_velocity = true};
