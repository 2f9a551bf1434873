#include "video/video_read.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "base/path.h"
#include "image/orientation.h"
#include "video/decoder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SKIPPED = 64, /* frames to read past, rather than start ffmpeg again */
    SEEK_LEAD = 1,    /* seconds, as frames may be stored that much out of order */
};

static const double rounding = 1e-6;

static bool is_still(const AgMedia *media) {
    const char *container = ag_field_text(media->format, "format_name");
    const char *suffix = strrchr(container, '_');
    /* These begin as their first frame's still would. */
    if (ag_path_has_extension(media->path, ".mjpeg .mjpg"))
        return false;
    return (suffix && strcmp(suffix, "_pipe") == 0) || ag_media_is(media, "image2") ||
           (ag_field_in(media->picture, "nb_frames", "1") &&
            ag_path_has_extension(media->path, ".gif .avif"));
}

/* These codecs have packets that show no frame, or only half of one. */
static bool has_frame_for_each_packet(const AgVideoReader *reader) {
    const AgMedia *media = &reader->media;
    return (ag_is_seekable(media) || ag_media_is(media, "gif apng")) &&
           !ag_field_in(media->picture, "codec_name", "vp8 mpeg4") &&
           !(reader->picture.planes.interlaced &&
             ag_field_in(media->picture, "codec_name", "h264"));
}

/* `log` is ffmpeg's own account, or NULL. */
static void note_damage(AgVideoReader *reader, int64_t frame, const char *log) {
    if (frame >= reader->first_bad)
        return;
    reader->first_bad = frame;
    ag_set_error(&reader->damage, AG_ERROR_MALFORMED,
                 "'%s' is cut short or damaged%s, and cannot be read from frame %" PRId64 " on",
                 reader->media.path, reader->structure.damaged ? "" : " (or beyond this ffmpeg)",
                 frame);
    ag_append_ffmpeg_log(&reader->damage, log ? log : "");
}

static AgStatus report_damage(const AgVideoReader *reader, AgError *error) {
    return AG_FAIL(error, reader->damage.status, "%s", reader->damage.message);
}

/* This reads the whole file, so it is called only at a gap between frames, or at the end. */
static AgStatus check_structure(AgVideoReader *reader, AgError *error) {
    if (reader->checked_structure)
        return AG_OK;
    AG_TRY(ag_check_structure(&reader->structure, &reader->media, error));
    reader->checked_structure = true;
    note_damage(reader, reader->structure.whole_frames, NULL);
    return AG_OK;
}

static AgStatus open_with_ffmpeg(AgVideoReader *reader, const char *path, AgError *error) {
    const AgMedia *media = &reader->media;
    const AgPictureFormat *picture = &reader->picture;
    AG_TRY(ag_media_open(&reader->media, path, error));
    /* ffmpeg would draw a text file as a terminal shows it. */
    if (!media->picture || ag_media_is(media, "tty"))
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "'%s' holds no picture", path);
    AG_TRY(ag_picture_format(&reader->picture, media, error));
    AG_TRY(ag_planes_create(&reader->planes, &picture->planes, picture->width, error));
    if (picture->chromaticities)
        AG_TRY(ag_light_create(&reader->light, picture->transfer, picture->chromaticities, error));
    reader->format = picture->planes.bits > 8 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8;
    reader->trusts_list = has_frame_for_each_packet(reader);

    AgFootageInfo *info = &reader->info;
    bool turned = picture->orientation >= AG_FIRST_TURNED;
    info->width = turned ? picture->planes.height : picture->width;
    info->height = turned ? picture->width : picture->planes.height;
    info->still = is_still(media);
    info->has_sound = media->sound != NULL;
    info->fps = ag_usual_rate(media->picture);
    /* A browser's recording has no rate at all. Each frame keeps its own time whatever this is. */
    if (!(info->fps >= 0.001 && info->fps < AG_MAX_FPS))
        info->fps = 30;
    info->seconds = ag_media_seconds(media, media->picture);
    double count = ag_field_number(media->picture, "nb_frames");
    info->frames =
        llround(count > 0 && !ag_media_is(media, "avi") ? count : info->seconds * info->fps);
    reader->timeline = (AgTimeline){ag_field_number(media->picture, "time_base"), info->fps};
    return ag_media_is(media, "gif apng") ? check_structure(reader, error) : AG_OK;
}

static void complete(AgVideoReader *reader) {
    reader->complete = true;
    reader->info.frames = reader->timeline.frames.count;
    reader->info.seconds = ag_timeline_end(&reader->timeline, &reader->media);
}

