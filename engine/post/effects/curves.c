#include <afterglow/plan.h>

#include "base/numbers.h"

#include "curves.glsl.h"

#include <cglm/util.h>
#include <string.h>

enum { SPANS = 4, ENTRIES = 513 };

#define STRAIGHT "0.25,0.5,0.75"

static const AgParam params[] = {
    {"shadows", AG_TYPE_FLOAT, "0", -3, 3, "stops added to the darkest tones; middle grey stays"},
    {"highlights", AG_TYPE_FLOAT, "0", -3, 3, "the same for the brightest; white gets about half"},
    {"hue", AG_TYPE_FLOAT, "0", -360, 360, "degrees round the colour wheel; 120 turns red green"},
    {"tones", AG_TYPE_VEC3, STRAIGHT, 0, 1,
     "what the sRGB values 0.25, 0.5 and 0.75 become, in every channel"},
    {"red", AG_TYPE_VEC3, STRAIGHT, 0, 1, "the same for red alone"},
    {"green", AG_TYPE_VEC3, STRAIGHT, 0, 1, "the same for green"},
    {"blue", AG_TYPE_VEC3, STRAIGHT, 0, 1, "the same for blue"},
    {"black", AG_TYPE_VEC3, "0,0,0", 0, 1, "the sRGB values that black becomes"},
    {"white", AG_TYPE_VEC3, "1,1,1", 0, 1, "the sRGB values that white becomes"},
    {0},
};

typedef struct Curves {
    float tones[3], channels[3][3], black[3], white[3];
} Curves;

/* The harmonic mean of the slopes on either side, which keeps a cubic from overshooting its points
 * (Fritsch and Butland, 1984). An end has the slope of its own span. */
static float slope_at(const float points[SPANS + 1], int i) {
    float before = i > 0 ? points[i] - points[i - 1] : points[1] - points[0];
    float after = i < SPANS ? points[i + 1] - points[i] : before;
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static float curve_at(const float inner[3], float value) {
    const float points[SPANS + 1] = {0, inner[0], inner[1], inner[2], 1};
    int i = ag_min(ag_max((int)(value * SPANS), 0), SPANS - 1);
    float t = value * SPANS - (float)i, rise = points[i + 1] - points[i];
    float bend = (1 - t) * (slope_at(points, i) - rise) - t * (slope_at(points, i + 1) - rise);
    return points[i] + t * (rise + (1 - t) * bend);
}

static float change_at(const Curves *curves, int channel, int entry) {
    float value = (float)entry / (ENTRIES - 1);
    float curved = curve_at(curves->channels[channel], curve_at(curves->tones, value));
    return glm_lerp(curves->black[channel], curves->white[channel], curved) - value;
}

/* A row for each channel. An entry holds the change to a value, so that values beyond the ends keep
 * their detail, and the next entry's change, so that one texel is enough to interpolate. */
static void fill_changes(const AgImage *image, const void *curves) {
    for (int channel = 0; channel < 3; channel++) {
        float(*entries)[4] = ag_image_row(image, 2 - channel);
        for (int i = 0; i < ENTRIES; i++)
            memcpy(
                entries[i],
                (float[]){change_at(curves, channel, i), change_at(curves, channel, i + 1), 0, 1},
                sizeof *entries);
    }
}

static void get_three(const AgEffect *effect, const char *key, float three[3]) {
    AgValue value = ag_effect_get(effect, key);
    memcpy(three, value.f, 3 * sizeof(float));
}

static AgLayer plan_curves(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    Curves curves;
    get_three(effect, "tones", curves.tones);
    get_three(effect, "red", curves.channels[0]);
    get_three(effect, "green", curves.channels[1]);
    get_three(effect, "blue", curves.channels[2]);
    get_three(effect, "black", curves.black);
    get_three(effect, "white", curves.white);
    AgLayer changes = ag_plan_lookup(
        plan, (AgLookup){ENTRIES, 3, AG_FORMAT_RGBA32F, fill_changes, &curves, sizeof curves});

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &curves_glsl, .input = input});
    ag_plan_read(plan, "changes", changes, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    ag_plan_set(plan, "shadows", ag_effect_get(effect, "shadows"));
    ag_plan_set(plan, "highlights", ag_effect_get(effect, "highlights"));
    ag_plan_set(plan, "sixths", ag_float(ag_effect_get(effect, "hue").f[0] / 60));
    return result;
}

const AgEffectType ag_curves_effect = {
    .name = "curves",
    .summary = "Adjusts shadows, highlights and hue, and bends each channel along a curve",
    .params = params,
    .plan = plan_curves,
};
