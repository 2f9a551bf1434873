/* afterglow effects */
#include "commands.h"
#include "project.h"

#include <stdio.h>
#include <string.h>

static void print_list(void) {
    for (const AgEffectType *const *type = ag_effect_types(); *type; type++)
        printf("%-22s%s\n", (*type)->name, (*type)->summary);
}

/* What may be typed for it. */
static void print_domain(const AgEffectType *type, const AgParam *param) {
    static const char *const by_kind[] = {
        [AG_INPUT_PICTURE] = "an image or a video",
        [AG_INPUT_SOUND] = "a sound file",
        [AG_INPUT_EVENT] = "an event: the number of its frame",
        [AG_INPUT_MOUSE] = "4 numbers, which the mouse sets in a window",
        [AG_INPUT_POINTER] = "2 numbers, which the mouse sets in a window",
        [AG_INPUT_KEYBOARD] = "the keys that are held in a window",
    };
    static const char *const by_type[AG_TYPE_IDS + 1] = {
        [AG_TYPE_IDS] = "all, none, or a list of ids",
        [AG_TYPE_FLOAT] = "a number",
        [AG_TYPE_VEC2] = "2 numbers",
        [AG_TYPE_VEC3] = "3 numbers",
        [AG_TYPE_VEC4] = "4 numbers",
        [AG_TYPE_INT] = "a whole number",
        [AG_TYPE_UINT] = "a whole number",
        [AG_TYPE_BOOL] = "true or false",
        [AG_TYPE_COLOR] = "a colour",
        [AG_TYPE_MAT3] = "9 numbers",
        [AG_TYPE_MAT4] = "16 numbers",
        [AG_TYPE_TEXTURE] = "a file",
        [AG_TYPE_LENGTH] = "pixels, or a share of the height",
    };
    AgInputKind kind = ag_input_kind(type, param->name);
    if (kind != AG_INPUT_PLAIN) {
        fputs(by_kind[kind], stdout);
    } else if (param->choices) {
        for (const AgChoice *choice = param->choices; choice->name; choice++)
            printf("%s%s", choice == param->choices ? "one of: " : ", ", choice->name);
    } else {
        const char *unit = param->type == AG_TYPE_LENGTH ? "%" : "";
        fputs(by_type[param->type], stdout);
        if (param->min < param->max)
            printf(" from %g%s to %g%s", (double)param->min, unit, (double)param->max, unit);
    }
}

static void print_effect(AgLook *look, int index) {
    static const char *const roles[] = {
        [AG_SHADER_NONE] = "",
        [AG_SHADER_GENERATOR] = " (a source)",
        [AG_SHADER_FILTER] = " (a filter)",
        [AG_SHADER_TRANSITION] = " (a transition)",
    };
    const AgEffect *effect = ag_look_effect(look, index);
    const AgEffectType *type = effect->type;
    bool described = type->summary && *type->summary;
    printf("%s%s%s%s\n", type->name, roles[ag_shader_role(type)], described ? ": " : "",
           described ? type->summary : "");
    for (int i = 0; i < param_count(type); i++) {
        const AgParam *param = &type->params[i];
        char value[MAX_VALUE_TEXT] = "FILE";
        if (param->type != AG_TYPE_TEXTURE)
            ag_value_to_text(param, effect->values[i], value, sizeof value);
        const char *text = ag_look_get(look, index, param->name);
        int width = printf("%s  %s=%s", i ? "" : "\n", param->name, text ? text : value) - !i;
        printf("%*s", width < 26 ? 28 - width : 2, "");
        if (param->meaning && *param->meaning && strcmp(param->meaning, param->name) != 0)
            printf("%s\n%28s", param->meaning, "");
        print_domain(type, param);
        putchar('\n');
    }
}

AgStatus run_effects(const Request *request, AgError *error) {
    if (!request->stages[0]) {
        print_list();
        return AG_OK;
    }
    AgAssets *assets;
    AgLook *look = NULL;
    AG_TRY(ag_assets_create(&assets, error));
    AgStatus status = ag_look_create(&look, ag_assets_loader(assets), error);
    if (status == AG_OK)
        status = add_stage(look, request->stages[0], error);
    for (int i = 0; status == AG_OK && i < ag_look_count(look); i++) {
        fputs(i ? "\n" : "", stdout);
        print_effect(look, i);
    }
    ag_look_destroy(look);
    ag_assets_destroy(assets, NULL);
    return status;
}