AgStatus ag_video_reader_open(AgVideoReader *reader, const char *path, AgError *error) {
    *reader = (AgVideoReader){.format = AG_FORMAT_SRGBA8, .held = -1, .first_bad = INT64_MAX};
    if (!ag_is_animated_webp(path))
        return open_with_ffmpeg(reader, path, error);
    AG_TRY(ag_webp_reader_open(&reader->webp, path, &reader->info, &reader->timeline,
                               &reader->structure.plays, error));
    reader->picture.transparent = true;
    complete(reader);
    return AG_OK;
}

void ag_video_reader_close(AgVideoReader *reader) {
    ag_process_kill(&reader->ffmpeg);
    ag_planes_free(&reader->planes);
    ag_image_free(&reader->unturned);
    ag_media_close(&reader->media);
    ag_webp_reader_close(reader->webp);
    free(reader->light);
    free(reader->timeline.frames.items);
    *reader = (AgVideoReader){0};
}

/* On ffmpeg's clock. */
static double clock_time(const AgVideoReader *reader, int64_t frame) {
    const AgMedia *media = &reader->media;
    double seconds = (double)reader->timeline.frames.items[frame].stamp * reader->timeline.tick;
    if (reader->skipped_bytes)
        return reader->skipped_seconds + reader->timeline.frames.items[frame].time;
    return seconds - (ag_is_seekable(media) ? ag_field_number(media->format, "start_time") : 0);
}

static AgStatus list_frames(AgVideoReader *reader, int64_t frame, AgError *error) {
    AgTimeline *timeline = &reader->timeline;
    if (!reader->trusts_list || timeline->listed_all || frame < timeline->frames.count)
        return AG_OK;
    AG_TRY(ag_timeline_list(timeline, &reader->media, frame, &reader->trusts_list, error));
    return timeline->uneven ? check_structure(reader, error) : AG_OK;
}

/* For when the decoder's frames disagree with the container's list: the decoder is believed. */
static void forget_frames_from(AgVideoReader *reader, int64_t frame) {
    if (frame >= reader->timeline.frames.count)
        return;
    reader->timeline.frames.count = (int)frame;
    reader->timeline.listed_all = reader->trusts_list = reader->complete = false;
    reader->timeline.last_duration = 0;
}

/* ffmpeg has sent every frame before `count`, and has no more. */
static AgStatus reach_end(AgVideoReader *reader, int64_t count, bool cut_off, AgError *error) {
    AgExit exit;
    ag_process_finish(&reader->ffmpeg, &exit);
    AG_TRY(check_structure(reader, error));
    if (exit.failed || cut_off || count == 0 || reader->structure.damaged) {
        note_damage(reader, count, exit.log);
        return AG_OK;
    }
    forget_frames_from(reader, count);
    /* Only their packets say how long the last frame lasts. */
    if (ag_media_is(&reader->media, "gif apng"))
        AG_TRY(list_frames(reader, INT64_MAX, error));
    forget_frames_from(reader, count);
    complete(reader);
    return AG_OK;
}

/* Takes the time of the frame `next`. If there is none, ffmpeg is no longer running. */
static AgStatus take_time(AgVideoReader *reader, AgError *error) {
    AgTimeline *timeline = &reader->timeline;
    int64_t next = reader->next, usual_step = llround(1 / timeline->fps / timeline->tick);
    int64_t stamp = next ? timeline->frames.items[next - 1].stamp + usual_step : 0;
    if (!ag_read_stamp(&reader->ffmpeg, &stamp, &reader->media.captioned))
        return reach_end(reader, next, false, error);
    if (next < timeline->frames.count && timeline->frames.items[next].stamp == stamp)
        return AG_OK;
    forget_frames_from(reader, next);
    reader->complete = false;
    AG_TRY(ag_timeline_add(timeline, stamp, error));
    return timeline->uneven ? check_structure(reader, error) : AG_OK;
}

static AgStatus take_planes(AgVideoReader *reader, AgError *error) {
    const AgPlanes *planes = &reader->planes;
    reader->held = -1;
    if (ag_process_read(&reader->ffmpeg, planes->bytes, planes->size) < planes->size)
        return reach_end(reader, reader->next, true, error);
    reader->held = reader->next++;
    return take_time(reader, error);
}

static AgStatus start_decoder(AgVideoReader *reader, AgDecoderStart from, AgError *error) {
    ag_process_kill(&reader->ffmpeg);
    return ag_decoder_start(&reader->ffmpeg, &reader->media, &reader->picture, from, error);
}

