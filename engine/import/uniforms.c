#include "import/uniforms.h"

#include "base/numbers.h"
#include "base/text.h"
#include "import/channels.h"

#include <string.h>
#include <time.h>

double ag_as_typed(float number) {
    char text[32];
    ag_format_number(number, text);
    double typed = number;
    ag_parse_number(&(const char *){text}, &typed);
    return typed;
}

/* Rounded, so that white comes back from linear light as exactly 1. */
static float encode(float linear) {
    return (float)(round(ag_linear_to_srgb(linear) * 1e6) / 1e6);
}

AgValue ag_shader_value(const AgDocument *document, const AgEffect *effect, int param,
                        const AgView *view) {
    AgValue value = effect->values[param];
    AgInputKind kind = document->inputs[param].kind;
    if (kind == AG_INPUT_EVENT)
        return ag_bool(value.i == view->frame);
    for (int i = 0; kind == AG_INPUT_MOUSE && i < 4; i++)
        value.f[i] *= (float)(i % 2 ? view->height : view->width);
    if (value.type != AG_TYPE_COLOR)
        return value;
    return ag_vec4(encode(value.color.r), encode(value.color.g), encode(value.color.b),
                   value.color.a);
}

static AgValue date_at(const AgHost *host, double time, int first_month) {
    const double start_of_2000 = 946684800;
    double moment = fmin(fmax((host->has_date ? host->date : start_of_2000) + time, -1e11), 1e11);
    time_t seconds = (time_t)floor(moment);
    struct tm date = {0};
    if (host->has_date)
        localtime_r(&seconds, &date);
    else
        gmtime_r(&seconds, &date);
    double of_day = date.tm_hour * 3600 + date.tm_min * 60 + date.tm_sec + moment - floor(moment);
    return ag_vec4((float)(date.tm_year + 1900), (float)(date.tm_mon + first_month),
                   (float)date.tm_mday, (float)of_day);
}

static void set_for_isf(AgPlan *plan, const AgDocument *document, int pass, int64_t frame,
                        AgLayer result) {
    const AgView *view = ag_plan_view(plan);
    int width;
    int height;
    ag_plan_layer_size(plan, result, &width, &height);
    ag_plan_set(plan, "ag_texel", ag_vec2(1.0f / (float)width, 1.0f / (float)height));
    ag_plan_set(plan, "PASSINDEX", ag_int(pass));
    ag_plan_set(plan, "FRAMEINDEX", ag_int((int32_t)frame));
    ag_plan_set(plan, "TIME", ag_float((float)view->time));
    ag_plan_set(plan, "TIMEDELTA", ag_float(frame ? (float)view->delta : 0));
    if (document->uses_date)
        ag_plan_set(plan, "DATE", date_at(document->host, view->time, 1));
}

/* With a depth of 1. No layer has no width or height. */
static AgValue size_of(const AgPlan *plan, AgLayer layer) {
    int width = 0;
    int height = 0;
    if (layer)
        ag_plan_layer_size(plan, layer, &width, &height);
    return ag_vec3((float)width, (float)height, 1);
}

static void set_for_shadertoy(AgPlan *plan, const AgEffect *effect, const AgFilePass *pass,
                              int64_t frame, AgLayer result, const AgLayer *layers) {
    const AgDocument *document = effect->type->user;
    const AgView *view = ag_plan_view(plan);
    const AgHost *host = document->host;
    float time = (float)view->time;
    float sizes[AG_SHADERTOY_CHANNELS][3] = {0};
    for (int i = 0; i < pass->channel_count; i++) {
        const AgChannel *channel = ag_channel_of(document, pass, i);
        int number = ag_channel_number(document, channel);
        if (number == AG_NONE)
            continue;
        AgReading reading = ag_reading_of(effect, channel);
        memcpy(sizes[number], size_of(plan, layers[i]).f, sizeof *sizes);
        if (reading.texture && reading.shape == AG_SHAPE_3D)
            sizes[number][2] = (float)reading.texture->layers;
        /* A cube's history has no size until it has been drawn. */
        if (reading.buffer != AG_NONE && reading.shape == AG_SHAPE_CUBE)
            sizes[number][0] = sizes[number][1] = AG_CUBE_TAB_SIDE;
    }
    ag_plan_set(plan, "iChannelResolution", ag_array(AG_TYPE_VEC3, (const float *)sizes, 4));
    ag_plan_set(plan, "iChannelTime",
                ag_array(AG_TYPE_FLOAT, (float[]){time, time, time, time}, 4));
    ag_plan_set(plan, "iResolution", size_of(plan, result));
    ag_plan_set(plan, "iTime", ag_float(time));
    ag_plan_set(plan, "iTimeDelta", ag_float((float)view->delta));
    ag_plan_set(plan, "iFrameRate", ag_float(view->delta > 1e-9 ? (float)(1 / view->delta) : 60));
    ag_plan_set(plan, "iFrame", ag_int((int32_t)frame));
    ag_plan_set(plan, "iSampleRate", ag_float(host->sound.rate ? (float)host->sound.rate : 44100));
    if (document->uses_date)
        ag_plan_set(plan, "iDate", date_at(host, view->time, 0));
}

