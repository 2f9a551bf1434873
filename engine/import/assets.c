#include "import/assets.h"

#include "base/fail.h"
#include "image/load.h"
#include "system/folder.h"
#include "system/input.h"

#include <afterglow/lut.h>

#include <stdlib.h>
#include <string.h>

AgStatus ag_assets_create(AgAssets **assets, AgError *error) {
    *assets = calloc(1, sizeof **assets);
    return *assets ? AG_OK : AG_OUT_OF_MEMORY(error);
}

void ag_contents_free(AgContents *contents, AgRenderer *renderer) {
    const AgDocument *document = contents->document;
    for (int i = 0; renderer && document && i < document->param_count; i++)
        if (document->inputs[i].sound.texture.id)
            ag_release(renderer, document->inputs[i].sound.texture.id);
    if (renderer && contents->texture.id)
        ag_release(renderer, contents->texture.id);
    ag_image_free(&contents->texture.image);
    ag_document_free(contents->document);
    free(contents->text);
    *contents = (AgContents){0};
}

void ag_assets_destroy(AgAssets *assets, AgRenderer *renderer) {
    if (!assets)
        return;
    for (int i = 0; i < assets->files.count; i++) {
        AgAsset *asset = assets->files.items[i];
        ag_contents_free(&asset->contents, renderer);
        free(asset->waiting);
        free(asset);
    }
    free(assets->files.items);
    free(assets);
}

void ag_assets_set_sound(AgAssets *assets, AgSamples sound) {
    assets->host.sound = sound;
    assets->host.sound_version++;
}

void ag_assets_set_date(AgAssets *assets, double seconds_since_1970) {
    assets->host.has_date = true;
    assets->host.date = seconds_since_1970;
}

uint64_t ag_asset_stamp(const AgAsset *asset) {
    char vertex[AG_PATH_SIZE];
    bool has_vertex = asset->kind == AG_ASSET_DOCUMENT && ag_find_vertex_file(asset->path, vertex);
    return ag_file_stamp(asset->path) + (has_vertex ? 3 * ag_file_stamp(vertex) : 0);
}

/* A file that nothing uses is not watched, so it may have changed since it was read. */
static bool is_current(const AgAsset *asset) {
    return asset->stamp == ag_asset_stamp(asset) || ag_file_is_pipe(asset->path);
}

static AgStatus load_as(AgAssets *assets, AgAssetKind kind, AgImageUse use, const char *path,
                        const char *folder, AgAsset **loaded, AgError *error) {
    for (int i = 0; i < assets->files.count; i++) {
        AgAsset *known = *loaded = assets->files.items[i];
        if (known->kind == kind && known->use == use && strcmp(known->path, path) == 0 &&
            strcmp(known->folder, folder) == 0 && is_current(known))
            return AG_OK;
    }
    if (strlen(path) >= AG_PATH_SIZE)
        return AG_FAIL(error, AG_ERROR_LIMIT, "the path '%.100s...' is too long", path);
    AgAsset *asset = calloc(1, sizeof *asset);
    if (!asset)
        return AG_OUT_OF_MEMORY(error);
    asset->kind = kind;
    asset->use = use;
    snprintf(asset->path, sizeof asset->path, "%s", path);
    snprintf(asset->folder, sizeof asset->folder, "%s", folder);
    asset->stamp = ag_asset_stamp(asset);
    AgStatus status = ag_asset_read(assets, asset, &asset->contents, error);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is a list of pointers
    if (status == AG_OK && !AG_PUSH(assets->files, asset))
        status = AG_OUT_OF_MEMORY(error);
    if (status != AG_OK) {
        ag_contents_free(&asset->contents, NULL);
        free(asset);
        return status;
    }
    asset->shader = (AgShader){asset->contents.text, asset->path, 1};
    *loaded = asset;
    return AG_OK;
}

static AgStatus load(AgAssets *assets, AgAssetKind kind, const char *path, const char *folder,
                     AgAsset **loaded, AgError *error) {
    return load_as(assets, kind, AG_USE_COLOR, path, folder, loaded, error);
}

static AgStatus import_images(AgAssets *assets, AgDocument *document, AgError *error) {
    char folder[AG_PATH_SIZE];
    ag_folder_of(document->path, folder);
    uint64_t bytes = 0;
    for (AgFileInput *input = document->inputs; input < document->inputs + document->param_count;
         input++) {
        char path[2 * AG_PATH_SIZE];
        snprintf(path, sizeof path, "%s%s", folder, input->file ? input->file : "");
        if (!input->file || (input->file_is_optional && !ag_file_exists(path)))
            continue;
        AgAsset *asset;
        AG_TRY(load(assets, AG_ASSET_TEXTURE, path, folder, &asset, error));
        input->imported = &asset->contents.texture;
        const AgImage *image = &input->imported->image;
        bytes += (uint64_t)image->width * (uint64_t)image->height * ag_format_size(image->format);
        if (bytes >> 20 > AG_MAX_SHADER_BUFFER_MIB)
            return AG_FAIL(error, AG_ERROR_LIMIT, "its images are past the limit of %d MiB",
                           AG_MAX_SHADER_BUFFER_MIB);
    }
    return AG_OK;
}

