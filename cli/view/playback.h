/* Which frame a window shows, and the sound that goes with it. Frame k is at k / fps seconds, as in
 * render, so that any frame on screen can be drawn again. */
#ifndef CLI_VIEW_PLAYBACK_H
#define CLI_VIEW_PLAYBACK_H

#include "request.h"
#include "sound.h"

#include <afterglow/window.h>

enum { NO_FRAME = -1 };

typedef struct Playback {
    double fps;
    int64_t first, end; /* it plays these in a loop */
    int64_t start;      /* the frame to begin at: the first, or that of --time */
    bool pause_at_start;
    int64_t wanted; /* a frame to jump to, or NO_FRAME */
    bool skipped;   /* the frame that was last placed does not follow on from the one before */
    double due;     /* when the next frame should begin */
    double woke;    /* when the last wait ended */
    Speaker speaker;
    bool speaker_failed;
} Playback;

Playback playback_of(const Output *output, double fps);
/* Waits for the frame that the window has begun, and sets its number and time. With `may_skip` it
 * drops frames to keep up; without, it plays every one, even those before the start. */
void playback_place(Playback *playback, AgWindow *window, bool may_skip);
/* Makes the frame that the window has begun this one, with no history. */
void playback_jump(Playback *playback, AgWindow *window, int64_t frame);
/* Call after each frame, with the file to play; NULL is silence. A failure is printed once. */
void playback_sound(Playback *playback, AgWindow *window, const char *path);

#endif
