/* The bright light is halved again and again, then gathered back up, so that level n adds a blur
 * about 2^n pixels wide. Equal shares in each octave fall off as a lens's glare does. */
#include <afterglow/plan.h>

#include "base/numbers.h"

#include "bloom.glsl.h"
#include "bloom_bright.glsl.h"
#include "bloom_down.glsl.h"
#include "bloom_up.glsl.h"

enum {
    OCTAVES = 6,
    MAX_LEVEL = 20,
    MIN_LEVELS = 3,  /* so that every radius uses the same shaders */
    SMOOTH_LEVEL = 2 /* one bilinear tap enlarges from here without showing its grid */
};

/* In its own texels: the halvings and the doublings each add a variance of 5/12. */
static const float LEVEL_SIGMA = 0.913f;

static const AgParam params[] = {
    {"threshold", AG_TYPE_FLOAT, "0.7", 0, 65504, "only light above this level spreads"},
    {"intensity", AG_TYPE_FLOAT, "0.5", 0, 100,
     "the share of that light that spreads; above 1, light is added"},
    {"radius", AG_TYPE_LENGTH, "12%", 0, 100, "the sigma of the widest part of the glow"},
    {0},
};

/* Of the glow, in this level and those below it. A radius between two levels blends them. */
static float share_up_to(int level, float widest) {
    return level < 1 ? 0 : fminf(fmaxf(1 + ((float)level - widest) / OCTAVES, 0), 1);
}

static AgLayer add_level(AgPlan *plan, const char *label, const AgShader *shader, AgLayer input,
                         int level, float reach) {
    return ag_plan_step(plan, (AgStep){label,
                                       AG_KIND_GATHER,
                                       shader,
                                       input,
                                       {reach, reach},
                                       .scale_x = 1 << level,
                                       .scale_y = 1 << level});
}

static AgLayer plan_bloom(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    float scale = ag_plan_length(plan, effect, "radius") / LEVEL_SIGMA;
    float widest = fminf(log2f(fmaxf(scale, 2)), MAX_LEVEL);
    int top = ag_min(ag_max((int)ceilf(widest), MIN_LEVELS), MAX_LEVEL);
    int bottom = share_up_to(1, widest) > 0 ? 1 : SMOOTH_LEVEL;

    AgLayer levels[MAX_LEVEL + 1] = {0};
    levels[1] = add_level(plan, "bright", &bloom_bright_glsl, input, 1, AG_NEARBY);
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_set(plan, "threshold", ag_effect_get(effect, "threshold"));
    for (int level = 2; level <= top; level++) {
        levels[level] = add_level(plan, "down", &bloom_down_glsl, levels[level - 1], level, 1);
        ag_plan_define(plan, "is_first", level == 2);
    }

    AgLayer glow = levels[top];
    for (int level = top - 1; level >= bottom; level--) {
        float so_far = share_up_to(level, widest);
        glow = add_level(plan, "up", &bloom_up_glsl, glow, level, 1);
        ag_plan_read(plan, "finer", levels[level], (AgReach){0});
        ag_plan_set(
            plan, "shares",
            ag_vec2(level == top - 1 ? 1 - so_far : 1, so_far - share_up_to(level - 1, widest)));
    }

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &bloom_glsl, .input = input});
    ag_plan_read(plan, "glow", glow, (AgReach){0});
    ag_plan_set_params(plan, effect);
    return result;
}

const AgEffectType ag_bloom_effect = {"bloom", "Bright light spreads into a wide glow", params,
                                      .plan = plan_bloom};
