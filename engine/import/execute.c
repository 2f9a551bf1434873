/* Runs a document's passes as steps of the chain. A buffer is swapped after each pass that writes
 * it: that pass and earlier ones read the last frame, and later ones read this. */
#include "base/arithmetic.h"
#include "base/numbers.h"
#include "gl/source.h"
#include "import/document.h"
#include "import/uniforms.h"

#include "flip.frag.h"

#include <stdio.h>

enum { MAX_CHANNELS = AG_MAX_PARAMS + AG_MAX_SHADER_PASSES };

typedef struct Run {
    AgPlan *plan;
    const AgEffect *effect;
    AgDocument *document;
    AgLayer picture;
    AgStep buffer_steps[AG_MAX_SHADER_PASSES];
    AgLayer buffers[AG_MAX_SHADER_PASSES]; /* their latest contents */
    /* Parameters as layers, by whether they are in linear light and whether upside down. */
    AgLayer textures[AG_MAX_PARAMS][2][2];
} Run;

typedef struct SizeVariables {
    const AgDocument *document;
    const AgEffect *effect;
    const AgView *view;
} SizeVariables;

static bool find_variable(const void *context, AgToken name, double *number) {
    const SizeVariables *variables = context;
    const AgDocument *document = variables->document;
    *number = ag_token_is(name, "WIDTH") ? variables->view->width : variables->view->height;
    if (ag_token_is(name, "WIDTH") || ag_token_is(name, "HEIGHT"))
        return true;
    for (int i = 0; i < document->param_count; i++) {
        AgType type = document->params[i].type;
        if (!ag_token_is(name, document->params[i].name))
            continue;
        if (variables->effect) {
            AgValue value = ag_shader_value(document, variables->effect, i, variables->view);
            *number = type == AG_TYPE_FLOAT ? ag_as_typed(value.f[0]) : value.i;
        }
        return type == AG_TYPE_FLOAT || type == AG_TYPE_INT || type == AG_TYPE_BOOL;
    }
    return false;
}

bool ag_buffer_side(const AgDocument *document, const AgEffect *effect, const char *formula,
                    const AgView *view, double *side) {
    SizeVariables variables = {document, effect, view};
    return ag_evaluate(formula, (AgVariables){find_variable, &variables}, side);
}

static int measure(const Run *run, const char *formula, int whole) {
    double side = whole;
    if (formula)
        ag_buffer_side(run->document, run->effect, formula, ag_plan_view(run->plan), &side);
    return (int)fmin(fmax(side, 1), 1 << 30);
}

static int last_writer(const AgDocument *document, int buffer) {
    int pass = document->pass_count - 1;
    while (pass >= 0 && document->passes[pass].target != buffer)
        pass--;
    return pass;
}

/* By name, so that trails survive a reload that reorders the buffers. */
static int slot_of(const AgBuffer *buffer) {
    return (int)(ag_hash_string(0, buffer->name) >> 33);
}

/* Returns the bytes that the buffers need. */
static double describe_buffers(Run *run) {
    const AgDocument *document = run->document;
    const AgView *view = ag_plan_view(run->plan);
    double bytes = 0;
    for (int i = 0; i < document->buffer_count; i++) {
        const AgBuffer *buffer = &document->buffers[i];
        bool shown = last_writer(document, i) == document->pass_count - 1;
        AgStep *step = &run->buffer_steps[i];
        *step = (AgStep){
            .label = buffer->name,
            .width = measure(run, buffer->width, view->width),
            .height = measure(run, buffer->height, view->height),
            .format = buffer->is_float ? AG_FORMAT_RGBA32F : AG_FORMAT_RGBA8,
            .encoding = shown ? AG_ENCODING_SRGB : AG_ENCODING_LINEAR,
        };
        int copies = buffer->persistent;
        for (int pass = 0; pass < document->pass_count; pass++)
            copies += document->passes[pass].target == i;
        bytes += (double)step->width * step->height * (double)ag_format_size(step->format) * copies;
        if (step->width == view->width && step->height == view->height)
            step->width = step->height = 0;
    }
    return bytes;
}

static bool shows_picture(const Run *run, int param) {
    const AgFileInput *input = &run->document->inputs[param];
    return input->kind == AG_INPUT_PICTURE && !input->imported &&
           !run->effect->values[param].texture.id;
}

