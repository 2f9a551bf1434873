#include "inputs.h"

#include "fail.h"

#include <afterglow/shader_file.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool is_look_file(const char *path) {
    return has_extension(path, ".look");
}

bool is_lut_file(const char *path) {
    return has_extension(path, ".cube") || has_extension(path, ".3dl");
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
    bool ended;
    AG_TRY(read_feed(feed, view, &feed->texture, &ended, error));
    if (ended) {
        feed->length = ag_footage_info(feed->footage).seconds;
        AG_TRY(read_feed(feed, view, &feed->texture, &ended, error));
    }
    return ended ? ag_footage_read(feed->footage, 0, &feed->texture, &ended, error) : AG_OK;
}

static void close_feed(Feed **link) {
    Feed *feed = *link;
    *link = feed->next;
    ag_footage_close(feed->footage);
    free(feed);
}

/* Leaves the feed at `*link`, opening it unless it is playing already. */
static AgStatus find_feed(Feed ***link, const char *path, AgImageUse use, AgError *error) {
    for (; **link; *link = &(**link)->next)
        if ((**link)->use == use && strcmp((**link)->path, path) == 0)
            return AG_OK;
    Feed *feed = **link = calloc(1, sizeof *feed + strlen(path) + 1);
    if (!feed)
        return OUT_OF_MEMORY(error);
    feed->use = use;
    memcpy(feed->path, path, strlen(path) + 1);
    AgStatus status = ag_footage_open_with(&feed->footage, path, 0, use, NULL, error);
    if (status == AG_OK)
        status = play(feed, &(AgView){0}, error);
    if (status != AG_OK)
        close_feed(*link);
    return status;
}

static AgStatus name_sound(Inputs *inputs, const char *path, AgError *error) {
    if (inputs->sound_path && strcmp(inputs->sound_path, path) != 0)
        return WRONG_USAGE(error, "a run has one sound: '%s' or '%s'", inputs->sound_path, path);
    AG_TRY(inputs_open_sound(inputs, path, error));
    snprintf(inputs->audio_key, sizeof inputs->audio_key, "%s", path);
    inputs->sound_path = inputs->audio_key;
    return AG_OK;
}

/* Whether a file that the assets refused, with this status, could still be a video or a sequence.
 * An image that loads plainly was refused as a cube map. */
static bool may_be_footage(AgAssets *assets, const char *path, AgStatus status) {
    return status != AG_ERROR_INVALID && !is_lut_file(path) && !ag_is_shader_file(path) &&
           !has_extension(path, ".bin") &&
           ag_assets_load_texture(assets, path, &(AgTexture){0}, NULL) != AG_OK;
}

static AgStatus load_texture(void *user, AgEffect *effect, const char *key, const char *path,
                             AgError *error) {
    Inputs *inputs = user;
    bool is_shader = ag_shader_role(effect->type) != AG_SHADER_NONE;
    if (ag_input_kind(effect->type, key) == AG_INPUT_SOUND)
        return name_sound(inputs, path, error);
    if (is_shader && ag_is_sound_file(path)) {
        AG_TRY(name_sound(inputs, path, error));
        path = "music";
    }
    AgStatus status = ag_assets_load_param(inputs->assets, effect, key, path, error);
    if (status == AG_OK ? !ag_assets_is_animated(inputs->assets, ag_effect_get(effect, key).texture)
                        : !may_be_footage(inputs->assets, path, status))
        return status;
    Feed **link = &inputs->feeds;
    AG_TRY(find_feed(&link, path, ag_find_param(effect->type, key, NULL)->use, error));
    return ag_effect_set(effect, key, ag_sampler((*link)->texture), error);
}

static AgStatus load_effect(void *user, const char *path, AgEffect *effect, AgError *error) {
    AgLookLoader files = ag_assets_loader(((Inputs *)user)->assets);
    return files.load_effect(files.user, path, effect, error);
}

AgLookLoader inputs_loader(Inputs *inputs) {
    return (AgLookLoader){.load_effect = load_effect, .load_texture = load_texture, .user = inputs};
}

/* Gives the feed's texture to each parameter that has an older frame of it, and counts them. */
static int hand_out(const Feed *feed, AgLook *look) {
    int users = 0;
    for (int i = 0; i < ag_look_count(look); i++) {
        AgValue *values = ag_look_effect(look, i)->values;
        for (AgValue *value = values; value < values + AG_MAX_PARAMS; value++) {
            if (value->type == AG_TYPE_TEXTURE && value->texture.id == feed->texture.id) {
                value->texture = feed->texture;
                users++;
            }
        }
    }
    return users;
}

AgStatus inputs_play(Inputs *inputs, AgRenderer *renderer, AgLook *look, const AgView *view,
                     AgError *error) {
    for (Feed **link = &inputs->feeds; *link;) {
        AG_TRY(play(*link, view, error));
        if (hand_out(*link, look)) {
            link = &(*link)->next;
        } else {
            ag_release(renderer, (*link)->texture.id);
            close_feed(link);
        }
    }
    return AG_OK;
}

AgStatus inputs_open_sound(Inputs *inputs, const char *path, AgError *error) {
    return inputs->sound ? AG_OK : ag_sound_open(&inputs->sound, path, SOUND_CHANNELS, error);
}

AgSamples inputs_samples(const Inputs *inputs, double time) {
    return (AgSamples){inputs->samples, AG_MAX_SOUND_SAMPLES, SOUND_CHANNELS, AG_SOUND_RATE,
                       time - (double)AG_MAX_SOUND_SAMPLES / AG_SOUND_RATE};
}

AgStatus inputs_listen(Inputs *inputs, const char *path, double time, AgError *error) {
    AG_TRY(inputs_open_sound(inputs, path, error));
    return ag_sound_read(inputs->sound, time, inputs->samples, AG_MAX_SOUND_SAMPLES, error);
}

AgStatus inputs_create(Inputs *inputs, const char *sound_path, AgError *error) {
    *inputs = (Inputs){.sound_path = sound_path,
                       .samples = calloc(AG_MAX_SOUND_SAMPLES, sizeof(float[SOUND_CHANNELS]))};
    return inputs->samples ? ag_assets_create(&inputs->assets, error) : OUT_OF_MEMORY(error);
}

void inputs_free(Inputs *inputs) {
    while (inputs->feeds)
        close_feed(&inputs->feeds);
    ag_sound_close(inputs->sound);
    ag_assets_destroy(inputs->assets, NULL);
    free(inputs->samples);
}
