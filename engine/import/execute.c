/* Runs a document's passes as steps of the chain. A buffer is swapped after each pass that writes
 * it: that pass and earlier ones read the last frame, and later ones read this. */
#include "base/arithmetic.h"
#include "base/numbers.h"
#include "gl/source.h"
#include "import/channels.h"
#include "import/uniforms.h"
#include "post/graph.h"

#include "channel.frag.h"

#include <stdio.h>

enum { MAX_CHANNELS = AG_MAX_PARAMS + AG_MAX_SHADER_PASSES };

typedef struct Run {
    AgPlan *plan;
    const AgEffect *effect;
    AgDocument *document;
    AgLayer picture;
    AgStep buffer_steps[AG_MAX_SHADER_PASSES];
    AgLayer buffers[AG_MAX_SHADER_PASSES]; /* their latest contents */
    bool persistent[AG_MAX_SHADER_PASSES];
    int64_t frame;                      /* as the shader counts them */
    AgLayer textures[AG_MAX_PARAMS][2]; /* parameters, by whether they are in linear light */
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

/* Outside ISF, a buffer lasts from frame to frame if some pass reads it before it is written. */
static void find_persistent(Run *run) {
    const AgDocument *document = run->document;
    for (int i = 0; i < document->buffer_count; i++)
        run->persistent[i] = document->buffers[i].persistent;
    for (int index = 0; document->dialect != AG_DIALECT_ISF && index < document->pass_count;
         index++) {
        const AgFilePass *pass = &document->passes[index];
        for (int i = 0; i < pass->channel_count; i++) {
            int buffer = ag_reading_of(run->effect, ag_channel_of(document, pass, i)).buffer;
            if (buffer != AG_NONE && last_writer(document, buffer) >= index)
                run->persistent[buffer] = true;
        }
    }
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
            .format = buffer->is_cube    ? AG_FORMAT_RGBA16F
                      : buffer->is_float ? AG_FORMAT_RGBA32F
                                         : AG_FORMAT_RGBA8,
            .cube = buffer->is_cube,
            .encoding = shown ? AG_ENCODING_SRGB : AG_ENCODING_LINEAR,
        };
        if (buffer->is_cube)
            step->width = step->height = AG_CUBE_TAB_SIDE;
        int copies = run->persistent[i];
        for (int pass = 0; pass < document->pass_count; pass++)
            copies += document->passes[pass].target == i;
        bytes += (double)step->width * step->height * (double)ag_format_size(step->format) *
                 copies * (step->cube ? 6 : 1);
        if (!step->cube && step->width == view->width && step->height == view->height)
            step->width = step->height = 0;
    }
    return bytes;
}

static AgLayer ask_for_file(const Run *run, int param) {
    const AgFileInput *input = &run->document->inputs[param];
    const char *name = run->document->params[param].name;
    char message[1024];
    int length =
        snprintf(message, sizeof message, "it needs %s: set %s=FILE, or put %.200s beside it",
                 input->shape == AG_SHAPE_CUBE ? "a cube map"
                 : input->shape == AG_SHAPE_3D ? "a volume"
                                               : "an image",
                 name, input->file);
    if (input->shape == AG_SHAPE_2D)
        snprintf(message + length, sizeof message - (size_t)length,
                 ", or set %s=picture to filter the picture", name);
    return ag_plan_fail(run->plan, AG_ERROR_FILE, message);
}

static AgLayer find_texture(const Run *run, int param, AgReading reading) {
    AgFileInput *input = &run->document->inputs[param];
    const AgHost *host = run->document->host;
    if (reading.texture)
        return ag_plan_texture(run->plan, *reading.texture);
    if (reading.kind == AG_INPUT_PICTURE)
        return run->picture;
    if (reading.kind == AG_INPUT_KEYBOARD)
        return ag_plan_texture(run->plan, host->keyboard);
    if (reading.kind == AG_INPUT_SOUND) {
        if (!ag_draw_sound(&input->sound, &host->sound, host->sound_version,
                           ag_plan_view(run->plan)->time))
            return ag_plan_fail(run->plan, AG_ERROR_MEMORY, "out of memory");
        return ag_plan_texture(run->plan, input->sound.texture);
    }
    return input->file && !run->effect->values[param].texture.id ? ask_for_file(run, param) : 0;
}

