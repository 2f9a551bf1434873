/* Which frame a window shows. Frame k is at k / fps seconds, as in render, so that any frame on
 * screen can be drawn again. */
#ifndef CLI_PLAYBACK_H
#define CLI_PLAYBACK_H

#include "request.h"

#include <afterglow/window.h>

typedef struct Playback {
    double fps;
    int64_t first, end; /* it plays these in a loop */
    bool pause_at_first;
    double due;  /* when the next frame should begin */
    double woke; /* when the last wait ended */
} Playback;

Playback playback_of(const Output *output, double fps);
/* Waits for the frame that the window has begun, and sets its number and time. With `may_skip` it
 * drops frames to keep up; without, it plays every one, even those before the first. */
void playback_place(Playback *playback, AgWindow *window, bool may_skip);
/* Makes the frame that the window has begun number 0, with no history. */
void playback_rewind(AgWindow *window);

#endif
