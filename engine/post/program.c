/* Joins the stages' shaders into one. Whatever shapes the text must also be in the key. */
#include "post/program.h"

#include "base/numbers.h"
#include "post/depth.h"
#include "post/scope.h"
#include "post/state.h"
#include "post/step_check.h"
#include "post/varyings.h"
#include "scene/values.h"

#include "input.glsl.h"
#include "input_texels.glsl.h"
#include "prelude.glsl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How the pass's result is stored. It is hashed, so it has no padding. */
typedef struct OutputForm {
    int encoding, unbounded, half, ids, samples, block;
} OutputForm;

static OutputForm form_of_output(const AgRun *run, AgLayer index) {
    const AgLayerSpec *layer = ag_layer(&run->plan, index);
    AgFormat format = ag_storage(run, index)->target.format;
    AgEncoding encoding = layer->verbatim || ag_fusion(run, index)->copies ? AG_ENCODING_LINEAR
                                                                           : layer->step.encoding;
    return (OutputForm){(int)encoding,
                        encoding != AG_ENCODING_LINEAR && layer->unbounded,
                        format == AG_FORMAT_RGBA16F,
                        format == AG_FORMAT_ID,
                        layer->samples,
                        layer->block};
}

static uint64_t hash_stage(uint64_t key, const AgRun *run, AgLayer index) {
    const AgPlan *plan = &run->plan;
    const AgLayerSpec *stage = ag_layer(plan, index);
    const int shape[] = {(int)stage->step.kind, stage->step.input != 0};
    key = ag_hash_bytes(ag_hash_shader(key, stage->step.shader), shape, sizeof shape);
    for (int i = ag_first_sampled(run, index); i < stage->inputs.count; i++) {
        AgInputForm form = ag_input_form(run, index, i);
        key =
            ag_hash_bytes(ag_hash_string(key, ag_input(plan, index, i)->name), &form, sizeof form);
    }
    for (int i = 0; i < stage->constants.count; i++) {
        const AgConstant *constant = &plan->constants.items[stage->constants.first + i];
        key =
            ag_hash_string(key + 2 * (uint64_t)constant->value + constant->is_bool, constant->name);
    }
    for (int i = 0; i < stage->uniforms.count; i++) {
        const AgUniform *uniform = &plan->uniforms.items[stage->uniforms.first + i];
        key += (uint64_t)ag_glsl_type(uniform->value.type) + ((uint64_t)uniform->value.count << 8);
        key = ag_hash_string(key, uniform->name);
    }
    return key;
}

typedef struct Builder {
    const AgRun *run;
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
    AgScope values = builder->run->plan.state->pass.scopes.items[++builder->scope];
    for (int i = 0; i < values.count; i++)
        if (!ag_count_declarations(shader->source, values.uniforms[i].name))
            declare(preface, &values.uniforms[i]);
    ag_add_scoped(&builder->fragment, builder->scope, preface, shader);
    free(preface->chars);
}

/* Gives the step's shader the input's optional functions, if it uses them and has none of its own
 * by those names. Returns whether it took any. */
static bool alias_functions(AgText *preface, const AgShader *shader, const char *input, int scope) {
    static const char *const functions[][4] = {{"ivec2", "texel", "vec2", "texel_at"},
                                               {"vec2", "uv", "vec2", "uv_at"},
                                               {"bool", "has", "ivec2", "has"}};
    bool any = false;
    for (int i = 0; i < AG_COUNT(functions); i++) {
        char name[256];
        snprintf(name, sizeof name, "%s_%s", input, functions[i][1]);
        if (!ag_is_called(shader->source, name) || ag_count_declarations(shader->source, name))
            continue;
        ag_text_printf(preface, "%s %s(%s at) { return ag%d_%s(at); }\n", functions[i][0], name,
                       functions[i][2], scope, functions[i][3]);
        any = true;
    }
    return any;
}

