#include <afterglow/plan.h>

#include "feedback.glsl.h"

#include <cglm/util.h>

static const float MIN_SPREAD = 1e-6f, MAX_SPREAD = 0.75f;

static const AgChoice modes[] = {{"max", 0}, {"add", 1}, {"over", 2}, {"mix", 3}, {0}};

static const AgParam params[] = {
    {"half_life", AG_TYPE_FLOAT, "0.5", 0, 3600, "seconds for the trail to fade to half"},
    {"blur", AG_TYPE_LENGTH, "0.5%", 0, 100, "the trail's sigma after one second"},
    {"zoom", AG_TYPE_FLOAT, "1", 0.01f, 100, "how many times the trail grows in a second"},
    {"rotation", AG_TYPE_FLOAT, "0", -3600, 3600, "degrees a second, anticlockwise"},
    {"drift", AG_TYPE_VEC2, "0,0", -100, 100, "heights a second, to the right and up"},
    {"mode", AG_TYPE_INT, "max",
     .meaning = "how the input meets the trail: the brighter of the two, their sum, input over "
                "trail, or a running average",
     modes},
    {0},
};

/* Where this frame's trail was on the frame before: a linear map about the centre, in heights. */
typedef struct Motion {
    float cosine, sine, shift[2];
} Motion;

static Motion motion_of(const AgEffect *effect, float seconds) {
    float scale = fminf(powf(ag_effect_get(effect, "zoom").f[0], -seconds), 1e6f);
    float angle = glm_rad(ag_effect_get(effect, "rotation").f[0]) * seconds;
    AgValue drift = ag_effect_get(effect, "drift");
    return (Motion){
        scale * cosf(angle), scale * sinf(angle), {drift.f[0] * seconds, drift.f[1] * seconds}};
}

static AgReach reach_of(Motion motion, const AgView *view) {
    float corner = hypotf((float)view->width, (float)view->height) / 2;
    float shift = hypotf(motion.shift[0], motion.shift[1]) * (float)view->height;
    float pixels = hypotf(motion.cosine - 1, motion.sine) * corner + shift;
    return (AgReach){pixels, pixels};
}

static AgLayer plan_feedback(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgView *view = ag_plan_view(plan);
    float seconds = (float)ag_plan_history_age(plan, 0);
    float half_life = ag_effect_get(effect, "half_life").f[0];
    Motion motion = motion_of(effect, seconds);
    AgReach reach = reach_of(motion, view);
    /* Variances add, so the variance grows with time. Moving the trail filters it, which adds up to
     * a sixth of a pixel squared at any size, and would make small pictures softer than large. */
    float blur = ag_plan_length(plan, effect, "blur"), moving = fminf(2 * reach.x, 1);
    float variance = fmaxf(blur * blur * seconds - moving / 6, 0);

    AgStep step = {.shader = &feedback_glsl, .input = input};
    AgLayer trail = ag_plan_history(plan, 0, step);
    /* A small variance needs no pass of its own. Taps that are `spread` to each side add that much
     * where the trail is still, and its square where it moves. */
    float spread = 0;
    if (variance > MAX_SPREAD)
        trail = ag_plan_diffuse(plan, trail, sqrtf(variance));
    else if (variance > MIN_SPREAD)
        spread = glm_lerp(variance, sqrtf(variance), moving);
    AgLayer result = ag_plan_step(plan, step);
    ag_plan_read(plan, "trail", trail, (AgReach){reach.x + spread, reach.y + spread});
    ag_plan_set(plan, "spread", ag_float(spread));
    ag_plan_set(plan, "fade", ag_float(half_life > 0 ? exp2f(-seconds / half_life) : 0));
    ag_plan_set(plan, "motion",
                ag_vec4(motion.cosine, motion.sine, motion.shift[0], motion.shift[1]));
    ag_plan_set(plan, "mode", ag_effect_get(effect, "mode"));
    ag_plan_keep(plan, 0);
    return result;
}

const AgEffectType ag_feedback_effect = {"feedback", "Trails that fade, spread and move", params,
                                         AG_KIND_HISTORY, .plan = plan_feedback};
