/* A look's effects and their settings. */
#include "look/look.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "post/effect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

AgStatus ag_look_create(AgLook **look, AgLookLoader loader, AgError *error) {
    *look = calloc(1, sizeof **look);
    if (!*look)
        return AG_OUT_OF_MEMORY(error);
    (*look)->loader = loader;
    return AG_OK;
}

static void free_setting(AgSetting *setting) {
    free(setting->key);
    free(setting->text);
    ag_animation_free(&setting->animation);
}

static void free_entry(AgEntry *entry) {
    for (int i = 0; i < entry->settings.count; i++)
        free_setting(&entry->settings.items[i]);
    free(entry->settings.items);
    free(entry->file);
}

void ag_look_truncate(AgLook *look, int count) {
    for (int i = count; i < look->entries.count; i++)
        free_entry(&look->entries.items[i]);
    look->effects.count = look->entries.count = count;
}

void ag_look_forget_named(AgLookFile *file) {
    for (int i = 0; i < file->named.count; i++)
        free(file->named.items[i]);
    free(file->named.items);
    memset(&file->named, 0, sizeof file->named);
}

static void forget_files(AgLook *look) {
    for (; look->files.count > 0; look->files.count--)
        ag_look_forget_named(&look->files.items[look->files.count - 1]);
}

void ag_look_destroy(AgLook *look) {
    if (!look)
        return;
    ag_look_truncate(look, 0);
    forget_files(look);
    free(look->effects.items);
    free(look->entries.items);
    free(look->files.items);
    free(look);
}

static void reverse(AgLook *look, int first, int end) {
    for (int i = first, j = end - 1; i < j; i++, j--) {
        AgEffect effect = look->effects.items[i];
        look->effects.items[i] = look->effects.items[j];
        look->effects.items[j] = effect;
        AgEntry entry = look->entries.items[i];
        look->entries.items[i] = look->entries.items[j];
        look->entries.items[j] = entry;
    }
}

void ag_look_replace(AgLook *look, int first, int count, int fresh) {
    AgEffect *effects = look->effects.items;
    int end = look->effects.count, added = end - fresh, kept = end - count;
    for (int i = fresh; i < end; i++) {
        for (AgEffect *old = effects + first; old < effects + first + count; old++) {
            if (old->type == effects[i].type) {
                effects[i].id = old->id;
                old->type = NULL;
                break;
            }
        }
    }
    /* Three reversals turn [old, later, new] into [new, later, old], in place. */
    reverse(look, first, end);
    reverse(look, first, first + added);
    reverse(look, first + added, kept);
    ag_look_truncate(look, kept);
}

AgStatus ag_look_parse(AgLook *look, const char *text, AgError *error) {
    int count = look->leaving = look->effects.count;
    AgStatus status = ag_look_read(look, text, NULL, error);
    look->leaving = 0;
    AG_TRY(status);
    ag_look_replace(look, 0, count, count);
    forget_files(look);
    return AG_OK;
}

/* A path in a file starts from that file's folder. */
static AgStatus resolve(AgLook *look, const char *name, char path[AG_PATH_SIZE], AgError *error) {
    AgLookFile *file = look->reading;
    int folder =
        file && !ag_path_is_absolute(name) ? (int)(ag_path_name(file->path) - file->path) : 0;
    if (snprintf(path, AG_PATH_SIZE, "%.*s%s", folder, file ? file->path : "", name) >=
        AG_PATH_SIZE)
        return AG_FAIL(error, AG_ERROR_LIMIT, "the path '%.100s...' is too long", name);
    if (!file)
        return AG_OK;
    char *copy = strdup(path);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is a list of pointers
    if (copy && AG_PUSH(file->named, copy))
        return AG_OK;
    free(copy);
    return AG_OUT_OF_MEMORY(error);
}

