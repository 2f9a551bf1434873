/* Supplies shader files (ISF, Shadertoy, plain GLSL and gl-transitions) with the mouse, keys, sound
 * and date, and tells you what they expect. Load one with ag_assets_load_effect.
 * docs/shader-files.md has the rules. It is safe to pass any other effect to these calls. */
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

/* Returns whether the extension is .fs, .isf, .frag, .glsl or .json. */
bool ag_is_shader_file(const char *path);
/* Returns whether the extension is a sound file's, such as .mp3, .wav or .flac. */
bool ag_is_sound_file(const char *path);

/* What a shader file does with the picture that reaches it in a chain. */
typedef enum AgShaderRole {
    AG_SHADER_NONE,       /* not from a shader file */
    AG_SHADER_GENERATOR,  /* ignores and replaces it, so put it first in the chain */
    AG_SHADER_FILTER,     /* reads the picture */
    AG_SHADER_TRANSITION, /* goes from the picture to `endImage`, by `progress` */
} AgShaderRole;

AgShaderRole ag_shader_role(const AgEffectType *type);

/* What a shader file's parameter stands for, if it is more than a plain value. */
typedef enum AgInputKind {
    AG_INPUT_PLAIN,
    AG_INPUT_PICTURE,  /* a texture; unless it is set, the chain's picture */
    AG_INPUT_SOUND,    /* a texture; unless it is set, the sound of ag_assets_set_sound */
    AG_INPUT_EVENT,    /* an int: the frame on which the event fires, or -1 */
    AG_INPUT_MOUSE,    /* iMouse, as fractions of the picture's size so that exports match */
    AG_INPUT_POINTER,  /* u_mouse or mouse: two such fractions, with or without a button */
    AG_INPUT_KEYBOARD, /* a texture; unless it is set, the keys of ag_assets_set_keys */
} AgInputKind;

AgInputKind ag_input_kind(const AgEffectType *type, const char *key);
/* Returns the path of the video or music that a shader file names for this input, if that file is
 * beside it. Otherwise it returns NULL. You must play the file yourself. */
const char *ag_input_footage(const AgEffectType *type, const char *key);
/* Returns whether the effect, with its current values, reads the picture, the sound or the
 * keyboard. Shaders that are set as its textures count too. */
bool ag_effect_reads(const AgEffect *effect, AgInputKind kind);
/* Writes warnings about a shader file, one on each line, such as a uniform that nothing sets, a
 * channel whose input was guessed, or a sound pass that is skipped. With none, the text is
 * empty. */
void ag_shader_notes(const AgEffect *effect, char *text, size_t size);

/* Updates the effect's mouse, if it has one. Call it once a frame, with the pointer's position as
 * fractions of the picture from its top left, and whether the button is down. */
void ag_effect_set_mouse(AgEffect *effect, float x, float y, bool down);

/* Sets the sound for every effect that `assets` loads. The samples are borrowed. */
void ag_assets_set_sound(AgAssets *assets, AgSamples sound);
/* Sets which keys are held, for those effects. Call it once a frame. Keys are numbered as in a
 * browser's `keyCode`: capitals, digits and space by ASCII, and left, up, right and down from
 * 37. */
void ag_assets_set_keys(AgAssets *assets, const bool down[AG_KEY_CODES]);
/* Sets the date at time 0, as time() gives it. Shaders see it as local time. The default is the
 * start of 2000, so that exports are repeatable. */
void ag_assets_set_date(AgAssets *assets, double seconds_since_1970);

AG_API_END

#endif
