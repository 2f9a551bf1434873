#include "post/effect.h"

#include "base/fail.h"
#include "base/id.h"
#include "base/numbers.h"
#include "base/spelling.h"
#include "post/built_ins.h"
#include "scene/values.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* The build defines AG_BUILT_INS as EFFECT(blur) EFFECT(...) from its list. */
#define EFFECT(name) extern const AgEffectType ag_##name##_effect;
AG_BUILT_INS
#undef EFFECT
#define EFFECT(name) &ag_##name##_effect,
static const AgEffectType *const built_ins[] = {AG_BUILT_INS NULL};

static const AgParam mix_param = {"mix", AG_TYPE_FLOAT, "1", 0, 1, "how much of the effect shows"};

const AgEffectType *const *ag_effect_types(void) {
    return built_ins;
}

/* Adds the name that `word` may be a misspelling of, and then all the names. */
static void list_names(AgError *error, const char *word, const char *introduction,
                       const char *const *names, int count) {
    int nearest = error ? ag_nearest_name(word, names, count) : -1;
    if (nearest >= 0)
        ag_append_error(error, " (did you mean \"%s\"?)", names[nearest]);
    ag_append_error(error, "; %s %s", introduction, count ? "" : "none");
    for (int i = 0; i < count; i++)
        ag_append_error(error, "%s%s", i ? ", " : "", names[i]);
}

static AgStatus refuse_name(const char *name, AgError *error) {
    const char *names[AG_COUNT(built_ins) - 1];
    for (int i = 0; i < AG_COUNT(names); i++)
        names[i] = built_ins[i]->name;
    ag_set_error(error, AG_ERROR_INVALID, "there is no effect \"%.200s\"", name);
    list_names(error, name, "the effects are", names, AG_COUNT(names));
    return AG_ERROR_INVALID;
}

const AgEffectType *ag_find_effect_type(const char *name, AgError *error) {
    for (int i = 0; built_ins[i]; i++)
        if (strcmp(built_ins[i]->name, name) == 0)
            return built_ins[i];
    refuse_name(name, error);
    return NULL;
}

static int count_params(const AgEffectType *type) {
    int count = 0;
    while (type && type->params && type->params[count].name)
        count++;
    return count;
}

AgEffect ag_custom_effect(const AgEffectType *type) {
    AgEffect effect = {.id = ag_new_id(), .type = type, .enabled = true, .mix = 1};
    for (int i = 0; i < ag_min(count_params(type), AG_MAX_PARAMS); i++) {
        const AgParam *param = &type->params[i];
        effect.values[i].type = param->type;
        if (param->initial && !ag_parse_value(param, param->initial, &effect.values[i]))
            effect.values[i].type = AG_TYPE_NONE;
    }
    return effect;
}

AgEffect ag_effect(const char *name) {
    AgEffect effect = ag_custom_effect(ag_find_effect_type(name, NULL));
    if (!effect.type)
        snprintf(effect.unknown_name, sizeof effect.unknown_name, "%s", name);
    return effect;
}

AgTexture ag_effect_texture(const AgEffect *effect) {
    return (AgTexture){effect->id, effect->type ? effect->type->name : NULL, .effect = effect};
}

static AgStatus check_type(const AgEffectType *type, AgError *error) {
    if (!type)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "an effect has no type: make it with ag_effect() or ag_custom_effect()");
    if (count_params(type) > AG_MAX_PARAMS)
        return AG_FAIL(error, AG_ERROR_LIMIT, "effect \"%s\" has more than %d parameters",
                       ag_label(type->name), AG_MAX_PARAMS);
    return AG_OK;
}

static AgStatus check_name(const AgEffect *effect, AgError *error) {
    return !effect->type && effect->unknown_name[0] ? refuse_name(effect->unknown_name, error)
                                                    : AG_OK;
}

AgStatus ag_effect_check(const AgEffect *effect, AgError *error) {
    AG_TRY(check_name(effect, error));
    AG_TRY(check_type(effect->type, error));
    if (!(effect->mix >= 0 && effect->mix <= 1))
        return AG_FAIL(error, AG_ERROR_INVALID, "effect \"%s\": its mix is not from 0 to 1",
                       ag_label(effect->type->name));
    const AgParam *params = effect->type->params;
    for (int i = 0; params && params[i].name; i++) {
        const AgValue *value = &effect->values[i];
        AgStatus status = value->type == params[i].type && value->type != AG_TYPE_NONE
                              ? ag_value_check(value, error)
                              : AG_FAIL(error, AG_ERROR_UNIFORM, "its value or default is not a %s",
                                        ag_type_name(params[i].type));
        if (status != AG_OK)
            return AG_FAIL(error, status, "effect \"%s\": parameter \"%s\": %s",
                           ag_label(effect->type->name), params[i].name,
                           error ? error->message : "");
    }
    return AG_OK;
}

