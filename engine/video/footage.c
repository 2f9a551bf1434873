#include "video/footage.h"

#include "base/fail.h"
#include "image/load.h"
#include "image/writer.h"
#include "system/input.h"
#include "video/numbered.h"
#include "video/video_read.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef enum Kind { STILL, NUMBERED, VIDEO } Kind;

struct AgFootage {
    Kind kind;
    AgFootageInfo info; /* but for a video, which has its own */
    AgTexture texture;
    int64_t held;         /* the frame that is in the texture, or -1 */
    int64_t first_number; /* of numbered images */
    AgVideoReader video;
    char path[];
};

AgStatus ag_check_fps(double fps, AgError *error) {
    if (fps >= 0.001 && fps <= AG_MAX_FPS)
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_INVALID, "a frame rate must be from 0.001 to %d, not %g",
                   AG_MAX_FPS, fps);
}

static AgStatus load_numbered(AgFootage *footage, int64_t frame, AgError *error) {
    char name[AG_PATH_SIZE];
    AG_TRY(ag_numbered_name(name, footage->path, footage->first_number + frame, error));
    ag_image_free(&footage->texture.image);
    bool needs_ffmpeg;
    AgStatus status = ag_image_try_load(&footage->texture.image, name, &needs_ffmpeg, error);
    if (status == AG_OK || !needs_ffmpeg || ag_is_image_path(name))
        return status;
    AgVideoReader reader;
    status = ag_video_reader_open(&reader, name, 0, error);
    if (status == AG_OK)
        status = ag_video_read_still(&reader, &footage->texture.image, error);
    ag_video_reader_close(&reader);
    return status;
}

static AgStatus open_numbered(AgFootage *footage, AgError *error) {
    footage->kind = NUMBERED;
    AG_TRY(ag_find_numbered(footage->path, &footage->first_number, &footage->info.frames, error));
    return load_numbered(footage, 0, error);
}

/* Stills in other formats, such as WebP and TIFF, come this way too. */
static AgStatus open_video(AgFootage *footage, double fps, AgError *error) {
    AgVideoReader *video = &footage->video;
    AG_TRY(ag_video_reader_open(video, footage->path, fps, error));
    AgImage *image = &footage->texture.image;
    ag_image_free(image);
    if (video->info.still)
        return ag_video_read_still(video, image, error);
    footage->kind = VIDEO;
    footage->held = -1;
    return ag_image_create(image, video->info.width, video->info.height, video->format, error);
}

static AgStatus open_any(AgFootage *footage, double fps, AgError *error) {
    const char *path = footage->path;
    if (ag_is_numbered(path) && !ag_file_exists(path))
        return open_numbered(footage, error);
    /* These begin as their first frame's still would. */
    if (ag_path_has_extension(path, ".mjpeg .mjpg"))
        return open_video(footage, fps, error);
    bool needs_ffmpeg;
    AgStatus status = ag_image_try_load(&footage->texture.image, path, &needs_ffmpeg, error);
    if (!needs_ffmpeg)
        return status;
    /* If ffmpeg can make nothing of a mislabelled image either, the first message says more. */
    if (status != AG_OK && ag_is_image_path(path))
        return open_video(footage, fps, NULL) == AG_OK ? AG_OK : status;
    return open_video(footage, fps, error);
}

AgStatus ag_footage_open(AgFootage **footage, const char *path, double fps, AgError *error) {
    *footage = NULL;
    if (fps != 0)
        AG_TRY(ag_check_fps(fps, error));
    AgFootage *made = calloc(1, sizeof *made + strlen(path) + 1);
    if (!made)
        return AG_OUT_OF_MEMORY(error);
    memcpy(made->path, path, strlen(path) + 1);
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
    *footage = made;
    return AG_OK;
}

void ag_footage_close(AgFootage *footage) {
    if (!footage)
        return;
    ag_video_reader_close(&footage->video);
    ag_image_free(&footage->texture.image);
    free(footage);
}

AgFootageInfo ag_footage_info(const AgFootage *footage) {
    return footage->kind == VIDEO ? footage->video.info : footage->info;
}

const char *ag_footage_path(const AgFootage *footage) {
    return footage->path;
}

bool ag_footage_may_have_sound(const AgFootage *footage) {
    return footage->kind == VIDEO && !ag_probe_is(&footage->video.probe, "nb_streams", "1");
}

static AgStatus fetch(AgFootage *footage, int64_t frame, bool *ended, AgError *error) {
    *ended = footage->kind == NUMBERED && frame >= footage->info.frames;
    if (*ended)
        return AG_OK;
    footage->held = -1;
    ag_texture_changed(&footage->texture);
    AG_TRY(footage->kind == NUMBERED
               ? load_numbered(footage, frame, error)
               : ag_video_read(&footage->video, frame, &footage->texture.image, ended, error));
    footage->held = *ended ? -1 : frame;
    return AG_OK;
}

AgStatus ag_footage_read(AgFootage *footage, int64_t frame, AgTexture *texture, bool *ended,
                         AgError *error) {
    *ended = false;
    if (frame < 0)
        return AG_FAIL(error, AG_ERROR_INVALID, "'%s' has no frame %" PRId64, footage->path, frame);
    if (footage->kind != STILL && frame != footage->held)
        AG_TRY(fetch(footage, frame, ended, error));
    if (!*ended)
        *texture = footage->texture;
    return AG_OK;
}
