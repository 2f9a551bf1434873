/* Carries pixels from the GPU to a file, for exports and screenshots. While one tile is drawn, the
 * one before it is read into a strip as wide as the picture, and a thread writes the strip before
 * that. A screenshot is one tile and one strip. Messages are left in the renderer. */
#ifndef AG_CAPTURE_WRITE_QUEUE_H
#define AG_CAPTURE_WRITE_QUEUE_H

#include "capture/sink.h"
#include "system/thread.h"

#include <afterglow/readback.h>

#include <stdatomic.h>

/* Runs on the queue's thread, for one strip at a time. */
typedef AgStatus (*AgWriteFn)(void *user, const AgImage *strip, int64_t frame, AgError *error);

/* All zeros is stopped. It must not move while it runs. */
typedef struct AgWriteQueue {
    AgRenderer *renderer;
    AgWriteFn write;
    void *user;
    AgReader *reader;
    int x, width; /* the oldest read's place in its strip, and the strip's width; 0 is the read's */
    AgImage images[2];
    int filling; /* which of those */

    /* While `writing`, the thread owns `strip`, which is part of an image, and `outcome`. */
    bool writing;
    atomic_bool written;
    AgThread thread;
    AgImage strip;
    int64_t frame;
    AgError outcome;
} AgWriteQueue;

/* `reads` can wait on the GPU at once. Stop it even if this fails. */
AgStatus ag_write_queue_open(AgWriteQueue *queue, AgRenderer *renderer, int reads, AgWriteFn write,
                             void *user);
/* Moves the oldest read into its strip. If that is then whole and `write` is set, it waits for the
 * strip before, and starts writing this one. */
AgStatus ag_write_queue_collect(AgWriteQueue *queue, bool write);
/* Waits for the strip that is being written, if there is one, and returns how that went. */
AgStatus ag_write_queue_wait(AgWriteQueue *queue);
/* Drops the reads that are still under way. */
void ag_write_queue_stop(AgWriteQueue *queue);

/* Opens a queue that writes tiles to a sink, which is the thread's own until the queue stops. */
AgStatus ag_write_queue_start(AgWriteQueue *queue, AgRenderer *renderer, AgSink *sink);
/* Sends `part` of a target to `place` in a frame. Tiles come in reading order.
 * It waits if the writer is behind. Leave the target alone until the next tile is added. */
AgStatus ag_write_queue_add(AgWriteQueue *queue, const AgRenderTarget *tile, AgRect part,
                            AgRect place, int64_t frame);
/* Waits until the sink has had every tile. */
AgStatus ag_write_queue_drain(AgWriteQueue *queue);

#endif
