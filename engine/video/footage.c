#include "video/footage.h"

#include "base/fail.h"
#include "image/data.h"
#include "image/pixels.h"
#include "image/writer.h"
#include "system/input.h"
#include "video/foreign_still.h"
#include "video/numbered.h"
#include "video/video_read.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A time that falls on a frame, but for rounding, belongs to that frame. */
static const double rounding = 1e-6;

typedef enum Kind { STILL, NUMBERED, VIDEO } Kind;

struct AgFootage {
    Kind kind;
    AgFootageInfo info; /* but for a video, which has its own */
    AgTexture texture;
    int64_t held;      /* the frame that is in the texture, or -1; for a video, its own number */
    double steady_fps; /* that a video's frames are picked at; 0 keeps their own times */
    AgVideoReader video;
    AgColorTags color; /* of an animation that ffmpeg decodes */
    AgStill still;     /* the image file that is in the texture, if it is one */
    char path[];       /* the layer's name follows it */
};

AgStatus ag_check_fps(double fps, AgError *error) {
    if (fps >= 0.001 && fps <= AG_MAX_FPS)
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_INVALID, "a frame rate must be from 0.001 to %d, not %g",
                   AG_MAX_FPS, fps);
}

static AgStatus read_video(AgFootage *footage, AgVideoReader *video, int64_t frame, bool *ended,
                           AgError *error) {
    AgImage *image = &footage->texture.image;
    AgFormat held = image->format;
    /* As data, a frame takes at least the room that it took as colour. */
    image->format = video->format;
    AgStatus status = ag_video_read(video, frame, image, ended, error);
    if (status != AG_OK || *ended) {
        image->format = held;
        return status;
    }
    AG_TRY(ag_apply_color_tags(image, &footage->color, footage->path, error));
    return ag_adapt_to_use(image, footage->still.options.use, error);
}

static AgStatus read_foreign_still(AgFootage *footage, AgVideoReader *video, const char *path,
                                   AgError *error) {
    AG_TRY(read_video(footage, video, 0, &(bool){0}, error));
    return ag_finish_foreign_still(&footage->texture.image, path, footage->still.options.use,
                                   error);
}

static AgStatus load_numbered(AgFootage *footage, int64_t frame, AgError *error) {
    char name[AG_PATH_SIZE];
    AG_TRY(ag_numbered_name(name, footage->path, footage->info.first_number + frame, error));
    AgStill *still = &footage->still;
    AgStatus status = ag_still_load(still, &footage->texture.image, name, error);
    if (status == AG_OK || !still->traits.foreign || ag_is_image_path(name))
        return status;
    AgVideoReader reader;
    status = ag_video_reader_open(&reader, name, error);
    if (status == AG_OK)
        status = read_foreign_still(footage, &reader, name, error);
    ag_video_reader_close(&reader);
    return status;
}

static AgStatus open_numbered(AgFootage *footage, AgError *error) {
    footage->kind = NUMBERED;
    AgFootageInfo *info = &footage->info;
    AG_TRY(ag_find_numbered(footage->path, &info->first_number, &info->frames, error));
    info->numbered = true;
    info->seconds = (double)info->frames / info->fps;
    return load_numbered(footage, 0, error);
}

/* Stills in other formats, such as DPX and JPEG 2000, come this way too. */
static AgStatus open_video(AgFootage *footage, double fps, AgError *error) {
    AgVideoReader *video = &footage->video;
    const AgLoadOptions *options = &footage->still.options;
    ag_still_clear(&footage->still);
    AG_TRY(ag_video_reader_open(video, footage->path, error));
    if (options->layer || options->use >= AG_USE_NORMALS)
        return AG_FAIL(error, AG_ERROR_INVALID, "'%s' is no EXR, so it has no layers or passes",
                       footage->path);
    AgImage *image = &footage->texture.image;
    ag_image_free(image);
    if (video->info.still)
        return read_foreign_still(footage, video, footage->path, error);
    footage->kind = VIDEO;
    footage->held = -1;
    footage->steady_fps = fps == AG_STEADY_RATE ? video->info.fps : fps;
    return ag_image_create(image, video->info.width, video->info.height, video->format, error);
}

