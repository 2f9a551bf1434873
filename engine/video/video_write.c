#include "video/video_write.h"

#include "base/fail.h"
#include "image/pixels.h"
#include "system/input.h"
#include "video/structure.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_QUALITY = 80 };

/* VP9 holds either alpha or more than 8 bits, so the first frame of an opaque source decides. */
static bool waits_for_first_frame(const AgVideoWriter *writer) {
    return ag_container_is(writer->container, "webm") &&
           writer->options.format == AG_FORMAT_SRGBA16 && !writer->options.source.transparent;
}

static AgStatus start_encoder(AgVideoWriter *writer, bool alpha, AgError *error) {
    return ag_encoder_start(&writer->encoder, writer->container, &writer->options, &writer->tracks,
                            &writer->output, alpha, error);
}

AgStatus ag_video_writer_open(AgVideoWriter *writer, const char *path,
                              const AgVideoOptions *options, AgError *error) {
    *writer = (AgVideoWriter){.options = *options, .monitor = AG_MONITOR};
    if (!options->quality)
        writer->options.quality = DEFAULT_QUALITY;
    AG_TRY(ag_find_container(&writer->container, path, error));
    AG_TRY(ag_plan_tracks(&writer->tracks, writer->container, &options->source,
                          options->live ? &(AgSoundtrack){0} : &options->sound, options->fps,
                          options->strip, error));
    AG_TRY(ag_output_open(&writer->output, path, options->mode, error));
    if (options->live)
        AG_TRY(ag_output_reveal(&writer->output, error));
    if (ag_container_is(writer->container, "webp"))
        return ag_webp_writer_open(&writer->webp, &writer->output, options->width, options->height,
                                   writer->options.quality, options->source.plays, error);
    return waits_for_first_frame(writer)
               ? AG_OK
               : start_encoder(writer, writer->container->codec->alpha, error);
}

void ag_video_writer_schedule(AgVideoWriter *writer, AgFrameTime time) {
    writer->schedule[writer->scheduled++ % AG_MAX_SCHEDULED] = time;
}

static AgStatus write_frame(AgVideoWriter *writer, const AgImage *frame, AgError *error) {
    const AgVideoOptions *options = &writer->options;
    if (writer->kept)
        return AG_FAIL(error, AG_ERROR_CANCELLED, "the recording has ended");
    int64_t number = writer->written++;
    AgFrameTime time = {(double)number / options->fps, (double)(number + 1) / options->fps};
    if (options->source.media || options->live)
        time = writer->schedule[number % AG_MAX_SCHEDULED];
    if (writer->webp)
        return ag_webp_write(writer->webp, frame, time.start, time.end, error);
    if (waits_for_first_frame(writer) && number == 0)
        AG_TRY(start_encoder(writer, !ag_image_is_opaque(frame), error));
    if (waits_for_first_frame(writer) && !writer->encoder.planes.format.alpha &&
        !ag_image_is_opaque(frame)) {
        if (!writer->flattened.pixels)
            AG_TRY(ag_image_create(&writer->flattened, frame->width, frame->height, frame->format,
                                   error));
        ag_flatten_pixels(&writer->flattened, frame);
        frame = &writer->flattened;
    }
    return ag_encoder_send(&writer->encoder, frame, time, error);
}

static bool is_fragmented(const AgVideoWriter *writer) {
    return writer->options.live && writer->output.draft[0] &&
           ag_container_is(writer->container, "mp4 mov");
}

/* Keeps what a live video has written so far, less any incomplete end. False if that is nothing. */
static bool keep_part(AgVideoWriter *writer) {
    AgOutput *output = &writer->output;
    if (!writer->options.live || !output->open)
        return false;
    if (writer->encoder.ffmpeg.id)
        ag_encoder_finish(&writer->encoder, output, NULL);
    else if (writer->webp)
        ag_webp_writer_finish(writer->webp, NULL);
    int64_t size = is_fragmented(writer) ? ag_whole_fragments_size(output->draft)
                                         : ag_file_size(output->draft);
    writer->kept = size > 0 && writer->written > 0;
    if (writer->kept)
        ag_output_keep_draft(output, size);
    else
        ag_output_abandon(output);
    return writer->kept;
}

static AgStatus keep_part_after(AgVideoWriter *writer, AgStatus status, AgError *error) {
    if (status != AG_OK && keep_part(writer)) {
        /* The name comes first, as a long message is cut. */
        AgError cause = error ? *error : (AgError){0};
        ag_set_error(error, status, "the recording ended early, and '%s' holds it so far: %s",
                     writer->output.path, cause.message);
    }
    return status;
}

AgStatus ag_video_writer_write(AgVideoWriter *writer, const AgImage *frame, AgError *error) {
    ag_lock(&writer->monitor);
    AgStatus status = keep_part_after(writer, write_frame(writer, frame, error), error);
    ag_unlock(&writer->monitor);
    return status;
}

bool ag_video_writer_rescue(AgVideoWriter *writer, AgError *failure) {
    if (!writer->container)
        return false;
    ag_lock(&writer->monitor);
    keep_part_after(writer, failure ? failure->status : AG_ERROR_CANCELLED, failure);
    bool kept = writer->kept;
    ag_unlock(&writer->monitor);
    return kept;
}

/* Editors prefer a file with one index. If there is no room for the copy, the fragments play too.
 */
static void join_fragments(const AgVideoWriter *writer) {
    const char *path = writer->output.path;
    AgOutput joined;
    if (ag_output_open(&joined, path, AG_OUTPUT_REPLACE, NULL) != AG_OK)
        return;
    AgCommand command = ag_command("ffmpeg");
    ag_command_add(&command, "-y -xerror");
    ag_command_input(&command, path);
    ag_command_add(&command, "-map 0 -c copy -movflags +faststart -f %s", writer->container->muxer);
    ag_command_file(&command, joined.draft);
    AgProcess ffmpeg;
    AgExit exit = {.failed = true};
    if (ag_command_start(&command, &ffmpeg, AG_PIPE_WRITE_BYTES, path, NULL) == AG_OK)
        ag_process_finish(&ffmpeg, &exit);
    if (!exit.failed)
        ag_output_commit(&joined, NULL);
    ag_output_abandon(&joined);
}

AgStatus ag_video_writer_finish(AgVideoWriter *writer, AgError *error) {
    AgStatus status = writer->webp ? ag_webp_writer_finish(writer->webp, error)
                                   : ag_encoder_finish(&writer->encoder, &writer->output, error);
    AG_TRY(keep_part_after(writer, status, error));
    if (writer->options.source.media && writer->options.source.media->captioned)
        ag_note_lost(&writer->tracks, "closed captions");
    if (writer->flattened.pixels)
        ag_note_lost(&writer->tracks, "transparency beside its bit depth (it is over black)");
    if (writer->encoder.skipped)
        ag_note_lost(&writer->tracks, "frames past 50 a second (%" PRId64 " are left out)",
                     writer->encoder.skipped);
    AG_TRY(ag_output_commit(&writer->output, error));
    if (is_fragmented(writer))
        join_fragments(writer);
    return AG_OK;
}

void ag_video_writer_abandon(AgVideoWriter *writer) {
    ag_encoder_stop(&writer->encoder);
    ag_webp_writer_close(writer->webp);
    writer->webp = NULL;
    ag_output_abandon(&writer->output);
    ag_tracks_free(&writer->tracks);
    ag_image_free(&writer->flattened);
}
