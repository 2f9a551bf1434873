#include "panel.h"

#include "folder.h"
#include "nudge.h"

#include <math.h>
#include <stdio.h>

enum { PANEL_CHARACTERS = 30, COLOR_LABEL_CHARACTERS = 12, ROWS_PER_NOTCH = 3 };

static AgRect row_rect(const Panel *panel, int row) {
    AgRect rect = panel->top_row;
    rect.y += row * rect.height;
    return rect;
}

static int row_under(const Panel *panel, AgPointer pointer) {
    for (int row = 0; row < panel->rows; row++)
        if (rect_holds(row_rect(panel, row), pointer.x, pointer.y))
            return row;
    return -1;
}

/* The part of a row that shows the range of a colour's part. */
static AgRect gradient_rect(const Canvas *canvas, AgRect row) {
    take_left(&row, (COLOR_LABEL_CHARACTERS + 1) * canvas->character);
    take_right(&row, 5 * canvas->gap);
    return inset(row, 0, row.height / 2 - 2 * canvas->gap);
}

static void draw_gradient(const Canvas *canvas, AgRect track, Hsv hsv, int part) {
    Hsv shown = part == HUE ? (Hsv){{0, 0.85f, 1}} : hsv;
    shown.parts[BRIGHTNESS] = fminf(shown.parts[BRIGHTNESS], 1);
    shown.parts[OPACITY] = 1;
    for (int x = 0; x < track.width; x++) {
        shown.parts[part] = (float)x / (float)track.width;
        ag_overlay_box(canvas->overlay, (AgRect){track.x + x, track.y, 1, track.height},
                       hsv_to_color(shown));
    }
    shown.parts[part] = fminf(hsv.parts[part], 1);
    draw_knob(canvas, track, hsv.parts[part], hsv_to_color(shown));
}

/* A range that has both signs fills from its zero. */
static void draw_level(const Canvas *canvas, AgRect bar, Control control, const Slider *slider,
                       uint32_t rgb) {
    AgValue value = control_value(control);
    int zero = (int)lround(bar.width * slider_share(slider, (AgValue){value.type}, control.part));
    int end = (int)lround(bar.width * slider_share(slider, value, control.part));
    int from = end < zero ? end : zero, to = end < zero ? zero : end;
    if (zero > 0 && zero < bar.width && end == zero)
        draw_box(canvas, inset((AgRect){bar.x + zero, bar.y, 1, bar.height}, 0, canvas->gap), rgb);
    draw_box(canvas, (AgRect){bar.x + from, bar.y, to - from, bar.height}, rgb);
}

static void name_value(Control control, char *text, size_t size) {
    AgValue value = control_value(control);
    if (value.type == AG_TYPE_LENGTH && value.length.pixels > 0)
        snprintf(text, size, "%.4g px", (double)value.length.pixels);
    else if (value.type == AG_TYPE_LENGTH)
        snprintf(text, size, "%.3g%%", value.length.fraction * 100.0);
    else if (value.type >= AG_TYPE_FLOAT && value.type <= AG_TYPE_VEC4)
        snprintf(text, size, "%.*g", fabsf(value.f[control.part]) < 10 ? 3 : 5,
                 (double)value.f[control.part]);
    else if (value.type == AG_TYPE_COLOR)
        ag_value_to_text(control.param, ag_color(round_color(value.color)), text, size);
    else
        ag_value_to_text(control.param, value, text, size);
}

/* Draws at the right of the room, and cuts off what it takes. */
static void draw_value(const Canvas *canvas, AgRect *room, Control control, uint32_t ink) {
    char text[MAX_VALUE_TEXT];
    name_value(control, text, sizeof text);
    if (control.kind == CONTROL_SWITCH) {
        draw_switch(canvas, room, control_value(control).i);
    } else if (control.kind == CONTROL_EVENT) {
        draw_right(canvas, room, INK_FAINT, "fire");
    } else if (control.kind == CONTROL_CHOICE) {
        draw_right(canvas, room, INK_FAINT, ">");
        draw_right(canvas, room, ink, text);
    } else if (control.kind == CONTROL_COLOR) {
        AgRect swatch = inset(take_right(room, 11 * canvas->gap), 0, canvas->gap);
        AgColor color = control_value(control).color;
        color.a = 1;
        draw_box(canvas, swatch, INK_FAINT);
        ag_overlay_box(canvas->overlay, inset(swatch, 1, 1), color);
        take_right(room, canvas->character);
        draw_right(canvas, room, ink, text);
    } else {
        draw_right(canvas, room, ink, text);
    }
}

