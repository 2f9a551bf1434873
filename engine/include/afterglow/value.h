/* Typed values, for the uniforms of materials and the parameters of effects:
 *     ag_material_set(&material, "speed", ag_float(2));
 *     ag_effect_set(&blur, "sigma", ag_percent(1), &error); */
#ifndef AFTERGLOW_VALUE_H
#define AFTERGLOW_VALUE_H

#include "texture.h"

AG_API_BEGIN

typedef enum AgType {
    AG_TYPE_NONE,
    AG_TYPE_FLOAT,
    AG_TYPE_VEC2,
    AG_TYPE_VEC3,
    AG_TYPE_VEC4,
    AG_TYPE_INT,
    AG_TYPE_UINT,
    AG_TYPE_BOOL,
    AG_TYPE_MAT3,
    AG_TYPE_MAT4,
    AG_TYPE_COLOR,   /* in GLSL a vec4, linear and premultiplied */
    AG_TYPE_LENGTH,  /* in GLSL a float, in pixels */
    AG_TYPE_TEXTURE, /* in GLSL a sampler, which is a usampler for ids */
    AG_TYPE_IDS,     /* for effects only: in GLSL a mat4, to be given to ag_has_id */
} AgType;

/* A length on screen: `pixels`, plus `fraction` of the picture's height. Use a fraction for a
 * result that looks the same at any resolution. */
typedef struct AgLength {
    float pixels, fraction;
} AgLength;

enum { AG_MAX_IDS = 16, AG_LARGEST_CHOSEN_ID = (1 << 24) - 1 };

/* A selection of scene nodes by id, for effects such as `outline`. */
typedef struct AgIds {
    bool all;                  /* selects everything, with or without an id */
    uint32_t list[AG_MAX_IDS]; /* entries of 0 are ignored */
} AgIds;

typedef struct AgValue {
    AgType type;
    int count; /* above 0, the value is an array of this many elements, borrowed in `array` */
    union {
        float f[16]; /* floats, vectors, and matrices by column */
        int32_t i;   /* ints and bools */
        uint32_t u;
        AgColor color;
        AgLength length;
        AgTexture texture;
        AgIds ids;
        const float *array;
    };
} AgValue;

/* Each of these makes a value of one type, and copies its arguments. */
AgValue ag_float(float x);
AgValue ag_vec2(float x, float y);
AgValue ag_vec3(float x, float y, float z);
AgValue ag_vec4(float x, float y, float z, float w);
AgValue ag_int(int32_t x);
AgValue ag_uint(uint32_t x);
AgValue ag_bool(bool x);
AgValue ag_mat3(const float columns[9]);
AgValue ag_mat4(const float columns[16]);
AgValue ag_color(AgColor color);
/* These make a length, in pixels or in percent of the picture's height. */
AgValue ag_pixels(float pixels);
AgValue ag_percent(float percent_of_height);
/* Wraps a texture. The struct is copied, but its pixels are not. */
AgValue ag_sampler(AgTexture texture);
/* Selects these nodes. An effect refuses more than AG_MAX_IDS. NULL and 0 select none. */
AgValue ag_ids(const uint32_t *ids, int count);
/* Makes an array of floats, vectors or matrices. It borrows `elements`. */
AgValue ag_array(AgType type, const float *elements, int count);

typedef struct AgUniform {
    const char *name; /* borrowed */
    AgValue value;
} AgUniform;

AG_API_END

#endif
