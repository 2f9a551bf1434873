/* The view's time: real, in fixed steps, or paused. */
#include "window/window.h"

#include <math.h>

/* After a stall, such as an export, the picture carries on from where it was. */
static const double longest_step = 0.25;

double ag_window_fixed_step(const AgWindow *window) {
    return window->options.step > 0 ? window->options.step : 1.0 / 60;
}

void ag_window_tick(AgWindow *window) {
    AgClock *clock = &window->clock;
    double step = ag_window_fixed_step(window);
    bool recording = window->captures.recorder != NULL;
    /* A recording has one frame for each step, so a faster screen would hurry the picture. */
    if (recording && !window->options.headless)
        ag_display_sleep(clock->began + step - ag_clock_seconds());

    double now = ag_clock_seconds();
    if (!recording && !clock->paused && !window->options.headless && window->options.step == 0)
        step = fmin(now - clock->began, longest_step);
    clock->began = now;

    if (!clock->running) {
        clock->running = true;
        window->view.frame = 0;
        window->view.time = 0;
        window->view.delta = ag_window_fixed_step(window);
        ag_chain_state_reset(window->renderer, window->view.state);
    } else if (!clock->paused || clock->steps_wanted > 0) {
        clock->steps_wanted -= clock->steps_wanted > 0;
        ag_view_advance(&window->view, step);
    }
}

void ag_window_pause(AgWindow *window, bool paused) {
    window->clock.paused = paused;
}

bool ag_window_paused(const AgWindow *window) {
    return window->clock.paused;
}

void ag_window_step(AgWindow *window) {
    window->clock.paused = true;
    window->clock.steps_wanted++;
}

void ag_window_restart(AgWindow *window) {
    window->clock.running = false;
    window->clock.steps_wanted = 0;
}
