#include "inputs.h"

#include "depth.h"
#include "fail.h"

#include <afterglow/shader_file.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CHANNELS = 2 };

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* Numbered images go frame for frame with the source, and a video goes by the time. */
static AgStatus read_feed(const Feed *feed, const AgView *view, AgTexture *texture, bool *ended,
                          AgError *error) {
    AgFootageInfo info = ag_footage_info(feed->footage);
    int64_t frame = info.numbered ? view->frame % info.frames : 0;
    /* The margin also carries a time just short of the end round to the start. */
    double margin = view->delta / 2, time = view->time;
    if (feed->length > 0)
        time = fmax(
            time - feed->length * floor((time + fmin(margin, 0.5 / info.fps)) / feed->length), 0);
    if (!info.numbered)
        AG_TRY(ag_footage_frame_at(feed->footage, time, margin, &frame, error));
    return ag_footage_read(feed->footage, frame, texture, ended, error);
}

static AgStatus play(Feed *feed, const AgView *view, AgError *error) {
    AgTexture texture;
    bool ended;
    AG_TRY(read_feed(feed, view, &texture, &ended, error));
    if (ended) {
        feed->length = ag_footage_info(feed->footage).seconds;
        AG_TRY(read_feed(feed, view, &texture, &ended, error));
    }
    if (ended)
        AG_TRY(ag_footage_read(feed->footage, 0, &texture, &ended, error));
    /* A shader that is being edited may have lost the key, for now. */
    ag_effect_set(feed->effect, feed->setting->key, ag_sampler(texture), NULL);
    return AG_OK;
}

static AgStatus add_feed(Inputs *inputs, AgEffect *effect, const Setting *setting, AgError *error) {
    Feed *feed = &inputs->feeds[inputs->feed_count++];
    *feed = (Feed){setting, effect};
    AgImageUse use = ag_find_param(effect->type, setting->key, NULL)->use;
    AG_TRY(ag_footage_open_with(&feed->footage, setting->value, 0, use, NULL, error));
    return play(feed, &(AgView){0}, error);
}

static AgStatus apply(Inputs *inputs, AgAssets *assets, AgEffect *effect, const Setting *setting,
                      AgError *error) {
    if (effect->type == &picture_file_keys && strcmp(setting->key, "layer") == 0)
        return AG_OK;
    if (ag_input_kind(effect->type, setting->key) == AG_INPUT_SOUND) {
        if (inputs->sound_path && strcmp(inputs->sound_path, setting->value) != 0)
            return WRONG_USAGE(error, "a run has one sound: '%s' or '%s'", inputs->sound_path,
                               setting->value);
        inputs->sound_path = setting->value;
        return AG_OK;
    }
    AgStatus status = ag_assets_load_param(assets, effect, setting->key, setting->value, error);
    AgValue value = ag_effect_get(effect, setting->key);
    if (value.type != AG_TYPE_TEXTURE || has_extension(setting->value, ".cube") ||
        (status == AG_OK && !ag_assets_is_animated(assets, value.texture)))
        return status;
    return add_feed(inputs, effect, setting, error);
}

static bool is_overridden(const Request *request, int index) {
    const Setting *setting = &request->settings[index];
    for (int i = index + 1; i < request->setting_count; i++)
        if (request->settings[i].stage == setting->stage &&
            strcmp(request->settings[i].key, setting->key) == 0)
            return true;
    return false;
}

static bool has_shader_file(const Request *request) {
    for (int i = 0; i < request->stage_count; i++)
        if (ag_is_shader_file(request->stages[i]))
            return true;
    return false;
}

AgStatus inputs_load(Inputs *inputs, const Request *request, AgAssets *assets, AgEffect *effects,
                     AgError *error) {
    *inputs = (Inputs){.sound_path = request->sound};
    inputs->feeds = calloc((size_t)request->setting_count + 1, sizeof *inputs->feeds);
    if (!inputs->feeds)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < request->setting_count; i++) {
        const Setting *setting = &request->settings[i];
        if (!is_overridden(request, i))
            AG_TRY(apply(inputs, assets, &effects[setting->stage], setting, error));
    }
    if (!inputs->sound_path || !has_shader_file(request))
        return AG_OK;
    inputs->samples = malloc(sizeof(float[AG_MAX_SOUND_SAMPLES][CHANNELS]));
    if (!inputs->samples)
        return OUT_OF_MEMORY(error);
    return ag_sound_open(&inputs->sound, inputs->sound_path, CHANNELS, error);
}

AgStatus inputs_update(Inputs *inputs, AgAssets *assets, const AgView *view, AgError *error) {
    for (int i = 0; i < inputs->feed_count; i++)
        AG_TRY(play(&inputs->feeds[i], view, error));
    if (!inputs->sound)
        return AG_OK;
    AG_TRY(ag_sound_read(inputs->sound, view->time, inputs->samples, AG_MAX_SOUND_SAMPLES, error));
    double start = view->time - (double)AG_MAX_SOUND_SAMPLES / AG_SOUND_RATE;
    ag_assets_set_sound(
        assets, (AgSamples){inputs->samples, AG_MAX_SOUND_SAMPLES, CHANNELS, AG_SOUND_RATE, start});
    return AG_OK;
}

void inputs_free(Inputs *inputs) {
    for (int i = 0; i < inputs->feed_count; i++)
        ag_footage_close(inputs->feeds[i].footage);
    free(inputs->feeds);
    ag_sound_close(inputs->sound);
    free(inputs->samples);
}
