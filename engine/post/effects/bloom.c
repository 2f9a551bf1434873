/* The bright light is halved again and again, then gathered back up, so that level n adds a blur
 * about 2^n pixels wide. Equal shares in each octave fall off as a lens's glare does. */
#include <afterglow/plan.h>

#include "base/numbers.h"
#include "post/highlights.h"

#include "bloom.glsl.h"
#include "bloom_up.glsl.h"

enum {
    OCTAVES = 6,
    MIN_LEVELS = 3,  /* so that every radius uses the same shaders */
    SMOOTH_LEVEL = 2 /* one bilinear tap enlarges from here without showing its grid */
};

/* In its own texels: the halvings and the doublings each add a variance of 5/12. */
static const float LEVEL_SIGMA = 0.913f;

static const AgParam params[] = {
    {"threshold", AG_TYPE_FLOAT, "0", 0, 65504,
     "only light above this level spreads; at 0, small moving lights glow steadily"},
    {"intensity", AG_TYPE_FLOAT, "0.4", 0, 100,
     "the share of that light that spreads; above 1, light is added"},
    {"radius", AG_TYPE_LENGTH, "12%", 0, 100, "the sigma of the widest part of the glow"},
    {0},
};

/* Of the glow, in this level and those below it. A radius between two levels blends them. */
static float share_up_to(int level, float widest) {
    return level < 1 ? 0 : fminf(fmaxf(1 + ((float)level - widest) / OCTAVES, 0), 1);
}

static AgLayer plan_bloom(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    float scale = ag_plan_length(plan, effect, "radius") / LEVEL_SIGMA;
    float widest = fminf(log2f(fmaxf(scale, 2)), AG_MAX_HIGHLIGHT_LEVEL);
    int top = ag_min(ag_max((int)ceilf(widest), MIN_LEVELS), AG_MAX_HIGHLIGHT_LEVEL);
    int bottom = share_up_to(1, widest) > 0 ? 1 : SMOOTH_LEVEL;

    AgLayer levels[AG_MAX_HIGHLIGHT_LEVEL + 1] = {0};
    ag_plan_highlights(plan, input, ag_effect_get(effect, "threshold").f[0], top, levels);

    AgLayer glow = levels[top];
    for (int level = top - 1; level >= bottom; level--) {
        float so_far = share_up_to(level, widest);
        glow = ag_plan_level(plan, "up", &bloom_up_glsl, glow, level, 1);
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
