#include "import/isf_inputs.h"

#include "base/fail.h"
#include "base/glsl.h"
#include "base/numbers.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_CHOICES = 256 };

AgStatus ag_check_isf_name(const AgDocument *document, const char *name, AgError *error) {
    AgToken token = ag_peek_token((AgLexer){name});
    if (token.kind == AG_TOKEN_NAME && (size_t)token.length == strlen(name) &&
        token.length <= AG_MAX_GLSL_NAME)
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_MALFORMED,
                   "%s: \"%.100s\" cannot name a variable; use up to %d letters, digits and "
                   "underscores",
                   document->path, name, AG_MAX_GLSL_NAME);
}

/* One component of a value, which may be a list or a single number. */
static float component(AgJson *input, const char *key, int index, float fallback) {
    AgJson *value = ag_json_get(input, key);
    return (float)ag_json_number(ag_json_count(value) ? ag_json_at(value, index) : value, fallback);
}

/* Files give their bounds in either order, and defaults that lie outside them. */
static void read_range(AgJson *input, const float *initial, int count, AgParam *param) {
    if (!ag_json_get(input, "MIN") || !ag_json_get(input, "MAX"))
        return;
    param->min = param->max = initial[0];
    for (int i = 0; i < count; i++) {
        float low = component(input, "MIN", i, initial[i]);
        float high = component(input, "MAX", i, initial[i]);
        param->min = fminf(param->min, fminf(initial[i], fminf(low, high)));
        param->max = fmaxf(param->max, fmaxf(initial[i], fmaxf(low, high)));
    }
}

static void read_floats(AgDocument *document, AgJson *input, AgParam *param) {
    float initial[4] = {0, 0, 0, 1};
    if (param->type == AG_TYPE_FLOAT)
        initial[0] = component(input, "MIN", 0, 0) / 2 + component(input, "MAX", 0, 1) / 2;
    int count = param->type == AG_TYPE_COLOR ? 4 : param->type == AG_TYPE_VEC2 ? 2 : 1;
    for (int i = 0; i < count; i++)
        initial[i] = component(input, "DEFAULT", i, initial[i]);
    if (param->type == AG_TYPE_COLOR) {
        for (int i = 0; i < count; i++)
            initial[i] = fminf(fmaxf(initial[i], 0), i == 3 ? 1 : 16);
    } else {
        read_range(input, initial, count, param);
    }
    param->initial = ag_own_numbers(document, initial, count);
}

static int whole(double number) {
    return (int)fmax(fmin(number, 1 << 30), -(1 << 30));
}

/* Labels may be empty or repeat, and each choice needs a name of its own. */
static void add_choice(AgDocument *document, AgChoice *choices, const char *label, int value) {
    label += strspn(label, " \t\r\n");
    bool taken = false;
    AgChoice *end = choices;
    for (; end->name; end++)
        taken |= strcasecmp(end->name, label) == 0;
    if (*label && !taken)
        *end = (AgChoice){ag_own_text(document, "%s", label), value};
    else
        *end = (AgChoice){ag_own_text(document, "%s%s%d", label, taken ? "=" : "", value), value};
}

static void read_long(AgDocument *document, AgJson *input, AgParam *param) {
    AgJson *values = ag_json_get(input, "VALUES");
    int count = ag_json_count(values);
    double first = ag_json_number(count ? ag_json_at(values, 0) : ag_json_get(input, "MIN"), 0);
    int initial = whole(ag_json_number(ag_json_get(input, "DEFAULT"), first));
    param->initial = ag_own_text(document, "%d", initial);
    if (count == 0 || count > MAX_CHOICES) {
        read_range(input, &(float){(float)initial}, 1, param);
        return;
    }
    AgChoice *choices = ag_own(document, calloc((size_t)count + 2, sizeof *choices));
    if (!choices)
        return;
    for (int i = 0; i < count; i++)
        add_choice(document, choices, ag_json_text(ag_json_at(ag_json_get(input, "LABELS"), i)),
                   whole(ag_json_number(ag_json_at(values, i), 0)));
    int chosen = 0;
    while (chosen < count && choices[chosen].value != initial)
        chosen++;
    if (chosen == count)
        add_choice(document, choices, "default", initial);
    param->initial = choices[chosen].name;
    param->choices = choices;
}

static const struct InputType {
    const char *name;
    AgType type;
    AgInputKind kind;

} input_types[] = {
    {"float", AG_TYPE_FLOAT},
    {"point2D", AG_TYPE_VEC2},
    {"color", AG_TYPE_COLOR},
    {"bool", AG_TYPE_BOOL},
    {"long", AG_TYPE_INT},
    {"int", AG_TYPE_INT},
    {"event", AG_TYPE_INT, AG_INPUT_EVENT},
    {"image", AG_TYPE_TEXTURE},
    {"audio", AG_TYPE_TEXTURE, AG_INPUT_SOUND},
    {"audioFFT", AG_TYPE_TEXTURE, AG_INPUT_SOUND},
};