static AgLayer rearrange(AgPlan *plan, AgLayer layer, AgEncoding encoding, bool upside_down,
                         bool red_only) {
    if (!upside_down && !red_only)
        return layer;
    AgStep step = {"channel", AG_KIND_PROGRAM, &channel_frag, .encoding = encoding};
    ag_plan_layer_size(plan, layer, &step.width, &step.height);
    AgLayer result = ag_plan_step(plan, step);
    ag_plan_read(plan, "image", layer, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    ag_plan_set(plan, "upside_down", ag_bool(upside_down));
    ag_plan_set(plan, "red_only", ag_bool(red_only));
    return result;
}

/* No layer leaves the sampler at zeros. */
static AgLayer layer_of(Run *run, const AgChannel *channel) {
    AgReading reading = ag_reading_of(run->effect, channel);
    if (reading.buffer != AG_NONE)
        return run->buffers[reading.buffer];
    /* No step can convert a cube map or a volume, so it is read as it is stored. */
    if (reading.texture && reading.shape != AG_SHAPE_2D)
        return (channel->linear_light ? ag_plan_texture : ag_plan_data)(run->plan,
                                                                        *reading.texture);
    AgEncoding encoding = channel->linear_light ? AG_ENCODING_LINEAR : AG_ENCODING_SRGB;
    AgLayer *layer = &run->textures[channel->param][channel->linear_light];
    AgLayer source = *layer ? 0 : find_texture(run, channel->param, reading);
    if (source)
        *layer = ag_plan_encode(run->plan, source, encoding);
    bool is_own_file = reading.texture == run->document->inputs[channel->param].imported;
    return *layer ? rearrange(run->plan, *layer, encoding, channel->upside_down,
                              channel->red_only && reading.texture && is_own_file)
                  : 0;
}

static void bind(const Run *run, const AgChannel *channel, AgLayer layer) {
    ag_plan_read(run->plan, channel->name, layer, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    if (!channel->for_images_only || ag_reading_of(run->effect, channel).texture)
        ag_plan_sampling(run->plan, channel->filter, channel->wrap, channel->mipmaps);
}

static AgLayer run_pass(Run *run, int index) {
    const AgDocument *document = run->document;
    const AgFilePass *pass = &document->passes[index];
    AgLayer layers[MAX_CHANNELS] = {0};
    for (int i = 0; i < pass->channel_count; i++)
        layers[i] = layer_of(run, ag_channel_of(document, pass, i));

    AgStep step = {.encoding = document->opaque ? AG_ENCODING_DISPLAY : AG_ENCODING_SRGB};
    if (pass->target != AG_NONE)
        step = run->buffer_steps[pass->target];
    step.kind = AG_KIND_PROGRAM;
    step.shader = ag_shaped_fragment(run->effect, index);
    if (!ag_plan_got_memory(run->plan, step.shader))
        return 0;
    step.vertex = pass->vertex.source ? &pass->vertex : NULL;

    AgLayer result = ag_plan_step(run->plan, step);

    for (int i = 0; i < pass->channel_count; i++)
        if (layers[i])
            bind(run, ag_channel_of(document, pass, i), layers[i]);
    ag_set_pass_uniforms(run->plan, run->effect, index, run->frame, result, layers);
    if (pass->target != AG_NONE) {
        run->buffers[pass->target] = result;
        if (run->persistent[pass->target] && last_writer(document, pass->target) == index)
            ag_plan_keep(run->plan, slot_of(&document->buffers[pass->target]));
    }
    return result;
}

/* Shaders fill their buffers on frame 0, so one that joins a running chain counts from there. */
static void read_history(Run *run) {
    const AgDocument *document = run->document;
    run->frame = ag_plan_view(run->plan)->frame;
    for (int i = 0; i < document->buffer_count; i++) {
        if (!run->persistent[i] || last_writer(document, i) < 0)
            continue;
        int slot = slot_of(&document->buffers[i]);
        run->buffers[i] = ag_plan_history(run->plan, slot, run->buffer_steps[i]);
        int64_t frames = ag_plan_history_frames(run->plan, slot);
        run->frame = frames < run->frame ? frames : run->frame;
    }
}

AgLayer ag_plan_document(AgPlan *plan, const AgEffect *effect, AgLayer picture) {
    AgDocument *document = effect->type->user;
    Run run = {plan, effect, document, picture};
    document->width = ag_plan_view(plan)->width;
    document->height = ag_plan_view(plan)->height;
    find_persistent(&run);
    double mebibytes = describe_buffers(&run) / (1 << 20);
    if (mebibytes > AG_MAX_SHADER_BUFFER_MIB) {
        char message[128];
        snprintf(message, sizeof message,
                 "its buffers need %.0f MiB at this size, past the limit of %d", ceil(mebibytes),
                 AG_MAX_SHADER_BUFFER_MIB);
        return ag_plan_fail(plan, AG_ERROR_LIMIT, message);
    }
    read_history(&run);
    AgLayer result = 0;
    for (int i = 0; i < document->pass_count; i++)
        result = run_pass(&run, i);
    return result;
}
