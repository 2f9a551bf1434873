/* What a click on the picture takes from it: a colour, or the distance to focus at. */
#include "viewer.h"

#include <afterglow/readback.h>

#include <math.h>

static AgStatus read_pixel(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                           int x, int y, AgColor *color) {
    AgRenderTarget target = ag_color_target(view->width, view->height, AG_FORMAT_RGBA16F);
    AgStatus status = ag_render_picture(renderer, picture, view, &target);
    if (status == AG_OK)
        status = ag_read(renderer, ag_target_color(&target), x, y,
                         &(AgImage){1, 1, AG_FORMAT_RGBA32F, color});
    ag_release(renderer, target.id);
    return status;
}

/* The colour is the one that reaches the effect, as a chroma key needs. */
static AgStatus pick_color(Viewer *viewer, AgRenderer *renderer, const AgView *view, int x, int y) {
    Control control = controls_at(&viewer->controls, viewer->controls.chosen);
    AgPicture before = first_stages(&viewer->project, control.stage > 0 ? control.stage : 1);
    AgColor seen;
    AG_TRY(read_pixel(renderer, &before, view, x, y, &seen));
    if (!(seen.a > 0))
        return AG_OK;
    AgColor color = {fminf(fmaxf(seen.r / seen.a, 0), 1), fminf(fmaxf(seen.g / seen.a, 0), 1),
                     fminf(fmaxf(seen.b / seen.a, 0), 1), control_value(control).color.a};
    controls_set(&viewer->controls, ag_color(round_color(color)));
    return AG_OK;
}

static AgStatus pick_focus(Viewer *viewer, AgRenderer *renderer, AgView view, int x, int y) {
    AgEffect distances = ag_effect("depth-linearize");
    ag_effect_set(&distances, "far", ag_float(1), NULL);
    AgPicture picture = viewer->project.picture;
    picture.chain = ag_chain(&distances, 1);
    view.state = NULL;
    AgColor seen;
    AG_TRY(read_pixel(renderer, &picture, &view, x, y, &seen));
    if (!(seen.r > 0))
        return AG_OK;
    double third_digit = pow(10, floorf(log10f(seen.r)) - 2);
    controls_set(&viewer->controls, ag_float((float)(round(seen.r / third_digit) * third_digit)));
    return AG_OK;
}

/* The row of the focus of the last lens that is on, or -1. */
static int focus_row(const Viewer *viewer) {
    for (int i = stage_count(&viewer->project) - 1; i > 0; i--) {
        const AgEffect *effect = ag_look_effect(viewer->project.look, i);
        if (effect->enabled && effect->type == ag_find_effect_type("depth-of-field", NULL))
            return controls_find(&viewer->controls, i, "focus");
    }
    return -1;
}

AgStatus viewer_pick(Viewer *viewer, AgRenderer *renderer, const AgView *view) {
    Controls *controls = &viewer->controls;
    if (!rect_holds(viewer->area, viewer->held[0], viewer->held[1]))
        return AG_OK;
    int x = (int)viewer->held[0] - viewer->area.x, y = (int)viewer->held[1] - viewer->area.y;
    if (controls_at(controls, controls->chosen).kind == CONTROL_COLOR)
        return pick_color(viewer, renderer, view, x, y);
    int row = focus_row(viewer);
    if (row < 0)
        return AG_OK;
    controls->chosen = row;
    return pick_focus(viewer, renderer, *view, x, y);
}
