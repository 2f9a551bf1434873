/* The picture is averaged into the tube's lines, which are drawn on curved glass behind a grille of
 * red, green and blue stripes. Lines and stripes are cosines about 1, so they keep the mean light.
 */
#include <afterglow/plan.h>

#include "crt.glsl.h"
#include "crt_lines.glsl.h"

#include <cglm/util.h>

enum { MAX_TAPS = 6 };

static const AgParam params[] = {
    {"lines", AG_TYPE_INT, "240", 16, 2160, "from top to bottom; each needs 3 pixels to show"},
    {"scanlines", AG_TYPE_FLOAT, "0.8", 0, 1, "how dark the gaps between lines are"},
    {"grille", AG_TYPE_FLOAT, "0.35", 0, 1, "how strong the red, green and blue stripes are"},
    {"curvature", AG_TYPE_FLOAT, "0.05", 0, 0.5f, "how far the glass bulges; 0 is flat"},
    {"corner", AG_TYPE_LENGTH, "4%", 0, 50, "the radius of the tube's corners"},
    {0},
};

/* A pixel shows the mean of the wave across it. A wave of under 3 pixels would beat against them,
 * so it fades out. */
static float visible_share(float period) {
    float half_turn = GLM_PIf / period;
    return glm_smoothstep(2, 3, period) * sinf(half_turn) / half_turn;
}

/* A bilinear tap averages two pixels. */
static float taps_for(float pixels) {
    return fminf(ceilf(pixels / 2), MAX_TAPS);
}

static AgLayer plan_crt(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgView *view = ag_plan_view(plan);
    float width = (float)view->width, height = (float)view->height;
    float lines = fminf((float)ag_effect_get(effect, "lines").i, height), pitch = height / lines;
    /* A line is continuous, so it keeps more detail along it than there is across. */
    float columns = fminf(ceilf(2 * width / pitch), width);
    AgLayer signal = ag_plan_step(plan, (AgStep){"lines",
                                                 AG_KIND_GATHER,
                                                 &crt_lines_glsl,
                                                 input,
                                                 {AG_NEARBY, AG_NEARBY},
                                                 .width = (int)columns,
                                                 .height = (int)lines});
    ag_plan_set(plan, "cell", ag_vec2(1 / columns, 1 / lines));
    ag_plan_set(plan, "taps", ag_vec2(taps_for(width / columns), taps_for(pitch)));

    float curvature = ag_effect_get(effect, "curvature").f[0], visible = visible_share(pitch);
    AgReach reach = {curvature * columns / 2 + 1, curvature * lines / 2 + 1};
    AgLayer result = ag_plan_step(plan, (AgStep){NULL, AG_KIND_GATHER, &crt_glsl, signal, reach});
    ag_plan_set(plan, "curvature", ag_float(curvature));
    ag_plan_set(plan, "corner",
                ag_float(fminf(ag_plan_length(plan, effect, "corner"), fminf(width, height) / 2)));
    ag_plan_set(plan, "visible", ag_float(visible));
    ag_plan_set(plan, "scanlines", ag_float(visible * ag_effect_get(effect, "scanlines").f[0]));
    ag_plan_set(plan, "grille", ag_float(visible * ag_effect_get(effect, "grille").f[0]));
    ag_plan_set(plan, "triads", ag_float(width / pitch));
    return result;
}

const AgEffectType ag_crt_effect = {
    .name = "crt",
    .summary = "Shows the picture on a television tube; best after tone mapping",
    .params = params,
    .plan = plan_crt,
};
