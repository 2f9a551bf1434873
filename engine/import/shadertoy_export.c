/* Shadertoy's JSON, from its export button or its API. */
#include "base/fail.h"
#include "base/numbers.h"
#include "import/json.h"
#include "import/shadertoy.h"

#include <string.h>

/* The site's API and its export button use different keys. */
static const char *either(AgJson *object, const char *key, const char *other) {
    AgJson *value = ag_json_get(object, key);
    return ag_json_text(value ? value : ag_json_get(object, other));
}

static int find_tab(AgJson *const passes[AG_TAB_COUNT], const char *id) {
    for (int tab = 0; tab < AG_TAB_IMAGE; tab++) {
        AgJson *output = ag_json_at(ag_json_get(passes[tab], "outputs"), 0);
        if (output && strcmp(ag_json_text(ag_json_get(output, "id")), id) == 0)
            return tab;
    }
    return AG_NONE;
}

/* The site stores its Bayer pattern, pebbles and two grey noises with one channel. */
static bool is_red_only(const char *id) {
    static const char *const ids[] = {"Xdf3zn", "4sf3Rr", "4sf3Rn", "4dXGzn"};
    for (int i = 0; i < AG_COUNT(ids); i++)
        if (strcmp(id, ids[i]) == 0)
            return true;
    return false;
}

static AgChannel read_sampler(AgJson *sampler) {
    return (AgChannel){
        .filter = ag_json_is(sampler, "filter", "nearest") ? AG_FILTER_NEAREST : AG_FILTER_LINEAR,
        .wrap = ag_json_is(sampler, "wrap", "repeat") ? AG_WRAP_REPEAT : AG_WRAP_CLAMP,
        .mipmaps = ag_json_is(sampler, "filter", "mipmap"),
    };
}

static AgStatus read_channel(AgDocument *document, AgJson *const passes[AG_TAB_COUNT],
                             AgJson *source, AgTabChannel *channel, AgError *error) {
    AgJson *sampler = ag_json_get(source, "sampler");
    const char *type = either(source, "ctype", "type"),
               *id = ag_json_text(ag_json_get(source, "id"));
    const char *file = ag_own_text(document, "%s", ag_path_name(either(source, "src", "filepath")));
    *channel = (AgTabChannel){true, .sampling = read_sampler(sampler)};
    AgFileInput *input = &channel->input;
    if (strcmp(type, "buffer") == 0) {
        channel->tab = find_tab(passes, id);
        channel->reads_tab = channel->tab != AG_NONE;
    } else if (strcmp(type, "cubemap") == 0 && strcmp(file, "cubemap00.png") == 0) {
        channel->reads_tab = true;
        channel->tab = AG_TAB_CUBE;
        input->shape = AG_SHAPE_CUBE;
    } else if (strcmp(type, "cubemap") == 0) {
        *input = (AgFileInput){.file = file, .shape = AG_SHAPE_CUBE};
        input->mirrored = ag_json_is(sampler, "vflip", "true");
    } else if (strcmp(type, "volume") == 0) {
        *input = (AgFileInput){.file = file, .shape = AG_SHAPE_3D};
    } else if (strcmp(type, "music") == 0) {
        *input = (AgFileInput){AG_INPUT_SOUND, .file = file};
    } else if (strcmp(type, "musicstream") == 0 || strcmp(type, "mic") == 0) {
        input->kind = AG_INPUT_SOUND;
    } else if (strcmp(type, "keyboard") == 0) {
        input->kind = AG_INPUT_KEYBOARD;
    } else if (strcmp(type, "texture") == 0 || strcmp(type, "video") == 0 ||
               strcmp(type, "webcam") == 0) {
        input->kind = strcmp(type, "texture") == 0 ? AG_INPUT_PLAIN : AG_INPUT_PICTURE;
        input->file = strcmp(type, "webcam") == 0 ? NULL : file;
        channel->sampling.upside_down = ag_json_is(sampler, "vflip", "false");
        channel->sampling.red_only = is_red_only(id);
    } else {
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "%s: a channel has the type \"%.60s\", which Shadertoy does not have",
                       document->path, type);
    }
    channel->sampling.linear_light =
        input->file && input->kind != AG_INPUT_SOUND && ag_json_is(sampler, "srgb", "true");
    input->file_is_optional = true;
    return AG_OK;
}

