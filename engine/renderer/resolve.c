#include "renderer/resolve.h"

#include "gl/context_state.h"
#include "renderer/geometry.h"
#include "renderer/renderer.h"

#include "first_sample.frag.h"
#include "resolve.frag.h"
#include "samples.glsl.h"

static AgStatus find_program(AgRenderer *renderer, const AgTargetStorage *storage, int slot,
                             AgProgram **program) {
    bool is_depth = slot == AG_DEPTH_SLOT;
    const char *kind = is_depth                                 ? "DEPTH"
                       : storage->formats[slot] == AG_FORMAT_ID ? "IDS"
                                                                : "FLOATS";
    const AgShader *shader =
        is_depth || ag_is_data(storage->formats[slot]) ? &first_sample_frag : &resolve_frag;
    uint64_t key = ag_hash_shader(ag_hash_string((uint64_t)storage->samples, kind), shader);
    *program = ag_find_program(renderer, key);
    if (*program)
        return AG_OK;
    AgSource source = {0};
    ag_text_printf(&source.text, "#define %s\nconst int samples = %d;\nconst bool weighs = true;\n",
                   kind, storage->samples);
    if (shader == &resolve_frag)
        ag_source_add(&source, &samples_glsl);
    ag_source_add(&source, shader);
    return ag_build_program(renderer, key, "resolve", NULL, &source, program);
}

static AgStatus resolve_by_pass(AgRenderer *renderer, const AgTargetStorage *storage, int slot) {
    AgGl *gl = &renderer->gl;
    AgProgram *program;
    AgGeometryStorage *triangle;
    AG_TRY(find_program(renderer, storage, slot, &program));
    AG_TRY(ag_geometry_prepare(renderer, &renderer->triangle, &triangle));

    bool is_depth = slot == AG_DEPTH_SLOT;
    ag_gl_bind_unit(gl, 0, GL_TEXTURE_2D_MULTISAMPLE, storage->multisampled[slot].name, 0);
    gl->api.DrawBuffer(is_depth ? GL_NONE : ag_color_point(slot));
    gl->api.Viewport(0, 0, storage->description.width, storage->description.height);
    gl->api.UseProgram(program->linked.object.name);
    ag_gl_set_draw_state(gl, &(AgDrawState){.depth_write = is_depth}, NULL);
    ag_geometry_bind(gl, (AgBuffers){triangle, &renderer->triangle}, (AgBuffers){0}, program);
    ag_geometry_draw(gl, &renderer->triangle, 1);
    gl->stats.passes++;
    return AG_OK;
}

static void blit(AgGl *gl, int width, int height, GLbitfield what) {
    gl->api.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, what, GL_NEAREST);
}

static void blit_slot(AgGl *gl, int width, int height, int slot) {
    if (slot != AG_DEPTH_SLOT) {
        gl->api.ReadBuffer(ag_color_point(slot));
        ag_gl_open_attachments(gl, 1U << slot);
    }
    blit(gl, width, height, slot == AG_DEPTH_SLOT ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT);
}

AgStatus ag_target_resolve(AgRenderer *renderer, AgTargetStorage *storage, int slot) {
    AgGl *gl = &renderer->gl;
    if (!(storage->unresolved >> slot & 1))
        return AG_OK;
    gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER, storage->sample_framebuffer.name);
    gl->api.BindFramebuffer(GL_DRAW_FRAMEBUFFER, storage->framebuffer.name);
    ag_gl_convert_srgb(gl, true);
    /* A blit is free to average depth, and averages all else but integers. */
    bool needs_pass = slot == AG_DEPTH_SLOT
                          ? !gl->driver.gles
                          : storage->description.hdr_resolve || ag_is_data(storage->formats[slot]);
    if (needs_pass)
        AG_TRY(resolve_by_pass(renderer, storage, slot));
    else
        blit_slot(gl, storage->extent.width, storage->extent.height, slot);
    if (slot == AG_DEPTH_SLOT && storage->description.stencil && storage->surface_count > 1)
        blit(gl, storage->extent.width, storage->extent.height, GL_STENCIL_BUFFER_BIT);
    storage->unresolved &= ~(1U << slot);
    return AG_OK;
}

static AgStatus find_slice(AgRenderer *renderer, AgTargetStorage *storage, int slot,
                           const AgTexture *texture, AgSlice **slice) {
    for (int i = 0; i < storage->slices.count; i++) {
        *slice = &storage->slices.items[i];
        if ((*slice)->slot == slot && (*slice)->layer == texture->layer &&
            (*slice)->level == texture->level)
            return AG_OK;
    }
    AgGl *gl = &renderer->gl;
    AG_TRY(ag_gl_check_slice(storage->extent, texture->layer, texture->level, texture->label,
                             &renderer->error));
    if (!AG_RESERVE(storage->slices, 1))
        return AG_OUT_OF_MEMORY(&renderer->error);
    AgGlExtent extent = {AG_SHAPE_2D, ag_level_size(storage->extent.width, texture->level),
                         ag_level_size(storage->extent.height, texture->level), 1, 1};
    ag_gl_forget_errors(gl);
    AgGlObject copy = ag_gl_texture(gl, ag_storage_slot_format(storage, slot), extent);
    AgStatus status = ag_gl_check_storage(gl, "target", texture->label, &renderer->error);
    if (status != AG_OK) {
        ag_gl_delete(gl, &copy);
        return status;
    }
    *slice = &storage->slices.items[storage->slices.count++];
    **slice = (AgSlice){slot, texture->layer, texture->level, .texture = {copy}};
    return AG_OK;
}

AgStatus ag_target_slice(AgRenderer *renderer, AgTargetStorage *storage, int slot,
                         const AgTexture *texture, AgStoredTexture **copy) {
    AgGl *gl = &renderer->gl;
    AgSlice *slice;
    AG_TRY(find_slice(renderer, storage, slot, texture, &slice));
    *copy = &slice->texture;
    if (slice->version == storage->version)
        return AG_OK;
    /* A host may be drawing into the layer that is attached. */
    int layer = storage->description.layer, level = storage->description.level;
    ag_storage_select(gl, storage, slice->layer, slice->level);
    GLuint spare = ag_gl_bind_spare_framebuffer(gl);
    ag_gl_attach(gl, ag_storage_point(storage, slot), slice->texture.object, GL_TEXTURE_2D, 0, 0);
    gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER, storage->framebuffer.name);
    ag_gl_convert_srgb(gl, true);
    blit_slot(gl, ag_level_size(storage->extent.width, slice->level),
              ag_level_size(storage->extent.height, slice->level), slot);
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, spare);
    ag_gl_attach(gl, ag_storage_point(storage, slot), (AgGlObject){0}, 0, 0, 0);
    ag_gl_open_attachments(gl, 0);
    ag_storage_select(gl, storage, layer, level);
    slice->version = storage->version;
    slice->texture.mipmaps_current = false;
    return AG_OK;
}