/* Adds an input in its own scope, and its names to `preface`, which goes before the step. */
static void add_input(Builder *builder, AgLayer index, int number, AgText *preface) {
    const AgStep *step = &ag_layer(&builder->run->plan, index)->step;
    const char *name = ag_input(&builder->run->plan, index, number)->name;
    AgInputForm form = ag_input_form(builder->run, index, number);
    int scope = builder->scope + 1;
    AgText text = {0};
    ag_text_printf(
        &text,
        "#define BY_HAND %d\n#define SNAPPED %d\n#define IDS %d\n#define MULTISAMPLED %d\n#define "
        "BLOCK %d\n"
        "#define SAMPLER %ssampler2D%s\n#define DECODE(stored) ag_decode(stored, %d, bool(%d))\n",
        form.by_hand, form.snapped, form.ids, form.multisampled, form.block, form.ids ? "u" : "",
        form.multisampled ? "MS" : "", form.encoding, form.unbounded);
    ag_text_printf(&text, "#define CONVERTS_DEPTH %d\n#define TAPS_TEXELS %d\n",
                   form.converts_depth, form.taps_texels);
    AgText body = {0};
    ag_text_add(&body, input_glsl.source);
    /* Whether a point step's input is a texture depends on fusion, so it has no name. */
    if (number > 0 || !step->input ||
        (step->kind != AG_KIND_POINT && step->kind != AG_KIND_PIXEL_WARP)) {
        ag_text_printf(preface, "vec4 %s(vec2 uv) { return ag%d_filtered(uv); }\n", name, scope);
        ag_text_printf(preface, "vec4 %s_at(ivec2 at) { return ag%d_texel(at); }\n", name, scope);
        ag_text_printf(preface, "#define %s_size ag%d_size\n", name, scope);
        if (alias_functions(preface, step->shader, name, scope))
            ag_text_add(&body, input_texels_glsl.source);
    }
    text.failed |= body.failed;
    add_scope(builder, &text, body.failed ? &input_glsl : &(AgShader){body.chars, input_glsl.file});
    free(body.chars);
}

static void add_stage(Builder *builder, AgLayer index) {
    const AgPlan *plan = &builder->run->plan;
    const AgLayerSpec *stage = ag_layer(plan, index);
    AgText preface = {0};
    for (int i = ag_first_sampled(builder->run, index); i < stage->inputs.count; i++)
        add_input(builder, index, i, &preface);
    for (int i = 0; i < stage->constants.count; i++) {
        const AgConstant *constant = &plan->constants.items[stage->constants.first + i];
        const char *type = constant->is_bool ? "bool" : "int";
        ag_text_printf(&preface, "const %s %s = %s(%d);\n", type, constant->name, type,
                       constant->value);
    }
    add_scope(builder, &preface, stage->step.shader);
}

/* Defines `vec4 stage(vec2 at)`, the result at a texel's centre. The first stage's own input is in
 * scope 1; any other calls the stage in scope `before`. */
static void add_call(AgText *text, int scope, int before, const AgLayerSpec *stage, bool encodes) {
    char color[48] = "vec4(0.0)";
    if (before)
        snprintf(color, sizeof color, "ag%d_ag_stage(at)", before);
    else if (stage->step.input)
        snprintf(color, sizeof color, "ag1_filtered(ag_move_to(at))");

    ag_text_printf(text, "vec4 ag%d_ag_stage(vec2 at) {\n", scope);
    if (stage->resolves)
        ag_text_printf(text,
                       "do ag%d_add_sample(%s); while (++ag_sample < ag%d_samples);\n"
                       "ag_sample = 0;\nreturn ag%d_mean_of_samples();",
                       scope, color, scope, scope);
    else if (stage->mixed)
        ag_text_printf(text,
                       "vec4 color = %s;\n"
                       "return mix(color, ag%d_effect(color, ag_move_to(at)), ag%d_engine_mix);",
                       color, scope, scope);
    else if (stage->step.kind == AG_KIND_POINT)
        ag_text_printf(text, "vec4 color = %s;\nreturn ag%d_%s(color, ag_move_to(at));", color,
                       scope, encodes ? "encoded_effect" : "effect");
    else if (stage->step.kind == AG_KIND_GATHER)
        ag_text_printf(text, "return ag%d_effect(ag_move_to(at));", scope);
    else if (stage->step.kind == AG_KIND_WARP)
        ag_text_printf(text, "return ag1_filtered(ag%d_warp(ag_move_to(at)));", scope);
    else if (before)
        ag_text_printf(text, "return ag%d_ag_stage(ag_nearest(ag%d_warp(ag_move_to(at))));", before,
                       scope);
    else
        ag_text_printf(text, "return ag1_nearest(ag%d_warp(ag_move_to(at)));", scope);
    ag_text_add(text, "\n}\n");
}

