#include "video/encoder.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "image/pixels.h"
#include "video/sound.h"
#include "video/timed_pipe.h"

#include <stdlib.h>

enum { SOUND_PIECE = 2048, GIF_SHORTEST = 2 };

typedef struct PixelFormat {
    const char *name, *fourcc;
} PixelFormat;

static PixelFormat pixel_format_of(const AgEncoder *encoder) {
    const AgPlaneFormat *planes = &encoder->planes.format;
    if (!encoder->planes.bytes)
        return encoder->options->format == AG_FORMAT_SRGBA16 ? (PixelFormat){"rgba64le", "RBA@"}
                                                             : (PixelFormat){"rgba", "RGBA"};
    if (!planes->shift_y)
        return (PixelFormat){"yuva444p10le", "Y4\0\x0a"};
    return planes->bits > 8 ? (PixelFormat){"yuv420p10le", "Y3\x0b\x0a"}
           : planes->alpha  ? (PixelFormat){"yuva420p", "Y4\x0b\x08"}
                            : (PixelFormat){"yuv420p", "I420"};
}

static AgStatus create_planes(AgEncoder *encoder, AgTracks *tracks, bool alpha, AgError *error) {
    const AgCodec *codec = encoder->container->codec;
    const AgVideoOptions *options = encoder->options;
    const AgVideoSource *source = &options->source;
    bool halved = codec->takes == AG_TAKES_420, deep = options->format == AG_FORMAT_SRGBA16;
    AgPlaneFormat format = {
        options->width + (codec->even_sides && options->width % 2),
        options->height + (codec->even_sides && options->height % 2),
        .bits = !halved || (deep && !alpha) ? 10 : 8,
        .alpha = alpha,
        .shift_x = halved,
        .shift_y = halved,
        .interlaced = source->fields && codec->interlacing && source->height == options->height &&
                      options->height % (halved ? 4 : 2) == 0,
        .matrix = ag_bt709,
    };
    if (source->fields && !format.interlaced)
        ag_note_lost(tracks, "interlacing (both fields show at once)");
    if (codec->takes == AG_TAKES_RGBA)
        return AG_OK;
    if (deep && format.bits == 8)
        ag_note_lost(tracks, "bit depth beside its transparency (it has 8 bits)");
    return ag_planes_create(&encoder->planes, &format, options->width, error);
}

static AgStatus find_version(AgEncoder *encoder, const AgTracks *tracks, AgError *error) {
    encoder->ffmpeg_version =
        encoder->sound ? ag_sound_media(encoder->sound)->ffmpeg_version : tracks->ffmpeg_version;
    if (encoder->ffmpeg_version || !encoder->timed)
        return AG_OK;
    AgMedia none;
    AgStatus status = ag_media_open(&none, NULL, error);
    encoder->ffmpeg_version = none.ffmpeg_version;
    ag_media_close(&none);
    return status;
}

static AgStatus stopped_reading(AgEncoder *encoder, AgError *error) {
    AgExit exit;
    ag_process_finish(&encoder->ffmpeg, &exit);
    return ag_ffmpeg_failure("write", encoder->path, &exit, error);
}

AgStatus ag_encoder_start(AgEncoder *encoder, const AgContainer *container,
                          const AgVideoOptions *options, AgTracks *tracks, const AgOutput *output,
                          bool alpha, AgError *error) {
    *encoder = (AgEncoder){container, options, output->path, .delay = tracks->picture_delay};
    if (options->live && options->sound.path && container->lossy_sound)
        AG_TRY(ag_sound_open(&encoder->sound, options->sound.path, 2, error));
    encoder->timed = options->source.media || encoder->sound || ag_container_is(container, "gif");
    AG_TRY(find_version(encoder, tracks, error));
    AG_TRY(create_planes(encoder, tracks, alpha, error));
    PixelFormat pixels = pixel_format_of(encoder);
    AgCommand command = ag_encoder_command(encoder, tracks, pixels.name,
                                           output->draft[0] ? output->draft : output->path);
    AG_TRY(ag_command_start(&command, &encoder->ffmpeg, AG_PIPE_WRITE_BYTES, output->path, error));
    const AgPlaneFormat *planes = &encoder->planes.format;
    if (encoder->timed &&
        !ag_timed_pipe_begin(&encoder->ffmpeg, ag_max(planes->width, options->width),
                             ag_max(planes->height, options->height), pixels.fourcc, options->fps,
                             encoder->sound))
        return stopped_reading(encoder, error);
    return AG_OK;
}