static AgShader code_of(AgDocument *document, AgJson *pass) {
    const char *name = ag_json_text(ag_json_get(pass, "name"));
    return (AgShader){ag_json_text(ag_json_get(pass, "code")),
                      ag_own_text(document, "%s (%s)", document->path, *name ? name : "Image"), 1};
}

static AgStatus read_tab(AgDocument *document, AgJson *const passes[AG_TAB_COUNT], AgJson *pass,
                         AgTab *tab, AgError *error) {
    tab->code = code_of(document, pass);
    AgJson *inputs = ag_json_get(pass, "inputs");
    for (int i = 0; i < ag_json_count(inputs); i++) {
        AgJson *source = ag_json_at(inputs, i);
        double number = ag_json_number(ag_json_get(source, "channel"), -1);
        if (number >= 0 && number < AG_SHADERTOY_CHANNELS && !tab->channels[(int)number].given)
            AG_TRY(read_channel(document, passes, source, &tab->channels[(int)number], error));
    }
    return AG_OK;
}

/* By the letter that ends its name, as in "Buf A" and "Buffer B", or else the first that is free.
 */
static int place_of_buffer(AgJson *const passes[AG_TAB_COUNT], AgJson *pass) {
    const char *name = ag_json_text(ag_json_get(pass, "name"));
    int tab = *name ? name[strlen(name) - 1] - 'A' : AG_NONE;
    if (tab >= 0 && tab < AG_TAB_CUBE && !passes[tab])
        return tab;
    for (tab = 0; tab < AG_TAB_CUBE; tab++)
        if (!passes[tab])
            return tab;
    return AG_NONE;
}

static AgStatus read_tabs(AgDocument *document, AgJson *list, AgTabs *tabs, AgError *error) {
    AgJson *passes[AG_TAB_COUNT] = {0};
    for (int i = 0; i < ag_json_count(list); i++) {
        AgJson *pass = ag_json_at(list, i);
        if (ag_json_is(pass, "type", "image"))
            passes[AG_TAB_IMAGE] = pass;
        else if (ag_json_is(pass, "type", "cubemap"))
            passes[AG_TAB_CUBE] = pass;
        else if (ag_json_is(pass, "type", "common"))
            tabs->common = code_of(document, pass);
        else if (ag_json_is(pass, "type", "sound"))
            tabs->has_sound = true;
        else if (!ag_json_is(pass, "type", "buffer"))
            return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                           "%s: a pass has the type \"%.60s\", which Shadertoy does not have",
                           document->path, ag_json_text(ag_json_get(pass, "type")));
        else if (place_of_buffer(passes, pass) == AG_NONE)
            return AG_FAIL(error, AG_ERROR_LIMIT, "%s: it has more than Buffers A to D",
                           document->path);
        else
            passes[place_of_buffer(passes, pass)] = pass;
    }
    if (!passes[AG_TAB_IMAGE])
        return AG_FAIL(error, AG_ERROR_MALFORMED,
                       "%s: it is not a Shadertoy export: there is no Image in its \"renderpass\"",
                       document->path);
    for (int tab = 0; tab < AG_TAB_COUNT; tab++)
        if (passes[tab])
            AG_TRY(read_tab(document, passes, passes[tab], &tabs->tabs[tab], error));
    return AG_OK;
}

static AgStatus read_export(AgDocument *document, AgJson *shader, AgError *error) {
    if (ag_json_get(shader, "shaders"))
        shader = ag_json_get(shader, "shaders");
    if (ag_json_count(shader) > 1)
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "%s: it holds %d shaders; export one by itself",
                       document->path, ag_json_count(shader));
    if (ag_json_count(shader))
        shader = ag_json_at(shader, 0);
    if (ag_json_get(shader, "Shader"))
        shader = ag_json_get(shader, "Shader");

    document->type.summary =
        ag_own_text(document, "%s", ag_json_text(ag_json_get(ag_json_get(shader, "info"), "name")));
    AgTabs tabs = {.exported = true};
    AG_TRY(read_tabs(document, ag_json_get(shader, "renderpass"), &tabs, error));
    return ag_add_tabs(document, &tabs, error);
}

AgStatus ag_read_shadertoy_export(AgDocument *document, const char *text, AgError *error) {
    AgJson *json;
    const char *cursor = text;
    AG_TRY(ag_json_parse(&json, text, &cursor, document->path, error));
    AgStatus status = read_export(document, json, error);
    json_object_put(json);
    return status;
}
