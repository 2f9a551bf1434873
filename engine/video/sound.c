/* ffmpeg decodes ahead of the latest time that was asked for, and a ring keeps what came just
 * before it, so memory does not grow with the file. */
#include "video/sound.h"

#include "base/fail.h"
#include "video/decoder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RING = AG_MAX_SOUND_SAMPLES, MAX_CHANNELS = 2, MAX_SECONDS = 1000000000 };

struct AgSound {
    AgMedia media;
    int channels;
    int64_t first;        /* the time of sample 0, in samples */
    int decoded_channels; /* fewer for a mono file, which ffmpeg would spread more quietly */
    AgProcess ffmpeg;     /* until the end of the sound */
    int64_t decoded;      /* sample n is at n % RING, for the last RING before this */
    float ring[RING * MAX_CHANNELS];
    char path[];
};

/* Gaps are filled with silence. Time 0 is the picture's first frame, in a file that has one. */
static AgStatus rewind_sound(AgSound *sound, AgError *error) {
    const AgMedia *media = &sound->media;
    AgCommand command = ag_command("ffmpeg");
    ag_command_input(&command, sound->path);
    ag_command_add(&command, "-map 0:a:0 -af");
    ag_text_printf(&command.text,
                   "aresample=%d:rematrix_maxval=1:async=1:min_hard_comp=0.01,asettb=1/%d,",
                   AG_SOUND_RATE, AG_SOUND_RATE);
    ag_add_stamp_filters(&command.text, "ametadata", true);
    ag_command_end_word(&command);
    ag_command_add(&command, "-ac %d -f f32le pipe:1", sound->decoded_channels);
    ag_media_keep_clock(media, &command, 0);
    ag_process_kill(&sound->ffmpeg);
    sound->decoded = 0;
    AG_TRY(ag_command_start(&command, &sound->ffmpeg, AG_PIPE_READ_BOTH, sound->path, error));
    int64_t stamp = 0;
    if (media->picture && ag_read_stamp(&sound->ffmpeg, &stamp, &(bool){0}))
        sound->first = stamp - llround(ag_media_start_of(media, media->picture) * AG_SOUND_RATE);
    return AG_OK;
}

AgStatus ag_sound_open(AgSound **sound, const char *path, int channels, AgError *error) {
    *sound = NULL;
    if (channels < 1 || channels > MAX_CHANNELS)
        return AG_FAIL(error, AG_ERROR_INVALID, "sound has 1 or 2 channels, not %d", channels);
    AgSound *made = calloc(1, sizeof *made + strlen(path) + 1);
    if (!made)
        return AG_OUT_OF_MEMORY(error);
    memcpy(made->path, path, strlen(path) + 1);
    made->channels = channels;
    AgStatus status = ag_media_open_sound(&made->media, made->path, error);
    made->decoded_channels = ag_field_in(made->media.sound, "channels", "1") ? 1 : channels;
    if (status == AG_OK)
        status = rewind_sound(made, error);
    if (status == AG_OK)
        *sound = made;
    else
        ag_sound_close(made);
    return status;
}

void ag_sound_close(AgSound *sound) {
    if (!sound)
        return;
    ag_process_kill(&sound->ffmpeg);
    ag_media_close(&sound->media);
    free(sound);
}

double ag_sound_seconds(const AgSound *sound) {
    return ag_media_seconds(&sound->media, sound->media.sound);
}

const AgMedia *ag_sound_media(const AgSound *sound) {
    return &sound->media;
}

static AgStatus decode_until(AgSound *sound, int64_t end, AgError *error) {
    size_t sample_size = sizeof(float) * (size_t)sound->decoded_channels;
    while (sound->ffmpeg.id && sound->decoded < end) {
        int64_t at = sound->decoded % RING, left = end - sound->decoded;
        size_t size = sample_size * (size_t)(left < RING - at ? left : RING - at);
        size_t count =
            ag_process_read(&sound->ffmpeg, sound->ring + at * sound->decoded_channels, size);
        sound->decoded += (int64_t)(count / sample_size);
        if (count < size) {
            AgExit exit;
            ag_process_finish(&sound->ffmpeg, &exit);
            return exit.failed ? ag_ffmpeg_failure("read", sound->path, &exit, error) : AG_OK;
        }
    }
    return AG_OK;
}

AgStatus ag_sound_read(AgSound *sound, double time, float *samples, int count, AgError *error) {
    if (count < 0 || count > RING || !(fabs(time) < MAX_SECONDS))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "cannot read %d samples at %g s from '%s': the most at once is %d", count,
                       time, sound->path, RING);
    int64_t end = llround(time * AG_SOUND_RATE) - sound->first, start = end - count;
    if (sound->decoded > RING && start < sound->decoded - RING)
        AG_TRY(rewind_sound(sound, error));
    AG_TRY(decode_until(sound, end, error));
    int stored = sound->decoded_channels;
    for (int64_t n = start; n < end; n++)
        for (int c = 0; c < sound->channels; c++) {
            bool heard = n >= 0 && n < sound->decoded;
            float value = heard ? sound->ring[n % RING * stored + c % stored] : 0;
            *samples++ = fmaxf(-1, fminf(value, 1));
        }
    return AG_OK;
}