static AgLayer find_texture(Run *run, int param) {
    AgFileInput *input = &run->document->inputs[param];
    const AgHost *host = run->document->host;
    if (shows_picture(run, param))
        return run->picture;
    if (run->effect->values[param].texture.id)
        return ag_plan_texture(run->plan, run->effect->values[param].texture);
    if (input->imported)
        return ag_plan_texture(run->plan, *input->imported);
    if (input->kind == AG_INPUT_SOUND) {
        if (!ag_draw_sound(&input->sound, &host->sound, host->sound_version,
                           ag_plan_view(run->plan)->time))
            return ag_plan_fail(run->plan, AG_ERROR_MEMORY, "out of memory");
        return ag_plan_texture(run->plan, input->sound.texture);
    }
    if (!input->file)
        return 0;
    char message[512];
    snprintf(message, sizeof message, "it needs an image: set %s=FILE, or put %s beside it",
             run->document->params[param].name, input->file);
    return ag_plan_fail(run->plan, AG_ERROR_FILE, message);
}

static AgLayer flip(AgPlan *plan, AgLayer layer, AgEncoding encoding) {
    AgStep step = {"flip", AG_KIND_PROGRAM, &flip_frag, .encoding = encoding};
    ag_plan_layer_size(plan, layer, &step.width, &step.height);
    AgLayer flipped = ag_plan_step(plan, step);
    ag_plan_read(plan, "image", layer, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    return flipped;
}

/* No layer leaves the sampler at zeros. */
static AgLayer layer_of(Run *run, const AgChannel *channel) {
    if (channel->param == AG_NONE)
        return run->buffers[channel->buffer];
    AgLayer *layer = &run->textures[channel->param][channel->linear_light][channel->upside_down];
    AgLayer source = *layer ? 0 : find_texture(run, channel->param);
    if (source) {
        AgEncoding encoding = channel->linear_light ? AG_ENCODING_LINEAR : AG_ENCODING_SRGB;
        *layer = ag_plan_encode(run->plan, source, encoding);
        if (channel->upside_down)
            *layer = flip(run->plan, *layer, encoding);
    }
    return *layer;
}

static void bind(const Run *run, const AgChannel *channel, AgLayer layer) {
    ag_plan_read(run->plan, channel->name, layer, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    if (!channel->plain_for_picture || !shows_picture(run, channel->param))
        ag_plan_sampling(run->plan, channel->filter, channel->wrap, channel->mipmaps);
}

static AgLayer run_pass(Run *run, int index) {
    const AgDocument *document = run->document;
    const AgFilePass *pass = &document->passes[index];
    AgLayer layers[MAX_CHANNELS] = {0};
    for (int i = 0; i < pass->channel_count; i++)
        layers[i] = layer_of(run, &document->channels.items[pass->first_channel + i]);

    AgStep step = {.encoding = document->is_shadertoy ? AG_ENCODING_DISPLAY : AG_ENCODING_SRGB};
    if (pass->target != AG_NONE)
        step = run->buffer_steps[pass->target];
    step.kind = AG_KIND_PROGRAM;
    step.shader = &pass->fragment;
    step.vertex = pass->vertex.source ? &pass->vertex : NULL;

    AgLayer result = ag_plan_step(run->plan, step);

    for (int i = 0; i < pass->channel_count; i++)
        if (layers[i])
            bind(run, &document->channels.items[pass->first_channel + i], layers[i]);
    ag_set_pass_uniforms(run->plan, run->effect, index, result, layers);
    if (pass->target != AG_NONE) {
        run->buffers[pass->target] = result;
        if (document->buffers[pass->target].persistent &&
            last_writer(document, pass->target) == index)
            ag_plan_keep(run->plan, slot_of(&document->buffers[pass->target]));
    }
    return result;
}

AgLayer ag_plan_document(AgPlan *plan, const AgEffect *effect, AgLayer picture) {
    AgDocument *document = effect->type->user;
    Run run = {plan, effect, document, picture};
    document->width = ag_plan_view(plan)->width;
    document->height = ag_plan_view(plan)->height;
    double mebibytes = describe_buffers(&run) / (1 << 20);
    if (mebibytes > AG_MAX_SHADER_BUFFER_MIB) {
        char message[128];
        snprintf(message, sizeof message,
                 "its buffers need %.0f MiB at this size, past the limit of %d", ceil(mebibytes),
                 AG_MAX_SHADER_BUFFER_MIB);
        return ag_plan_fail(plan, AG_ERROR_LIMIT, message);
    }
    for (int i = 0; i < document->buffer_count; i++)
        if (document->buffers[i].persistent && last_writer(document, i) >= 0)
            run.buffers[i] =
                ag_plan_history(plan, slot_of(&document->buffers[i]), run.buffer_steps[i]);
    AgLayer result = 0;
    for (int i = 0; i < document->pass_count; i++)
        result = run_pass(&run, i);
    return result;
}