/* ffmpeg ignores profiles, and what it makes of a PNG's other tags varies with its version. */
static AgStatus open_animation(AgFootage *footage, double fps, AgError *error) {
    bool alpha_apart = footage->still.traits.alpha_apart;
    if (alpha_apart && !ag_image_is_opaque(&footage->texture.image))
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "'%s' is a transparent animated AVIF or HEIF, which is not read",
                       footage->path);
    AG_TRY(open_video(footage, fps, error));
    /* avifenc gives even an opaque animation a track of alpha. */
    if (alpha_apart)
        footage->still.traits.unread = "track of alpha: every frame is opaque, as its first is";
    if (footage->video.webp)
        return AG_OK;
    free(footage->video.light);
    footage->video.light = NULL;
    return footage->still.options.use == AG_USE_COLOR
               ? ag_load_color_tags(&footage->color, footage->path, error)
               : AG_OK;
}

static AgStatus open_any(AgFootage *footage, double fps, AgError *error) {
    const char *path = footage->path;
    if (ag_is_numbered(path) && !ag_file_exists(path))
        return open_numbered(footage, error);
    /* These begin as their first frame's still would. */
    if (ag_path_has_extension(path, ".mjpeg .mjpg"))
        return open_video(footage, fps, error);
    AgStatus status = ag_still_load(&footage->still, &footage->texture.image, path, error);
    AgFileTraits traits = footage->still.traits;
    /* The video reader can say at which frame an animation is damaged. */
    if (status == AG_ERROR_MALFORMED && (traits.animated || ag_is_animated_webp(path)))
        return open_video(footage, fps, error);
    if (!traits.foreign && !traits.animated)
        return status;
    if (status == AG_OK)
        return open_animation(footage, fps, error);
    /* If ffmpeg can make nothing of a mislabelled image either, the first message says more. */
    if (ag_is_image_path(path))
        return open_video(footage, fps, NULL) == AG_OK ? AG_OK : status;
    return open_video(footage, fps, error);
}

AgStatus ag_footage_open(AgFootage **footage, const char *path, double fps, AgError *error) {
    return ag_footage_open_with(footage, path, fps, AG_USE_COLOR, NULL, error);
}

AgStatus ag_footage_open_with(AgFootage **footage, const char *path, double fps, AgImageUse use,
                              const char *layer, AgError *error) {
    *footage = NULL;
    if (fps != 0 && fps != AG_STEADY_RATE)
        AG_TRY(ag_check_fps(fps, error));
    size_t path_size = strlen(path) + 1, layer_size = layer && *layer ? strlen(layer) + 1 : 0;
    AgFootage *made = calloc(1, sizeof *made + path_size + layer_size);
    if (!made)
        return AG_OUT_OF_MEMORY(error);
    memcpy(made->path, path, path_size);
    made->still.options.use = use;
    if (layer_size)
        made->still.options.layer = memcpy(made->path + path_size, layer, layer_size);
    made->texture = ag_texture_from_image((AgImage){0});
    made->texture.label = made->path;
    made->info = (AgFootageInfo){.frames = 1, .fps = fps > 0 ? fps : AG_DEFAULT_FPS};
    AgStatus status = open_any(made, fps, error);
    if (status != AG_OK) {
        ag_footage_close(made);
        return status;
    }
    made->info.width = made->texture.image.width;
    made->info.height = made->texture.image.height;
    made->info.still = made->kind == STILL;
    made->info.has_depth = ag_still_has(&made->still, AG_CONTENT_DEPTH);
    *footage = made;
    return AG_OK;
}

void ag_footage_close(AgFootage *footage) {
    if (!footage)
        return;
    ag_video_reader_close(&footage->video);
    free(footage->color.profile);
    ag_still_clear(&footage->still);
    ag_image_free(&footage->texture.image);
    free(footage);
}

AgFootageInfo ag_footage_info(const AgFootage *footage) {
    if (footage->kind != VIDEO)
        return footage->info;
    AgFootageInfo info = footage->video.info;
    if (footage->steady_fps > 0) {
        info.fps = footage->steady_fps;
        info.frames = llround(fmax(info.seconds * info.fps - 2 * rounding, info.seconds > 0));
    }
    return info;
}

const char *ag_footage_path(const AgFootage *footage) {
    return footage->path;
}

const AgMetadata *ag_footage_metadata(const AgFootage *footage) {
    return footage->still.metadata;
}