static AgValue value_of_known(const AgPlan *plan, const AgEffect *effect, const AgFilePass *pass,
                              const AgKnownUniform *known, int64_t frame, AgLayer result,
                              const AgLayer *layers) {
    const AgDocument *document = effect->type->user;
    const AgView *view = ag_plan_view(plan);
    AgValue size = size_of(plan, result);
    int param = ag_param_index(document, known->name);
    AgValue pointer = param == AG_NONE ? (AgValue){0} : effect->values[param];
    switch (known->quantity) {
    case AG_QUANTITY_TIME:
        return ag_float((float)view->time);
    case AG_QUANTITY_DELTA:
        return ag_float((float)view->delta);
    case AG_QUANTITY_FRAME:
        return ag_float((float)frame);
    case AG_QUANTITY_DATE:
        return date_at(document->host, view->time, 0);
    case AG_QUANTITY_RESOLUTION:
        return size;
    case AG_QUANTITY_SURFACE:
        return ag_vec2(size.f[0] / size.f[1], 1);
    case AG_QUANTITY_POINTER:
        return ag_vec2(pointer.f[0] * size.f[0], pointer.f[1] * size.f[1]);
    case AG_QUANTITY_POINTER_SHARE:
        return pointer;
    case AG_QUANTITY_SAMPLER_SIZE:
        for (int i = 0; i < pass->channel_count; i++)
            if (strcmp(ag_channel_of(document, pass, i)->name, known->sampler) == 0)
                return size_of(plan, layers[i]);
    }
    return ag_float(0);
}

/* Files disagree on types: a resolution may be a vec2 or a vec3, and a frame an int or a float. */
static AgValue as_declared(AgValue value, AgType type) {
    if (type == AG_TYPE_INT || type == AG_TYPE_UINT || type == AG_TYPE_BOOL)
        value.i = (int32_t)fminf(fmaxf(value.f[0], -2e9f), 2e9f);
    value.type = type;
    return value;
}

void ag_set_pass_uniforms(AgPlan *plan, const AgEffect *effect, int index, int64_t frame,
                          AgLayer result, const AgLayer *layers) {
    const AgDocument *document = effect->type->user;
    const AgFilePass *pass = &document->passes[index];
    for (int i = 0; i < document->param_count; i++)
        if (document->params[i].type != AG_TYPE_TEXTURE &&
            document->inputs[i].kind != AG_INPUT_POINTER)
            ag_plan_set(plan, document->inputs[i].uniform,
                        ag_shader_value(document, effect, i, ag_plan_view(plan)));
    for (int i = 0; i < document->known.count; i++) {
        const AgKnownUniform *known = &document->known.items[i];
        AgValue value = value_of_known(plan, effect, pass, known, frame, result, layers);
        ag_plan_set(plan, known->name, as_declared(value, known->type));
    }
    if (document->dialect == AG_DIALECT_SHADERTOY)
        set_for_shadertoy(plan, effect, pass, frame, result, layers);
    else if (document->dialect == AG_DIALECT_ISF)
        set_for_isf(plan, document, index, frame, result);
}
