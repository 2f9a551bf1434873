#include "renderer/uniforms.h"

#include "base/spelling.h"
#include "gl/context_state.h"
#include "renderer/programs.h"
#include "renderer/renderer.h"
#include "renderer/textures.h"
#include "scene/material.h"
#include "scene/values.h"

static bool is_built_in(const AgGlVariable *uniform) {
    return strncmp(uniform->name, "ag_", 3) == 0;
}

static const AgValue *find_in(AgScope scope, const char *name) {
    for (int i = 0; i < scope.count; i++)
        if (scope.uniforms[i].name[0] == name[0] && strcmp(scope.uniforms[i].name, name) == 0)
            return &scope.uniforms[i].value;
    return NULL;
}

static const AgValue *find_value(const AgUniformSource *source, const AgGlVariable *uniform) {
    const AgValue *value = is_built_in(uniform) ? find_in(source->built_in, uniform->name) : NULL;
    if (value || uniform->scope >= source->scope_count)
        return value;
    return find_in(source->scopes[uniform->scope], uniform->name);
}

static AgStatus check_value(const AgGlVariable *uniform, const AgValue *value, AgError *error) {
    if (ag_glsl_type(value->type) != ag_gl_value_type(uniform->type) || value->type == AG_TYPE_NONE)
        return AG_FAIL(error, AG_ERROR_UNIFORM, "it is a %s in the shader, but its value is a %s",
                       ag_gl_type_name(uniform->type), ag_type_name(value->type));
    return ag_value_check(value, error);
}

static AgStatus bind(AgRenderer *renderer, const AgUniformSource *source, const AgDrawState *state,
                     AgBinding *binding) {
    const AgValue *value = binding->value;
    if (value)
        AG_TRY(check_value(binding->uniform, value, &renderer->error));
    if (binding->uniform->unit < 0)
        return AG_OK;
    if (value &&
        ag_is_feedback(renderer, &value->texture, binding->uniform->sampler, source->target,
                       state->depth_write || ag_stencil_writes(&state->stencil)))
        return AG_FAIL(&renderer->error, AG_ERROR_SELF_SAMPLING,
                       "it samples target \"%s\", which is being drawn into; draw into another, as "
                       "a ping-pong pair does",
                       ag_label(source->target->label));
    return ag_prepare_texture(renderer, value ? &value->texture : NULL, binding->uniform->sampler,
                              &binding->sampled);
}

static AgStatus gather(AgRenderer *renderer, const AgUniformSource *source, AgDrawSetup *setup,
                       bool built_in) {
    const AgProgram *program = setup->program;
    AgBindingRange *range = built_in ? &setup->built_ins : &setup->bindings;
    AgDrawList *list = &renderer->draws;
    AgError *error = &renderer->error;
    if (!AG_RESERVE(list->bindings, program->linked.uniform_count))
        return AG_OUT_OF_MEMORY(error);
    *range = (AgBindingRange){list->bindings.count, 0};
    for (int i = 0; i < program->linked.uniform_count; i++) {
        AgGlVariable *uniform = &program->linked.uniforms[i];
        if (is_built_in(uniform) != built_in || uniform->location == program->model ||
            uniform->location == program->normal_matrix ||
            uniform->location == program->reprojection)
            continue;
        AgBinding binding = {uniform, find_value(source, uniform)};
        AgStatus status = bind(renderer, source, &setup->state, &binding);
        if (status != AG_OK)
            return AG_FAIL(error, status, "uniform \"%s\" of \"%s\": %s", uniform->name,
                           ag_label(source->label), error->message);
        list->bindings.items[range->first + range->count++] = binding;
    }
    list->bindings.count += range->count;
    return AG_OK;
}

AgStatus ag_gather_built_ins(AgRenderer *renderer, const AgUniformSource *source,
                             AgDrawSetup *setup) {
    return gather(renderer, source, setup, true);
}

AgStatus ag_gather_uniforms(AgRenderer *renderer, const AgUniformSource *source,
                            AgDrawSetup *setup) {
    return gather(renderer, source, setup, false);
}

/* A name that the shaders never mention is harmless where several shaders share one set of values,
 * or one has been edited. So it is a mistake only if some uniform could have been meant: one with a
 * similar name, or one of its type that has no value. */
static AgStatus check_spare_value(AgRenderer *renderer, const AgMaterial *material,
                                  const AgUniform *spare, AgBindingRange range) {
    const char *names[2 * AG_MAX_UNIFORMS] = {0}, *unset = NULL;
    int count = ag_min(range.count, AG_COUNT(names));
    for (int i = 0; i < count; i++) {
        const AgBinding *binding = &renderer->draws.bindings.items[range.first + i];
        names[i] = binding->uniform->name;
        if (!binding->value && strcmp(names[i], "point_size") != 0 &&
            ag_gl_value_type(binding->uniform->type) == ag_glsl_type(spare->value.type))
            unset = names[i];
    }
    int nearest = ag_nearest_name(spare->name, names, count);
    const char *meant = nearest >= 0 ? names[nearest] : unset;
    if (!meant && ag_is_built_in(material))
        meant = spare->value.type == AG_TYPE_TEXTURE ? "image" : "color";
    if (!meant)
        return AG_OK;
    return AG_FAIL(
        &renderer->error, AG_ERROR_UNIFORM,
        "material \"%s\" sets \"%s\", which its shaders never mention; did you mean \"%s\"?",
        ag_label(material->label), spare->name, meant);
}

