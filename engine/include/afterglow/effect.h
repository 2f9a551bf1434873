/* Effects, as plain data. docs/writing-effects.md shows how to make one. */
#ifndef AFTERGLOW_EFFECT_H
#define AFTERGLOW_EFFECT_H

#include "value.h"

AG_API_BEGIN

enum { AG_MAX_PARAMS = 96, AG_MAX_EFFECT_NESTING = 4 };

typedef struct AgChoice {
    const char *name;
    int value;
} AgChoice;

/* One row of the table that drives the C API, the command line, its help and the reference. */
typedef struct AgParam {
    const char *name;
    AgType type;
    const char *initial; /* as a user would type it; NULL is zero */
    /* Numbers, and each component of a vector, stay in this range unless it is empty. A length's
     * range is in percent of the height; in pixels it has only to be positive or zero. */
    float min, max;
    const char *meaning;
    const AgChoice *choices; /* of an int; a NULL name ends them */
    AgImageUse use;          /* of a texture: how a file is loaded for it */
} AgParam;

/* What a shader reads, which decides the function that it defines and what it fuses with. */
typedef enum AgKind {
    AG_KIND_POINT,      /* vec4 effect(vec4 color, vec2 uv): its own pixel */
    AG_KIND_WARP,       /* vec2 warp(vec2 uv): one other position, filtered */
    AG_KIND_PIXEL_WARP, /* vec2 warp(vec2 uv): the one pixel that holds that position */
    AG_KIND_GATHER,  /* vec4 effect(vec2 uv): source(uv) and source_at(pixel), within its reach */
    AG_KIND_HISTORY, /* a point effect that also has history(uv), its own last result */
    AG_KIND_PROGRAM, /* a whole fragment shader with plain samplers; it fuses with nothing */
} AgKind;

typedef struct AgEffect AgEffect;
typedef struct AgPlan AgPlan;
/* A picture within a plan; 0 is none. */
typedef int AgLayer;

typedef struct AgEffectType {
    const char *name, *summary;
    const AgParam *params; /* a NULL name ends them */
    AgKind kind;
    const AgShader *shader; /* its parameters are declared for it */
    AgLength reach;         /* how far a warp or a gather reads; zero means anywhere */
    bool uses_depth;        /* the shader has depth(uv) and depth_at(pixel) */
    /* For what one shader cannot say: adds the effect's steps, and returns the last. See plan.h. */
    AgLayer (*plan)(AgPlan *plan, const AgEffect *effect, AgLayer input);
    void *user;

    /* Like `uses_depth`, these give the shader the inputs `normals`, `ids` and `velocity`, and the
     * uniforms of ag_plan_set_matrices. A `plan` function asks for them itself. */
    bool uses_normals, uses_ids, uses_velocity, uses_matrices;
    /* Set this if a rounding error in the input can change the result by much, as at a threshold.
     * Everything before the effect is then computed to the same bits in tiles as whole. */
    bool discontinuous;
    /* At the head of a chain, the effect runs on an image's own pixels, before the image is
     * resampled. That is where colour and depth agree at silhouettes. */
    bool at_source_size;
    /* Makes this the effect that brings the picture to the view's size; a chain may have one. The
     * source and the effects before it run at the returned share of that size, from 0 to 1, or at
     * an image's own size if that is smaller. */
    float (*input_scale)(const AgEffect *effect);
    /* The effect gathers samples over many frames. A still has only one frame, so there the source
     * and the effects before it are drawn larger than the view instead: see ag_plan_is_still. */
    bool accumulates;
} AgEffectType;

struct AgEffect {
    AgId id;                  /* keys its history */
    const AgEffectType *type; /* borrowed */
    bool enabled;
    AgValue values[AG_MAX_PARAMS]; /* in the table's order */
    char unknown_name[48];         /* what ag_effect was given, if no effect has that name */
    /* How much of its result shows over its input, from 0 to 1; at 0 it is skipped. It is also the
     * key "mix", unless the type has a parameter of that name. */
    float mix;
};

/* The built-in effects in alphabetical order, then NULL. */
const AgEffectType *const *ag_effect_types(void);
/* NULL if there is none; the error then lists the names. */
const AgEffectType *ag_find_effect_type(const char *name, AgError *error);

/* A built-in effect with its defaults. Running one whose name was unknown is an error. */
AgEffect ag_effect(const char *name);
AgEffect ag_custom_effect(const AgEffectType *type);

/* A texture for another effect's parameter, which shows what `effect` makes of that effect's input.
 * It is drawn as part of the chain, at any size, and keeps history of its own. It borrows `effect`,
 * and cannot be given to a material. */
AgTexture ag_effect_texture(const AgEffect *effect);

/* A wrong key, type or range changes nothing, and the error lists what is valid. A float given for
 * a length is in pixels. */
AgStatus ag_effect_set(AgEffect *effect, const char *key, AgValue value, AgError *error);
/* Sets a parameter from text: 8, 1%, 0.5,0.5, #e09a10, aces, true. Colours are typed in sRGB. */
AgStatus ag_effect_parse(AgEffect *effect, const char *key, const char *text, AgError *error);
/* A value of AG_TYPE_NONE if there is no such key. */
AgValue ag_effect_get(const AgEffect *effect, const char *key);
const AgParam *ag_find_param(const AgEffectType *type, const char *key, AgError *error);
/* Writes a value as ag_effect_parse reads it. */
void ag_value_to_text(const AgParam *param, AgValue value, char *text, size_t size);

AG_API_END

#endif