typedef struct KeySearch {
    AgPacket key;
    int passed;
} KeySearch;

static bool find_key_frame(void *context, const AgPacket *packet) {
    KeySearch *search = context;
    if (packet->key)
        search->key = *packet;
    search->passed += !packet->key;
    return !packet->key;
}

/* A recorded broadcast may start at any packet. What comes before its first key frame cannot be
 * decoded, but is not damage. */
static AgStatus skip_to_key_frame(AgVideoReader *reader, AgError *error) {
    const AgMedia *media = &reader->media;
    KeySearch search = {0};
    AG_TRY(ag_media_packets(media->path, media->picture, find_key_frame, &search, error));
    if (!search.passed || search.key.position <= 0)
        return AG_OK;
    reader->skipped_bytes = search.key.position;
    reader->skipped_seconds = (double)search.key.stamp * reader->timeline.tick -
                              ag_field_number(media->format, "start_time");
    reader->first_bad = INT64_MAX;
    return AG_OK;
}

static AgStatus start_at_first(AgVideoReader *reader, AgError *error) {
    AG_TRY(start_decoder(reader, (AgDecoderStart){.skipped_bytes = reader->skipped_bytes}, error));
    reader->next = 0;
    AG_TRY(take_time(reader, error));
    if (reader->first_bad > 0 || reader->skipped_bytes ||
        !ag_media_is(&reader->media, "mpegts mpeg"))
        return AG_OK;
    AG_TRY(skip_to_key_frame(reader, error));
    return reader->skipped_bytes ? start_at_first(reader, error) : AG_OK;
}

/* Even a container's list of key frames can be wrong. If a seek misses its frame, decoding starts
 * again from the beginning. */
static AgStatus start_near(AgVideoReader *reader, int64_t frame, AgError *error) {
    if (frame <= MAX_SKIPPED || !reader->trusts_list || !ag_is_seekable(&reader->media) ||
        clock_time(reader, frame) <= SEEK_LEAD)
        return start_at_first(reader, error);
    AgDecoderStart from = {clock_time(reader, frame) - SEEK_LEAD,
                           reader->timeline.frames.items[frame].stamp};
    AG_TRY(start_decoder(reader, from, error));
    int64_t stamp = -1;
    if (!ag_read_stamp(&reader->ffmpeg, &stamp, &reader->media.captioned) || stamp != from.stamp)
        return start_at_first(reader, error);
    reader->next = frame;
    return AG_OK;
}

/* Decodes until the planes hold a frame that the timeline has, or until the frames run out. */
static AgStatus decode(AgVideoReader *reader, int64_t frame, AgError *error) {
    bool far =
        frame > reader->next + MAX_SKIPPED && reader->trusts_list && ag_is_seekable(&reader->media);
    if (!reader->ffmpeg.id || frame < reader->next || far)
        AG_TRY(start_near(reader, frame, error));
    while (reader->ffmpeg.id && reader->next <= frame && reader->next < reader->first_bad)
        AG_TRY(take_planes(reader, error));
    return AG_OK;
}

/* Afterwards the timeline has the frame, or is complete, or the frame is past some damage. */
static AgStatus learn_time(AgVideoReader *reader, int64_t frame, AgError *error) {
    const AgTimeline *timeline = &reader->timeline;
    if (!timeline->frames.count && reader->first_bad > 0)
        AG_TRY(start_at_first(reader, error));
    if (timeline->frames.count && !reader->complete && frame > timeline->frames.count + MAX_SKIPPED)
        AG_TRY(list_frames(reader, frame, error));
    while (timeline->frames.count <= frame && !reader->complete &&
           timeline->frames.count < reader->first_bad)
        AG_TRY(decode(reader, timeline->frames.count - 1, error));
    reader->info.uneven = timeline->uneven;
    return AG_OK;
}

AgStatus ag_video_time(AgVideoReader *reader, int64_t frame, double *seconds, bool *ended,
                       AgError *error) {
    const AgTimeline *timeline = &reader->timeline;
    AG_TRY(learn_time(reader, frame, error));
    /* The first bad frame has a time, so that the last good one has a length. */
    if (frame > reader->first_bad || reader->first_bad == 0)
        return report_damage(reader, error);
    *ended = reader->complete && frame >= timeline->frames.count;
    *seconds = *ended ? reader->info.seconds
               : frame < timeline->frames.count
                   ? timeline->frames.items[frame].time
                   : timeline->frames.items[frame - 1].time + 1 / timeline->fps;
    return AG_OK;
}