static AgStatus append(AgLook *look, const AgEffect *effect, const char *file, AgError *error) {
    if (look->effects.count - look->leaving >= AG_MAX_EFFECTS)
        return AG_FAIL(error, AG_ERROR_LIMIT, "the look is past the limit of %d effects",
                       AG_MAX_EFFECTS);
    AG_TRY(ag_effect_check(effect, error));
    /* The effect may be one of the look's own, which growing the list would move. */
    AgEffect copy = *effect;
    AgEntry entry = {file ? strdup(file) : NULL};
    if ((file && !entry.file) || !AG_RESERVE(look->entries, 1) || !AG_PUSH(look->effects, copy)) {
        free(entry.file);
        return AG_OUT_OF_MEMORY(error);
    }
    look->entries.items[look->entries.count++] = entry;
    return AG_OK;
}

AgStatus ag_look_add_effect(AgLook *look, const AgEffect *effect, AgError *error) {
    return append(look, effect, look->loader.file_of ? look->loader.file_of(effect->type) : NULL,
                  error);
}

static AgStatus imply_transition(AgLook *look, AgError *error) {
    int index = look->effects.count - 1;
    AgEffect *effect = &look->effects.items[index];
    if (ag_effect_get(effect, "endImage").type != AG_TYPE_TEXTURE)
        return AG_OK;
    AgValue initial = ag_effect_get(effect, "progress");
    AgStatus status = ag_look_set(look, index, "progress", "0..1", error);
    ag_effect_set(effect, "progress", initial, NULL);
    if (status == AG_OK)
        look->entries.items[index].settings.items[0].implied = true;
    if (status != AG_ERROR_MEMORY)
        return AG_OK;
    ag_look_truncate(look, index);
    return status;
}

static AgStatus add_file(AgLook *look, const char *name, AgError *error) {
    if (ag_path_has_extension(name, ".cube .3dl"))
        return AG_FAIL(error, AG_ERROR_INVALID, "'%s' is a LUT: use lut file=%s", name, name);
    if (ag_path_has_extension(name, ".look"))
        return AG_FAIL(error, AG_ERROR_INVALID, "a look cannot hold another, such as '%s'", name);
    if (!look->loader.load_effect)
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "this look's loader cannot load '%s'", name);
    char path[AG_PATH_SIZE];
    AgEffect effect;
    AG_TRY(resolve(look, name, path, error));
    AG_TRY(look->loader.load_effect(look->loader.user, path, &effect, error));
    AG_TRY(append(look, &effect, path, error));
    return imply_transition(look, error);
}

AgStatus ag_look_add(AgLook *look, const char *name, AgError *error) {
    const AgEffectType *type = NULL;
    for (const AgEffectType *const *own = look->loader.types; own && *own && !type; own++)
        type = (*own)->name && strcmp((*own)->name, name) == 0 ? *own : NULL;
    if (!type && strpbrk(name, "./"))
        return add_file(look, name, error);
    type = type ? type : ag_find_effect_type(name, error);
    if (!type) {
        for (const AgEffectType *const *own = look->loader.types; own && *own; own++)
            ag_append_error(error, ", %s", ag_label((*own)->name));
        return AG_ERROR_INVALID;
    }
    AgEffect effect = ag_custom_effect(type);
    return append(look, &effect, NULL, error);
}

int ag_look_count(const AgLook *look) {
    return look->effects.count;
}

static bool has_effect(const AgLook *look, int index) {
    return index >= 0 && index < look->effects.count;
}

AgEffect *ag_look_effect(AgLook *look, int index) {
    return has_effect(look, index) ? &look->effects.items[index] : NULL;
}

AgChain ag_look_chain(const AgLook *look) {
    return ag_chain(look->effects.items, look->effects.count);
}

void ag_look_omit(AgLook *look, int index) {
    if (has_effect(look, index))
        look->entries.items[index].omitted = true;
}

AgSetting *ag_find_setting(const AgEntry *entry, const char *key) {
    for (int i = 0; i < entry->settings.count; i++)
        if (strcmp(entry->settings.items[i].key, key) == 0)
            return &entry->settings.items[i];
    return NULL;
}

