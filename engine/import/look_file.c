#include <afterglow/look_file.h>

#include "base/fail.h"
#include "base/numbers.h"
#include "import/document.h"
#include "import/trial.h"
#include "look/look.h"
#include "renderer/services.h"
#include "system/folder.h"
#include "system/input.h"
#include "system/output.h"

#include <stdlib.h>
#include <string.h>

static AgStatus load_effect(void *assets, const char *path, AgEffect *effect, AgError *error) {
    if (!ag_is_shader_file(path))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "'%s' is not a shader file: .fs, .isf, .frag, .glsl or .json", path);
    return ag_assets_load_effect(assets, path, effect, error);
}

static AgStatus load_texture(void *assets, AgEffect *effect, const char *key, const char *path,
                             AgError *error) {
    return ag_assets_load_param(assets, effect, key, path, error);
}

static const char *file_of(const AgEffectType *type) {
    const AgDocument *document = ag_document_of(type);
    return document ? document->path : NULL;
}

AgLookLoader ag_assets_loader(AgAssets *assets) {
    return (AgLookLoader){NULL, load_effect, load_texture, file_of, assets};
}

/* Appends the file's effects. */
static AgStatus read_file(AgLook *look, AgLookFile *file, AgError *error) {
    char *text;
    size_t size;
    AG_TRY(ag_read_file(&text, &size, file->path, AG_MAX_LOOK_BYTES, error));
    AgStatus status = strlen(text) == size
                          ? ag_look_read(look, text, file, error)
                          : AG_FAIL(error, AG_ERROR_MALFORMED,
                                    "'%s' is not plain text: save it as UTF-8", file->path);
    free(text);
    return status;
}

static AgStatus check_length(const char *path, AgError *error) {
    if (strlen(path) >= AG_PATH_SIZE)
        return AG_FAIL(error, AG_ERROR_LIMIT, "the path '%.100s...' is too long", path);
    return AG_OK;
}

AgStatus ag_look_load(AgLook *look, const char *path, AgError *error) {
    AG_TRY(check_length(path, error));
    if (!AG_RESERVE(look->files, 1))
        return AG_OUT_OF_MEMORY(error);
    AgLookFile *file = &look->files.items[look->files.count];
    *file = (AgLookFile){.first = ag_look_count(look), .stamp = ag_file_stamp(path)};
    snprintf(file->path, sizeof file->path, "%s", path);
    AgStatus status = read_file(look, file, error);
    ag_look_forget_named(file);
    file->count = ag_look_count(look) - file->first;
    look->files.count += status == AG_OK;
    return status;
}

AgStatus ag_look_swap_file(AgLook *look, const char *from, const char *to, AgError *error) {
    AG_TRY(check_length(to, error));
    for (int i = look->files.count - 1; i >= 0; i--) {
        AgLookFile *file = &look->files.items[i];
        if (strcmp(file->path, from) == 0) {
            snprintf(file->path, sizeof file->path, "%s", to);
            return AG_OK;
        }
    }
    return AG_FAIL(error, AG_ERROR_INVALID, "the look was not loaded from '%s'", from);
}

static AgStatus path_from_look(const void *look_path, const char *path, bool must_exist,
                               char renamed[AG_PATH_SIZE], AgError *error) {
    if (must_exist && !ag_file_exists(path))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "a look cannot hold the texture \"%s\", which is not from a file", path);
    return ag_relative_path(path, look_path, renamed, error);
}

AgStatus ag_look_save(const AgLook *look, const char *path, AgError *error) {
    AgOutput output = {0};
    char *text = NULL;
    AG_TRY(ag_output_open(&output, path, AG_OUTPUT_REPLACE, error));
    AgStatus status = ag_look_write(look, path_from_look, path, &text, error);
    if (status == AG_OK)
        status = ag_output_write(&output, text, strlen(text), error);
    if (status == AG_OK)
        status = ag_output_commit(&output, error);
    ag_output_abandon(&output);
    free(text);
    return status;
}

/* A look that fails may be mended in a file that it names. */
static uint64_t stamp_of_named(const AgLookFile *file) {
    uint64_t stamp = 0;
    for (int i = 0; i < file->named.count; i++)
        stamp += 3 * ag_file_stamp(file->named.items[i]);
    return stamp;
}

