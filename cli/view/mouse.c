/* Gives the mouse to whatever it was pressed on, until it is let go. */
#include "viewer.h"

static Grip grip_at(const Viewer *viewer, AgPointer pointer) {
    const Timeline *timeline = &viewer->timeline;
    AgRect track = inset(timeline->track, -viewer->panel.canvas.character, -timeline->rect.height);
    /* The key that hides the panels may have come in this very frame. */
    if (viewer->hides_panels)
        return GRIP_PICTURE;
    if (rect_holds(viewer->panel.rect, pointer.x, pointer.y))
        return GRIP_PANEL;
    if (!rect_holds(timeline->rect, pointer.x, pointer.y))
        return GRIP_PICTURE;
    if (rect_holds(timeline->button, pointer.x, pointer.y))
        return GRIP_PLAY_BUTTON;
    return rect_holds(track, pointer.x, pointer.y) ? GRIP_TRACK : GRIP_NONE;
}

static void pass_to_shaders(Viewer *viewer, AgPointer pointer, bool down) {
    const Project *project = &viewer->project;
    AgRect area = viewer->area;
    for (int i = 0; i < stage_count(project); i++)
        ag_effect_set_mouse(ag_look_effect(project->look, i),
                            (pointer.x - (float)area.x) / (float)area.width,
                            (pointer.y - (float)area.y) / (float)area.height, down);
    viewer->changed |= down;
}

/* Within one slow frame the mouse may be pressed, dragged, let go and moved on. So where it was
 * held is worked out from where it was pressed. */
static AgPointer as_held(Viewer *viewer, AgPointer pointer) {
    pointer.x = viewer->held[0] = (pointer.clicked ? pointer.x : viewer->held[0]) + pointer.drag[0];
    pointer.y = viewer->held[1] = (pointer.clicked ? pointer.y : viewer->held[1]) + pointer.drag[1];
    return pointer;
}

void viewer_follow_mouse(Viewer *viewer, AgWindow *window) {
    AgPointer pointer = ag_window_pointer(window), held = as_held(viewer, pointer);
    Grip under = grip_at(viewer, pointer);
    if (pointer.clicked)
        viewer->grip = under;
    Grip grip = viewer->grip;
    if (under == GRIP_PANEL) {
        if (pointer.pressed & (AG_BUTTON_LEFT | AG_BUTTON_RIGHT))
            viewer->changed |= panel_press(&viewer->panel, pointer, viewer->shown.frame + 1);
        panel_scroll(&viewer->panel, pointer.wheel[1]);
    }
    viewer->changed |= panel_drag(&viewer->panel, held);

    bool acts = pointer.clicked || pointer.drag[0] != 0 || pointer.drag[1] != 0;
    if (grip == GRIP_PLAY_BUTTON && pointer.clicked)
        ag_window_pause(window, !ag_window_paused(window));
    if (grip == GRIP_TRACK && acts)
        timeline_scrub(viewer, held.x);
    else if (grip == GRIP_TRACK)
        viewer->playback.wanted = viewer->shown.frame;
    viewer->picking = grip == GRIP_PICTURE && acts;
    if (grip == GRIP_PICTURE || (grip == GRIP_NONE && under == GRIP_PICTURE))
        pass_to_shaders(viewer, pointer, grip == GRIP_PICTURE && (pointer.down || pointer.clicked));
    if (!pointer.down)
        viewer->grip = GRIP_NONE;
}
