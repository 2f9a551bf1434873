#include "look/animation.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "post/effect.h"
#include "scene/values.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

bool ag_is_animation(const char *text) {
    return strpbrk(text, "(@") || strstr(text, "..");
}

char *ag_trim(char *text) {
    text += strspn(text, " \t");
    for (char *end = text + strlen(text); end > text && strchr(" \t", end[-1]);)
        *--end = '\0';
    return text;
}

int ag_value_components(const AgValue *value, double components[AG_MAX_COMPONENTS]) {
    int count = ag_float_count(value->type);
    for (int i = 0; i < count; i++)
        components[i] =
            value->type == AG_TYPE_COLOR && i < 3 ? ag_linear_to_srgb(value->f[i]) : value->f[i];
    if (value->type == AG_TYPE_LENGTH)
        components[1] *= 100;
    if (count == 0)
        components[0] = value->type == AG_TYPE_UINT ? (double)value->u : (double)value->i;
    return ag_max(count, 1);
}

static double clamp(double x, double low, double high) {
    return fmin(fmax(x, low), high);
}

static double in_range(const AgParam *param, double x) {
    return param->min < param->max ? clamp(x, param->min, param->max) : clamp(x, -FLT_MAX, FLT_MAX);
}

static int nearest_choice(const AgChoice *choices, double x) {
    int nearest = choices->value;
    for (; choices->name; choices++)
        if (fabs(choices->value - x) <= fabs(nearest - x))
            nearest = choices->value;
    return nearest;
}

AgValue ag_value_from_components(const AgParam *param, const double components[AG_MAX_COMPONENTS]) {
    AgValue value = {param->type};
    double first = components[0];
    if (param->choices) {
        value.i = nearest_choice(param->choices, clamp(first, INT32_MIN, INT32_MAX));
    } else if (param->type == AG_TYPE_BOOL) {
        value.i = first != 0;
    } else if (param->type == AG_TYPE_INT) {
        value.i = (int32_t)clamp(round(in_range(param, first)), INT32_MIN, INT32_MAX);
    } else if (param->type == AG_TYPE_UINT) {
        value.u = (uint32_t)clamp(round(in_range(param, first)), 0, UINT32_MAX);
    } else if (param->type == AG_TYPE_LENGTH) {
        value = ag_percent(components[1] != 0 ? (float)in_range(param, components[1]) : 0);
        value.length.pixels = (float)clamp(first, param->min < 0 ? -FLT_MAX : 0, FLT_MAX);
    } else if (param->type == AG_TYPE_COLOR) {
        for (int i = 0; i < 3; i++)
            value.f[i] = ag_srgb_to_linear((float)clamp(components[i], 0, AG_MAX_TYPED_CHANNEL));
        value.color.a = (float)clamp(components[3], 0, 1);
    } else {
        for (int i = 0; i < ag_float_count(param->type); i++)
            value.f[i] = (float)in_range(param, components[i]);
    }
    return value;
}

AgStatus ag_animation_parse(AgAnimation *animation, const AgEffect *effect, const AgParam *param,
                            const char *text, AgError *error) {
    *animation = (AgAnimation){param->type, .text = strdup(text)};
    if (!animation->text)
        return AG_OUT_OF_MEMORY(error);
    bool has_keys = strstr(text, "..") || strchr(text, '@');
    AgError cause = {0};
    AgStatus status = has_keys ? ag_keys_parse(animation, effect, param, &cause)
                               : ag_formulas_parse(animation, param, &cause);
    if (status == AG_OK)
        return AG_OK;
    return AG_FAIL(error, status, "%s=%.60s%s: %s", param->name, text,
                   strlen(text) > 60 ? "..." : "", cause.message);
}

void ag_animation_free(AgAnimation *animation) {
    free(animation->keys.items);
    free(animation->text);
    *animation = (AgAnimation){0};
}

void ag_animation_apply(const AgAnimation *animation, AgEffect *effect, const char *key,
                        const AgMoment *moment) {
    /* A shader that is being edited may have lost the parameter, or changed its type. */
    const AgParam *param = ag_find_param(effect->type, key, NULL);
    if (param && param->type == animation->type)
        ag_effect_set(effect, key,
                      animation->keys.count ? ag_keys_value(animation, param, moment)
                                            : ag_formulas_value(animation, param, moment),
                      NULL);
}
