#include "capture/write_queue.h"

#include "image/pixels.h"
#include "renderer/readback.h"
#include "renderer/services.h"

AgStatus ag_write_queue_open(AgWriteQueue *queue, AgRenderer *renderer, int reads, AgWriteFn write,
                             void *user) {
    *queue = (AgWriteQueue){renderer, write, user};
    return ag_reader_create(renderer, reads, &queue->reader);
}

static void *write_strip(void *argument) {
    AgWriteQueue *queue = argument;
    queue->outcome.status = queue->write(queue->user, &queue->strip, queue->frame, &queue->outcome);
    queue->written = true;
    return NULL;
}

AgStatus ag_write_queue_wait(AgWriteQueue *queue) {
    if (!queue->writing)
        return AG_OK;
    ag_thread_join(queue->thread);
    queue->writing = false;
    if (queue->outcome.status != AG_OK)
        *ag_error_of(queue->renderer) = queue->outcome;
    return queue->outcome.status;
}

AgStatus ag_write_queue_collect(AgWriteQueue *queue, bool write) {
    AgError *error = ag_error_of(queue->renderer);
    AgRead read;
    ag_reader_poll(queue->reader, 0, &read);
    int width = queue->width ? queue->width : read.width;
    /* Images are kept, as fresh memory costs more than the copy does. */
    if (queue->x == 0)
        queue->filling = queue->writing && queue->filling == 0;
    AgImage *image = &queue->images[queue->filling];
    if (image->width != width || image->height < read.height || image->format != read.format) {
        ag_image_free(image);
        if (ag_image_create(image, width, read.height, read.format, error) != AG_OK) {
            ag_reader_take(queue->reader, NULL);
            return error->status;
        }
    }
    AgImage tile = ag_image_crop(image, (AgRect){queue->x, 0, read.width, read.height});
    AG_TRY(ag_reader_take(queue->reader, &tile));
    if (!write || queue->x + read.width < width)
        return AG_OK;

    AG_TRY(ag_write_queue_wait(queue));
    queue->strip = ag_image_rows(image, 0, read.height);
    queue->frame = read.frame;
    queue->written = false;
    AG_TRY(ag_thread_start(&queue->thread, write_strip, queue, error));
    queue->writing = true;
    return AG_OK;
}

void ag_write_queue_stop(AgWriteQueue *queue) {
    if (queue->writing)
        ag_thread_join(queue->thread);
    ag_reader_destroy(queue->reader);
    ag_image_free(&queue->images[0]);
    ag_image_free(&queue->images[1]);
    *queue = (AgWriteQueue){0};
}

static AgStatus write_to_sink(void *sink, const AgImage *strip, int64_t frame, AgError *error) {
    return ag_sink_write(sink, strip, frame, error);
}

AgStatus ag_write_queue_start(AgWriteQueue *queue, AgRenderer *renderer, AgSink *sink) {
    AG_TRY(ag_write_queue_open(queue, renderer, 2, write_to_sink, sink));
    queue->width = sink->width;
    return AG_OK;
}

AgStatus ag_write_queue_add(AgWriteQueue *queue, const AgRenderTarget *tile, AgRect part,
                            AgRect place, int64_t frame) {
    AgFormat format = ((const AgSink *)queue->user)->format;
    AG_TRY(format == AG_FORMAT_SRGBA8 || format == AG_FORMAT_RGBA32F
               ? ag_reader_start_in_place(queue->reader, tile, part, frame)
               : ag_reader_start(queue->reader, ag_target_color(tile), part, format, frame));
    if (ag_reader_pending(queue->reader) > 1)
        AG_TRY(ag_write_queue_collect(queue, true));
    queue->x = place.x;
    return AG_OK;
}

AgStatus ag_write_queue_drain(AgWriteQueue *queue) {
    if (ag_reader_pending(queue->reader))
        AG_TRY(ag_write_queue_collect(queue, true));
    return ag_write_queue_wait(queue);
}
