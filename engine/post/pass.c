#include "post/pass.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "post/depth.h"
#include "post/program.h"
#include "post/samples.h"
#include "post/source.h"
#include "post/state.h"

enum { PASS_UNIFORMS = 10 + AG_DEPTH_UNIFORMS, INPUT_UNIFORMS = 6 };

AgInputForm ag_input_form(const AgRun *run, AgLayer stage, int index) {
    const AgPlan *plan = &run->plan;
    const AgInput *input = ag_input(plan, stage, index);
    const AgLayerSpec *read = ag_layer(plan, input->layer), *seen = ag_layer(plan, input->seen_as);
    const AgLayerSpec *reader = ag_layer(plan, stage);
    AgFormat format =
        seen->step.format ? seen->step.format : ag_storage(run, input->layer)->target.format;
    bool by_samples = ag_reads_samples(plan, stage, input);
    /* A texture's coordinates round differently when it holds only a tile. Those of the whole layer
     * do not, so the shader works from them wherever a rounding error could show. */
    bool exact = ag_fusion(run, stage)->exact && !ag_fusion(run, input->layer)->whole_for;
    bool is_own_pixel = index == 0 && reader->step.input && reader->step.kind == AG_KIND_POINT &&
                        ag_same_grid(&seen->grid, &reader->grid);
    bool is_wide = format == AG_FORMAT_RGBA32F || format == AG_FORMAT_R32F;
    bool by_texel = by_samples || seen->converts_depth;
    bool is_linear = input->filter == AG_FILTER_LINEAR;
    bool by_hand = is_linear && (exact || by_texel || seen->step.encoding != AG_ENCODING_LINEAR ||
                                 (is_wide && !ag_renderer_driver(plan->renderer)->float_filtering));
    return (AgInputForm){
        .by_hand = by_hand,
        .snapped = !is_linear && (by_texel || ((exact || seen->is_data) && !is_own_pixel)),
        .encoding = ag_fusion(run, stage)->copies ? AG_ENCODING_LINEAR : (int)seen->step.encoding,
        .unbounded = seen->unbounded && seen->step.encoding != AG_ENCODING_LINEAR,
        .ids = format == AG_FORMAT_ID,
        .multisampled = by_samples && read->block <= 1,
        .block = ag_max(read->block, 1),
        .converts_depth = seen->converts_depth,
        .taps_texels = (by_hand || !is_linear) && input->wrap == AG_WRAP_CLAMP && !input->mipmaps &&
                       !by_texel && read->block <= 1,
    };
}

AgStatus ag_pass_begin(AgRun *run, AgLayer layer) {
    const AgPlan *plan = &run->plan;
    AgPassLists *lists = &plan->state->pass;
    int stages = 0, inputs = 0;
    for (AgLayer stage = layer; stage == layer || ag_fusion(run, stage)->inlined;
         stage = ag_main_input(plan, stage)) {
        stages++;
        inputs += ag_layer(plan, stage)->inputs.count;
    }
    lists->stages.count = lists->scopes.count = lists->uniforms.count = 0;
    if (!AG_RESERVE(lists->stages, stages) || !AG_RESERVE(lists->scopes, 1 + stages + inputs) ||
        !AG_RESERVE(lists->uniforms, PASS_UNIFORMS + inputs * INPUT_UNIFORMS +
                                         ag_layer(plan, layer)->uniforms.count))
        return AG_OUT_OF_MEMORY(ag_error_of(plan->renderer));
    lists->stages.count = stages;
    for (; stages--; layer = ag_main_input(plan, layer))
        lists->stages.items[stages] = layer;
    return AG_OK;
}

static void open_scope(AgPassLists *lists) {
    lists->scopes.items[lists->scopes.count++] =
        (AgScope){lists->uniforms.items + lists->uniforms.count, 0};
}

static void set(AgPassLists *lists, const char *name, AgValue value) {
    lists->uniforms.items[lists->uniforms.count++] = (AgUniform){name, value};
    lists->scopes.items[lists->scopes.count - 1].count++;
}

static AgValue vec2_of(const double pair[2]) {
    return ag_vec2((float)pair[0], (float)pair[1]);
}

static AgValue corner_and_size(AgBox box) {
    return ag_vec4((float)box.low[0], (float)box.low[1], (float)ag_box_side(box, 0),
                   (float)ag_box_side(box, 1));
}

static AgValue sampler_of(const AgRun *run, const AgInput *input, AgInputForm form) {
    const AgStorage *storage = ag_storage(run, input->layer);
    AgContent content = ag_layer(&run->plan, input->seen_as)->content;
    AgTexture texture =
        content ? ag_source_attachment(&run->plan, &storage->target, content) : storage->texture;
    texture.filter = form.by_hand ? AG_FILTER_NEAREST : input->filter;
    texture.wrap = input->wrap;
    texture.mipmaps = input->mipmaps && !form.by_hand;
    if (!texture.hosted)
        texture.samples = form.multisampled ? ag_layer(&run->plan, input->layer)->samples : 0;
    return ag_sampler(texture);
}

