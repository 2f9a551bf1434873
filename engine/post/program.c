/* Joins the stages' shaders into one. Whatever shapes the text must also be in the key. */
#include "post/program.h"

#include "base/fail.h"
#include "post/relay.h"
#include "post/scope.h"
#include "post/state.h"
#include "scene/values.h"

#include "input.glsl.h"
#include "prelude.glsl.h"

#include <stdlib.h>
#include <string.h>

/* The switches of input.glsl. */
typedef struct InputForm {
    int by_hand, encoding, ids;
} InputForm;

typedef struct OutputForm {
    int encoding, half;
} OutputForm;

static InputForm form_of_input(const AgPlan *plan, const AgInput *input) {
    const AgStep *step = &ag_layer(plan, input->layer)->step;
    return (InputForm){ag_filters_by_hand(plan, input),
                       input->as_stored ? AG_ENCODING_LINEAR : (int)step->encoding,
                       step->format == AG_FORMAT_ID};
}

static OutputForm form_of_output(const AgLayerInfo *layer) {
    return (OutputForm){layer->verbatim ? AG_ENCODING_LINEAR : (int)layer->step.encoding,
                        layer->target.format == AG_FORMAT_RGBA16F};
}

static uint64_t hash_stage(uint64_t key, const AgPlan *plan, const AgLayerInfo *stage) {
    const int shape[] = {(int)stage->step.kind, stage->step.input != 0};
    key = ag_hash_bytes(ag_hash_shader(key, stage->step.shader), shape, sizeof shape);
    for (int i = ag_first_sampled(plan, stage); i < stage->inputs.count; i++) {
        const AgInput *input = ag_input(plan, stage, i);
        InputForm form = form_of_input(plan, input);
        key = ag_hash_bytes(ag_hash_string(key, input->name), &form, sizeof form);
    }
    for (int i = 0; i < stage->constants.count; i++) {
        const AgConstant *constant = &plan->constants.items[stage->constants.first + i];
        key = ag_hash_string(key + constant->value, constant->name);
    }
    for (int i = 0; i < stage->uniforms.count; i++) {
        const AgUniform *uniform = &plan->uniforms.items[stage->uniforms.first + i];
        key += (uint64_t)ag_glsl_type(uniform->value.type) + ((uint64_t)uniform->value.count << 8);
        key = ag_hash_string(key, uniform->name);
    }
    return key;
}

typedef struct Builder {
    const AgPlan *plan;
    AgSource fragment;
    int scope; /* the latest */
} Builder;

static void declare(AgText *preface, const AgUniform *uniform) {
    ag_text_printf(preface, "uniform %s %s", ag_type_name(ag_glsl_type(uniform->value.type)),
                   uniform->name);
    if (uniform->value.count > 0)
        ag_text_printf(preface, "[%d]", uniform->value.count);
    ag_text_add(preface, ";\n");
}

/* Adds the shader in the next scope, after `preface`, which it frees, and that scope's values. */
static void add_scope(Builder *builder, AgText *preface, const AgShader *shader) {
    AgScope values = builder->plan->state->lists.scopes.items[++builder->scope];
    for (int i = 0; i < values.count; i++)
        if (!ag_count_declarations(shader->source, values.uniforms[i].name))
            declare(preface, &values.uniforms[i]);
    ag_add_scoped(&builder->fragment, builder->scope, preface, shader);
    free(preface->chars);
}

static void add_input(Builder *builder, InputForm form) {
    AgText preface = {0};
    ag_text_printf(&preface,
                   "#define BY_HAND %d\n#define DECODE(stored) ag_decode(stored, %d, "
                   "false)\n#define SAMPLER %ssampler2D\n",
                   form.by_hand, form.encoding, form.ids ? "u" : "");
    add_scope(builder, &preface, &input_glsl);
}

static void add_stage(Builder *builder, const AgLayerInfo *stage) {
    const AgPlan *plan = builder->plan;
    AgText preface = {0};
    for (int i = ag_first_sampled(plan, stage); i < stage->inputs.count; i++) {
        const AgInput *input = ag_input(plan, stage, i);
        add_input(builder, form_of_input(plan, input));
        /* Whether a point step's input is a texture depends on fusion, so it has no name. */
        if (i == 0 && stage->step.input &&
            (stage->step.kind == AG_KIND_POINT || stage->step.kind == AG_KIND_PIXEL_WARP))
            continue;
        ag_text_printf(&preface, "vec4 %s(vec2 uv) { return ag%d_filtered(uv); }\n", input->name,
                       builder->scope);
        ag_text_printf(&preface, "vec4 %s_at(ivec2 at) { return ag%d_texel(at); }\n", input->name,
                       builder->scope);
        ag_text_printf(&preface, "#define %s_size ag%d_size\n", input->name, builder->scope);
    }
    for (int i = 0; i < stage->constants.count; i++) {
        const AgConstant *constant = &plan->constants.items[stage->constants.first + i];
        ag_text_printf(&preface, "const bool %s = %s;\n", constant->name,
                       constant->value ? "true" : "false");
    }
    add_scope(builder, &preface, stage->step.shader);
}

