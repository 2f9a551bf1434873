/* A look as text that read.c reads back. */
#include "base/fail.h"
#include "base/numbers.h"
#include "base/text.h"
#include "look/look.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_SIZE = 512 };

typedef struct Writer {
    const AgLook *look;
    AgRenameFn relocate;
    const void *context;
    AgWordFn take;
    void *user;
    AgError *error;
} Writer;

static bool needs_quotes(const char *word) {
    int depth = 0;
    for (const char *c = word; *c; c++) {
        depth += (*c == '(') - (*c == ')');
        if (depth < 0 || strchr("\"'\t=\xc2\xe2", *c) || (*c == ' ' && depth == 0))
            return true;
    }
    return !*word || depth > 0 || strchr(",.", word[strlen(word) - 1]);
}

static AgStatus add_word(AgText *text, const char *word, bool is_name, AgError *error) {
    if (strpbrk(word, "\r\n"))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "a look cannot hold \"%.200s\", which has a line break in it", word);
    const char *quote = needs_quotes(word) || (is_name && *word == '#') ? "\"" : "";
    ag_text_add(text, quote);
    for (const char *c = word; *c; c++)
        ag_text_append(text, *c == '"' ? "\"'\"'\"" : c, *c == '"' ? 5 : 1);
    ag_text_add(text, quote);
    return AG_OK;
}

static AgStatus add_to_text(void *text, const char *key, const char *word, AgError *error) {
    if (key) {
        ag_text_add(text, " ");
        AG_TRY(add_word(text, key, true, error));
        ag_text_add(text, "=");
    }
    return add_word(text, word, !key, error);
}

static AgStatus add_setting(Writer *writer, const char *key, const char *value) {
    return writer->take(writer->user, key, value, writer->error);
}

static AgStatus add_texture(Writer *writer, const AgEffect *effect, const char *key,
                            const AgSetting *setting) {
    AgTexture texture = ag_effect_get(effect, key).texture;
    bool is_set =
        setting && setting->animation.type == AG_TYPE_NONE && setting->texture == texture.id;
    if (!is_set && !texture.id)
        return AG_OK;
    if (!is_set && (!texture.label || texture.kind != AG_TEXTURE_IMAGE || texture.hosted))
        return AG_FAIL(writer->error, AG_ERROR_INVALID,
                       "effect \"%s\": a look cannot hold \"%s\", which is not from a file",
                       ag_label(effect->type->name), key);
    char path[AG_PATH_SIZE];
    AG_TRY(writer->relocate(writer->context, is_set ? setting->text : texture.label, !is_set, path,
                            writer->error));
    return add_setting(writer, key, path);
}

static AgStatus add_param(Writer *writer, int index, AgEffect *defaults, const AgParam *param) {
    const AgEffect *effect = &writer->look->effects.items[index];
    const AgEntry *entry = &writer->look->entries.items[index];
    const AgSetting *setting = ag_find_setting(entry, param->name);
    if (param->type == AG_TYPE_TEXTURE)
        return add_texture(writer, effect, param->name, setting);
    if (setting && setting->implied && writer->look->duration > 0)
        return AG_OK;
    if (setting && !setting->implied && setting->animation.type == param->type)
        return add_setting(writer, param->name, setting->text);

    char value[VALUE_SIZE], initial[VALUE_SIZE];
    ag_value_to_text(param, ag_effect_get(effect, param->name), value, sizeof value);
    ag_value_to_text(param, ag_effect_get(defaults, param->name), initial, sizeof initial);
    /* Left out, a transition's progress would move. */
    bool is_held = !setting && entry->file && strcmp(param->name, "progress") == 0 &&
                   ag_effect_get(effect, "endImage").type == AG_TYPE_TEXTURE;
    if (!is_held && strcmp(value, initial) == 0)
        return AG_OK;
    /* A value that was set in C may be one that cannot be typed. */
    AG_TRY(ag_effect_parse(defaults, param->name, value, writer->error));
    return add_setting(writer, param->name, value);
}

static AgStatus add_effect(Writer *writer, int index) {
    const AgEffect *effect = &writer->look->effects.items[index];
    const char *file = writer->look->entries.items[index].file;
    char path[AG_PATH_SIZE];
    if (file)
        AG_TRY(writer->relocate(writer->context, file, false, path, writer->error));
    AG_TRY(add_setting(writer, NULL, file ? path : ag_label(effect->type->name)));

    AgEffect defaults = ag_custom_effect(effect->type);
    const AgParam *mix = ag_find_param(effect->type, "mix", NULL);
    for (const AgParam *param = effect->type->params; param && param->name; param++)
        if (param != mix)
            AG_TRY(add_param(writer, index, &defaults, param));
    return add_param(writer, index, &defaults, mix);
}

AgStatus ag_look_write(const AgLook *look, AgRenameFn relocate, const void *context, char **text,
                       AgError *error) {
    AgText lines = {0};
    Writer writer = {look, relocate, context, add_to_text, &lines, error};
    ag_text_printf(&lines, "version %d\n", AG_LOOK_VERSION);
    AgStatus status = AG_OK;
    for (int i = 0; i < look->entries.count && status == AG_OK; i++) {
        if (look->entries.items[i].omitted)
            continue;
        ag_text_add(&lines, look->effects.items[i].enabled ? "" : "# ");
        status = add_effect(&writer, i);
        ag_text_add(&lines, "\n");
    }
    if (status == AG_OK && lines.failed)
        status = AG_OUT_OF_MEMORY(error);
    if (status == AG_OK && lines.length > AG_MAX_LOOK_BYTES)
        status = AG_FAIL(error, AG_ERROR_LIMIT, "the look is past the limit of %d bytes",
                         AG_MAX_LOOK_BYTES);
    if (status != AG_OK)
        free(lines.chars);
    *text = status == AG_OK ? lines.chars : NULL;
    return status;
}

static AgStatus keep_path(const void *context, const char *path, bool must_exist,
                          char renamed[AG_PATH_SIZE], AgError *error) {
    (void)context, (void)must_exist, (void)error;
    snprintf(renamed, AG_PATH_SIZE, "%s", path);
    return AG_OK;
}

AgStatus ag_look_to_text(const AgLook *look, char **text, AgError *error) {
    return ag_look_write(look, keep_path, NULL, text, error);
}

AgStatus ag_look_describe(const AgLook *look, int index, AgWordFn take, void *user,
                          AgError *error) {
    if (index < 0 || index >= ag_look_count(look))
        return AG_FAIL(error, AG_ERROR_INVALID, "the look has no effect %d", index);
    return add_effect(&(Writer){look, keep_path, NULL, take, user, error}, index);
}
