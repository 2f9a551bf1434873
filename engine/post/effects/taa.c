/* Temporal antialiasing, after Karis, "High Quality Temporal Supersampling" (2014), and Yang, Liu
 * and Salvi, "A Survey of Temporal Antialiasing Techniques" (2020). Each frame is drawn with a
 * different jitter and added to a running mean, which follows the surfaces' motion. Half-size steps
 * decide where that mean came from and how far to trust it. */
#include <afterglow/plan.h>

#include "post/nearest.h"

#include "taa.glsl.h"
#include "taa_compare.glsl.h"
#include "taa_expand.glsl.h"
#include "taa_still.glsl.h"
#include "taa_trust.glsl.h"

#include <math.h>

enum { MEAN_SLOT, MOTION_SLOT, TRUST_SLOT };

static const AgParam params[] = {
    {"scale", AG_TYPE_FLOAT, "1", 0.25f, 1,
     "the share of the width and height at which the source and earlier effects are drawn"},
    {"frames", AG_TYPE_FLOAT, "16", 1, 64,
     "how many frames a still view averages; fewer follow a change of light sooner"},
    {0},
};

static const AgReach anywhere = {AG_ANYWHERE, AG_ANYWHERE};
static const AgStep half_size = {.scale_x = 2, .scale_y = 2};

static float input_scale(const AgEffect *effect) {
    return ag_effect_get(effect, "scale").f[0];
}

/* What the steps know of this frame. */
typedef struct Frame {
    AgLayer input, motion, mean;
    bool continues; /* from the frame before */
    float density;  /* the input's texels for each pixel */
} Frame;

static AgLayer history_of(AgPlan *plan, const Frame *frame, int slot, AgStep step) {
    return frame->continues ? ag_plan_history(plan, slot, step)
                            : ag_plan_texture(plan, (AgTexture){0});
}

/* How much further from the camera a point in its space was on the last frame, as a plane. */
static AgValue distance_change(const float now[16], const float before[16]) {
    AgValue plane = ag_vec4(0, 0, 1, -before[14]);
    for (int i = 0; i < 3; i++) {
        float turn = before[2] * now[i] + before[6] * now[4 + i] + before[10] * now[8 + i];
        plane.f[i] -= turn;
        plane.f[3] += turn * now[12 + i];
    }
    return plane;
}

static AgLayer add_comparison(AgPlan *plan, const Frame *frame) {
    AgLayer colors = ag_plan_step(
        plan, (AgStep){"compare", AG_KIND_GATHER, &taa_compare_glsl, frame->input, {2, 2}, 2, 2});
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_read(plan, "mean", frame->mean, anywhere);
    return colors;
}

static AgLayer add_trust(AgPlan *plan, const AgEffect *effect, const Frame *frame) {
    AgMatrices camera = ag_plan_matrices(plan);
    bool is_still = true;
    for (int i = 0; i < 16; i++)
        is_still &= camera.view[i] == camera.previous_view[i];
    /* The camera is still on a first frame, so this step never compiles later. */
    AgLayer colors = is_still ? add_comparison(plan, frame) : ag_plan_texture(plan, (AgTexture){0});
    bool has_depth = ag_plan_has_source(plan, AG_CONTENT_DEPTH);
    AgLayer depth = has_depth ? ag_plan_source(plan, AG_CONTENT_DEPTH) : frame->motion;
    AgLayer motion_before = history_of(plan, frame, MOTION_SLOT, half_size);
    AgLayer trust_before = history_of(plan, frame, TRUST_SLOT, half_size);
    AgLayer trust = ag_plan_step(plan, (AgStep){"trust", .shader = &taa_trust_glsl,
                                                .input = frame->motion, .like = frame->motion});
    ag_plan_read_nearest(plan, "colors", colors, (AgReach){0});
    ag_plan_read_nearest(plan, "motion_before", motion_before, anywhere);
    ag_plan_read_nearest(plan, "trust_before", trust_before, anywhere);
    int width, height;
    ag_plan_layer_size(plan, depth, &width, &height);
    float texels = 2 * fmaxf((float)height / (float)ag_plan_view(plan)->height, 1);
    ag_plan_read_nearest(plan, "depth", depth, (AgReach){texels, texels});
    ag_plan_define(plan, "has_depth", has_depth);
    ag_plan_set(plan, "is_camera_still", ag_bool(is_still));
    ag_plan_set(plan, "distance_change", distance_change(camera.view, camera.previous_view));
    ag_plan_set(plan, "density", ag_float(fminf(frame->density, 1)));
    ag_plan_set(plan, "most_frames", ag_effect_get(effect, "frames"));
    ag_plan_keep(plan, TRUST_SLOT);
    return trust;
}

static AgLayer plan_running_mean(AgPlan *plan, const AgEffect *effect, AgLayer input,
                                 float density) {
    AgStep step = {NULL, AG_KIND_GATHER, &taa_glsl, .reach = {2, 2}, .format = AG_FORMAT_RGBA16F};
    Frame frame = {.density = density};
    frame.input = step.input = ag_plan_encode(plan, input, AG_ENCODING_LINEAR);
    frame.continues = ag_plan_has_history(plan, MEAN_SLOT, step);
    frame.mean = history_of(plan, &frame, MEAN_SLOT, step);
    frame.motion = ag_plan_nearest_velocity(plan);
    ag_plan_keep(plan, MOTION_SLOT);
    float jitter[2];
    ag_plan_jitter(plan, jitter);
    AgLayer trust = add_trust(plan, effect, &frame);

    AgLayer mean = ag_plan_step(plan, step);
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_read_nearest(plan, "motion", frame.motion, (AgReach){0});
    ag_plan_read_nearest(plan, "trust", trust, (AgReach){0});
    ag_plan_read_nearest(plan, "mean", frame.mean, anywhere);
    ag_plan_define(plan, "enlarges", density < 1);
    ag_plan_set(plan, "jitter", ag_vec2(jitter[0], jitter[1]));
    ag_plan_keep(plan, MEAN_SLOT);
    return ag_plan_step(plan, (AgStep){"expand", .shader = &taa_expand_glsl, .input = mean});
}

static AgLayer plan_taa(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    int width, height;
    ag_plan_layer_size(plan, input, &width, &height);
    const AgView *view = ag_plan_view(plan);
    float density = fminf((float)width / (float)view->width, (float)height / (float)view->height);
    if (!ag_plan_is_still(plan))
        return plan_running_mean(plan, effect, input, density);
    AgLayer mean = ag_plan_step(
        plan, (AgStep){"still", AG_KIND_GATHER, &taa_still_glsl, input, {AG_NEARBY, AG_NEARBY}});
    ag_plan_set(plan, "factor", ag_int((int)lroundf(density)));
    return mean;
}

const AgEffectType ag_taa_effect = {
    "taa",
    "Smooths edges and shading over several frames, and can enlarge a smaller drawing",
    params,
    .plan = plan_taa,
    .uses_velocity = true,
    .input_scale = input_scale,
    .accumulates = true};
