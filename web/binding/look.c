/* The look, the tables of parameters, and the page's own effects and textures. */
#include "binding.h"

#include <stdlib.h>
#include <string.h>

static AgStatus fail(AgStatus status, const char *message) {
    ag_set_error(&web.error, status, "%s", message);
    return status;
}

static AgTexture *find_named(const char *name) {
    for (int i = 0; i < web.named_count; i++)
        if (strcmp(web.named_textures[i].label, name) == 0)
            return &web.named_textures[i];
    return NULL;
}

static AgStatus load_texture(void *user, AgEffect *effect, const char *key, const char *path,
                             AgError *error) {
    (void)user;
    const AgTexture *named = find_named(path);
    return named ? ag_effect_set(effect, key, ag_sampler(*named), error)
                 : load_texture_file(effect, key, path, error);
}

EXPORT AgStatus web_open(void) {
    AG_TRY(open_files());
    return ag_look_create(&web.look, (AgLookLoader){web.own_types, load_effect_file, load_texture},
                          &web.error);
}

EXPORT AgStatus web_look_parse(const char *text) {
    return ag_look_parse(web.look, text, &web.error);
}

/* The caller frees it. */
EXPORT char *web_look_text(void) {
    char *text;
    return ag_look_to_text(web.look, &text, &web.error) == AG_OK ? text : NULL;
}

EXPORT AgStatus web_look_add(const char *name) {
    return ag_look_add(web.look, name, &web.error);
}

EXPORT int web_effect_count(void) {
    return ag_look_count(web.look);
}

EXPORT const AgEffectType *web_effect_type(int index) {
    return ag_look_effect(web.look, index)->type;
}

EXPORT bool web_effect_enabled(int index) {
    return ag_look_effect(web.look, index)->enabled;
}

EXPORT void web_effect_enable(int index, bool enabled) {
    ag_look_effect(web.look, index)->enabled = enabled;
}

EXPORT AgStatus web_effect_set(int index, const char *key, const char *text) {
    return ag_look_set(web.look, index, key, text, &web.error);
}

/* NULL if there is no such key. */
EXPORT const char *web_effect_get(int index, const char *key) {
    static char text[512];
    const AgEffect *effect = ag_look_effect(web.look, index);
    const AgParam *param = ag_find_param(effect->type, key, &web.error);
    const char *written = param ? ag_look_get(web.look, index, key) : NULL;
    if (!param || written)
        return written;
    text[0] = '\0';
    if (param->type != AG_TYPE_TEXTURE)
        ag_value_to_text(param, ag_effect_get(effect, key), text, sizeof text);
    return text;
}

EXPORT const AgEffectType *web_built_in_type(int index) {
    return ag_effect_types()[index];
}

EXPORT const char *web_type_text(const AgEffectType *type, bool summary) {
    return summary ? type->summary : type->name;
}

EXPORT const AgParam *web_param(const AgEffectType *type, int index) {
    const AgParam *param = type->params ? &type->params[index] : NULL;
    return param && param->name ? param : NULL;
}

EXPORT const AgParam *web_find_param(const AgEffectType *type, const char *key) {
    return ag_find_param(type, key, NULL);
}

EXPORT const char *web_param_text(const AgParam *param, int field) {
    return (const char *[]){param->name, param->initial, param->meaning}[field];
}

EXPORT double web_param_number(const AgParam *param, int field) {
    return (double[]){param->type, param->min, param->max}[field];
}

EXPORT const char *web_param_choice(const AgParam *param, int index) {
    return param->choices ? param->choices[index].name : NULL;
}

/* The strings that the next three calls take are kept. */

typedef struct OwnType {
    AgEffectType type;
    AgShader shader;
    AgParam params[];
} OwnType;

/* A newer type hides an older one of its name, which effects may still be using. */
EXPORT AgStatus web_define(const char *name, const char *summary, const char *source, AgKind kind,
                           float reach_pixels, float reach_fraction, unsigned uses,
                           int param_count) {
    int count = 0;
    while (web.own_types[count] && strcmp(web.own_types[count]->name, name) != 0)
        count++;
    if (count == MAX_OWN_TYPES || param_count > AG_MAX_PARAMS)
        return fail(AG_ERROR_LIMIT,
                    "the limits are 256 effects of your own, of 96 parameters each");
    OwnType *own = calloc(1, sizeof *own + (size_t)(param_count + 1) * sizeof(AgParam));
    if (!own)
        return fail(AG_ERROR_MEMORY, "out of memory");
    own->shader = (AgShader){source, name, 1};
    own->type = (AgEffectType){name,
                               summary,
                               own->params,
                               kind,
                               &own->shader,
                               {reach_pixels, reach_fraction},
                               .uses_depth = uses & 1,
                               .uses_normals = uses & 2,
                               .uses_ids = uses & 4,
                               .uses_velocity = uses & 8,
                               .uses_matrices = uses & 16};
    memmove(web.own_types + 1, web.own_types, (size_t)count * sizeof(void *));
    web.own_types[0] = &own->type;
    return AG_OK;
}

/* Describes a parameter of the type that was last defined. `choices` may be NULL. */
EXPORT void web_define_param(int index, const char *name, AgType type, const char *initial,
                             float min, float max, const char *meaning, const AgChoice *choices) {
    ((OwnType *)web.own_types[0])->params[index] =
        (AgParam){name, type, initial, min, max, meaning, choices};
}

static void replace_texture(const AgTexture *texture) {
    for (int i = 0; i < ag_look_count(web.look); i++) {
        AgEffect *effect = ag_look_effect(web.look, i);
        for (AgValue *value = effect->values; value < effect->values + AG_MAX_PARAMS; value++)
            if (value->type == AG_TYPE_TEXTURE && value->texture.label == texture->label)
                *value = ag_sampler(*texture);
    }
}

/* Lets looks call the texture that was last described by this name. */
EXPORT AgStatus web_name_texture(const char *name, const AgTexture *texture) {
    AgTexture *named = find_named(name);
    if (!named && web.named_count == MAX_NAMED_TEXTURES)
        return fail(AG_ERROR_LIMIT, "the limit is 64 named textures");
    const char *label = named ? named->label : strdup(name);
    if (!label)
        return fail(AG_ERROR_MEMORY, "out of memory");
    /* The look knows the texture by its id. */
    AgId id = named ? named->id : texture->id;
    named = named ? named : &web.named_textures[web.named_count++];
    *named = *texture;
    named->id = id;
    named->label = label;
    replace_texture(named);
    return AG_OK;
}
