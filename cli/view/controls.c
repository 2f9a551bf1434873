#include "controls.h"

#include "nudge.h"

#include <math.h>
#include <string.h>

enum { COLOR_STEPS = 36 };

static int rows_of(const Project *project, const AgEffect *effect, const AgParam *param) {
    AgInputKind input = ag_input_kind(effect->type, param->name);
    if (input == AG_INPUT_MOUSE || input == AG_INPUT_POINTER ||
        (effect->type == &picture_file_keys && !project->source.has_depth &&
         !ag_effect_get(effect, "depth").texture.image.pixels))
        return 0;
    return param->type == AG_TYPE_COLOR ? 1 + HSV_PARTS : part_count(param);
}

static Control row_of(int stage, AgEffect *effect, const AgParam *param, int row) {
    if (param->type == AG_TYPE_COLOR)
        return (Control){row ? CONTROL_COLOR_PART : CONTROL_COLOR, stage, effect, param, row - 1};
    ControlKind kind = ag_input_kind(effect->type, param->name) == AG_INPUT_EVENT ? CONTROL_EVENT
                       : param->type == AG_TYPE_BOOL                              ? CONTROL_SWITCH
                       : param->choices                                           ? CONTROL_CHOICE
                                                                                  : CONTROL_NUMBER;
    return (Control){kind, stage, effect, param, row};
}

/* An effect's own parameters, then `mix` unless that is one of them, and then NULL. */
static const AgParam *param_at(const AgEffectType *type, int stage, int index) {
    int count = param_count(type);
    if (index < count)
        return &type->params[index];
    const AgParam *mix = ag_find_param(type, "mix", NULL);
    for (int i = 0; i < count; i++)
        if (mix == &type->params[i])
            return NULL;
    return index == count && stage > 0 ? mix : NULL;
}

/* Finds row `*index`, subtracting each row that it passes. The list is walked afresh each time,
 * because a reload may change any effect's parameters. */
static Control walk(const Project *project, int *index) {
    for (int stage = 0; stage < stage_count(project); stage++) {
        AgEffect *effect = ag_look_effect(project->look, stage);
        if (stage > 0 && (*index)-- == 0)
            return (Control){CONTROL_EFFECT, stage, effect};
        const AgParam *param;
        for (int i = 0; (param = param_at(effect->type, stage, i)); i++) {
            int rows = rows_of(project, effect, param);
            if (*index < rows)
                return row_of(stage, effect, param, *index);
            *index -= rows;
        }
    }
    return (Control){CONTROL_NONE};
}

int controls_count(const Controls *controls) {
    int left = INT_MAX;
    walk(controls->project, &left);
    return INT_MAX - left;
}

Control controls_at(const Controls *controls, int index) {
    return walk(controls->project, &index);
}

int controls_find(const Controls *controls, int stage, const char *key) {
    Control control;
    for (int i = 0; (control = controls_at(controls, i)).kind != CONTROL_NONE; i++)
        if (control.stage == stage && control.param && strcmp(control.param->name, key) == 0)
            return i;
    return -1;
}

AgValue control_value(Control control) {
    return ag_effect_get(control.effect, control.param->name);
}

static AgValue initial_value(Control control) {
    AgEffect fresh = ag_custom_effect(control.effect->type);
    return ag_effect_get(&fresh, control.param->name);
}

bool control_moves(const Controls *controls, Control control) {
    return control.param &&
           ag_look_get(controls->project->look, control.stage, control.param->name);
}

Slider control_slider(Control control) {
    return slider_for(control.param, control_value(control), initial_value(control), control.part,
                      ag_shader_role(control.effect->type) != AG_SHADER_NONE);
}

Hsv control_hsv(const Controls *controls, Control control) {
    return hsv_of(control_value(control).color, controls->last_color);
}

void controls_choose(Controls *controls, int direction) {
    int count = controls_count(controls);
    if (count)
        controls->chosen = (controls->chosen + direction + count) % count;
}

/* The value is set as text, so that the printed command holds exactly what is on screen. */
void controls_set(Controls *controls, AgValue value) {
    Control control = controls_at(controls, controls->chosen);
    if (!control.param)
        return;
    char text[MAX_VALUE_TEXT];
    ag_value_to_text(control.param, value, text, sizeof text);
    ag_look_set(controls->project->look, control.stage, control.param->name, text, NULL);
}

void controls_slide(Controls *controls, const Slider *slider, double share) {
    Control control = controls_at(controls, controls->chosen);
    if (control.kind == CONTROL_NUMBER) {
        controls_set(controls, slider_value(slider, control_value(control), control.part, share));
    } else if (control.kind == CONTROL_COLOR_PART) {
        controls->last_color = control_hsv(controls, control);
        controls->last_color.parts[control.part] = (float)fmin(fmax(share, 0), 1);
        controls_set(controls, ag_color(hsv_to_color(controls->last_color)));
    }
}

void controls_change(Controls *controls, int direction, int64_t next_frame) {
    Control control = controls_at(controls, controls->chosen);
    if (control.kind == CONTROL_EFFECT) {
        control.effect->enabled = !control.effect->enabled;
    } else if (control.kind == CONTROL_EVENT) {
        controls_set(controls, ag_int((int32_t)next_frame));
        controls->event_due = true;
    } else if (control.kind == CONTROL_COLOR_PART) {
        float steps = roundf(control_hsv(controls, control).parts[control.part] * COLOR_STEPS);
        double share = (steps + (double)direction) / COLOR_STEPS;
        controls_slide(controls, NULL, control.part == HUE ? share - floor(share) : share);
    } else if (control.kind != CONTROL_NONE && control.kind != CONTROL_COLOR) {
        controls_set(controls, nudge(control.param, control_value(control), initial_value(control),
                                     control.part, direction));
    }
}

void controls_reset(Controls *controls) {
    Control control = controls_at(controls, controls->chosen);
    if (control.param)
        controls_set(controls, initial_value(control));
    else if (control.effect)
        control.effect->enabled = true;
}
