#include "playback.h"

#include <afterglow/clock.h>

#include <SDL_timer.h>
#include <math.h>
#include <stdio.h>

/* After a longer stall, such as an export, the picture carries on from where it was. */
static const double longest_skip = 1;
/* A slow source must not make keys and saves slow. */
static const double longest_wait = 0.05;
/* How far picture and sound may part before either waits for the other. */
static const double longest_drift = 0.06;

Playback playback_of(const Output *output, double fps) {
    Playback playback = {fps, .end = AG_UNTIL_THE_END, .wanted = NO_FRAME,
                         .due = ag_clock_seconds()};
    if (output->span == SPAN_FRAMES) {
        playback.first = output->first;
        playback.end = output->end;
    } else if (output->span == SPAN_TIME) {
        playback.start = llround(output->time * fps);
        playback.pause_at_start = true;
    }
    playback.start += playback.first;
    return playback;
}

void playback_jump(Playback *playback, AgWindow *window, int64_t frame) {
    AgView *view = ag_window_view(window);
    view->frame = frame;
    view->time = (double)frame / playback->fps;
    ag_chain_state_reset(ag_window_renderer(window), view->state);
    speaker_stop(&playback->speaker);
    playback->skipped = true;
}

/* A sound card has a clock of its own, and the picture follows it. It takes sound a block at a
 * time, so a small difference is made up slowly, or the frames would come unevenly. */
static void follow_speaker(Playback *playback, int64_t frame) {
    double heard;
    if (!speaker_time(&playback->speaker, &heard))
        return;
    double drift = ag_clock_seconds() + (double)frame / playback->fps - heard - playback->due;
    playback->due += fabs(drift) > longest_drift ? drift : drift / 16;
}

/* Returns how far to move from the frame that was begun: back to the one before if it is far too
 * early, or on past those that were missed. */
static int64_t wait_until_due(Playback *playback, bool playing, bool may_skip) {
    double now = ag_clock_seconds(), late = now - playback->due;
    bool far_too_early = -late > longest_wait;
    /* Drawing the same frame again counts toward the wait. */
    double nap = far_too_early ? longest_wait - (now - playback->woke) : -late;
    if (nap > 0)
        SDL_Delay((Uint32)lround(nap * 1000));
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

/* The frames before the start are played as fast as they can be, for their history. */
static void hurry_to_start(Playback *playback, AgWindow *window, bool may_skip) {
    playback->due = ag_clock_seconds();
    if (may_skip)
        ag_window_view(window)->frame = playback->start;
    else if (ag_window_paused(window))
        ag_window_step(window);
}

void playback_place(Playback *playback, AgWindow *window, bool may_skip) {
    AgView *view = ag_window_view(window);
    bool playing = !ag_window_paused(window) && view->frame > playback->start;
    playback->skipped = false;
    if (playback->wanted != NO_FRAME) {
        playback_jump(playback, window, playback->wanted);
        playback->wanted = NO_FRAME;
        playback->start = playback->first;
        playing = false;
    }
    if (view->frame >= playback->start) {
        follow_speaker(playback, view->frame);
        int64_t missed = wait_until_due(playback, playing, may_skip);
        view->frame += missed;
        playback->skipped |= missed > 0;
    }
    if (view->frame >= playback->end)
        playback_jump(playback, window, 0);
    if (view->frame < playback->start)
        hurry_to_start(playback, window, may_skip);
    view->time = (double)view->frame / playback->fps;

    if (playback->pause_at_start && view->frame == playback->start) {
        playback->pause_at_start = false;
        playback->start = playback->first;
        ag_window_pause(window, true);
    }
}

void playback_sound(Playback *playback, AgWindow *window, const char *path) {
    Speaker *speaker = &playback->speaker;
    const AgView *view = ag_window_view(window);
    if (!path || ag_window_paused(window) || view->frame < playback->start ||
        playback->speaker_failed) {
        speaker_stop(speaker);
        return;
    }
    /* A recording takes every frame, however slowly, so then the sound waits for the picture. */
    double until = (double)playback->end / playback->fps;
    if (ag_window_recording(window))
        until = fmin(until, view->time + 1 / playback->fps + 2 * longest_drift);
    AgError error;
    AgStatus status = speaker->device ? AG_OK : speaker_open(speaker, path, &error);
    if (status == AG_OK)
        status = speaker_play(speaker, view->time, until, &error);
    playback->speaker_failed = status != AG_OK;
    if (status != AG_OK)
        fprintf(stderr, "afterglow: the sound cannot be played: %s\n", error.message);
}
