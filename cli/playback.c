#include "playback.h"

#include <afterglow/clock.h>

#include <math.h>
#include <time.h>

/* After a longer stall, such as an export, the picture carries on from where it was. */
static const double longest_skip = 1;
/* A slow source must not make keys and saves slow. */
static const double longest_wait = 0.05;

Playback playback_of(const Output *output, double fps) {
    Playback playback = {fps, .end = AG_UNTIL_THE_END, .due = ag_clock_seconds()};
    if (output->span == SPAN_FRAMES) {
        playback.first = output->first;
        playback.end = output->end;
    } else if (output->span == SPAN_TIME) {
        playback.first = llround(output->time * fps);
        playback.pause_at_first = true;
    }
    return playback;
}

void playback_rewind(AgWindow *window) {
    AgView *view = ag_window_view(window);
    view->frame = 0;
    view->time = 0;
    ag_chain_state_reset(ag_window_renderer(window), view->state);
}

/* Returns how far to move from the frame that was begun: back to the one before if it is far too
 * early, or on past those that were missed. */
static int64_t wait_until_due(Playback *playback, bool playing, bool may_skip) {
    double now = ag_clock_seconds(), late = now - playback->due;
    bool far_too_early = -late > longest_wait;
    /* Drawing the same frame again counts toward the wait. */
    double nap = far_too_early ? longest_wait - (now - playback->woke) : -late;
    if (nap > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(nap * 1e9)}, NULL);
    playback->woke = ag_clock_seconds();
    if (playing && far_too_early)
        return -1;
    int64_t missed = late > 0 ? (int64_t)(late * playback->fps) : 0;
    if (!playing || (missed > 0 && (!may_skip || late > longest_skip))) {
        playback->due = ag_clock_seconds();
        missed = 0;
    }
    playback->due += (double)(missed + 1) / playback->fps;
    return missed;
}

void playback_place(Playback *playback, AgWindow *window, bool may_skip) {
    AgView *view = ag_window_view(window);
    bool paused = ag_window_paused(window);
    if (view->frame >= playback->first)
        view->frame += wait_until_due(playback, !paused && view->frame > playback->first, may_skip);
    if (view->frame >= playback->end)
        playback_rewind(window);
    if (view->frame < playback->first) {
        playback->due = ag_clock_seconds();
        if (may_skip)
            view->frame = playback->first;
        else if (paused)
            ag_window_step(window);
    }
    view->time = (double)view->frame / playback->fps;

    if (playback->pause_at_first && view->frame == playback->first) {
        playback->pause_at_first = false;
        ag_window_pause(window, true);
    }
}