/* The uniforms of input.glsl. */
static void bind_input(const AgRun *run, AgPassLists *lists, AgLayer stage, int index) {
    const AgInput *input = ag_input(&run->plan, stage, index);
    const AgGrid *grid = &ag_layer(&run->plan, input->seen_as)->grid;
    AgBox held = ag_storage(run, input->layer)->held;
    AgValue map = {AG_TYPE_VEC4};
    for (int axis = 0; axis < 2; axis++) {
        double side = ag_box_side(held, axis);
        map.f[axis] = (float)(grid->extent[axis] / side);
        map.f[2 + axis] = (float)((grid->offset[axis] - held.low[axis]) / side);
    }
    open_scope(lists);
    set(lists, "texels", sampler_of(run, input, ag_input_form(run, stage, index)));
    set(lists, "map", map);
    set(lists, "held", corner_and_size(held));
    set(lists, "size", vec2_of(grid->extent));
    set(lists, "offset", vec2_of(grid->offset));
    set(lists, "bounds", corner_and_size(grid->bounds));
}

/* The uniforms of prelude.glsl, then each stage's. */
static void bind_stages(const AgRun *run, AgPassLists *lists, AgLayer layer) {
    const AgPlan *plan = &run->plan;
    const AgView *view = ag_layer(plan, layer)->view;
    const AgGrid *grid = &ag_layer(plan, layer)->grid;
    const AgBox *held = &ag_storage(run, layer)->held;
    set(lists, "ag_size", ag_vec2((float)view->width, (float)view->height));
    set(lists, "ag_pixel_ratio", ag_float(view->pixel_ratio));
    set(lists, "ag_delta", ag_float((float)view->delta));
    set(lists, "ag_frame", ag_int((int32_t)(view->frame & INT32_MAX)));
    set(lists, "ag_seed", ag_uint(view->seed));
    AgRect area = ag_target_area(&ag_storage(run, layer)->target);
    set(lists, "ag_origin",
        ag_vec2((float)(held->low[0] - area.x), (float)(held->low[1] - area.y)));
    set(lists, "ag_bounds", corner_and_size(grid->bounds));
    set(lists, "ag_to_texels",
        ag_vec4((float)grid->extent[0], (float)grid->extent[1], (float)grid->offset[0],
                (float)grid->offset[1]));
    set(lists, "ag_to_uv",
        ag_vec4((float)(1 / grid->extent[0]), (float)(1 / grid->extent[1]),
                (float)(-grid->offset[0] / grid->extent[0]),
                (float)(-grid->offset[1] / grid->extent[1])));
    AgUniform depth[AG_DEPTH_UNIFORMS];
    int count = ag_depth_uniforms(plan, view, depth);
    for (int i = 0; i < count; i++)
        set(lists, depth[i].name, depth[i].value);

    for (int s = 0; s < lists->stages.count; s++) {
        AgLayer stage = lists->stages.items[s];
        for (int i = ag_first_sampled(run, stage); i < ag_layer(plan, stage)->inputs.count; i++)
            bind_input(run, lists, stage, i);
        AgRange own = ag_layer(plan, stage)->uniforms;
        lists->scopes.items[lists->scopes.count++] =
            (AgScope){own.count ? plan->uniforms.items + own.first : NULL, own.count};
    }
}

static void bind_program(const AgRun *run, AgPassLists *lists, AgLayer index) {
    const AgPlan *plan = &run->plan;
    const AgLayerSpec *layer = ag_layer(plan, index);
    set(lists, "ag_resolution", vec2_of(layer->grid.extent));
    set(lists, "ag_tile", corner_and_size(ag_storage(run, index)->need));
    for (int i = 0; i < layer->uniforms.count; i++) {
        const AgUniform *uniform = &plan->uniforms.items[layer->uniforms.first + i];
        set(lists, uniform->name, uniform->value);
    }
    for (int i = 0; i < layer->inputs.count; i++) {
        const AgInput *input = ag_input(plan, index, i);
        set(lists, input->name, sampler_of(run, input, (AgInputForm){0}));
    }
}

AgStatus ag_pass_draw(AgRun *run, AgLayer layer, const char *label) {
    const AgPlan *plan = &run->plan;
    const AgLayerSpec *spec = ag_layer(plan, layer);
    const AgStorage *storage = ag_storage(run, layer);
    const AgTexture *source = &ag_storage(run, ag_main_input(plan, layer))->texture;
    if (ag_fusion(run, layer)->copies && !run->tiled &&
        ag_can_blit(plan->renderer, source, &storage->target))
        return ag_blit(plan->renderer, source, &storage->target);

    AgPassLists *lists = &plan->state->pass;
    lists->scopes.count = lists->uniforms.count = 0;
    open_scope(lists);
    set(lists, "ag_time", ag_float((float)spec->view->time));
    (spec->step.kind == AG_KIND_PROGRAM ? bind_program : bind_stages)(run, lists, layer);
    AgBox need = storage->need, held = storage->held;
    int block = ag_max(spec->block, 1);
    AgPass pass = {.label = label,
                   .scopes = lists->scopes.items,
                   .scope_count = lists->scopes.count,
                   .view = spec->view,
                   .area = {(need.low[0] - held.low[0]) * block,
                            (need.low[1] - held.low[1]) * block, ag_box_side(need, 0) * block,
                            ag_box_side(need, 1) * block},
                   .quad = spec->step.vertex != NULL};
    AG_TRY(ag_pass_program(run, layer, label, &pass.program));
    if (!spec->step.cube)
        return ag_draw_pass(plan->renderer, &pass, &storage->target);
    set(lists, "ag_face", ag_int(0));
    for (AgRenderTarget face = storage->target; face.layer < 6; face.layer++) {
        lists->uniforms.items[lists->uniforms.count - 1].value.i = face.layer;
        AG_TRY(ag_draw_pass(plan->renderer, &pass, &face));
    }
    return AG_OK;
}
