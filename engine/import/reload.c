/* Files are polled by name, which sees every way of saving and costs a few system calls a frame. */
#include "base/numbers.h"
#include "import/assets.h"
#include "import/trial.h"
#include "renderer/services.h"
#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct Reload {
    AgRenderer *renderer;
    AgAssets *assets;
    AgLive live;
    bool changed;
    bool shaders_were_read;
} Reload;

/* Each of these brings the users of a file up to date with it, and counts them. */

static int update_texture(AgTexture *user, const AgTexture *loaded) {
    if (user->id != loaded->id)
        return 0;
    user->image = loaded->image;
    user->version = loaded->version;
    return 1;
}

static int update_value(AgValue *value, const AgTexture *loaded) {
    return value->type == AG_TYPE_TEXTURE ? update_texture(&value->texture, loaded) : 0;
}

/* NULL unless the value is a texture that an effect draws. */
static const AgEffect *effect_in(const AgValue *value) {
    return value->type == AG_TYPE_TEXTURE ? value->texture.effect : NULL;
}

static int count_imports(const AgEffect *effect, const AgTexture *loaded) {
    const AgDocument *document = effect ? ag_document_of(effect->type) : NULL;
    int users = 0;
    for (int i = 0; document && i < document->param_count; i++)
        users += document->inputs[i].imported == loaded;
    return users;
}

static int count_uses_as_texture(AgLive live, const AgAsset *asset) {
    int users = 0;
    for (int i = 0; asset->kind == AG_ASSET_DOCUMENT && i < live.effect_count; i++)
        for (int j = 0; j < AG_MAX_PARAMS; j++)
            users += effect_in(&live.effects[i].values[j]) == &asset->as_texture;
    return users;
}

static int update_texture_users(AgLive live, const AgTexture *loaded) {
    int users = 0;
    for (int i = 0; i < live.texture_count; i++)
        users += update_texture(&live.textures[i], loaded);
    for (int i = 0; i < live.material_count; i++)
        for (int j = 0; j < ag_min(live.materials[i].uniform_count, AG_MAX_UNIFORMS); j++)
            users += update_value(&live.materials[i].uniforms[j].value, loaded);
    for (int i = 0; i < live.effect_count; i++) {
        users += count_imports(&live.effects[i], loaded);
        for (int j = 0; j < AG_MAX_PARAMS; j++)
            users += update_value(&live.effects[i].values[j], loaded) +
                     count_imports(effect_in(&live.effects[i].values[j]), loaded);
    }
    return users;
}

static int update_material(AgMaterial *material, const AgShader *loaded) {
    if (material->vertex.file == loaded->file)
        material->vertex = *loaded;
    if (material->fragment.file == loaded->file)
        material->fragment = *loaded;
    return material->vertex.file == loaded->file || material->fragment.file == loaded->file;
}

/* A user's own `plan` function may use any shader, so it counts as a user of all of them. */
static bool may_use(const AgEffectType *type, const AgShader *loaded) {
    return type && (type->shader == loaded ||
                    (type->plan && !ag_document_of(type) &&
                     !(type->name && ag_find_effect_type(type->name, NULL) == type)));
}

static int update_users(AgLive live, const AgAsset *asset) {
    if (asset->kind >= AG_ASSET_TEXTURE)
        return update_texture_users(live, &asset->contents.texture);
    int users = count_uses_as_texture(live, asset);
    for (int i = 0; i < live.effect_count; i++)
        users += asset->kind == AG_ASSET_SHADER
                     ? may_use(live.effects[i].type, &asset->shader)
                     : live.effects[i].type == &asset->contents.document->type;
    for (int i = 0; i < live.material_count; i++)
        users += update_material(&live.materials[i], &asset->shader);
    return users;
}

static bool is_default(const AgValue *value, const AgValue *initial) {
    if (value->type == AG_TYPE_TEXTURE)
        return !value->texture.id;
    for (int i = 0; i < ag_float_count(value->type); i++)
        if (value->f[i] != initial->f[i])
            return false;
    return value->i == initial->i;
}

/* Moves an effect to its reloaded type. A value that the new type refuses goes back to its
 * default. */
static AgEffect carry_over(const AgEffect *old, const AgEffectType *type) {
    AgEffect defaults = ag_custom_effect(old->type);
    AgEffect effect = ag_custom_effect(type);
    effect.id = old->id;
    effect.enabled = old->enabled;
    effect.mix = old->mix;
    for (int i = 0; old->type->params[i].name; i++)
        if (!is_default(&old->values[i], &defaults.values[i]))
            ag_effect_set(&effect, old->type->params[i].name, old->values[i], NULL);
    return effect;
}

static bool passed(const Reload *reload, AgAsset *asset, AgStatus trial) {
    if (trial != AG_OK)
        asset->failure = *ag_error_of(reload->renderer);
    return trial == AG_OK;
}

