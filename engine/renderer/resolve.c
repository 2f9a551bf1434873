/* From a target's samples to its textures. This happens while draws are being listed, so it cannot
 * list any itself. */
#include "renderer/renderer.h"

#include "first_sample.frag.h"
#include "resolve.frag.h"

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
    ag_text_printf(&source.text, "#define SAMPLES %d\n#define %s\n", storage->samples, kind);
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
    AgGlObject samples = is_depth ? storage->sample_depth : storage->sample_colors[slot];
    ag_gl_bind_unit(gl, 0, GL_TEXTURE_2D_MULTISAMPLE, samples.name, 0);
    gl->api.DrawBuffer(is_depth ? GL_NONE : ag_color_point(slot));
    gl->api.Viewport(0, 0, storage->description.width, storage->description.height);
    gl->api.UseProgram(program->linked.object.name);
    ag_gl_set_draw_state(gl, &(AgDrawState){.depth_write = is_depth}, NULL);
    ag_geometry_bind(gl, triangle, &renderer->triangle, program);
    ag_geometry_draw(gl, &renderer->triangle, 1);
    gl->stats.passes++;
    return AG_OK;
}

static void resolve_by_blit(AgGl *gl, const AgRenderTarget *target, int slot) {
    if (slot != AG_DEPTH_SLOT) {
        gl->api.ReadBuffer(ag_color_point(slot));
        ag_open_attachments(gl, 1U << slot);
    }
    gl->api.BlitFramebuffer(
        0, 0, target->width, target->height, 0, 0, target->width, target->height,
        slot == AG_DEPTH_SLOT ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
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
        resolve_by_blit(gl, &storage->description, slot);
    storage->unresolved &= ~(1U << slot);
    return AG_OK;
}
