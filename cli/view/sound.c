#include "sound.h"

#include "fail.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

enum { SAMPLE_BYTES = SOUND_CHANNELS * sizeof(float), DEVICE_SAMPLES = 1024, BLOCK = 2048 };

/* How far sound is queued ahead, which a frame may take without leaving a gap. It is within what an
 * AgSound remembers, so playing on after a pause does not decode the file again. */
enum { AHEAD = AG_SOUND_RATE * 2 / 3 };
_Static_assert((int)AHEAD + 2 * DEVICE_SAMPLES < (int)AG_MAX_SOUND_SAMPLES, "it is too far ahead");

static uint32_t open_device(const char *name, bool capture, int *latency) {
    SDL_AudioSpec wanted = {AG_SOUND_RATE, AUDIO_F32SYS, SOUND_CHANNELS, .samples = DEVICE_SAMPLES};
    SDL_AudioSpec given = {0};
    uint32_t device =
        SDL_OpenAudioDevice(name, capture, &wanted, &given, SDL_AUDIO_ALLOW_SAMPLES_CHANGE);
    *latency = given.samples;
    return device;
}

AgStatus speaker_open(Speaker *speaker, const char *path, AgError *error) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker->device = open_device(NULL, false, &speaker->latency);
    if (!speaker->device)
        return FAIL(error, AG_ERROR_CONTEXT, "%s", SDL_GetError());
    SDL_PauseAudioDevice(speaker->device, false);
    return ag_sound_open(&speaker->sound, path, SOUND_CHANNELS, error);
}

void speaker_close(Speaker *speaker) {
    if (speaker->device)
        SDL_CloseAudioDevice(speaker->device);
    ag_sound_close(speaker->sound);
    *speaker = (Speaker){0};
}

static int64_t waiting(const Speaker *speaker) {
    return SDL_GetQueuedAudioSize(speaker->device) / SAMPLE_BYTES;
}

AgStatus speaker_play(Speaker *speaker, double time, double until, AgError *error) {
    if (!speaker->playing)
        speaker->queued_until = llround(time * AG_SOUND_RATE);
    speaker->playing = true;
    int64_t end = llround(
        fmin(until * AG_SOUND_RATE, (double)(speaker->queued_until - waiting(speaker) + AHEAD)));
    while (speaker->queued_until < end) {
        float block[BLOCK * SOUND_CHANNELS];
        int count = (int)SDL_min(end - speaker->queued_until, BLOCK);
        speaker->queued_until += count;
        AG_TRY(ag_sound_read(speaker->sound, (double)speaker->queued_until / AG_SOUND_RATE, block,
                             count, error));
        if (SDL_QueueAudio(speaker->device, block, (Uint32)count * SAMPLE_BYTES) != 0)
            return FAIL(error, AG_ERROR_CONTEXT, "%s", SDL_GetError());
    }
    return AG_OK;
}

void speaker_stop(Speaker *speaker) {
    if (speaker->playing)
        SDL_ClearQueuedAudio(speaker->device);
    speaker->playing = false;
}

bool speaker_time(const Speaker *speaker, double *time) {
    int64_t left = speaker->playing ? waiting(speaker) : 0;
    *time = (double)(speaker->queued_until - left - speaker->latency) / AG_SOUND_RATE;
    return left > 0;
}

static AgStatus find_input(const char *part, const char **name, AgError *error) {
    ag_set_error(error, AG_ERROR_INVALID, "no sound input has '%s' in its name; there is: default",
                 part);
    int count = SDL_GetNumAudioDevices(true);
    for (int i = 0; i < count; i++) {
        *name = SDL_GetAudioDeviceName(i, true);
        if (*name && strstr(*name, part))
            return AG_OK;
        ag_append_error(error, ", '%s'", *name ? *name : "");
    }
    return AG_ERROR_INVALID;
}

AgStatus line_in_open(LineIn *line, const char *name, AgError *error) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        const char *whole_name = NULL;
        if (strcmp(name, "default") != 0)
            AG_TRY(find_input(name, &whole_name, error));
        line->device = open_device(whole_name, true, &(int){0});
    }
    if (!line->device)
        return FAIL(error, AG_ERROR_CONTEXT, "cannot listen to '%s': %s", name, SDL_GetError());
    SDL_PauseAudioDevice(line->device, false);
    return AG_OK;
}

void line_in_read(LineIn *line, Inputs *inputs) {
    enum { ALL_BYTES = AG_MAX_SOUND_SAMPLES * SAMPLE_BYTES };
    if (!line->device)
        return;
    char *bytes = (char *)inputs->samples;
    for (Uint32 left = SDL_GetQueuedAudioSize(line->device); left > 0;) {
        Uint32 size = SDL_min(left, ALL_BYTES);
        memmove(bytes, bytes + size, ALL_BYTES - size);
        SDL_DequeueAudio(line->device, bytes + ALL_BYTES - size, size);
        left -= size;
    }
    line->level = ag_loudness(inputs_samples(inputs, 0), 0).level;
}