static AgStatus read_file_setting(AgLook *look, AgEffect *effect, AgSetting *setting,
                                  const char *name, AgError *error) {
    if (!*name)
        return AG_FAIL(error, AG_ERROR_INVALID, "effect \"%s\": \"%s\" takes a file",
                       ag_label(effect->type->name), setting->key);
    if (!look->loader.load_texture)
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "this look's loader cannot load '%s'", name);
    char path[AG_PATH_SIZE];
    AG_TRY(resolve(look, name, path, error));
    setting->text = strdup(path);
    if (!setting->text)
        return AG_OUT_OF_MEMORY(error);
    AG_TRY(look->loader.load_texture(look->loader.user, effect, setting->key, path, error));
    setting->texture = ag_effect_get(effect, setting->key).texture.id;
    return AG_OK;
}

/* A plain value leaves the setting with no text. */
static AgStatus read_setting(AgLook *look, AgEffect *effect, AgSetting *setting, const char *text,
                             AgError *error) {
    const AgParam *param = ag_find_param(effect->type, setting->key, error);
    if (!param)
        return AG_ERROR_INVALID;
    if (param->type == AG_TYPE_TEXTURE)
        return read_file_setting(look, effect, setting, text, error);
    /* The name of a choice may have dots or brackets in it. */
    AgStatus status = ag_effect_parse(effect, setting->key, text, error);
    if (status == AG_OK || !ag_is_animation(text))
        return status;
    AG_TRY(ag_animation_parse(&setting->animation, effect, param, text, error));
    setting->text = strdup(text);
    if (!setting->text)
        return AG_OUT_OF_MEMORY(error);
    ag_animation_apply(&setting->animation, effect, setting->key, &(AgMoment){0});
    return AG_OK;
}

AgStatus ag_look_set(AgLook *look, int index, const char *key, const char *text, AgError *error) {
    if (!has_effect(look, index))
        return AG_FAIL(error, AG_ERROR_INVALID, "the look has no effect %d", index);
    AgEntry *entry = &look->entries.items[index];
    AgSetting setting = {strdup(key)};
    AgStatus status = setting.key && AG_RESERVE(entry->settings, 1)
                          ? read_setting(look, &look->effects.items[index], &setting, text, error)
                          : AG_OUT_OF_MEMORY(error);
    AgSetting *old = status == AG_OK ? ag_find_setting(entry, key) : NULL;
    if (old) {
        free_setting(old);
        *old = entry->settings.items[--entry->settings.count];
    }
    if (status == AG_OK && setting.text)
        entry->settings.items[entry->settings.count++] = setting;
    else
        free_setting(&setting);
    return status;
}

const char *ag_look_get(const AgLook *look, int index, const char *key) {
    const AgSetting *setting =
        has_effect(look, index) ? ag_find_setting(&look->entries.items[index], key) : NULL;
    return setting && !setting->implied ? setting->text : NULL;
}

void ag_look_update(AgLook *look, AgMoment moment) {
    look->duration = moment.duration;
    for (int i = 0; i < look->entries.count; i++) {
        const AgEntry *entry = &look->entries.items[i];
        for (int j = 0; j < entry->settings.count; j++) {
            const AgSetting *setting = &entry->settings.items[j];
            if (!setting->implied || moment.duration > 0)
                ag_animation_apply(&setting->animation, &look->effects.items[i], setting->key,
                                   &moment);
        }
    }
}

AgLookNeeds ag_look_needs(const AgLook *look) {
    AgLookNeeds needs = {0};
    for (int i = 0; i < look->entries.count; i++) {
        const AgEntry *entry = &look->entries.items[i];
        for (int j = 0; j < entry->settings.count; j++) {
            const AgSetting *setting = &entry->settings.items[j];
            needs.time |= setting->animation.needs.time;
            needs.duration |= setting->animation.needs.duration && !setting->implied;
            needs.loudness |= setting->animation.needs.loudness;
        }
    }
    return needs;
}
