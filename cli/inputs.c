#include "inputs.h"

#include "fail.h"

#include <afterglow/shader_file.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { CHANNELS = 2 };

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static AgStatus play(Feed *feed, int64_t frame, AgError *error) {
    AgTexture texture;
    bool ended = false;
    if (!feed->length)
        AG_TRY(ag_footage_read(feed->footage, frame, &texture, &ended, error));
    if (ended)
        feed->length = ag_footage_info(feed->footage).frames;
    if (feed->length)
        AG_TRY(ag_footage_read(feed->footage, frame % feed->length, &texture, &ended, error));
    if (ended)
        return FAIL(error, AG_ERROR_MALFORMED, "'%s' has no frames", feed->setting->value);
    /* A shader that is being edited may have lost the key, for now. */
    ag_effect_set(feed->effect, feed->setting->key, ag_sampler(texture), NULL);
    return AG_OK;
}

static AgStatus add_feed(Inputs *inputs, AgEffect *effect, const Setting *setting, double fps,
                         AgError *error) {
    Feed *feed = &inputs->feeds[inputs->feed_count++];
    *feed = (Feed){setting, effect};
    AG_TRY(ag_footage_open(&feed->footage, setting->value, fps, error));
    return play(feed, 0, error);
}

static AgStatus apply(Inputs *inputs, AgAssets *assets, AgEffect *effect, const Setting *setting,
                      double fps, AgError *error) {
    if (ag_input_kind(effect->type, setting->key) == AG_INPUT_SOUND) {
        if (inputs->sound_path && strcmp(inputs->sound_path, setting->value) != 0)
            return WRONG_USAGE(error, "a run has one sound: '%s' or '%s'", inputs->sound_path,
                               setting->value);
        inputs->sound_path = setting->value;
        return AG_OK;
    }
    AgStatus status = ag_assets_load_param(assets, effect, setting->key, setting->value, error);
    bool may_move = ag_effect_get(effect, setting->key).type == AG_TYPE_TEXTURE &&
                    !has_extension(setting->value, ".cube");
    return status != AG_OK && may_move ? add_feed(inputs, effect, setting, fps, error) : status;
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
                     double fps, AgError *error) {
    *inputs = (Inputs){.sound_path = request->sound};
    inputs->feeds = calloc((size_t)request->setting_count + 1, sizeof *inputs->feeds);
    if (!inputs->feeds)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < request->setting_count; i++) {
        const Setting *setting = &request->settings[i];
        if (!is_overridden(request, i))
            AG_TRY(apply(inputs, assets, &effects[setting->stage], setting, fps, error));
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
        AG_TRY(play(&inputs->feeds[i], view->frame, error));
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
