/* Effects, as plain data. Make one by name, set its parameters, and put it in a chain (chain.h):
 *     AgEffect blur = ag_effect("blur");
 *     ag_effect_parse(&blur, "sigma", "1%", &error);
 * docs/effects.md lists the built-in effects. To write your own, fill in an AgEffectType: see
 * docs/writing-effects.md. */
#ifndef AFTERGLOW_EFFECT_H
#define AFTERGLOW_EFFECT_H

#include "value.h"

AG_API_BEGIN

enum { AG_MAX_PARAMS = 96, AG_MAX_EFFECT_NESTING = 4 };

/* A named value of an int parameter, such as `aces` for tonemap's `operator`. */
typedef struct AgChoice {
    const char *name;
    int value;
} AgChoice;

/* Describes one parameter of an effect type. The C API, looks, the command and its help all work
 * from these descriptions. */
typedef struct AgParam {
    const char *name;
    AgType type;
    const char *initial; /* the default, as a user would type it; NULL is zero */
    /* The range of a number, or of each component of a vector. With both at 0, there is no limit. A
     * length's range is in percent of the height; a length in pixels need only be 0 or more. */
    float min, max;
    const char *meaning;     /* a line of help */
    const AgChoice *choices; /* for an int; a NULL name ends the list */
    AgImageUse use;          /* for a texture: how a file is loaded for it */
} AgParam;

/* What an effect's shader reads. That decides which GLSL function it defines, and whether it can
 * share a pass with its neighbours. */
typedef enum AgKind {
    AG_KIND_POINT,      /* vec4 effect(vec4 color, vec2 uv) maps one pixel's colour */
    AG_KIND_WARP,       /* vec2 warp(vec2 uv) returns the position to sample, filtered */
    AG_KIND_PIXEL_WARP, /* like a warp, but takes the nearest pixel */
    AG_KIND_GATHER,     /* vec4 effect(vec2 uv) calls source(uv) or source_at(pixel) */
    AG_KIND_HISTORY,    /* a point effect that also reads its last result, as history(uv) */
    AG_KIND_PROGRAM,    /* a whole fragment shader with plain samplers; shares no pass */
} AgKind;

typedef struct AgEffect AgEffect;
typedef struct AgPlan AgPlan;
/* A handle to an intermediate image while an effect plans its steps (plan.h). 0 is none. */
typedef int AgLayer;

/* Defines a kind of effect. It must outlive the effects made from it, so it is usually static. Most
 * need only the first five fields. */
typedef struct AgEffectType {
    const char *name, *summary;
    const AgParam *params; /* a NULL name ends the list */
    AgKind kind;
    const AgShader *shader; /* each parameter is declared in it as a uniform */
    AgLength reach;         /* how far a warp or a gather reads; zero means anywhere */
    bool uses_depth;        /* gives the shader depth(uv) and depth_at(pixel) */
    /* For an effect that needs several steps, in place of `shader`. It adds the steps, and returns
     * the layer that is the effect's result. See plan.h. */
    AgLayer (*plan)(AgPlan *plan, const AgEffect *effect, AgLayer input);
    void *user;

    /* Like `uses_depth`, these give the shader the inputs `normals`, `ids` and `velocity`, and the
     * uniforms of ag_plan_set_matrices. They do not apply to a `plan`, which asks for what it
     * needs. */
    bool uses_normals, uses_ids, uses_velocity, uses_matrices;
    /* Set this if a tiny rounding error in the input can visibly change the result, as at a
     * threshold. Everything before the effect is then computed bit for bit the same in tiles as in
     * a whole frame, which is slower. */
    bool discontinuous;
    /* Set this if the effect shades surfaces by their depth. At the start of a chain, it then runs
     * before the source image is resampled, while colour and depth still agree at silhouettes. */
    bool at_source_size;
    /* Set this if the effect upscales; a chain may have one such effect. It returns a fraction of
     * the view's size, from 0 to 1. The source and the effects before this one run at that size, or
     * at the source image's own size if that is smaller. */
    float (*input_scale)(const AgEffect *effect);
    /* Set this if the effect accumulates samples over many frames, as `taa` does. A still has only
     * one frame, so its input is supersampled instead: see ag_plan_is_still. */
    bool accumulates;
} AgEffectType;

/* One use of an effect type, with its own values. Make it once and keep it, since a new effect has
 * a new id and so no history. */
struct AgEffect {
    AgId id;                       /* its history is stored under this */
    const AgEffectType *type;      /* borrowed */
    bool enabled;                  /* false skips it */
    AgValue values[AG_MAX_PARAMS]; /* in the order of the type's `params` */
    char unknown_name[48];         /* the name given to ag_effect, if no effect has it */
    /* Fades from the effect's input, at 0, to its result, at 1. At 0 the effect is skipped. It can
     * also be set by the key "mix", unless the type has a parameter of that name. */
    float mix;
};

/* Returns the built-in types in alphabetical order, followed by NULL. */
const AgEffectType *const *ag_effect_types(void);
/* Returns the built-in type of that name. If there is none, it returns NULL, and the error lists
 * the names. */
const AgEffectType *ag_find_effect_type(const char *name, AgError *error);

/* Makes a built-in effect with its default values. An unknown name is reported when the effect is
 * first set or run. */
AgEffect ag_effect(const char *name);
/* Makes an effect of your own type, with its default values. It borrows `type`. */
AgEffect ag_custom_effect(const AgEffectType *type);

/* Lets one effect's result be a texture parameter of another, such as `blend`'s `layer`. `effect`
 * is borrowed. It runs as part of the chain, on the same input as the effect that takes it, and
 * keeps its own history. The texture cannot be given to a material. */
AgTexture ag_effect_texture(const AgEffect *effect);

/* Sets a parameter. A float given for a length is in pixels. If the key, type or range is wrong,
 * nothing changes, and the error lists what is valid. */
AgStatus ag_effect_set(AgEffect *effect, const char *key, AgValue value, AgError *error);
/* Sets a parameter from text: 8, 1%, 0.5,0.5, #e09a10, aces, true. Colours are typed in sRGB. */
AgStatus ag_effect_parse(AgEffect *effect, const char *key, const char *text, AgError *error);
/* Returns a parameter's value, whose type is AG_TYPE_NONE if there is no such key. */
AgValue ag_effect_get(const AgEffect *effect, const char *key);
/* Returns the description of a parameter, or NULL with an error if there is no such key. */
const AgParam *ag_find_param(const AgEffectType *type, const char *key, AgError *error);
/* Writes a value as the text that ag_effect_parse reads. */
void ag_value_to_text(const AgParam *param, AgValue value, char *text, size_t size);

AG_API_END

#endif
