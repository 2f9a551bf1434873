/* Loads effects, images, LUTs and GLSL from files, and reloads them when the files change.
 *
 * An AgAssets reads each file once, and owns everything that it loads, so it must outlive the
 * effects and materials that use it. Use it from one thread at a time. */
#ifndef AFTERGLOW_ASSETS_H
#define AFTERGLOW_ASSETS_H

#include "effect.h"
#include "renderer.h"

AG_API_BEGIN

typedef struct AgAssets AgAssets;

AgStatus ag_assets_create(AgAssets **assets, AgError *error);
/* Frees everything that was loaded. Unless `renderer` is NULL, it releases the textures' GL objects
 * too. */
void ag_assets_destroy(AgAssets *assets, AgRenderer *renderer);

/* Makes an effect with its default values from a shader file: see shader_file.h. Its GLSL is
 * compiled when it first runs. */
AgStatus ag_assets_load_effect(AgAssets *assets, const char *path, AgEffect *effect,
                               AgError *error);
/* Loads an image, or a .cube or .3dl LUT. The texture's label is the path. */
AgStatus ag_assets_load_texture(AgAssets *assets, const char *path, AgTexture *texture,
                                AgError *error);
/* Loads GLSL for your own material or effect type. Give an effect type the pointer, and a material
 * a copy of the struct. */
AgStatus ag_assets_load_shader(AgAssets *assets, const char *path, const AgShader **shader,
                               AgError *error);
/* Like ag_effect_parse, but also sets a texture parameter from a file: an image, a LUT, or a shader
 * file to run. The textures of a shader file also accept words such as `music` and `keyboard`. */
AgStatus ag_assets_load_param(AgAssets *assets, AgEffect *effect, const char *key, const char *text,
                              AgError *error);

/* Returns whether a texture loaded here is the first frame of an animated file. To play it, see
 * footage.h. */
bool ag_assets_is_animated(const AgAssets *assets, AgTexture texture);

/* The objects that ag_assets_reload updates. Only the files that they use are watched. List
 * everything that uses such a file, because its old contents are freed when it is reloaded. */
typedef struct AgLive {
    AgEffect *effects;
    int effect_count;
    AgMaterial *materials;
    int material_count;
    AgTexture *textures;
    int texture_count;
} AgLive;

/* Reloads the files that have changed, and updates the objects in `live`. Call it once a frame,
 * before drawing. `changed`, which may be NULL, receives whether anything was reloaded.
 *
 * An effect keeps its id, its history and the values that you changed, but its `type` may be a new
 * one. If a changed file does not load or compile, the old version stays in use. The error is
 * logged once, and this call keeps returning it until the file is fixed. */
AgStatus ag_assets_reload(AgRenderer *renderer, AgAssets *assets, AgLive live, bool *changed);

AG_API_END

#endif
