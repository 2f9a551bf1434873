#include "controls.h"

#include "nudge.h"

#include <stdio.h>
#include <string.h>

/* With no parameter, it is the effect's switch. With no effect, it is past the list's end. */
typedef struct Control {
    AgEffect *effect;
    const AgParam *param;
    int part, stage;
} Control;

static int rows_of(const Project *project, const AgEffect *effect, const AgParam *param) {
    bool hidden = ag_input_kind(effect->type, param->name) == AG_INPUT_MOUSE ||
                  (effect->type == &picture_file_keys && !project->source.has_depth &&
                   !ag_effect_get(effect, "depth").texture.image.pixels);
    return hidden ? 0 : part_count(param);
}

/* The list is walked afresh each time, because a reload may change any effect's parameters. */
static Control control_at(const Project *project, int index) {
    for (int stage = 0; stage < stage_count(project); stage++) {
        AgEffect *effect = ag_look_effect(project->look, stage);
        if (stage > 0 && index-- == 0)
            return (Control){effect};
        for (const AgParam *param = effect->type->params; param && param->name; param++) {
            if (index < rows_of(project, effect, param))
                return (Control){effect, param, index, stage};
            index -= rows_of(project, effect, param);
        }
    }
    return (Control){0};
}

static int control_count(const Project *project) {
    int count = stage_count(project) - 1;
    for (int stage = 0; stage < stage_count(project); stage++) {
        const AgEffect *effect = ag_look_effect(project->look, stage);
        for (const AgParam *param = effect->type->params; param && param->name; param++)
            count += rows_of(project, effect, param);
    }
    return count;
}

static int chosen_index(const Controls *controls, int count) {
    return controls->chosen < count ? controls->chosen : count - 1;
}

static Control chosen_control(const Controls *controls) {
    int count = control_count(controls->project);
    return count ? control_at(controls->project, chosen_index(controls, count)) : (Control){0};
}

static bool is_event(Control control) {
    return ag_input_kind(control.effect->type, control.param->name) == AG_INPUT_EVENT;
}

static AgValue initial_value(Control control) {
    AgEffect fresh = ag_custom_effect(control.effect->type);
    return ag_effect_get(&fresh, control.param->name);
}

/* By way of text, so that the printed command holds the very value that is on screen. A value that
 * was moving stops. */
static void set_value(Controls *controls, Control control, AgValue value) {
    char text[MAX_VALUE_TEXT];
    ag_value_to_text(control.param, value, text, sizeof text);
    ag_look_set(controls->project->look, control.stage, control.param->name, text, NULL);
}

void controls_choose(Controls *controls, int direction) {
    int count = control_count(controls->project);
    if (count)
        controls->chosen = (chosen_index(controls, count) + direction + count) % count;
}

void controls_change(Controls *controls, int direction, int64_t next_frame) {
    Control control = chosen_control(controls);
    if (!control.param) {
        if (control.effect)
            control.effect->enabled = !control.effect->enabled;
        return;
    }
    const char *key = control.param->name;
    AgValue value = is_event(control) ? ag_int((int32_t)next_frame)
                                      : nudge(control.param, ag_effect_get(control.effect, key),
                                              initial_value(control), control.part, direction);
    set_value(controls, control, value);
}

void controls_reset(Controls *controls) {
    Control control = chosen_control(controls);
    if (control.param)
        set_value(controls, control, initial_value(control));
    else if (control.effect)
        control.effect->enabled = true;
}

static void describe(Control control, char *text, size_t size) {
    if (!control.param) {
        snprintf(text, size, "%.32s\t%s", control.effect->type->name,
                 control.effect->enabled ? "on" : "off");
        return;
    }
    const AgParam *param = control.param;
    char value[32] = "(event)", part[3] = "";
    if (!is_event(control))
        format_part(param, ag_effect_get(control.effect, param->name), control.part, value,
                    sizeof value);
    if (part_count(param) > 1)
        snprintf(part, sizeof part, ".%c",
                 (param->type == AG_TYPE_COLOR ? "rgba" : "xyzw")[control.part]);
    snprintf(text, size, "  %.28s%s\t%s", param->name, part, value);
}

void controls_describe(const Controls *controls, int rows, char *text, size_t size) {
    int count = control_count(controls->project), chosen = chosen_index(controls, count);
    int first = chosen - rows / 2;
    first = first > count - rows ? count - rows : first;
    first = first < 0 ? 0 : first;
    text[0] = '\0';
    for (int i = first; i < first + rows; i++) {
        Control control = control_at(controls->project, i);
        if (!control.effect)
            return;
        bool more = (i == first && i > 0) || (i == first + rows - 1 && i < count - 1);
        char row[128];
        describe(control, row, sizeof row);
        size_t used = strlen(text);
        snprintf(text + used, size - used, "%c\t%s\n", i == chosen ? '>' : more ? ':' : ' ', row);
    }
}
