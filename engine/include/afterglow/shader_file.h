/* What effects from shader files take besides plain values. ag_assets_load_effect makes them, and
 * docs/shader-files.md has the rules. These calls accept any effect. */
#ifndef AFTERGLOW_SHADER_FILE_H
#define AFTERGLOW_SHADER_FILE_H

#include "assets.h"
#include "samples.h"

AG_API_BEGIN

enum {
    AG_MAX_SHADER_BYTES = 1 << 20,
    AG_MAX_SHADER_PASSES = 32,
    AG_MAX_SHADER_BUFFER_MIB = 2048,
    AG_KEY_CODES = 256,
};

/* By its extension: .fs, .isf, .frag, .glsl or .json. The contents decide the format. */
bool ag_is_shader_file(const char *path);
/* By its extension too, such as .mp3, .wav or .flac. */
bool ag_is_sound_file(const char *path);

typedef enum AgShaderRole {
    AG_SHADER_NONE,       /* not from a shader file */
    AG_SHADER_GENERATOR,  /* replaces the chain's picture: as a source, put it first in a chain */
    AG_SHADER_FILTER,     /* reads the picture */
    AG_SHADER_TRANSITION, /* goes from the picture to `endImage`, by `progress` */
} AgShaderRole;

AgShaderRole ag_shader_role(const AgEffectType *type);

typedef enum AgInputKind {
    AG_INPUT_PLAIN,
    AG_INPUT_PICTURE,  /* a texture; until it is set, the chain's picture */
    AG_INPUT_SOUND,    /* a texture; until it is set, made from ag_assets_set_sound's samples */
    AG_INPUT_EVENT,    /* an int: the one frame on which it happens, or -1 */
    AG_INPUT_MOUSE,    /* iMouse, as fractions of the picture's size so that exports match */
    AG_INPUT_POINTER,  /* u_mouse or mouse: the same, but two numbers, and needing no button */
    AG_INPUT_KEYBOARD, /* a texture; until it is set, made from ag_assets_set_keys */
} AgInputKind;

AgInputKind ag_input_kind(const AgEffectType *type, const char *key);
/* The path of the video or the music that a file names for this input, if that lies beside it;
 * otherwise NULL. Playing it is up to the caller. */
const char *ag_input_footage(const AgEffectType *type, const char *key);
/* Whether, with its present values, the effect or a shader that it takes as a texture reads the
 * picture, the sound or the keyboard. */
bool ag_effect_reads(const AgEffect *effect, AgInputKind kind);
/* Writes a line for each thing that may keep the picture from being what its author saw: a uniform
 * that nothing sets, a channel that was guessed, a sound pass. With none, the text is empty. */
void ag_shader_notes(const AgEffect *effect, char *text, size_t size);

/* Updates the effect's mouse, if it has one. Call it once a frame, with the pointer's position as
 * fractions of the picture from its top left, and whether the button is down. */
void ag_effect_set_mouse(AgEffect *effect, float x, float y, bool down);

/* These reach every effect that `assets` loads. */
void ag_assets_set_sound(AgAssets *assets, AgSamples sound);
/* Call once a frame, with the keys that are held. They are numbered as browsers' `keyCode` has
 * them: capitals, digits and the space by ASCII, and left, up, right and down from 37. */
void ag_assets_set_keys(AgAssets *assets, const bool down[AG_KEY_CODES]);
/* The moment of time 0, as time() gives it; shaders see it as local time. Until it is set, that is
 * the midnight that began 2000, so that exports repeat. */
void ag_assets_set_date(AgAssets *assets, double seconds_since_1970);

AG_API_END

#endif