static AgStatus refuse_cube_map(const AgDocument *document, const char *name, AgError *error) {
    return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "%s: \"%s\" is a cube map, which is not supported",
                   document->path, name);
}

static AgStatus read_input(AgDocument *document, AgJson *input, AgError *error) {
    const char *name = ag_json_text(ag_json_get(input, "NAME"));
    AG_TRY(ag_check_isf_name(document, name, error));
    if (ag_param_index(document, name) != AG_NONE)
        return AG_OK;
    if (ag_json_is(input, "TYPE", "cube"))
        return refuse_cube_map(document, name, error);
    const struct InputType *type = input_types;
    while (!ag_json_is(input, "TYPE", type->name))
        if (++type == input_types + AG_COUNT(input_types))
            return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                           "%s: input \"%s\" has the TYPE \"%s\", which ISF does not have",
                           document->path, name, ag_json_text(ag_json_get(input, "TYPE")));

    const char *label = ag_json_text(ag_json_get(input, "LABEL"));
    AgParam param = {ag_own_text(document, "%s", name), type->type};
    param.meaning = ag_own_text(document, "%s", label);
    AgFileInput extra = {type->kind};
    if (type->kind == AG_INPUT_EVENT) {
        param.initial = "-1";
    } else if (type->kind == AG_INPUT_SOUND) {
        extra.sound.form = ag_json_is(input, "TYPE", "audio") ? AG_SOUND_WAVE : AG_SOUND_SPECTRUM;
        extra.sound.columns = whole(component(input, "MAX", 0, 0));
    } else if (type->type == AG_TYPE_BOOL) {
        param.initial = component(input, "DEFAULT", 0, 1) != 0 ? "true" : "false";
    } else if (type->type == AG_TYPE_INT) {
        read_long(document, input, &param);
    } else if (type->type != AG_TYPE_TEXTURE) {
        read_floats(document, input, &param);
    }
    return ag_add_param(document, param, extra, error);
}

/* The picture goes to the image with the usual name, or else to the first. */
static void choose_picture(AgDocument *document) {
    int chosen = AG_NONE;
    for (int i = 0; i < document->param_count; i++) {
        const AgParam *param = &document->params[i];
        if (param->type != AG_TYPE_TEXTURE || document->inputs[i].kind != AG_INPUT_PLAIN)
            continue;
        if (chosen == AG_NONE || strcmp(param->name, "inputImage") == 0 ||
            strcmp(param->name, "startImage") == 0)
            chosen = i;
    }
    if (chosen != AG_NONE)
        document->inputs[chosen].kind = AG_INPUT_PICTURE;
}

static AgStatus read_import(AgDocument *document, const char *name, AgJson *import,
                            AgError *error) {
    AG_TRY(ag_check_isf_name(document, name, error));
    AgJson *path = ag_json_get(import, "PATH");
    if (ag_json_is(import, "TYPE", "cube") || ag_json_count(path))
        return refuse_cube_map(document, name, error);
    /* Other hosts pass over an entry with no PATH, and files list their buffers here. */
    if (!*ag_json_text(path) || ag_param_index(document, name) != AG_NONE)
        return AG_OK;
    const char *file = ag_own_text(document, "%s", ag_json_text(path));
    AgParam param = {ag_own_text(document, "%s", name), AG_TYPE_TEXTURE,
                     .meaning = ag_own_text(document, "%s, unless this is set", file)};
    return ag_add_param(document, param, (AgFileInput){.file = file}, error);
}

AgStatus ag_read_isf_inputs(AgDocument *document, AgJson *header, AgError *error) {
    AgJson *inputs = ag_json_get(header, "INPUTS");
    for (int i = 0; i < ag_json_count(inputs); i++)
        if (ag_json_get(ag_json_at(inputs, i), "TYPE"))
            AG_TRY(read_input(document, ag_json_at(inputs, i), error));
    choose_picture(document);

    AgJson *imports = ag_json_get(header, "IMPORTED");
    for (int i = 0; i < ag_json_count(imports); i++) {
        AgJson *import = ag_json_at(imports, i);
        AG_TRY(read_import(document, ag_json_text(ag_json_get(import, "NAME")), import, error));
    }
    if (json_object_is_type(imports, json_type_object)) {
        json_object_iter entry;
        json_object_object_foreachC(imports, entry)
            AG_TRY(read_import(document, entry.key, entry.val, error));
    }
    return AG_OK;
}
