/* Screenshots wait their turn on the GPU, in the reader's ring. The oldest is copied out and
 * encoded by a thread, one at a time, so that files appear in the order they were asked for. */
#include <afterglow/screenshot.h>

#include "base/fail.h"
#include "capture/write_queue.h"
#include "renderer/readback.h"
#include "renderer/services.h"

#include <stdlib.h>

enum { CAPACITY = 4 };

struct AgScreenshots {
    AgRenderer *renderer;
    AgWriteQueue writer; /* while it is writing, it owns the oldest file */
    AgRenderTarget spare;
    AgSavedFn saved;
    void *user;
    AgCaptureFile files[CAPACITY];
    int oldest, count;
    AgError first_failure;
};

static AgStatus write_oldest(void *user, const AgImage *image, int64_t frame, AgError *error) {
    (void)frame;
    AgScreenshots *queue = user;
    return ag_write_capture(&queue->files[queue->oldest], image, error);
}

AgStatus ag_screenshots_create(AgRenderer *renderer, AgSavedFn saved, void *user,
                               AgScreenshots **queue) {
    *queue = NULL;
    AgScreenshots *made = malloc(sizeof *made);
    if (!made)
        return AG_OUT_OF_MEMORY(ag_error_of(renderer));
    *made = (AgScreenshots){.renderer = renderer,
                            .spare = ag_color_target(0, 0, AG_FORMAT_NONE),
                            .saved = saved,
                            .user = user};
    made->spare.label = "screenshot";
    AgStatus status = ag_write_queue_open(&made->writer, renderer, CAPACITY, write_oldest, made);
    if (status == AG_OK)
        *queue = made;
    else
        free(made);
    return status;
}

void ag_screenshots_destroy(AgScreenshots *queue) {
    if (!queue)
        return;
    ag_screenshots_finish(queue);
    ag_write_queue_stop(&queue->writer);
    ag_release(queue->renderer, queue->spare.id);
    free(queue);
}

static AgStatus start_read(AgScreenshots *queue, const AgRenderTarget *wanted, bool linear) {
    AgRenderer *renderer = queue->renderer;
    const AgRenderTarget *target = ag_destination(renderer, wanted);
    if (!target)
        return AG_FAIL(ag_error_of(renderer), AG_ERROR_INVALID,
                       "the window has no size, so there is nothing to save");
    AgTexture color;
    AgTextureInfo info;
    AG_TRY(ag_readable_color(renderer, target, &queue->spare, &color));
    AG_TRY(ag_describe_texture(renderer, &color, &info));
    AgRect whole = {0, 0, info.width, info.height};
    if (linear && color.encoding == AG_ENCODING_LINEAR)
        return ag_reader_start(queue->writer.reader, color, whole, AG_FORMAT_RGBA32F, 0);
    return target == ag_window_target(renderer)
               ? ag_reader_start_shown(queue->writer.reader, color, whole, 0)
               : ag_reader_start(queue->writer.reader, color, whole, AG_FORMAT_SRGBA8, 0);
}

static void report_oldest(AgScreenshots *queue, bool saved) {
    /* Copies, as the callback may take another screenshot. */
    AgCaptureFile file = queue->files[queue->oldest];
    AgError failure = *ag_error_of(queue->renderer);
    queue->oldest = (queue->oldest + 1) % CAPACITY;
    queue->count--;
    if (!saved && queue->first_failure.status == AG_OK)
        queue->first_failure = failure;
    if (queue->saved)
        queue->saved(file.path, saved ? NULL : &failure, queue->user);
}

/* Goes as far as it can without waiting, but waits while more than `keep` are under way. */
static void advance(AgScreenshots *queue, int keep) {
    AgWriteQueue *writer = &queue->writer;
    while (queue->count > 0) {
        bool ready =
            writer->writing ? writer->written : ag_reader_poll(writer->reader, 0, &(AgRead){0});
        if (!ready && queue->count <= keep)
            return;
        ag_enter(queue->renderer);
        AgStatus status =
            writer->writing ? ag_write_queue_wait(writer) : ag_write_queue_collect(writer, true);
        status = ag_leave(queue->renderer, status);
        if (!writer->writing)
            report_oldest(queue, status == AG_OK);
    }
}

void ag_screenshots_poll(AgScreenshots *queue) {
    advance(queue, CAPACITY);
}

AgStatus ag_screenshots_finish(AgScreenshots *queue) {
    advance(queue, 0);
    AgStatus status = queue->first_failure.status;
    if (status != AG_OK)
        *ag_error_of(queue->renderer) = queue->first_failure;
    queue->first_failure.status = AG_OK;
    return status;
}

AgStatus ag_screenshots_prepare(AgScreenshots *queue, const AgRenderTarget *target) {
    advance(queue, 0);
    ag_enter(queue->renderer);
    AgStatus status = start_read(queue, target, false);
    return ag_leave(queue->renderer,
                    status == AG_OK ? ag_write_queue_collect(&queue->writer, false) : status);
}

AgStatus ag_screenshot(AgScreenshots *queue, const AgRenderTarget *target, const char *path) {
    AgRenderer *renderer = queue->renderer;
    advance(queue, CAPACITY - 1);
    ag_enter(renderer);
    AgCaptureFile *file = &queue->files[(queue->oldest + queue->count) % CAPACITY];
    AgStatus status = ag_name_capture(file, path, "screenshot", ag_error_of(renderer));
    if (status == AG_OK)
        status = start_read(queue, target, ag_path_has_extension(file->path, ".exr"));
    queue->count += status == AG_OK;
    return ag_leave(renderer, status);
}
