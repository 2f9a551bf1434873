#include "video/decoder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool ag_is_seekable(const AgMedia *media) {
    return ag_media_is(media, "mov matroska");
}

void ag_command_keep_frames(AgCommand *command, int ffmpeg_version) {
    ag_command_add(command, "%s passthrough",
                   ffmpeg_version < AG_FFMPEG_5_1 ? "-vsync" : "-fps_mode:v:0");
}

/* The filter prints a frame only if it has some metadata: a line with its stamp, then one with the
 * key. */
static void add_report(AgText *filters, const char *filter, const char *key, bool first_only) {
    ag_text_printf(filters,
                   "%s=mode=add:key=%s:value=1%s,%s=mode=print:key=%s:direct=1:file='pipe\\:3'",
                   filter, key, first_only ? ":enable='eq(n,0)'" : "", filter, key);
}

void ag_add_stamp_filters(AgText *filters, const char *filter, bool first_only) {
    add_report(filters, filter, "afterglow", first_only);
}

/* Closed captions lie inside the coded pictures, so ffprobe does not list them. */
static void add_caption_filters(AgText *filters) {
    ag_text_add(filters, "split[all][some];[some]sidedata=mode=select:type=A53_CC,");
    add_report(filters, "metadata", "captions", false);
    ag_text_add(filters, ",nullsink;[all]");
}

bool ag_read_stamp(const AgProcess *ffmpeg, int64_t *stamp, bool *captioned) {
    int64_t latest = *stamp;
    for (char line[256]; ag_process_read_line(ffmpeg, line, sizeof line);) {
        const char *field = strstr(line, " pts:");
        if (field) {
            char *end;
            long long number = strtoll(field + strlen(" pts:"), &end, 10);
            latest = end > field + strlen(" pts:") ? number : *stamp;
        }
        *captioned |= strstr(line, "captions=") == line;
        if (strstr(line, "afterglow=") == line) {
            *stamp = latest;
            return true;
        }
    }
    return false;
}

static void add_input(AgCommand *command, const AgMedia *media, const AgPictureFormat *format,
                      AgDecoderStart from) {
    const AgJson *stream = media->picture;
    ag_command_add(command, "-xerror -noautorotate");
    /* These conceal damage without a word unless they are told not to. */
    if (ag_field_in(stream, "codec_name", "hevc png apng mjpeg ffv1"))
        ag_command_add(command, "-err_detect crccheck+explode");
    /* Before 6.1, H.264's frame threads may forget that a frame was damaged. */
    if (media->ffmpeg_version < AG_FFMPEG_6_1 && ag_field_in(stream, "codec_name", "h264"))
        ag_command_add(command, "-thread_type slice");
    /* Older versions ignore a container's crop, and cannot report it. */
    if (media->ffmpeg_version >= AG_FFMPEG_7_1)
        ag_command_add(command, "-apply_cropping codec");
    if (format->alpha_aside)
        ag_command_add(command, "-c:v libvpx%s",
                       ag_field_in(stream, "codec_name", "vp9") ? "-vp9" : "");
    if (ag_is_seekable(media))
        ag_command_add(command, "-copyts");
    if (from.seconds > 0)
        ag_command_add(command, "-noaccurate_seek -ss %s", ag_time_numeral(from.seconds).text);
    if (from.skipped_bytes)
        ag_command_add(command, "-skip_initial_bytes %" PRId64, from.skipped_bytes);
    ag_command_input(command, media->path);
}

AgStatus ag_decoder_start(AgProcess *ffmpeg, const AgMedia *media, const AgPictureFormat *format,
                          AgDecoderStart from, AgError *error) {
    const AgJson *stream = media->picture;
    const char *tick = ag_field_text(stream, "time_base");
    AgCommand command = ag_command("ffmpeg");
    add_input(&command, media, format, from);
    ag_command_add(&command, "-map 0:%d -vf", (int)ag_field_number(stream, "index"));
    AgText *filters = &command.text;
    ag_text_printf(filters, "settb=%s,", tick);
    /* Variable 0 counts key frames. */
    if (from.seconds > 0)
        ag_text_printf(filters, "select='st(0,ld(0)+key);gte(pts,%" PRId64 "+not(ld(0)))',",
                       from.stamp);
    if (ag_field_in(stream, "codec_name", "h264 hevc mpeg2video"))
        add_caption_filters(filters);
    ag_add_stamp_filters(filters, "metadata", false);
    /* This changes no sample, unless the stream changes size along the way. */
    const AgPlaneFormat *planes = &format->planes;
    ag_text_printf(filters, ",scale=%d:%d", planes->width, planes->height);
    const char *range = planes->full_range ? "pc" : "tv";
    if (planes->order == AG_PLANES_YUV || planes->order == AG_PLANES_GREY)
        ag_text_printf(filters, ":in_range=%s:out_range=%s", range, range);
    ag_command_end_word(&command);
    ag_command_keep_frames(&command, media->ffmpeg_version);
    ag_command_add(&command, "-enc_time_base %s -pix_fmt %s -threads 1 -flush_packets 1", tick,
                   format->pixel_format);
    ag_command_add(&command, "-f rawvideo pipe:1");
    ag_media_keep_clock(media, &command, 0);
    return ag_command_start(&command, ffmpeg, AG_PIPE_READ_BOTH, media->path, error);
}