/* Runs each new effect, and then plans the picture that they would make with the others. */
static AgStatus try_effects(AgRenderer *renderer, const AgLook *look, const AgLookFile *file,
                            int fresh, AgPicture picture) {
    AgError *error = ag_error_of(renderer);
    const AgEffect *effects = look->effects.items;
    int added = ag_look_count(look) - fresh, later = file->first + file->count;
    AgEffect *chain = calloc((size_t)ag_look_count(look) + 1, sizeof *chain);
    if (!chain)
        return AG_OUT_OF_MEMORY(error);
    for (int i = 0; i < file->first; i++)
        chain[i] = effects[i];
    picture.chain = ag_chain(chain, file->first);
    AgView view = ag_view(64, 64);
    AgStatus status = AG_OK;
    for (int i = 0; i < added + fresh - later && status == AG_OK; i++) {
        int index = i < added ? fresh + i : later + i - added;
        chain[picture.chain.count++] = effects[index];
        status = i < added ? ag_try_effect(renderer, effects[index]) : AG_OK;
        if (status == AG_OK)
            status = ag_picture_keeps_history(renderer, &picture, &view, &(bool){false});
        if (i < added)
            ag_look_blame(file, look->entries.items[index].line, status, error);
    }
    free(chain);
    return status;
}

static AgStatus read_again(AgRenderer *renderer, AgLook *look, AgLookFile *file,
                           const AgPicture *picture) {
    int fresh = ag_look_count(look);
    look->leaving = file->count;
    AgStatus status = read_file(look, file, ag_error_of(renderer));
    look->leaving = 0;
    if (status == AG_OK)
        status = try_effects(renderer, look, file, fresh, *picture);
    if (status != AG_OK) {
        ag_look_truncate(look, fresh);
        return status;
    }
    int growth = ag_look_count(look) - fresh - file->count;
    ag_look_replace(look, file->first, file->count, fresh);
    file->count += growth;
    for (AgLookFile *later = file + 1; later < look->files.items + look->files.count; later++)
        later->first += growth;
    ag_look_forget_named(file);
    return AG_OK;
}

/* Many editors empty a file before they write it. Taking that up would drop every effect for a
 * frame, and its history for good, so an empty file must last until the next call. */
static bool may_be_half_saved(AgLookFile *file, uint64_t stamp) {
    char *text = NULL;
    bool is_empty =
        stamp != file->empty_stamp && ag_read_file(&text, NULL, file->path, 0, NULL) == AG_OK;
    free(text);
    file->empty_stamp = stamp;
    return is_empty;
}

/* Returns whether the look changed. */
static bool poll_file(AgRenderer *renderer, AgLook *look, AgLookFile *file,
                      const AgPicture *picture) {
    uint64_t stamp = ag_file_stamp(file->path);
    if (stamp + stamp_of_named(file) == file->stamp || ag_file_is_pipe(file->path) ||
        may_be_half_saved(file, stamp))
        return false;
    ag_look_forget_named(file);
    ag_enter(renderer);
    AgStatus status = ag_leave(renderer, read_again(renderer, look, file, picture));
    file->failure = *ag_error_of(renderer);
    file->failure.status = status;
    file->stamp = stamp + stamp_of_named(file);
    return status == AG_OK;
}

AgStatus ag_look_reload(AgRenderer *renderer, AgLook *look, AgAssets *assets, AgPicture *picture,
                        bool *changed) {
    bool any = false;
    AgError failure = {0};
    AgLive live = {look->effects.items, look->effects.count};
    if (assets && ag_assets_reload(renderer, assets, live, &any) != AG_OK)
        failure = *ag_error_of(renderer);
    for (int i = 0; i < look->files.count; i++) {
        AgLookFile *file = &look->files.items[i];
        any |= poll_file(renderer, look, file, picture);
        if (file->failure.status != AG_OK)
            failure = file->failure;
    }
    picture->chain.effects = look->effects.items;
    picture->chain.count = look->effects.count;
    if (changed)
        *changed = any;
    if (failure.status != AG_OK)
        *ag_error_of(renderer) = failure;
    return failure.status;
}