AgStatus ag_check_spelling(AgRenderer *renderer, const AgMaterial *material,
                           const AgDrawSetup *setup) {
    int unused = material->uniform_count;
    for (int i = 0; i < setup->bindings.count; i++)
        unused -= renderer->draws.bindings.items[setup->bindings.first + i].value != NULL;
    for (int i = 0; unused > 0 && i < material->uniform_count; i++)
        if (!ag_material_mentions(material, material->uniforms[i].name))
            AG_TRY(check_spare_value(renderer, material, &material->uniforms[i], setup->bindings));
    return AG_OK;
}

static int numbers_in(const AgGlVariable *uniform) {
    return ag_max(ag_float_count(ag_gl_value_type(uniform->type)), 1);
}

static void set_numbers(const GladGLContext *api, AgGlVariable *uniform, int count,
                        const void *data) {
    /* Few values change between frames, and a call costs more than a comparison. */
    if (uniform->count == 1) {
        size_t size = sizeof(float) * (size_t)numbers_in(uniform);
        if (memcmp(uniform->held, data, size) == 0)
            return;
        memcpy(uniform->held, data, size);
    }
    GLint at = uniform->location;
    switch (uniform->type) {
    case GL_FLOAT:
        api->Uniform1fv(at, count, data);
        break;
    case GL_FLOAT_VEC2:
        api->Uniform2fv(at, count, data);
        break;
    case GL_FLOAT_VEC3:
        api->Uniform3fv(at, count, data);
        break;
    case GL_FLOAT_VEC4:
        api->Uniform4fv(at, count, data);
        break;
    case GL_FLOAT_MAT3:
        api->UniformMatrix3fv(at, count, GL_FALSE, data);
        break;
    case GL_FLOAT_MAT4:
        api->UniformMatrix4fv(at, count, GL_FALSE, data);
        break;
    case GL_UNSIGNED_INT:
        api->Uniform1uiv(at, count, data);
        break;
    case GL_INT:
    case GL_BOOL:
        api->Uniform1iv(at, count, data);
        break;
    default:
        break;
    }
}

static void apply(AgGl *gl, const AgBinding *binding, const AgView *view) {
    static const float zeros[4096 * 4];
    const GladGLContext *api = &gl->api;
    AgGlVariable *uniform = binding->uniform;
    const AgValue *value = binding->value;
    if (uniform->unit >= 0) {
        ag_gl_bind_unit(gl, uniform->unit, binding->sampled.binding, binding->sampled.texture,
                        binding->sampled.sampler);
    } else if (!value) {
        /* Materials share programs, so another's value may still be there. */
        set_numbers(api, uniform, ag_min(uniform->count, AG_COUNT(zeros) / numbers_in(uniform)),
                    uniform->count > 1 ? zeros : uniform->initial);
    } else if (value->type == AG_TYPE_COLOR) {
        AgColor c = value->color;
        set_numbers(api, uniform, 1, (float[]){c.r * c.a, c.g * c.a, c.b * c.a, c.a});
    } else if (value->type == AG_TYPE_LENGTH) {
        set_numbers(api, uniform, 1, &(float){ag_length_in(value->length, view)});
    } else if (value->count > 0) {
        set_numbers(api, uniform, ag_min(value->count, uniform->count), value->array);
    } else {
        set_numbers(api, uniform, 1, value->f);
    }
}

void ag_apply_uniforms(AgRenderer *renderer, AgBindingRange range, const AgBindingRange *held,
                       bool units_kept, const AgView *view) {
    const AgBinding *bindings = renderer->draws.bindings.items;
    for (int i = 0; i < range.count; i++) {
        const AgBinding *binding = &bindings[range.first + i];
        if (!held || bindings[held->first + i].value != binding->value ||
            (!units_kept && binding->uniform->unit >= 0))
            apply(&renderer->gl, binding, view);
    }
}

void ag_view_uniforms(const AgView *view, const AgRenderTarget *target,
                      AgUniform uniforms[AG_VIEW_UNIFORMS]) {
    AgRect tile = view->tile;
    float bottom = (float)(view->height - tile.y - tile.height);
    uniforms[0] = (AgUniform){"ag_resolution", ag_vec2((float)view->width, (float)view->height)};
    uniforms[1] = (AgUniform){
        "ag_tile", ag_vec4((float)tile.x, bottom, (float)tile.width, (float)tile.height)};
    uniforms[2] = (AgUniform){"ag_time", ag_float((float)view->time)};
    AgRect area = ag_target_area(target);
    uniforms[3] = (AgUniform){"ag_viewport_corner", ag_vec4((float)area.x, (float)area.y, 0, 0)};
}