static void draw_row(const Panel *panel, int row, bool hovered) {
    static const char *const color_parts[] = {" hue", " saturation", " brightness", " opacity"};
    const Canvas *canvas = &panel->canvas;
    const Controls *controls = panel->controls;
    int index = (int)panel->first + row;
    Control control = controls_at(controls, index);
    bool chosen = index == controls->chosen, moves = control_moves(controls, control);
    bool is_on = control.stage == 0 || control.effect->enabled;
    uint32_t ink = chosen ? INK_BRIGHT : is_on ? INK_PLAIN : INK_FAINT;
    AgRect bar = inset(row_rect(panel, row), 0, canvas->gap / 2);
    AgRect room = inset(bar, 3 * canvas->gap, 0);
    if (chosen)
        draw_box(canvas, (AgRect){bar.x - 2 * canvas->gap, bar.y, canvas->gap, bar.height},
                 INK_ACCENT);

    if (control.kind == CONTROL_EFFECT) {
        draw_switch(canvas, &room, is_on);
        draw_left(canvas, &room, is_on ? INK_ACCENT : INK_FAINT,
                  file_name(control.effect->type->name));
        return;
    }
    draw_box(canvas, bar, hovered ? FILL_HOVER : FILL_TRACK);
    if (control.kind == CONTROL_COLOR_PART) {
        draw_left(canvas, &room, chosen ? ink : INK_FAINT, color_parts[control.part]);
        draw_gradient(canvas, gradient_rect(canvas, row_rect(panel, row)),
                      control_hsv(controls, control), control.part);
        return;
    }
    if (control.kind == CONTROL_NUMBER) {
        Slider slider = chosen && panel->dragging ? panel->slider : control_slider(control);
        draw_level(canvas, bar, control, &slider,
                   chosen  ? FILL_ACCENT
                   : moves ? FILL_MOVING
                           : FILL_PLAIN);
    }
    draw_value(canvas, &room, control, moves && is_on ? INK_MOVING : ink);
    char label[MAX_KEY];
    if (control.kind == CONTROL_NUMBER && part_count(control.param) > 1)
        snprintf(label, sizeof label, "%s.%c", control.param->name, "xyzw"[control.part]);
    else
        snprintf(label, sizeof label, "%s", control.param->name);
    draw_left(canvas, &room, ink, label);
}

static void draw_scroll_bar(const Panel *panel, int count) {
    int gap = panel->canvas.gap, height = panel->rows * panel->top_row.height;
    AgRect thumb = {panel->top_row.x + panel->top_row.width + gap,
                    panel->top_row.y + height * (int)panel->first / count, gap,
                    (int)fmax((double)height * panel->rows / count, 2 * gap)};
    draw_box(&panel->canvas, thumb, INK_FAINT);
}

/* The wheel may scroll the chosen row away, until another is chosen. */
static void keep_in_sight(Panel *panel, int count) {
    int chosen = panel->controls->chosen;
    if (chosen != panel->revealed)
        panel->first = fmax(fmin(panel->first, chosen), chosen - panel->rows + 1);
    panel->revealed = chosen;
    panel->first = fmax(fmin(panel->first, count - panel->rows), 0);
}

void panel_draw(Panel *panel, const Canvas *canvas, const char *title, AgPointer pointer) {
    int count = controls_count(panel->controls);
    int pitch = canvas->line + canvas->gap, pad = 4 * canvas->gap;
    panel->canvas = *canvas;
    panel->rect =
        ag_overlay_blank_panel(canvas->overlay, AG_TOP_LEFT, PANEL_CHARACTERS * canvas->character,
                               (count + 1) * pitch + (count ? 3 * pad / 2 : pad));
    panel->rows = panel->rect.height < pitch + pad ? 0 : (panel->rect.height - pad) / pitch - 1;
    AgRect heading = {panel->rect.x + pad, panel->rect.y + pad / 2, panel->rect.width - 2 * pad,
                      pitch};
    panel->top_row = heading;
    panel->top_row.y += pitch;
    if (panel->rect.height < pitch + pad)
        return;
    heading = inset(heading, 3 * canvas->gap, 0);
    draw_left(canvas, &heading, INK_BRIGHT, title);

    keep_in_sight(panel, count);
    int hovered = pointer.down ? -1 : row_under(panel, pointer);
    for (int row = 0; row < panel->rows; row++)
        draw_row(panel, row, row == hovered);
    if (panel->rows > 0 && panel->rows < count)
        draw_scroll_bar(panel, count);
}

static void slide_color(Panel *panel, AgPointer pointer) {
    controls_slide(panel->controls, NULL,
                   share_across(gradient_rect(&panel->canvas, panel->top_row), pointer.x));
}

bool panel_press(Panel *panel, AgPointer pointer, int64_t next_frame) {
    int row = row_under(panel, pointer);
    Controls *controls = panel->controls;
    if (row < 0)
        return false;
    controls->chosen = (int)panel->first + row;
    Control control = controls_at(controls, controls->chosen);
    if (!pointer.clicked) {
        controls_reset(controls);
    } else if (control.kind == CONTROL_NUMBER) {
        panel->dragging = true;
        panel->slider = control_slider(control);
        panel->share = slider_share(&panel->slider, control_value(control), control.part);
        return false;
    } else if (control.kind == CONTROL_COLOR_PART) {
        AgRect track = gradient_rect(&panel->canvas, panel->top_row);
        panel->dragging = pointer.x >= (float)(track.x - panel->canvas.character);
        if (panel->dragging)
            slide_color(panel, pointer);
    } else {
        controls_change(controls, 1, next_frame);
    }
    return true;
}

/* A number moves from where it was, so that a click alone only chooses it. */
bool panel_drag(Panel *panel, AgPointer pointer) {
    bool moved = panel->dragging && pointer.drag[0] != 0;
    panel->dragging &= pointer.down;
    if (!moved)
        return false;
    if (controls_at(panel->controls, panel->controls->chosen).kind == CONTROL_COLOR_PART) {
        slide_color(panel, pointer);
    } else {
        panel->share += pointer.drag[0] / (double)panel->top_row.width;
        controls_slide(panel->controls, &panel->slider, panel->share);
    }
    return true;
}

void panel_scroll(Panel *panel, float notches) {
    panel->first -= ROWS_PER_NOTCH * (double)notches;
}