/* The last frame of the timeline so far that starts by that time. */
static int64_t search(const AgTimeline *timeline, double seconds) {
    int low = 0;
    for (int high = timeline->frames.count; high - low > 1;) {
        int middle = low + (high - low) / 2;
        *(timeline->frames.items[middle].time <= seconds + rounding ? &low : &high) = middle;
    }
    return low;
}

AgStatus ag_video_frame_at(AgVideoReader *reader, double seconds, double margin, int64_t *frame,
                           AgError *error) {
    const AgTimeline *timeline = &reader->timeline;
    double start, next = 0;
    bool ended = false;
    AG_TRY(ag_video_time(reader, 0, &start, &ended, error));
    for (;;) {
        *frame = search(timeline, seconds);
        start = timeline->frames.items[*frame].time;
        double ahead = fmin((seconds - start) * timeline->fps, INT32_MAX);
        if (ahead > MAX_SKIPPED && *frame + 1 == timeline->frames.count && !reader->complete) {
            AG_TRY(list_frames(reader, *frame + (int64_t)ahead, error));
            if (*frame + 1 < timeline->frames.count)
                continue;
        }
        AG_TRY(ag_video_time(reader, *frame + 1, &next, &ended, error));
        if (ended || next > seconds + rounding || *frame + 1 >= reader->first_bad)
            break;
    }
    *frame +=
        next - seconds <= rounding || next - seconds < fmin(margin, seconds - start) - rounding;
    return AG_OK;
}

static AgStatus convert(AgVideoReader *reader, AgImage *image, AgError *error) {
    const AgPictureFormat *picture = &reader->picture;
    bool upright = picture->orientation <= AG_UPRIGHT;
    if (!image->pixels)
        AG_TRY(
            ag_image_create(image, reader->info.width, reader->info.height, reader->format, error));
    if (!upright && !reader->unturned.pixels)
        AG_TRY(ag_image_create(&reader->unturned, picture->width, picture->planes.height,
                               reader->format, error));
    ag_planes_to_image(&reader->planes, reader->light, upright ? image : &reader->unturned);
    if (!upright)
        ag_copy_upright(image, &reader->unturned, picture->orientation);
    return AG_OK;
}

AgStatus ag_video_read(AgVideoReader *reader, int64_t frame, AgImage *image, bool *ended,
                       AgError *error) {
    double seconds;
    AG_TRY(ag_video_time(reader, frame, &seconds, ended, error));
    if (*ended)
        return AG_OK;
    if (reader->webp)
        return ag_webp_read(reader->webp, frame, image, error);
    if (frame != reader->held && frame < reader->first_bad)
        AG_TRY(decode(reader, frame, error));
    if (frame >= reader->first_bad)
        return report_damage(reader, error);
    *ended = frame != reader->held;
    return *ended ? AG_OK : convert(reader, image, error);
}

AgStatus ag_video_describe(AgVideoReader *reader, int64_t first, int64_t end, AgVideoSource *source,
                           AgError *error) {
    const AgTimeline *timeline = &reader->timeline;
    *source = (AgVideoSource){
        &reader->media,
        .fps = timeline->fps,
        .tick = timeline->tick,
        .height = reader->picture.orientation > AG_UPRIGHT ? 0 : reader->info.height,
        .deep = reader->format == AG_FORMAT_SRGBA16,
        .transparent = reader->picture.transparent,
        .fields = reader->picture.fields,
    };
    AG_TRY(ag_video_time(reader, first, &source->start, &source->to_the_end, error));
    source->lead = clock_time(reader, 0);
    source->plays = reader->structure.plays;
    if (end <= first)
        return AG_OK;
    if (!reader->complete)
        AG_TRY(list_frames(reader, end, error));
    bool listed_all = timeline->listed_all || reader->complete;
    source->to_the_end = end == INT64_MAX || (listed_all && end >= timeline->frames.count);
    if (!source->to_the_end)
        AG_TRY(ag_video_time(reader, end, &source->end, &source->to_the_end, error));
    if (source->to_the_end && (listed_all || reader->complete))
        source->end = ag_timeline_end(timeline, &reader->media);
    if (source->end > 0)
        source->last =
            timeline->frames.items[(source->to_the_end ? timeline->frames.count : end) - 1].time;
    source->uneven = timeline->uneven;
    source->even = !timeline->uneven && source->end > 0;
    return AG_OK;
}
