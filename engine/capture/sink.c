#include "capture/sink.h"

#include "base/fail.h"
#include "image/pixels.h"
#include "video/numbered.h"

#include <string.h>

enum { MAX_GATHERED_BYTES = 160 << 20 };

AgTiles ag_sink_tiles(const AgSink *sink, const AgExport *job) {
    /* The chain writes the file's own encoding, so that converting costs no pass of its own. */
    AgFormat format = sink->format == AG_FORMAT_SRGBA8    ? AG_FORMAT_RGBA8
                      : sink->format == AG_FORMAT_SRGBA16 ? AG_FORMAT_RGBA32F
                                                          : sink->format;
    return (AgTiles){NULL, format, sink->encoding, job->content, job->supersample, job->tile};
}

static AgStatus check_job(const AgSink *sink, const AgExport *job, AgError *error) {
    if (job->bits != 0 && job->bits != 8 && job->bits != 16)
        return AG_FAIL(error, AG_ERROR_INVALID, "bits must be 8 or 16, not %d", job->bits);
    AgTiles tiles = ag_sink_tiles(sink, job);
    return ag_check_tiles(&tiles, error);
}

static AgStatus refuse(const AgSink *sink, const char *what, AgError *error) {
    return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "'%s' cannot hold %s", sink->file.path, what);
}

void ag_sink_store_as(AgSink *sink, AgImageTraits traits) {
    sink->format = traits.stored;
    sink->options.opaque |= !traits.alpha;
    sink->encoding = sink->format == AG_FORMAT_RGBA32F ? AG_ENCODING_LINEAR
                     : traits.alpha                    ? AG_ENCODING_SRGB
                                                       : AG_ENCODING_DISPLAY;
}

static AgStatus prepare_image(AgSink *sink, AgSinkUse use, bool numbered, AgError *error) {
    const char *path = sink->file.path;
    bool each = numbered || (ag_is_piped_image_path(path) && use != AG_ONE_FRAME);
    sink->kind = each ? AG_SINK_FRAMES : AG_SINK_IMAGE;
    AgFormat offered = sink->format;
    AgImageTraits traits;
    AG_TRY(ag_image_traits(&traits, path, (AgImage){sink->width, sink->height, offered}, error));
    if (offered == AG_FORMAT_RGBA32F && traits.stored != offered)
        return refuse(sink, "normals or velocity: use .exr, .npy or .tif", error);
    if (offered == AG_FORMAT_SRGBA16 && traits.stored != offered)
        return refuse(sink, "16-bit colour: use .png or .tif", error);
    /* Normals and velocity are three numbers. A normal of zero marks the background. */
    sink->options.opaque = offered == AG_FORMAT_RGBA32F;
    ag_sink_store_as(sink, traits);
    return AG_OK;
}

static AgStatus prepare_stream(AgSink *sink, AgError *error) {
    const char *path = sink->file.path;
    sink->kind = strcmp(path, "-") == 0 ? AG_SINK_RAW : AG_SINK_VIDEO;
    const AgContainer *container = NULL;
    if (sink->kind == AG_SINK_VIDEO)
        AG_TRY(ag_find_container(&container, path, error));
    if (sink->format != AG_FORMAT_SRGBA8 && sink->format != AG_FORMAT_SRGBA16)
        return refuse(sink, "depth or ids, normals or velocity: use .exr, .npy or .tif", error);
    if (sink->format == AG_FORMAT_SRGBA16 && !(container && container->deep))
        return refuse(sink, "more than 8 bits: use .mov, .mkv or .png", error);
    sink->encoding = !container || container->codec->alpha ? AG_ENCODING_SRGB : AG_ENCODING_DISPLAY;
    return AG_OK;
}

AgStatus ag_sink_prepare(AgSink *sink, const AgExport *job, AgSinkUse use, AgError *error) {
    bool recording = use == AG_RECORDING;
    *sink =
        (AgSink){.width = job->view.width,
                 .height = job->view.height,
                 .format = job->content == AG_CONTENT_DEPTH   ? AG_FORMAT_R32F
                           : job->content == AG_CONTENT_IDS   ? AG_FORMAT_ID
                           : job->content != AG_CONTENT_COLOR ? AG_FORMAT_RGBA32F
                           : job->bits == 16                  ? AG_FORMAT_SRGBA16
                                                              : AG_FORMAT_SRGBA8,
                 .options = {.dpi = job->dpi, .quality = job->quality},
                 .video_options = {.quality = job->quality, .strip = job->strip, .live = recording},
                 .notice = job->notice,
                 .user = job->user};
    AG_TRY(ag_name_file(&sink->file, job->path, recording ? "recording" : "export",
                        recording ? "mp4" : "png", error));
    const char *path = sink->file.path;
    if (ag_check_image_size(sink->width, sink->height, sink->format, error) != AG_OK)
        return AG_FAIL(error,
                       sink->width < 1 || sink->height < 1 ? AG_ERROR_INVALID : AG_ERROR_LIMIT,
                       "cannot export '%s' at %dx%d: the limits are 1 and %d pixels a side", path,
                       sink->width, sink->height, AG_MAX_IMAGE_SIDE);
    AG_TRY(check_job(sink, job, error));
    AG_TRY(ag_check_image_options(&sink->options, error));
    bool numbered = ag_is_numbered(path) && !job->unnumbered;
    bool animation = ag_path_has_extension(path, ".webp") && use != AG_ONE_FRAME && !numbered &&
                     !ag_is_piped_image_path(path);
    AG_TRY(ag_is_image_path(path) && !animation ? prepare_image(sink, use, numbered, error)
                                                : prepare_stream(sink, error));
    return sink->kind == AG_SINK_RAW || ag_is_piped_image_path(path) ? AG_OK
                                                                     : ag_output_check(path, error);
}

