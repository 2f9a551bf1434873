/* Formulas, one for each component: (t), (0.5, sin(t)), (t),0.5 or (2 * bass)%. */
#include "base/arithmetic.h"
#include "base/fail.h"
#include "base/numbers.h"
#include "look/animation.h"
#include "post/effect.h"
#include "scene/values.h"

#include <string.h>

typedef struct Scope {
    const AgMoment *moment;
    AgLookNeeds *needs; /* gains what is looked up */
    AgToken *unknown;
} Scope;

static bool find_variable(const void *context, AgToken name, double *value) {
    const Scope *scope = context;
    const AgMoment *moment = scope->moment;
    AgLookNeeds *needs = scope->needs;
    const struct {
        const char *name;
        double value;
        bool *need;
    } variables[] = {
        {"t", moment->time, &needs->time},
        {"frame", (double)moment->frame, &needs->time},
        {"duration", moment->duration, &needs->duration},
        {"level", moment->loudness.level, &needs->loudness},
        {"bass", moment->loudness.bass, &needs->loudness},
        {"mid", moment->loudness.mid, &needs->loudness},
        {"treble", moment->loudness.treble, &needs->loudness},
        {"pi", 3.141592653589793, &(bool){false}},
    };
    for (int i = 0; i < AG_COUNT(variables); i++) {
        if (ag_token_is(name, variables[i].name)) {
            *value = variables[i].value;
            return *variables[i].need = true;
        }
    }
    *scope->unknown = name;
    return false;
}

/* The first of these characters that is outside any brackets, or else the end. */
static char *find_outside_brackets(char *text, const char *characters) {
    for (int depth = 0; *text && (depth > 0 || !strchr(characters, *text)); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

static bool cut_unit(char *text, const char *unit) {
    size_t length = strlen(text), size = strlen(unit);
    bool has_it = length > size && strcmp(text + length - size, unit) == 0;
    if (has_it)
        text[length - size] = '\0';
    return has_it;
}

static bool is_right_count(AgType type, int count) {
    if (type == AG_TYPE_COLOR)
        return count == 1 || count == 3 || count == 4;
    if (type == AG_TYPE_MAT3 || type == AG_TYPE_MAT4)
        return count == ag_float_count(type);
    return count == 1 || (type != AG_TYPE_LENGTH && count == ag_float_count(type));
}

static AgStatus check_formula(AgAnimation *animation, const char *formula, AgError *error) {
    AgToken unknown = {0};
    Scope scope = {&(AgMoment){0}, &animation->needs, &unknown};
    if (ag_evaluate(formula, (AgVariables){find_variable, &scope, .strict = true}, &(double){0}))
        return AG_OK;
    if (unknown.start)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "there is no variable or function \"%.*s\"; the variables are t, frame, "
                       "duration, level, bass, mid, treble and pi",
                       ag_min(unknown.length, 60), unknown.start);
    if (strchr(formula, '^'))
        return AG_FAIL(error, AG_ERROR_INVALID, "a power is written pow(x, 2)");
    return AG_FAIL(error, AG_ERROR_INVALID, "it is not a formula such as (4 + 4 * sin(t))");
}

AgStatus ag_formulas_parse(AgAnimation *animation, const AgParam *param, AgError *error) {
    if (param->type == AG_TYPE_IDS)
        return AG_FAIL(error, AG_ERROR_INVALID, "ids take keys, as in 3..7@2s, but no formula");
    char *text = ag_trim(animation->text);
    if (strlen(text) > AG_MAX_FORMULA_BYTES)
        return AG_FAIL(error, AG_ERROR_LIMIT, "it is past the limit of %d bytes for a formula",
                       AG_MAX_FORMULA_BYTES);
    if (param->type == AG_TYPE_LENGTH && !cut_unit(text, "px"))
        animation->percent = cut_unit(text, "%");
    char *close = *text == '(' ? find_outside_brackets(text + 1, ")") : NULL;
    if (close && *close && !close[1]) {
        *close = '\0';
        text++;
    }
    bool more = true;
    while (more && animation->formula_count < AG_MAX_COMPONENTS) {
        char *end = find_outside_brackets(text, ",");
        more = *end;
        *end = '\0';
        AG_TRY(check_formula(animation, text, error));
        animation->formulas[animation->formula_count++] = text;
        text = end + 1;
    }
    if (more || !is_right_count(param->type, animation->formula_count))
        return AG_FAIL(error, AG_ERROR_INVALID, "it takes %s", ag_value_form(param->type));
    return AG_OK;
}

AgValue ag_formulas_value(const AgAnimation *animation, const AgParam *param,
                          const AgMoment *moment) {
    Scope scope = {moment, &(AgLookNeeds){0}, &(AgToken){0}};
    int count = animation->formula_count;
    double components[AG_MAX_COMPONENTS] = {0};
    for (int i = 0; i < count; i++) {
        ag_evaluate(animation->formulas[i], (AgVariables){find_variable, &scope, .strict = true},
                    &components[i]);
        components[i] = isnan(components[i]) ? 0 : components[i];
    }
    /* One formula fills a vector, or makes a grey. */
    for (int i = 1; count == 1 && i < 4; i++)
        components[i] = components[0];
    if (param->type == AG_TYPE_COLOR && count < 4)
        components[3] = 1;
    if (param->type == AG_TYPE_LENGTH)
        components[!animation->percent] = 0;
    return ag_value_from_components(param, components);
}
