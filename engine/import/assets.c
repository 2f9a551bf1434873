#include "import/assets.h"

#include "base/fail.h"
#include "image/load.h"
#include "import/channels.h"
#include "import/solid_textures.h"
#include "system/folder.h"
#include "system/input.h"

#include <afterglow/lut.h>

#include <stdlib.h>
#include <string.h>

AgStatus ag_assets_create(AgAssets **assets, AgError *error) {
    *assets = calloc(1, sizeof **assets);
    if (!*assets)
        return AG_OUT_OF_MEMORY(error);
    AgHost *host = &(*assets)->host;
    host->keyboard = ag_texture_from_image((AgImage){AG_KEY_CODES, 3, AG_FORMAT_RGBA8, host->keys});
    host->keyboard.label = "keyboard";
    host->keyboard.encoding = AG_ENCODING_SRGB;
    ag_assets_set_keys(*assets, (bool[AG_KEY_CODES]){0});
    for (int i = 0; i < AG_CHANNEL_WORDS; i++) {
        host->words[i] = ag_texture(1, 1, AG_FORMAT_RGBA8);
        host->words[i].label = ag_channel_words[i].word;
    }
    return AG_OK;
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
        ag_siblings_clear(&asset->siblings);
        free(asset->waiting);
        free(asset);
    }
    if (renderer)
        ag_release(renderer, assets->host.keyboard.id);
    free(assets->files.items);
    free(assets);
}

void ag_assets_set_sound(AgAssets *assets, AgSamples sound) {
    assets->host.sound = sound;
    assets->host.sound_version++;
}

/* From the bottom, the rows say whether a key is held, has just gone down, and is toggled on. */
void ag_assets_set_keys(AgAssets *assets, const bool down[AG_KEY_CODES]) {
    enum { TOGGLED, PRESSED, HELD };
    uint8_t(*keys)[AG_KEY_CODES][4] = assets->host.keys;
    for (int code = 0; code < AG_KEY_CODES; code++) {
        bool pressed = down[code] && !keys[HELD][code][0];
        keys[HELD][code][0] = down[code] ? 255 : 0;
        keys[PRESSED][code][0] = pressed ? 255 : 0;
        keys[TOGGLED][code][0] ^= keys[PRESSED][code][0];
        keys[HELD][code][3] = keys[PRESSED][code][3] = keys[TOGGLED][code][3] = 255;
    }
    ag_texture_changed(&assets->host.keyboard);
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
    return (asset->stamp == ag_asset_stamp(asset) && !ag_siblings_changed(&asset->siblings)) ||
           ag_file_is_pipe(asset->path);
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
        ag_siblings_clear(&asset->siblings);
        free(asset);
        return status;
    }
    asset->shader = (AgShader){asset->contents.text, asset->path, 1};
    if (kind == AG_ASSET_DOCUMENT)
        asset->as_texture = ag_custom_effect(&asset->contents.document->type);
    *loaded = asset;
    return AG_OK;
}

static AgStatus load(AgAssets *assets, AgAssetKind kind, const char *path, const char *folder,
                     AgAsset **loaded, AgError *error) {
    return load_as(assets, kind, AG_USE_COLOR, path, folder, loaded, error);
}