AgStill *ag_footage_still(AgFootage *footage) {
    return &footage->still;
}

AgFormat ag_footage_format(const AgFootage *footage) {
    return footage->kind == VIDEO ? footage->video.format : footage->texture.image.format;
}

bool ag_footage_has_own_times(const AgFootage *footage) {
    return footage->kind == VIDEO && footage->steady_fps == 0;
}

/* The video's own frame for frame k of a steady rate. The last one stays until the length, rounded
 * to that rate, is used up. */
static AgStatus pick_frame(AgVideoReader *video, double fps, int64_t *frame, AgError *error) {
    double seconds = (double)*frame / fps;
    AG_TRY(ag_video_frame_at(video, seconds, 0.5 / fps, frame, error));
    if (video->complete && *frame >= video->info.frames - 1) {
        bool within = seconds == 0 || seconds + 0.5 / fps < video->info.seconds - rounding / fps;
        *frame = video->info.frames - within;
    }
    return AG_OK;
}

static AgStatus fetch(AgFootage *footage, int64_t frame, bool *ended, AgError *error) {
    *ended = footage->kind == NUMBERED && frame >= footage->info.frames;
    if (*ended)
        return AG_OK;
    footage->held = -1;
    ag_texture_changed(&footage->texture);
    AG_TRY(footage->kind == NUMBERED ? load_numbered(footage, frame, error)
                                     : read_video(footage, &footage->video, frame, ended, error));
    footage->held = *ended ? -1 : frame;
    return AG_OK;
}

static AgStatus check_frame(const AgFootage *footage, int64_t frame, AgError *error) {
    if (frame < 0)
        return AG_FAIL(error, AG_ERROR_INVALID, "'%s' has no frame %" PRId64, footage->path, frame);
    return AG_OK;
}

AgStatus ag_footage_read(AgFootage *footage, int64_t frame, AgTexture *texture, bool *ended,
                         AgError *error) {
    *ended = false;
    AG_TRY(check_frame(footage, frame, error));
    if (footage->steady_fps > 0)
        AG_TRY(pick_frame(&footage->video, footage->steady_fps, &frame, error));
    if (footage->kind != STILL && frame != footage->held)
        AG_TRY(fetch(footage, frame, ended, error));
    if (!*ended)
        *texture = footage->texture;
    return AG_OK;
}

AgStatus ag_footage_time(AgFootage *footage, int64_t frame, double *seconds, AgError *error) {
    AG_TRY(check_frame(footage, frame, error));
    if (ag_footage_has_own_times(footage))
        return ag_video_time(&footage->video, frame, seconds, &(bool){0}, error);
    AgFootageInfo info = ag_footage_info(footage);
    bool length_known = footage->kind == NUMBERED || footage->video.complete;
    *seconds = (double)(length_known && !info.still && frame > info.frames ? info.frames : frame) /
               info.fps;
    return AG_OK;
}

AgStatus ag_footage_frame_at(AgFootage *footage, double seconds, double margin, int64_t *frame,
                             AgError *error) {
    if (!(seconds >= 0 && seconds < INT32_MAX))
        return AG_FAIL(error, AG_ERROR_INVALID, "'%s' has no frame at %g s", footage->path,
                       seconds);
    if (ag_footage_has_own_times(footage))
        return ag_video_frame_at(&footage->video, seconds, margin, frame, error);
    *frame = (int64_t)(seconds * ag_footage_info(footage).fps + rounding);
    return AG_OK;
}

AgStatus ag_footage_describe(AgFootage *footage, int64_t first, int64_t end, double fps,
                             AgVideoSource *source, AgError *error) {
    *source = (AgVideoSource){0};
    AgVideoReader *video = &footage->video;
    if (footage->kind != VIDEO)
        return AG_OK;
    if (fps == 0)
        return ag_video_describe(video, first, end, source, error);
    AG_TRY(ag_video_describe(video, 0, 0, source, error));
    source->start = (double)first / fps;
    source->to_the_end =
        end == INT64_MAX || (video->info.seconds > 0 && (double)end / fps >= video->info.seconds);
    source->end = source->to_the_end ? 0 : (double)end / fps;
    source->last = source->to_the_end ? 0 : (double)(end - 1) / fps;
    source->even = true;
    return AG_OK;
}