static AgStatus try_document(AgRenderer *renderer, const AgEffect *user, const AgDocument *fresh) {
    const AgDocument *old = ag_document_of(user->type);
    AgEffect effect = carry_over(user, &fresh->type);
    AG_TRY(ag_try_effect(renderer, effect));
    return old->width ? ag_try_size(renderer, effect, old->width, old->height) : AG_OK;
}

static bool adopt_document(const Reload *reload, AgAsset *asset, const AgDocument *document) {
    const AgEffectType *old = &asset->contents.document->type;
    AgEffect *effects = reload->live.effects;
    if (count_uses_as_texture(reload->live, asset) &&
        !passed(reload, asset, try_document(reload->renderer, &asset->as_texture, document)))
        return false;
    for (int i = 0; i < reload->live.effect_count; i++)
        if (effects[i].type == old &&
            !passed(reload, asset, try_document(reload->renderer, &effects[i], document)))
            return false;
    for (int i = 0; i < reload->live.effect_count; i++)
        if (effects[i].type == old)
            effects[i] = carry_over(&effects[i], &document->type);
    asset->as_texture = carry_over(&asset->as_texture, &document->type);
    return true;
}

static void replace_contents(Reload *reload, AgAsset *asset, AgContents *fresh) {
    AgContents old = asset->contents;
    asset->contents = *fresh;
    *fresh = old;
    asset->contents.texture.id = old.texture.id;
    ag_texture_changed(&asset->contents.texture);
    update_users(reload->live, asset);
    reload->changed = true;
}

static void read_again(Reload *reload, AgAsset *asset) {
    AgContents fresh = {0};
    asset->failure.status = AG_OK;
    AgStatus status = ag_asset_read(reload->assets, asset, &fresh, &asset->failure);
    if (asset->kind == AG_ASSET_SHADER) {
        free(asset->waiting);
        asset->waiting = fresh.text;
        reload->shaders_were_read = true;
        return;
    }
    if (status == AG_OK && (!fresh.document || adopt_document(reload, asset, fresh.document)))
        replace_contents(reload, asset, &fresh);
    ag_contents_free(&fresh, reload->renderer);
}

static bool try_users(const Reload *reload, AgAsset *asset) {
    AgLive live = reload->live;
    for (int i = 0; i < live.material_count; i++)
        if (update_material(&live.materials[i], &asset->shader) &&
            !passed(reload, asset, ag_try_material(reload->renderer, &live.materials[i])))
            return false;
    for (int i = 0; i < live.effect_count; i++)
        if (may_use(live.effects[i].type, &asset->shader) &&
            !passed(reload, asset, ag_try_effect(reload->renderer, live.effects[i])))
            return false;
    return true;
}

/* Switches all of these files to their new text if it compiles, and otherwise none of them. */
static bool adopt_shaders(Reload *reload, AgAsset **files, int count) {
    for (int i = 0; i < count; i++) {
        if (files[i]->waiting) {
            files[i]->shader.source = files[i]->waiting;
            update_users(reload->live, files[i]);
        }
    }
    bool good = true;
    for (int i = 0; i < count && good; i++)
        good = !files[i]->waiting || try_users(reload, files[i]);
    for (int i = 0; i < count; i++) {
        AgAsset *asset = files[i];
        if (!asset->waiting)
            continue;
        if (good) {
            free(asset->contents.text);
            asset->contents.text = asset->waiting;
            asset->waiting = NULL;
            asset->failure.status = AG_OK;
            reload->changed = true;
        }
        asset->shader.source = asset->contents.text;
        update_users(reload->live, asset);
    }
    return good;
}

AgStatus ag_assets_reload(AgRenderer *renderer, AgAssets *assets, AgLive live, bool *changed) {
    Reload reload = {renderer, assets, live};
    bool saved = false;
    for (int i = 0; i < assets->files.count; i++) {
        AgAsset *asset = assets->files.items[i];
        if (!update_users(live, asset))
            continue;
        uint64_t stamp = ag_asset_stamp(asset);
        if (stamp != asset->stamp || ag_siblings_changed(&asset->siblings)) {
            asset->stamp = stamp;
            if (!saved)
                ag_enter(renderer);
            saved = true;
            read_again(&reload, asset);
        }
    }
    /* A vertex shader and a fragment shader may compile only together. */
    AgAsset **files = assets->files.items;
    if (reload.shaders_were_read && !adopt_shaders(&reload, files, assets->files.count))
        for (int i = 0; i < assets->files.count; i++)
            adopt_shaders(&reload, &files[i], 1);

    if (changed)
        *changed = reload.changed;
    AgStatus status = AG_OK;
    for (int i = 0; i < assets->files.count && status == AG_OK; i++) {
        if (files[i]->failure.status != AG_OK && update_users(live, files[i])) {
            *ag_error_of(renderer) = files[i]->failure;
            status = files[i]->failure.status;
        }
    }
    /* Leaving logs the failure, so it is logged once for each save and not on every frame. */
    return saved ? ag_leave(renderer, status) : status;
}