static AgStatus send_sound(AgEncoder *encoder, AgFrameTime time, AgError *error) {
    bool paused = encoder->frames && time.heard == encoder->latest.heard;
    /* Rounding must not skip or repeat a sample of sound that plays on. */
    int64_t heard = llround(time.heard * AG_SOUND_RATE);
    if (llabs(heard - encoder->next_heard) > 2)
        encoder->next_heard = heard;
    int64_t at = llround(time.start * AG_SOUND_RATE), end = llround(time.end * AG_SOUND_RATE);
    while (at < end) {
        int count = end - at < SOUND_PIECE ? (int)(end - at) : SOUND_PIECE;
        float samples[2 * SOUND_PIECE] = {0};
        encoder->next_heard += count;
        if (!paused)
            AG_TRY(ag_sound_read(encoder->sound, (double)encoder->next_heard / AG_SOUND_RATE,
                                 samples, count, error));
        if (!ag_timed_pipe_send(&encoder->ffmpeg, AG_SOUND_TRACK, (double)at / AG_SOUND_RATE,
                                (double)(at + count) / AG_SOUND_RATE, samples,
                                sizeof(float[2]) * (size_t)count))
            return stopped_reading(encoder, error);
        at += count;
    }
    return AG_OK;
}

/* A GIF counts hundredths of a second, and browsers slow down a frame of fewer than two. False if
 * the frame would have to wait too long for its turn. */
static bool fit_into_gif(const AgEncoder *encoder, AgFrameTime *time) {
    double wanted = 100 * time->start;
    double earliest = encoder->frames ? round(100 * encoder->latest.start) + GIF_SHORTEST : 0;
    double start = fmax(round(wanted), earliest);
    time->start = start / 100;
    time->end = fmax(round(100 * time->end), start + GIF_SHORTEST) / 100;
    return start - wanted <= 1 + 1e-6;
}

static AgStatus send_pixels(AgEncoder *encoder, const AgImage *frame, AgFrameTime time,
                            AgError *error) {
    const AgPlanes *planes = &encoder->planes;
    const void *bytes = planes->bytes ? planes->bytes : frame->pixels;
    size_t size = planes->bytes ? planes->size : ag_image_row_size(frame) * (size_t)frame->height;
    if (!(encoder->timed ? ag_timed_pipe_send(&encoder->ffmpeg, AG_PICTURE_TRACK, time.start,
                                              time.end, bytes, size)
                         : ag_process_write(&encoder->ffmpeg, bytes, size)))
        return stopped_reading(encoder, error);
    encoder->latest = time;
    encoder->frames++;
    return AG_OK;
}

AgStatus ag_encoder_send(AgEncoder *encoder, const AgImage *frame, AgFrameTime time,
                         AgError *error) {
    if (ag_container_is(encoder->container, "gif") && !fit_into_gif(encoder, &time)) {
        encoder->skipped++;
        return AG_OK;
    }
    if (encoder->sound)
        AG_TRY(send_sound(encoder, time, error));
    if (encoder->planes.bytes)
        ag_planes_from_image(&encoder->planes, frame);
    return send_pixels(encoder, frame, time, error);
}

static bool count_packet(void *count, const AgPacket *packet) {
    (void)packet;
    ++*(int64_t *)count;
    return true;
}

static AgStatus check_written(const AgEncoder *encoder, const char *draft, AgExit *exit,
                              AgError *error) {
    int64_t count = 0;
    if (ag_media_packets(draft, NULL, count_packet, &count, NULL) == AG_OK &&
        count >= encoder->frames)
        return AG_OK;
    return ag_ffmpeg_failure("write", encoder->path, exit, error);
}

AgStatus ag_encoder_finish(AgEncoder *encoder, const AgOutput *output, AgError *error) {
    /* If ffmpeg would cut a long last frame short, the frame is sent again just before its end. */
    AgFrameTime again = {encoder->latest.end - 1 / encoder->options->fps, encoder->latest.end};
    if (encoder->cuts_last && encoder->planes.bytes &&
        again.start > encoder->latest.start + 1 / encoder->options->fps)
        AG_TRY(send_pixels(encoder, NULL, again, error));
    AgExit exit;
    ag_process_finish(&encoder->ffmpeg, &exit);
    if (exit.failed)
        return ag_ffmpeg_failure("write", encoder->path, &exit, error);
    return encoder->strict || !output->draft[0]
               ? AG_OK
               : check_written(encoder, output->draft, &exit, error);
}

void ag_encoder_stop(AgEncoder *encoder) {
    ag_process_kill(&encoder->ffmpeg);
    ag_planes_free(&encoder->planes);
    ag_sound_close(encoder->sound);
    *encoder = (AgEncoder){0};
}
