/* Reading pixels back from the GPU, and picking. ag_read and ag_pick wait for the GPU to finish
 * drawing, and an AgReader does not. docs/readback.md gives the cost of each. */
#ifndef AFTERGLOW_READBACK_H
#define AFTERGLOW_READBACK_H

#include "renderer.h"

AG_API_BEGIN

/* Reads a rectangle of `source` into your image. The rectangle has the image's size, and its top
 * left corner is (x, y). The image's format picks the conversion: SRGBA8 and SRGBA16 give sRGB with
 * straight alpha, as in a file. RGBA8, RGBA32F and R32F give raw values, and ID gives ids. */
AgStatus ag_read(AgRenderer *renderer, AgTexture source, int x, int y, const AgImage *image);

/* Finds the node under a pixel of a target that has an id attachment. `*node` is NULL for the
 * background, and outside the target. It reads one pixel, but stalls until the GPU has drawn it. To
 * pick without stalling, read the id with an AgReader, and pass it to ag_find_node. */
AgStatus ag_pick(AgRenderer *renderer, const AgScene *scene, const AgRenderTarget *target, int x,
                 int y, const AgNode **node);
/* Returns the first visible node with this id that has a mesh, or has one among its descendants. It
 * returns NULL if there is none, or if the id is 0. */
const AgNode *ag_find_node(const AgScene *scene, uint32_t id);

/* Copies the colour of `source` into `copy`, and sets `copy`'s size and format to match. Use it to
 * read your own framebuffer (see ag_host_target). A back buffer is undefined after the swap, so
 * call this before the swap, and read the copy at any time. */
AgStatus ag_preserve(AgRenderer *renderer, const AgRenderTarget *source, AgRenderTarget *copy);

/* A queue of asynchronous reads: start one, poll on later frames, and take it when it is ready.
 * Each read captures its pixels when it starts, whatever is drawn, resized or released afterwards.
 * Reads finish in order. Destroy a reader before its renderer. */
typedef struct AgReader AgReader;

/* Describes a read in the queue. */
typedef struct AgRead {
    int width, height;
    AgFormat format;
    int64_t frame;       /* the frame given to ag_reader_start */
    int64_t frames_late; /* the frame given to ag_reader_poll, minus that */
} AgRead;

/* Creates a reader that can have `capacity` reads under way. */
AgStatus ag_reader_create(AgRenderer *renderer, int capacity, AgReader **reader);
void ag_reader_destroy(AgReader *reader);
/* Starts reading a rectangle. Formats are as for ag_read. Returns AG_ERROR_BUSY if the queue is
 * full. */
AgStatus ag_reader_start(AgReader *reader, AgTexture source, AgRect rect, AgFormat format,
                         int64_t frame);
/* Returns how many reads have been started and not yet taken. */
int ag_reader_pending(const AgReader *reader);
/* Returns whether the oldest read has finished. If there is a read, finished or not, it also fills
 * in `read`. */
bool ag_reader_poll(AgReader *reader, int64_t frame, AgRead *read);
/* Removes the oldest read, and copies it into an image of the same size and format. It waits if the
 * read has not finished. A NULL image discards it. */
AgStatus ag_reader_take(AgReader *reader, const AgImage *image);

AG_API_END

#endif
