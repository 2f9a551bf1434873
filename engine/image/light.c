#include "image/light.h"

#include "base/fail.h"
#include "image/primaries.h"

#include <cglm/mat3.h>
#include <math.h>
#include <stdlib.h>

enum { STEPS = 4096 };

/* In nits. Light is counted in units of HDR's reference white (BT.2408), and HLG is shown as on its
 * reference display (BT.2100). */
static const double reference_white = 203, pq_peak = 10000, hlg_peak = 1000;
/* Tone mapping leaves light below the knee alone, and brings the peak down to 1. */
static const float knee = 0.3f, peak = 10;

/* Each table has an entry past its end, so that 1 can be interpolated too. */
struct AgLight {
    AgTransfer transfer;
    mat3 to_srgb;
    float decoded[STEPS + 2];
    float encoded[STEPS + 2];  /* by the square root of light, which spaces dark values finely */
    float hlg_gain[STEPS + 2]; /* by the square root of the scene's luminance */
};

static double decode(AgTransfer transfer, double code) {
    switch (transfer) {
    case AG_TRANSFER_LINEAR:
        return code;
    case AG_TRANSFER_CINEMA:
        return pow(code, 2.6) * 52.37 / 48;
    case AG_TRANSFER_PQ: {
        double power = pow(code, 32.0 / 2523);
        double ratio = fmax(power - 107.0 / 128, 0) / (2413.0 / 128 - 2392.0 / 128 * power);
        return pow(ratio, 8192.0 / 1305) * pq_peak / reference_white;
    }
    case AG_TRANSFER_HLG:
        return code <= 0.5 ? code * code / 3
                           : (exp((code - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    default:
        return code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4);
    }
}

static double encode(double light) {
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

AgStatus ag_light_create(AgLight **light, AgTransfer transfer, const double chromaticities[8],
                         AgError *error) {
    AgLight *made = *light = calloc(1, sizeof *made);
    if (!made)
        return AG_OUT_OF_MEMORY(error);
    made->transfer = transfer;
    ag_primaries_to_srgb(chromaticities, made->to_srgb);
    for (int i = 0; i <= STEPS; i++) {
        double value = (double)i / STEPS;
        made->decoded[i] = (float)decode(transfer, value);
        made->encoded[i] = (float)encode(value * value);
        made->hlg_gain[i] = (float)(pow(value * value, 0.2) * hlg_peak / reference_white);
    }
    return AG_OK;
}

static inline float at_least(float value, float least) {
    return value > least ? value : least;
}

static inline float look_up(const float *table, float value) {
    float at = at_least(value, 0) * STEPS;
    at = at < STEPS ? at : STEPS;
    int below = (int)at;
    return table[below] + (table[below + 1] - table[below]) * (at - (float)below);
}

/* A Moebius curve that leaves the knee with a slope of 1. */
static inline float tone_map(float light) {
    float above = light - knee, bend = 1 / (1 - knee) - 1 / (peak - knee);
    return light < peak ? knee + above / (1 + bend * above) : 1;
}

static void to_srgb_light(const AgLight *light, float *const rgb[3], int width) {
    bool hlg = light->transfer == AG_TRANSFER_HLG;
    for (int x = 0; x < width; x++) {
        vec3 own = {rgb[0][x], rgb[1][x], rgb[2][x]}, srgb;
        glm_mat3_mulv((vec3 *)light->to_srgb, own, srgb);
        float gain = 1;
        if (hlg)
            gain = look_up(light->hlg_gain,
                           sqrtf(0.2627f * own[0] + 0.678f * own[1] + 0.0593f * own[2]));
        for (int c = 0; c < 3; c++)
            rgb[c][x] = gain * srgb[c];
    }
}

/* Scaling all three by the brightest keeps the hue. */
static void tone_map_row(float *const rgb[3], int width) {
    for (int x = 0; x < width; x++) {
        float brightest = at_least(rgb[0][x], at_least(rgb[1][x], at_least(rgb[2][x], knee)));
        float gain = tone_map(brightest) / brightest;
        for (int c = 0; c < 3; c++)
            rgb[c][x] *= gain;
    }
}

/* Each stage has a loop of its own, so that the processor can work on many pixels at once. */
void ag_light_to_srgb(const AgLight *light, float *const rgb[3], int width) {
    for (int c = 0; c < 3; c++)
        for (int x = 0; x < width; x++)
            rgb[c][x] = look_up(light->decoded, rgb[c][x]);
    to_srgb_light(light, rgb, width);
    if (light->transfer == AG_TRANSFER_HLG || light->transfer == AG_TRANSFER_PQ)
        tone_map_row(rgb, width);
    for (int c = 0; c < 3; c++)
        for (int x = 0; x < width; x++)
            rgb[c][x] = look_up(light->encoded, sqrtf(at_least(rgb[c][x], 0)));
}