const AgParam *ag_find_param(const AgEffectType *type, const char *key, AgError *error) {
    int count = count_params(type);
    for (int i = 0; i < ag_min(count, AG_MAX_PARAMS); i++)
        if (strcmp(type->params[i].name, key) == 0)
            return &type->params[i];
    if (check_type(type, error) != AG_OK)
        return NULL;
    if (strcmp(key, mix_param.name) == 0)
        return &mix_param;
    const char *names[AG_MAX_PARAMS + 1];
    for (int i = 0; i < count; i++)
        names[i] = type->params[i].name;
    names[count++] = mix_param.name;
    ag_set_error(error, AG_ERROR_INVALID, "effect \"%s\" has no parameter \"%.200s\"",
                 ag_label(type->name), key);
    list_names(error, key, "it has", names, count);
    return NULL;
}

AgValue ag_effect_get(const AgEffect *effect, const char *key) {
    const AgParam *param = ag_find_param(effect->type, key, NULL);
    if (param == &mix_param)
        return ag_float(effect->mix);
    return param ? effect->values[param - effect->type->params] : (AgValue){AG_TYPE_NONE};
}

static bool in_range(const AgParam *param, float number) {
    return param->min >= param->max || (number >= param->min && number <= param->max);
}

static bool is_allowed(const AgParam *param, const AgValue *value) {
    if (value->type != param->type || value->count > 0)
        return false;
    if (param->choices) {
        const AgChoice *choice = param->choices;
        while (choice->name && choice->value != value->i)
            choice++;
        return choice->name != NULL;
    }
    switch (value->type) {
    case AG_TYPE_INT:
        return in_range(param, (float)value->i);
    case AG_TYPE_UINT:
        return in_range(param, (float)value->u);
    case AG_TYPE_COLOR:
        return true;
    case AG_TYPE_IDS:
        for (int i = 0; i < AG_MAX_IDS; i++)
            if (value->ids.list[i] > AG_LARGEST_CHOSEN_ID)
                return false;
        return true;
    case AG_TYPE_LENGTH: {
        float fraction = value->length.fraction;
        AgParam as_fractions = {.min = param->min / 100, .max = param->max / 100};
        return (value->length.pixels >= 0 || param->min < 0) &&
               (fraction == 0 || in_range(&as_fractions, fraction));
    }
    default:
        for (int i = 0; i < ag_float_count(value->type); i++)
            if (!in_range(param, value->f[i]))
                return false;
        return true;
    }
}

/* Begins a message that says what the parameter takes. */
static AgStatus refuse(const AgEffect *effect, const AgParam *param, AgError *error) {
    ag_set_error(error, AG_ERROR_INVALID, "effect \"%s\": \"%s\" takes %s",
                 ag_label(effect->type->name), param->name,
                 param->choices ? "one of " : ag_value_form(param->type));
    for (int i = 0; param->choices && param->choices[i].name; i++)
        ag_append_error(error, "%s%s", i ? ", " : "", param->choices[i].name);
    if (!param->choices && param->min < param->max)
        ag_append_error(error, ", from %g to %g%s", (double)param->min, (double)param->max,
                        param->type == AG_TYPE_LENGTH ? "%" : "");
    return AG_ERROR_INVALID;
}

AgStatus ag_effect_set(AgEffect *effect, const char *key, AgValue value, AgError *error) {
    AG_TRY(check_name(effect, error));
    const AgParam *param = ag_find_param(effect->type, key, error);
    if (!param)
        return AG_ERROR_INVALID;
    if (value.type == AG_TYPE_INT &&
        (param->type == AG_TYPE_FLOAT || param->type == AG_TYPE_LENGTH))
        value = ag_float((float)value.i);
    if (value.type == AG_TYPE_FLOAT && !value.count && param->type == AG_TYPE_LENGTH)
        value = ag_pixels(value.f[0]);
    if (ag_value_check(&value, NULL) == AG_ERROR_NOT_FINITE)
        return AG_FAIL(error, AG_ERROR_NOT_FINITE,
                       "effect \"%s\": the value for \"%s\" is not finite",
                       ag_label(effect->type->name), key);
    if (!is_allowed(param, &value))
        return refuse(effect, param, error);
    if (param == &mix_param)
        effect->mix = value.f[0];
    else
        effect->values[param - effect->type->params] = value;
    return AG_OK;
}

AgStatus ag_effect_parse(AgEffect *effect, const char *key, const char *text, AgError *error) {
    AG_TRY(check_name(effect, error));
    const AgParam *param = ag_find_param(effect->type, key, error);
    if (!param)
        return AG_ERROR_INVALID;
    AgValue value;
    AgStatus status = ag_parse_value(param, text, &value) ? ag_effect_set(effect, key, value, error)
                                                          : refuse(effect, param, error);
    if (status != AG_OK)
        ag_append_error(error, ", not \"%.200s\"", text);
    return status;
}
