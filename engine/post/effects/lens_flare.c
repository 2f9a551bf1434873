/* Light that bounces between a lens's elements makes ghosts: images of the aperture, strung along
 * the line from each light through the centre. After Chapman (2013), they are scaled copies of the
 * picture's highlights, worked out at low resolution. */
#include <afterglow/plan.h>

#include "base/numbers.h"
#include "post/highlights.h"

#include "lens_flare.glsl.h"
#include "lens_flare_aperture.glsl.h"
#include "lens_flare_ghosts.glsl.h"
#include "lens_flare_lights.glsl.h"

/* The most texels that the lights' layer has, and that the aperture's radius covers in it. */
enum { MAX_ROWS = 200, MAX_COLUMNS = 1000, MAX_RADIUS = 6 };

/* A light must be brighter than its surroundings, measured over this share of the height. */
static const float SURROUNDINGS = 0.125f;

static const AgParam params[] = {
    {"threshold", AG_TYPE_FLOAT, "0.8", 0, 65504, "only small lights above this level flare"},
    {"intensity", AG_TYPE_FLOAT, "0.15", 0, 100, "the most light that one ghost adds"},
    {"size", AG_TYPE_LENGTH, "3%", 0, 20, "the radius of a typical ghost"},
    {"halo", AG_TYPE_FLOAT, "0.5", 0, 10,
     "the brightness of the ring round a central light, relative to the ghosts"},
    {0},
};

static AgLayer plan_lens_flare(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgView *view = ag_plan_view(plan);
    float width = (float)view->width, height = (float)view->height;
    float size = fminf(ag_plan_length(plan, effect, "size"), height);
    float texel = fmaxf(fmaxf(height / MAX_ROWS, width / MAX_COLUMNS), size / MAX_RADIUS);
    int level = ag_min((int)ceilf(log2f(fmaxf(texel, 2))), AG_MAX_HIGHLIGHT_LEVEL - 2);
    /* It lies between two levels, so that the look is the same at every size. */
    float wide =
        fminf(fmaxf(log2f(SURROUNDINGS * height), (float)level + 1), AG_MAX_HIGHLIGHT_LEVEL - 1);
    AgLayer levels[AG_MAX_HIGHLIGHT_LEVEL + 1] = {0};
    ag_plan_highlights(plan, input, ag_effect_get(effect, "threshold").f[0], (int)wide + 1, levels);

    AgLayer lights =
        ag_plan_level(plan, "lights", &lens_flare_lights_glsl, levels[level], level, AG_NEARBY);
    ag_plan_read(plan, "wide", levels[(int)wide], (AgReach){0});
    ag_plan_read(plan, "wider", levels[(int)wide + 1], (AgReach){0});
    ag_plan_set(plan, "wider_share", ag_float(wide - floorf(wide)));

    float radius = fminf(ldexpf(size, -level), MAX_RADIUS);
    AgLayer discs =
        ag_plan_level(plan, "aperture", &lens_flare_aperture_glsl, lights, level, radius + 1);
    ag_plan_set(plan, "radius", ag_float(radius));

    AgLayer ghosts = ag_plan_level(plan, "ghosts", &lens_flare_ghosts_glsl, discs,
                                   ag_max(level - 1, 1), AG_ANYWHERE);
    ag_plan_set(plan, "halo", ag_effect_get(effect, "halo"));

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &lens_flare_glsl, .input = input});
    ag_plan_read(plan, "ghosts", ghosts, (AgReach){0});
    ag_plan_set(plan, "intensity", ag_effect_get(effect, "intensity"));
    return result;
}

const AgEffectType ag_lens_flare_effect = {
    .name = "lens-flare",
    .summary = "Small bright lights throw coloured ghosts across the picture",
    .params = params,
    .plan = plan_lens_flare,
};