AgStatus ag_sink_open(AgSink *sink, double fps, AgSoundtrack sound, AgError *error) {
    if (sink->kind == AG_SINK_RAW)
        return ag_output_open_stdout(&sink->raw, error);
    if (sink->kind != AG_SINK_VIDEO)
        return AG_OK;
    AgVideoOptions *options = &sink->video_options;
    options->width = sink->width;
    options->height = sink->height;
    options->format = sink->format;
    options->fps = fps;
    options->sound = sound;
    options->mode = sink->file.is_new ? AG_OUTPUT_NEW_NAME : AG_OUTPUT_REPLACE;
    return ag_video_writer_open(&sink->video, sink->file.path, options, error);
}

/* A still leaves alpha out if it is opaque, which only all of it can tell. Frames always have
 * alpha, so that they agree with one another however the job is split. */
static bool needs_whole_still(const AgSink *sink) {
    return sink->kind == AG_SINK_IMAGE && !sink->options.opaque && sink->format != AG_FORMAT_R32F &&
           sink->format != AG_FORMAT_ID &&
           ag_format_size(sink->format) * (size_t)sink->width * (size_t)sink->height <=
               MAX_GATHERED_BYTES;
}

static AgStatus open_image(AgSink *sink, const AgImage *strip, int64_t frame, AgError *error) {
    char name[AG_PATH_SIZE];
    memcpy(name, sink->file.path, sizeof name);
    if (sink->kind == AG_SINK_FRAMES)
        AG_TRY(ag_numbered_name(name, sink->file.path, sink->first_number + frame, error));
    AgImageOptions options = sink->options;
    options.metadata = ag_sink_metadata(sink, frame);
    options.new_name = sink->file.is_new ? sink->file.path : NULL;
    options.opaque = options.opaque || (needs_whole_still(sink) && ag_image_is_opaque(strip));
    return ag_image_writer_open(&sink->image, name, sink->width, sink->height, sink->format,
                                &options, error);
}

static AgStatus write_rows(AgSink *sink, const AgImage *strip, int64_t frame, AgError *error) {
    if (sink->kind == AG_SINK_RAW)
        return ag_output_write(&sink->raw, strip->pixels,
                               ag_image_row_size(strip) * (size_t)strip->height, error);
    if (sink->kind == AG_SINK_VIDEO)
        return ag_video_writer_write(&sink->video, strip, error);
    if (!sink->image)
        AG_TRY(open_image(sink, strip, frame, error));
    AG_TRY(ag_image_writer_write(sink->image, strip, error));
    sink->rows = (sink->rows + strip->height) % sink->height;
    if (sink->rows > 0)
        return AG_OK;
    AgImageWriter *whole = sink->image;
    sink->image = NULL;
    return ag_image_writer_finish(whole, error);
}

AgStatus ag_sink_write(AgSink *sink, const AgImage *strip, int64_t frame, AgError *error) {
    if (strip->height == sink->height || !(sink->kind == AG_SINK_VIDEO || needs_whole_still(sink)))
        return write_rows(sink, strip, frame, error);
    if (!sink->gathered.pixels)
        AG_TRY(ag_image_create(&sink->gathered, sink->width, sink->height, sink->format, error));
    memcpy(ag_image_row(&sink->gathered, sink->rows), strip->pixels,
           ag_image_row_size(strip) * (size_t)strip->height);
    sink->rows = (sink->rows + strip->height) % sink->height;
    return sink->rows ? AG_OK : write_rows(sink, &sink->gathered, frame, error);
}

AgStatus ag_sink_finish(AgSink *sink, AgError *error) {
    if (sink->kind == AG_SINK_RAW)
        return ag_output_commit(&sink->raw, error);
    if (sink->kind == AG_SINK_VIDEO) {
        AG_TRY(ag_video_writer_finish(&sink->video, error));
        memcpy(sink->file.path, sink->video.output.path, AG_PATH_SIZE);
        if (sink->video.tracks.lost.length)
            ag_sink_tell_lost(sink, sink->video.tracks.lost.chars);
    }
    return AG_OK;
}

void ag_sink_abandon(AgSink *sink) {
    ag_image_writer_abandon(sink->image);
    sink->image = NULL;
    ag_video_writer_abandon(&sink->video);
    ag_output_abandon(&sink->raw);
    ag_image_free(&sink->gathered);
    for (int i = 0; i < AG_SINK_FRAMES_HELD; i++)
        ag_clear_metadata(&sink->metadata[i]);
}
