/* Effects, images, LUTs and GLSL from files, which reload when they are saved. An AgAssets owns all
 * that it loads, reads each file once, and belongs to one thread at a time. */
#ifndef AFTERGLOW_ASSETS_H
#define AFTERGLOW_ASSETS_H

#include "effect.h"
#include "renderer.h"

AG_API_BEGIN

typedef struct AgAssets AgAssets;

AgStatus ag_assets_create(AgAssets **assets, AgError *error);
/* Also releases its textures from `renderer`, unless that is NULL. */
void ag_assets_destroy(AgAssets *assets, AgRenderer *renderer);

/* A new effect with its defaults, from a shader file; see shader_file.h. Its GLSL is
 * compiled when it first runs. */
AgStatus ag_assets_load_effect(AgAssets *assets, const char *path, AgEffect *effect,
                               AgError *error);
/* An image, or a .cube or .3dl LUT. The texture's label is the path. */
AgStatus ag_assets_load_texture(AgAssets *assets, const char *path, AgTexture *texture,
                                AgError *error);
/* GLSL for your own material or effect type. Give a type the pointer, and a material a copy. */
AgStatus ag_assets_load_shader(AgAssets *assets, const char *path, const AgShader **shader,
                               AgError *error);
/* As ag_effect_parse, except that the text for a texture is a file to load: an image, a LUT, or a
 * shader file to run. A shader's own textures also take words, such as `music` and `keyboard`. */
AgStatus ag_assets_load_param(AgAssets *assets, AgEffect *effect, const char *key, const char *text,
                              AgError *error);

/* Whether a texture that was loaded is the first frame of an animation, which footage can play. */
bool ag_assets_is_animated(const AgAssets *assets, AgTexture texture);

/* What a reload brings up to date. Only the files that these use are watched. List every user of
 * such a file, since its old contents are freed. */
typedef struct AgLive {
    AgEffect *effects;
    int effect_count;
    AgMaterial *materials;
    int material_count;
    AgTexture *textures;
    int texture_count;
} AgLive;

/* Call once a frame, before drawing. It takes up files that were written or replaced, and sets
 * `*changed`, which may be NULL. An effect keeps its id, so its history, and the parameters that
 * were changed from their defaults; its `type` may be a new one. A save that does not load or
 * compile changes nothing, and is this call's result and the renderer's error until it is mended.
 * It is logged once. */
AgStatus ag_assets_reload(AgRenderer *renderer, AgAssets *assets, AgLive live, bool *changed);

AG_API_END

#endif