static AgStatus read_vertex_file(const char *beside, char path[AG_PATH_SIZE], char **text,
                                 AgError *error) {
    if (!ag_find_vertex_file(beside, path))
        return AG_OK;
    char folder[AG_PATH_SIZE];
    ag_folder_of(beside, folder);
    AG_TRY(ag_check_within(path, folder, error));
    return ag_read_file(text, NULL, path, AG_MAX_SHADER_BYTES, error);
}

static AgStatus read_document(AgAssets *assets, const char *path, AgDocument **document,
                              AgError *error) {
    char *text = NULL;
    char *vertex = NULL;
    char vertex_path[AG_PATH_SIZE];
    AgStatus status = ag_read_file(&text, NULL, path, AG_MAX_SHADER_BYTES, error);
    if (status == AG_OK)
        status = read_vertex_file(path, vertex_path, &vertex, error);
    if (status == AG_OK)
        status = ag_parse_document(document, (AgShader){text, path, 1},
                                   (AgShader){vertex, vertex_path, 1}, error);
    free(text);
    free(vertex);
    AG_TRY(status);
    (*document)->host = &assets->host;
    status = import_images(assets, *document, error);
    if (status != AG_OK && error)
        ag_set_error(error, status, "%s: %s", path, error->message);
    return status;
}

AgStatus ag_asset_read(AgAssets *assets, const AgAsset *asset, AgContents *contents,
                       AgError *error) {
    if (asset->kind == AG_ASSET_DOCUMENT)
        return read_document(assets, asset->path, &contents->document, error);
    if (asset->kind == AG_ASSET_SHADER)
        return ag_read_file(&contents->text, NULL, asset->path, AG_MAX_SHADER_BYTES, error);
    if (*asset->folder)
        AG_TRY(ag_check_within(asset->path, asset->folder, error));
    else if (ag_path_has_extension(asset->path, ".cube .3dl"))
        return ag_lut_load(&contents->texture, asset->path, error);
    AgImage image;
    AgFileTraits traits;
    AG_TRY(ag_load_image(&image, asset->path, &(AgLoadOptions){asset->use}, &traits, error));
    contents->texture = ag_texture_from_image(image);
    contents->texture.label = asset->path;
    contents->animated = traits.animated;
    return AG_OK;
}

AgStatus ag_assets_load_effect(AgAssets *assets, const char *path, AgEffect *effect,
                               AgError *error) {
    AgAsset *asset;
    AG_TRY(load(assets, AG_ASSET_DOCUMENT, path, "", &asset, error));
    *effect = ag_custom_effect(&asset->contents.document->type);
    return AG_OK;
}

AgStatus ag_assets_load_texture(AgAssets *assets, const char *path, AgTexture *texture,
                                AgError *error) {
    AgAsset *asset;
    AG_TRY(load(assets, AG_ASSET_TEXTURE, path, "", &asset, error));
    *texture = asset->contents.texture;
    return AG_OK;
}

AgStatus ag_assets_load_shader(AgAssets *assets, const char *path, const AgShader **shader,
                               AgError *error) {
    AgAsset *asset;
    AG_TRY(load(assets, AG_ASSET_SHADER, path, "", &asset, error));
    *shader = &asset->shader;
    return AG_OK;
}

AgStatus ag_assets_load_param(AgAssets *assets, AgEffect *effect, const char *key, const char *text,
                              AgError *error) {
    const AgParam *param = ag_find_param(effect->type, key, error);
    if (!param || param->type != AG_TYPE_TEXTURE)
        return ag_effect_parse(effect, key, text, error);
    AgAsset *asset;
    AG_TRY(load_as(assets, AG_ASSET_TEXTURE, param->use, text, "", &asset, error));
    return ag_effect_set(effect, key, ag_sampler(asset->contents.texture), error);
}

bool ag_assets_is_animated(const AgAssets *assets, AgTexture texture) {
    for (int i = 0; i < assets->files.count; i++)
        if (assets->files.items[i]->contents.texture.id == texture.id)
            return assets->files.items[i]->contents.animated;
    return false;
}