static void add_main(AgText *text, int scope, OutputForm form) {
    ag_text_printf(text,
                   "out %s ag_result;\nvoid main() {\nvec2 at = ", form.ids ? "uint" : "vec4");
    if (form.block > 1)
        ag_text_printf(text, "ag_move_to_sample(%d, %d)", form.block, form.samples);
    else
        ag_text_add(text, "gl_FragCoord.xy");
    ag_text_printf(
        text, " + ag_origin;\nag_result = %s(ag_encode(ag%d_ag_stage(at), %d, bool(%d)));\n}\n",
        form.ids    ? "ag_to_id"
        : form.half ? "ag_to_half"
                    : "",
        scope, form.encoding, form.unbounded);
}

/* Whether the pass ends by only encoding the result of a point step that can give it encoded. */
static bool can_skip_encoding(const AgRun *run, OutputForm form) {
    const AgPassLists *lists = &run->plan.state->pass;
    if (lists->stages.count < 2 || form.encoding != AG_ENCODING_SRGB || form.unbounded)
        return false;
    const AgLayerSpec *last = ag_layer(&run->plan, lists->stages.items[lists->stages.count - 1]);
    const AgLayerSpec *stage = ag_layer(&run->plan, lists->stages.items[lists->stages.count - 2]);
    return last->step.shader == ag_copy_step(NULL, 0).shader && !stage->mixed &&
           stage->step.kind == AG_KIND_POINT &&
           ag_count_declarations(stage->step.shader->source, "encoded_effect");
}

static AgSource join_stages(const AgRun *run, AgLayer layer) {
    const AgPassLists *lists = &run->plan.state->pass;
    Builder builder = {run, .scope = -1};
    AgText preface = {0};
    ag_text_printf(&preface, "#define AG_ANY_LENS %d\n", ag_has_unusual_lens(&run->plan));
    add_scope(&builder, &preface, &prelude_glsl);
    OutputForm form = form_of_output(run, layer);
    bool is_encoded = can_skip_encoding(run, form);
    for (int i = 0; i < lists->stages.count; i++) {
        int before = builder.scope;
        add_stage(&builder, lists->stages.items[i]);
        add_call(&builder.fragment.text, builder.scope, before,
                 ag_layer(&run->plan, lists->stages.items[i]),
                 is_encoded && i == lists->stages.count - 2);
    }
    form.encoding = is_encoded ? AG_ENCODING_LINEAR : form.encoding;
    add_main(&builder.fragment.text, builder.scope, form);
    return builder.fragment;
}

AgStatus ag_pass_program(const AgRun *run, AgLayer layer, const char *label, AgProgram **program) {
    const AgPlan *plan = &run->plan;
    const AgPassLists *lists = &plan->state->pass;
    const AgStep *step = &ag_layer(plan, layer)->step;
    uint64_t key = UINT32_MAX; /* apart from materials' */
    if (step->kind == AG_KIND_PROGRAM) {
        key = ag_hash_shader(ag_hash_shader(key, step->vertex), step->shader);
    } else {
        OutputForm form = form_of_output(run, layer);
        key = ag_hash_bytes(key + ag_has_unusual_lens(plan), &form, sizeof form);
        for (int i = 0; i < lists->stages.count; i++)
            key = hash_stage(key, run, lists->stages.items[i]);
    }
    *program = ag_find_program(plan->renderer, key);
    if (*program)
        return AG_OK;

    AgSource source = {0};
    if (step->kind == AG_KIND_PROGRAM && step->vertex) {
        ag_source_add(&source, step->shader);
        return ag_build_program(plan->renderer, key, label, step->vertex, &source, program);
    }
    if (step->kind == AG_KIND_PROGRAM) {
        ag_add_with_loop_check(plan->renderer, &source, step->shader);
    } else {
        for (int i = 0; i < lists->stages.count; i++)
            AG_TRY(ag_check_step_shader(plan, lists->stages.items[i]));
        source = join_stages(run, layer);
    }
    return ag_build_with_varyings(plan->renderer, key, label, &source, program);
}