/* A .bin file is a volume, which loads as an ordinary texture whatever the input's shape. */
static AgAssetKind kind_for(const AgFileInput *input, const char *path) {
    if (input->shape != AG_SHAPE_CUBE || ag_path_has_extension(path, ".bin"))
        return AG_ASSET_TEXTURE;
    return input->mirrored ? AG_ASSET_MIRRORED_CUBE_MAP : AG_ASSET_CUBE_MAP;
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
        if (input->kind != AG_INPUT_PLAIN) {
            AG_TRY(ag_check_within(path, folder, error));
            input->footage = ag_own_text(document, "%s", path);
            continue;
        }
        AgAsset *asset;
        AG_TRY(load(assets, kind_for(input, path), path, folder, &asset, error));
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

static AgStatus read_document(AgAssets *assets, AgAsset *asset, AgDocument **document,
                              AgError *error) {
    const char *path = asset->path;
    ag_siblings_clear(&asset->siblings);
    ag_folder_of(path, asset->siblings.folder);
    char *text = NULL;
    char *vertex = NULL;
    char vertex_path[AG_PATH_SIZE];
    AgStatus status = ag_read_file(&text, NULL, path, AG_MAX_SHADER_BYTES, error);
    if (status == AG_OK)
        status = read_vertex_file(path, vertex_path, &vertex, error);
    if (status == AG_OK)
        status = ag_parse_document(document, (AgShader){text, path, 1},
                                   (AgShader){vertex, vertex_path, 1}, &asset->siblings, error);
    free(text);
    free(vertex);
    AG_TRY(status);
    (*document)->host = &assets->host;
    status = import_images(assets, *document, error);
    if (status != AG_OK && error)
        ag_set_error(error, status, "%s: %s", path, error->message);
    return status;
}

AgStatus ag_asset_read(AgAssets *assets, AgAsset *asset, AgContents *contents, AgError *error) {
    if (asset->kind == AG_ASSET_DOCUMENT)
        return read_document(assets, asset, &contents->document, error);
    if (asset->kind == AG_ASSET_SHADER)
        return ag_read_file(&contents->text, NULL, asset->path, AG_MAX_SHADER_BYTES, error);
    if (*asset->folder)
        AG_TRY(ag_check_within(asset->path, asset->folder, error));
    else if (ag_path_has_extension(asset->path, ".cube .3dl"))
        return ag_lut_load(&contents->texture, asset->path, error);
    if (asset->kind != AG_ASSET_TEXTURE)
        return ag_load_cube_map(&contents->texture, asset->path, asset->folder,
                                asset->kind == AG_ASSET_MIRRORED_CUBE_MAP, error);
    if (ag_path_has_extension(asset->path, ".bin"))
        return ag_load_volume(&contents->texture, asset->path, error);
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

static AgStatus set_word(const AgDocument *document, AgEffect *effect, const char *key,
                         const AgChannelWord *word, AgError *error) {
    if (word->buffer && ag_buffer_index(document, word->buffer) == AG_NONE)
        return AG_FAIL(error, AG_ERROR_INVALID, "%s: it has no %s for %s to read", document->path,
                       word->word, key);
    return ag_effect_set(effect, key, ag_sampler(document->host->words[word - ag_channel_words]),
                         error);
}

static AgStatus set_shader(AgAssets *assets, AgEffect *effect, const char *key, const char *path,
                           AgError *error) {
    AgAsset *asset;
    AG_TRY(load(assets, AG_ASSET_DOCUMENT, path, "", &asset, error));
    AgTexture texture = ag_effect_texture(&asset->as_texture);
    texture.label = asset->path;
    return ag_effect_set(effect, key, ag_sampler(texture), error);
}

AgStatus ag_assets_load_param(AgAssets *assets, AgEffect *effect, const char *key, const char *text,
                              AgError *error) {
    const AgParam *param = ag_find_param(effect->type, key, error);
    if (!param || param->type != AG_TYPE_TEXTURE)
        return ag_effect_parse(effect, key, text, error);
    const AgDocument *document = ag_document_of(effect->type);
    /* A look puts its folder before what it takes for a file, so the word is the last part. */
    const AgChannelWord *word = ag_find_channel_word(ag_path_name(text));
    if (document && word)
        return set_word(document, effect, key, word, error);
    if (ag_is_shader_file(text))
        return set_shader(assets, effect, key, text, error);
    AgAssetKind kind =
        document ? kind_for(&document->inputs[param - document->params], text) : AG_ASSET_TEXTURE;
    AgAsset *asset;
    AG_TRY(load_as(assets, kind, param->use, text, "", &asset, error));
    return ag_effect_set(effect, key, ag_sampler(asset->contents.texture), error);
}

bool ag_assets_is_animated(const AgAssets *assets, AgTexture texture) {
    for (int i = 0; i < assets->files.count; i++)
        if (assets->files.items[i]->contents.texture.id == texture.id)
            return assets->files.items[i]->contents.animated;
    return false;
}
