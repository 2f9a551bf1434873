#include <afterglow/plan.h>

#include "grade.glsl.h"

#include <cglm/mat3.h>
#include <cglm/vec2.h>

static const AgParam params[] = {
    {"temperature", AG_TYPE_FLOAT, "6500", 2000, 15000,
     "of the light that becomes white, in kelvins; higher is warmer"},
    {"tint", AG_TYPE_FLOAT, "0", -1, 1, "from green to magenta"},
    {"saturation", AG_TYPE_FLOAT, "1", 0, 4, "0 is grey, with the same luminance"},
    {"contrast", AG_TYPE_FLOAT, "1", 0.25f, 4, "multiplies the stops from middle grey"},
    {"lift", AG_TYPE_VEC3, "0,0,0", -1, 1, "what black becomes, in linear light"},
    {"gamma", AG_TYPE_VEC3, "1,1,1", 0.25f, 4, "above 1 brightens the midtones"},
    {"gain", AG_TYPE_VEC3, "1,1,1", 0, 16, "what white becomes, in linear light"},
    {0},
};

static const float middle_grey = 0.18f, neutral_kelvins = 6500;

/* Krystek's 1985 fit of a black body's colour, in CIE 1960 uv. */
static void black_body(float t, vec2 uv) {
    uv[0] = (0.860117757f + (1.54118254e-4f + 1.28641212e-7f * t) * t) /
            (1 + (8.42420235e-4f + 7.08145163e-7f * t) * t);
    uv[1] = (0.317398726f + (4.22806245e-5f + 4.20481691e-8f * t) * t) /
            (1 + (-2.89741816e-5f + 1.61456053e-7f * t) * t);
}

/* The CIE's daylight. Its formula for up to 7000 K stays within 0.002 as far as 15000 K. */
static void daylight_at(float t, vec2 uv) {
    float x = 0.244063f + (99.11f + (2.9678e6f - 4.607e9f / t) / t) / t;
    float y = (2.87f - 3 * x) * x - 0.275f;
    glm_vec2_divs((vec2){4 * x, 6 * y}, 12 * y - 2 * x + 3, uv);
}

/* A light of unit luminance, in XYZ: a lamp up to 4000 K, and daylight from 5000 K. */
static void illuminant(float kelvins, float tint, vec3 xyz) {
    vec2 lamp, sky, uv;
    black_body(kelvins, lamp);
    daylight_at(fmaxf(kelvins, 4000), sky);
    glm_vec2_lerp(lamp, sky, glm_smoothstep(4000, 5000, kelvins), uv);
    /* Tint runs across the black bodies' curve. */
    glm_vec2_muladds((vec2){-0.016f, 0.012f}, tint, uv);
    xyz[0] = 1.5f * uv[0] / uv[1];
    xyz[1] = 1;
    xyz[2] = (2 - 0.5f * uv[0]) / uv[1] - 5;
}

/* Bradford's adaptation, which scales the response of each kind of cone. */
static void white_balance(float kelvins, float tint, mat3 balance) {
    mat3 xyz_to_cones = {
        {0.8951f, -0.7502f, 0.0389f}, {0.2664f, 1.7135f, -0.0685f}, {-0.1614f, 0.0367f, 1.0296f}};
    mat3 rgb_to_xyz = {
        {0.4124f, 0.2126f, 0.0193f}, {0.3576f, 0.7152f, 0.1192f}, {0.1805f, 0.0722f, 0.9505f}};
    vec3 light, white;
    illuminant(kelvins, tint, light);
    illuminant(neutral_kelvins, 0, white);
    glm_mat3_mulv(xyz_to_cones, light, light);
    glm_mat3_mulv(xyz_to_cones, white, white);

    mat3 to_cones;
    glm_mat3_mul(xyz_to_cones, rgb_to_xyz, to_cones);
    glm_mat3_inv(to_cones, balance);
    /* Working on the change alone leaves exactly the identity when there is none. */
    for (int cone = 0; cone < 3; cone++)
        glm_vec3_scale(balance[cone], white[cone] / light[cone] - 1, balance[cone]);
    glm_mat3_mul(balance, to_cones, balance);
    for (int c = 0; c < 3; c++)
        balance[c][c] += 1;
}

static void saturate(mat3 mixer, float saturation) {
    for (int column = 0; column < 3; column++) {
        float luma = glm_vec3_dot(mixer[column], (vec3){0.2126f, 0.7152f, 0.0722f});
        for (int row = 0; row < 3; row++)
            mixer[column][row] = mixer[column][row] * saturation + luma * (1 - saturation);
    }
}

/* The controls apply in the table's order, and come down to one matrix and one power. */
static AgLayer plan_grade(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    mat3 mixer;
    white_balance(ag_effect_get(effect, "temperature").f[0], ag_effect_get(effect, "tint").f[0],
                  mixer);
    saturate(mixer, ag_effect_get(effect, "saturation").f[0]);

    float contrast = ag_effect_get(effect, "contrast").f[0];
    AgValue lift = ag_effect_get(effect, "lift"), gamma = ag_effect_get(effect, "gamma");
    AgValue gain = ag_effect_get(effect, "gain"), excess = gamma, slope = gain;
    for (int c = 0; c < 3; c++) {
        excess.f[c] = contrast / gamma.f[c] - 1;
        slope.f[c] = (gain.f[c] - lift.f[c]) * powf(middle_grey, (1 - contrast) / gamma.f[c]);
    }

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &grade_glsl, .input = input});
    ag_plan_set(plan, "mixer", ag_mat3((const float *)mixer));
    ag_plan_set(plan, "excess_power", excess);
    ag_plan_set(plan, "slope", slope);
    ag_plan_set(plan, "lift", lift);
    return result;
}

const AgEffectType ag_grade_effect = {
    .name = "grade",
    .summary = "Sets white balance, saturation, contrast, lift, gamma and gain",
    .params = params,
    .plan = plan_grade,
};
