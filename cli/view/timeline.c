/* The bar along the bottom: a play button, the time, and a track to scrub. */
#include "viewer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { SHORTEST_OPEN_TRACK_SECONDS = 10, WIDE_CHARACTERS = 80, METER_CHARACTERS = 6 };

/* The frame after the track's last. A picture with no end gets a track that doubles as it plays. */
static int64_t track_end(const Viewer *viewer) {
    const Playback *playback = &viewer->playback;
    const AgFootageInfo *source = &viewer->project.source;
    if (!source->still && source->frames > playback->first && source->frames < playback->end)
        return source->frames;
    if (playback->end != AG_UNTIL_THE_END)
        return playback->end;
    int64_t end = playback->first + (int64_t)ceil(SHORTEST_OPEN_TRACK_SECONDS * playback->fps);
    while (end <= viewer->shown.frame)
        end += end - playback->first;
    return end;
}

static void draw_button(const Canvas *canvas, AgRect button, bool paused) {
    int side = 6 * canvas->gap;
    AgRect icon = {button.x + (button.width - side) / 2, button.y + (button.height - side) / 2,
                   side, side};
    for (int x = 0; x < side; x++) {
        AgRect column = {icon.x + x, icon.y, 1, side};
        if (paused || x < side / 3 || x >= side - side / 3)
            draw_box(canvas, inset(column, 0, paused ? x / 2 : 0), INK_BRIGHT);
    }
}

/* From -60 dB up. */
static void draw_meter(const Canvas *canvas, AgRect room, float level) {
    take_left(&room, canvas->character);
    AgRect meter = inset(room, canvas->gap, room.height / 2 - canvas->gap);
    draw_box(canvas, meter, FILL_PLAIN);
    meter.width = (int)((float)meter.width * fminf(1 + log10f(fmaxf(level, 1e-3f)) / 3, 1));
    draw_box(canvas, meter, INK_MOVING);
}

static void format_time(double seconds, bool finely, char *text, size_t size) {
    int64_t hundredths = llround(seconds * 100);
    int length = snprintf(text, size, "%" PRId64 ":%02" PRId64 ".%02" PRId64, hundredths / 6000,
                          hundredths / 100 % 60, hundredths % 100);
    if (!finely)
        text[length - 3] = '\0';
}

void timeline_draw(Viewer *viewer, AgWindow *window, const Canvas *canvas) {
    Timeline *timeline = &viewer->timeline;
    const Playback *playback = &viewer->playback;
    const AgView *view = ag_window_view(window);
    int height = canvas->line + 5 * canvas->gap;
    AgRect room = timeline->rect =
        ag_overlay_blank_panel(canvas->overlay, AG_BOTTOM_LEFT, view->width, height);
    timeline->end = track_end(viewer);
    if (room.height < height)
        return;
    timeline->button = take_left(&room, height + 2 * canvas->gap);
    draw_button(canvas, timeline->button, ag_window_paused(window));

    char text[64];
    format_time(view->time, true, text, sizeof text);
    draw_left(canvas, &room, INK_BRIGHT, text);
    take_right(&room, 5 * canvas->gap);
    draw_right(canvas, &room, INK_FAINT,
               viewer_keys_go_to_shader(viewer) ? "Tab: keys" : "H: help");
    take_right(&room, canvas->character);
    if (viewer->muted)
        draw_right(canvas, &room, INK_ACCENT, "muted");
    if (viewer->line_in.device)
        draw_meter(canvas, take_right(&room, METER_CHARACTERS * canvas->character),
                   viewer->line_in.level);
    if (view->width >= WIDE_CHARACTERS * canvas->character) {
        snprintf(text, sizeof text, "frame %0*" PRId64,
                 snprintf(NULL, 0, "%" PRId64, timeline->end - 1), view->frame);
        draw_right(canvas, &room, INK_FAINT, text);
        take_right(&room, canvas->character);
    }
    format_time((double)timeline->end / playback->fps, false, text, sizeof text);
    draw_right(canvas, &room, INK_PLAIN, text);

    timeline->track = inset(room, 3 * canvas->gap, room.height / 2 - canvas->gap);
    if (timeline->track.width <= 0)
        return;
    double share = (double)(view->frame - playback->first) /
                   fmax((double)(timeline->end - 1 - playback->first), 1);
    AgRect played = timeline->track;
    played.width = (int)lround(played.width * fmin(share, 1));
    draw_box(canvas, timeline->track, FILL_PLAIN);
    draw_box(canvas, played, INK_ACCENT);
    draw_knob(canvas, timeline->track, share, ag_hex(INK_BRIGHT));
}

void timeline_scrub(Viewer *viewer, float x) {
    const Timeline *timeline = &viewer->timeline;
    int64_t first = viewer->playback.first;
    double share = fmin(fmax(share_across(timeline->track, x), 0), 1);
    viewer->playback.wanted = first + llround(share * (double)(timeline->end - 1 - first));
}