/* Defines `vec4 stage(vec2 at)`, the result at a texel's centre. The first stage's own input is in
 * scope 1; any other calls the stage in scope `before`. */
static void add_call(AgText *text, int scope, int before, const AgLayerInfo *stage) {
    ag_text_printf(text, "vec4 ag%d_ag_stage(vec2 at) {\n", scope);
    if (stage->step.kind == AG_KIND_POINT) {
        if (before)
            ag_text_printf(text, "vec4 color = ag%d_ag_stage(at);\n", before);
        else if (!stage->step.input)
            ag_text_add(text, "vec4 color = vec4(0.0);\n");

        else
            ag_text_add(text, "vec4 color = ag1_filtered(ag_move_to(at));\n");
        ag_text_printf(text, "return ag%d_effect(color, ag_move_to(at));\n}\n", scope);
        return;
    }
    bool gathers = stage->step.kind == AG_KIND_GATHER;
    ag_text_printf(text, "%s = ag%d_%s(ag_move_to(at));\n", gathers ? "vec4 color" : "vec2 uv",
                   scope, gathers ? "effect" : "warp");
    if (gathers)
        ag_text_add(text, "return color;\n}\n");
    else if (stage->step.kind == AG_KIND_WARP)
        ag_text_add(text, "return ag1_filtered(uv);\n}\n");
    else if (before)
        ag_text_printf(text, "return ag%d_ag_stage(ag_nearest(uv));\n}\n", before);
    else
        ag_text_add(text, "return ag1_texel(ivec2(floor(uv * ag1_size)));\n}\n");
}

static AgSource join_stages(const AgPlan *plan, const AgLayerInfo *layer) {
    const AgPassLists *lists = &plan->state->lists;
    Builder builder = {plan, .scope = -1};
    add_scope(&builder, &(AgText){0}, &prelude_glsl);
    for (int i = 0; i < lists->stages.count; i++) {
        int before = builder.scope;
        add_stage(&builder, lists->stages.items[i]);
        add_call(&builder.fragment.text, builder.scope, before, lists->stages.items[i]);
    }
    OutputForm form = form_of_output(layer);
    ag_text_printf(&builder.fragment.text,
                   "void main() { ag_result = %s(ag_encode(ag%d_ag_stage(gl_FragCoord.xy + "
                   "ag_origin), %d, false)); }\n",
                   form.half ? "ag_to_half" : "", builder.scope, form.encoding);
    return builder.fragment;
}

AgStatus ag_pass_program(AgPlan *plan, const AgLayerInfo *layer, const char *label,
                         AgProgram **program) {
    const AgPassLists *lists = &plan->state->lists;
    const AgStep *step = &layer->step;
    uint64_t key = UINT32_MAX; /* apart from materials' */
    if (step->kind == AG_KIND_PROGRAM) {
        key = ag_hash_shader(ag_hash_shader(key, step->vertex), step->shader);
    } else {
        OutputForm form = form_of_output(layer);
        key = ag_hash_bytes(key, &form, sizeof form);
        for (int i = 0; i < lists->stages.count; i++)
            key = hash_stage(key, plan, lists->stages.items[i]);
    }
    *program = ag_find_program(plan->renderer, key);
    if (*program)
        return AG_OK;

    AgSource source = {0};
    if (step->kind == AG_KIND_PROGRAM)
        ag_source_add(&source, step->shader);
    else
        source = join_stages(plan, layer);
    if (step->kind == AG_KIND_PROGRAM && step->vertex)
        return ag_build_program(plan->renderer, key, label, step->vertex, &source, program);
    AgStatus status = ag_build_relayed(plan->renderer, key, label, &source, program);
    AgError *error = ag_error_of(plan->renderer);
    if (status == AG_ERROR_SHADER && strstr(error->message, "ag_stage"))
        ag_append_error(error, "\na point effect defines vec4 effect(vec4 color, vec2 uv), a "
                               "gather vec4 effect(vec2 uv), and a warp vec2 warp(vec2 uv)");
    return status;
}
