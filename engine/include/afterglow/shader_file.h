/* What effects from ISF and Shadertoy files take besides plain values. ag_assets_load_effect makes
 * them, and docs/shader-files.md has the rules. These calls accept any effect. */
#ifndef AFTERGLOW_SHADER_FILE_H
#define AFTERGLOW_SHADER_FILE_H

#include "assets.h"
#include "samples.h"

AG_API_BEGIN

enum {
    AG_MAX_SHADER_BYTES = 1 << 20,
    AG_MAX_SHADER_PASSES = 32,
    AG_MAX_SHADER_BUFFER_MIB = 2048,
};

/* By its extension: .fs, .isf, .frag, .glsl or .json. The contents decide the format. */
bool ag_is_shader_file(const char *path);

typedef enum AgShaderRole {
    AG_SHADER_NONE,       /* not from a shader file */
    AG_SHADER_GENERATOR,  /* replaces the chain's picture: as a source, put it first in a chain */
    AG_SHADER_FILTER,     /* reads the picture */
    AG_SHADER_TRANSITION, /* goes from the picture to `endImage`, by `progress` */
} AgShaderRole;

AgShaderRole ag_shader_role(const AgEffectType *type);

typedef enum AgInputKind {
    AG_INPUT_PLAIN,
    AG_INPUT_PICTURE, /* a texture; until it is set, the chain's picture */
    AG_INPUT_SOUND,   /* a texture; until it is set, made from ag_assets_set_sound's samples */
    AG_INPUT_EVENT,   /* an int: the one frame on which it happens, or -1 */
    AG_INPUT_MOUSE,   /* iMouse, as fractions of the picture's size so that exports match */
} AgInputKind;

AgInputKind ag_input_kind(const AgEffectType *type, const char *key);

/* Updates iMouse, if the effect has it. Call it once a frame, with the pointer's position as
 * fractions of the picture from its top left, and whether the button is down. */
void ag_effect_set_mouse(AgEffect *effect, float x, float y, bool down);

/* These reach every effect that `assets` loads. */
void ag_assets_set_sound(AgAssets *assets, AgSamples sound);
/* The moment of time 0, as time() gives it; shaders see it as local time. Until it is set, that is
 * the midnight that began 2000, so that exports repeat. */
void ag_assets_set_date(AgAssets *assets, double seconds_since_1970);

AG_API_END

#endif
