#include "gl/context_state.h"

#include "base/numbers.h"
#include "gl/webgl.h"

#include <string.h>

/* The compatibility profile's, which SDL and Qt give unless asked otherwise. */
enum {
    ALPHA_TEST = 0x0BC0,
    LINE_STIPPLE = 0x0B24,
    POINT_SMOOTH = 0x0B10,
    POINT_SPRITE = 0x8861,
    POLYGON_STIPPLE = 0x0B42,
};

enum { UNPACK_FLIP_Y_WEBGL = 0x9240, UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241 };

enum { SAMPLE_SHADING = 0x8C36 };

/* Which contexts have a setting. */
typedef enum Where {
    EVERYWHERE,
    DESKTOP,
    COMPATIBILITY,
    SRGB_CONTROL,
    WEBGL,
    DESKTOP_OR_ES_3_1,
    GL_4_OR_ES_3_2,
    MESA_PACK_INVERT,
    ANGLE_REVERSE_ROWS,
    QUERY_BUFFERS,
} Where;

typedef struct Setting {
    GLenum name;
    Where where;
    int value; /* the engine's */
} Setting;

static const Setting switches[] = {
    {GL_CULL_FACE},
    {GL_DEPTH_TEST},
    {GL_DITHER},
    {GL_POLYGON_OFFSET_FILL},
    {GL_RASTERIZER_DISCARD},
    {GL_SAMPLE_ALPHA_TO_COVERAGE},
    {GL_SAMPLE_COVERAGE},
    {GL_SCISSOR_TEST},
    {GL_STENCIL_TEST},
    {GL_FRAMEBUFFER_SRGB, SRGB_CONTROL, true},
    {GL_MULTISAMPLE, DESKTOP, true},
    {GL_PROGRAM_POINT_SIZE, DESKTOP, true},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, DESKTOP, true},
    {GL_CLIP_DISTANCE0, DESKTOP},
    {GL_CLIP_DISTANCE1, DESKTOP},
    {GL_CLIP_DISTANCE2, DESKTOP},
    {GL_CLIP_DISTANCE3, DESKTOP},
    {GL_CLIP_DISTANCE4, DESKTOP},
    {GL_CLIP_DISTANCE5, DESKTOP},
    {GL_CLIP_DISTANCE6, DESKTOP},
    {GL_CLIP_DISTANCE7, DESKTOP},
    {GL_COLOR_LOGIC_OP, DESKTOP},
    {GL_DEPTH_CLAMP, DESKTOP},
    {GL_LINE_SMOOTH, DESKTOP},
    {GL_POLYGON_SMOOTH, DESKTOP},
    {GL_PRIMITIVE_RESTART, DESKTOP},
    {GL_SAMPLE_ALPHA_TO_ONE, DESKTOP},
    {GL_SAMPLE_MASK, DESKTOP_OR_ES_3_1},
    {SAMPLE_SHADING, GL_4_OR_ES_3_2},
    {POINT_SPRITE, COMPATIBILITY, true},
    {ALPHA_TEST, COMPATIBILITY},
    {LINE_STIPPLE, COMPATIBILITY},
    {POINT_SMOOTH, COMPATIBILITY},
    {POLYGON_STIPPLE, COMPATIBILITY},
};

static const Setting pixel_store[AG_PIXEL_STORE_SETTINGS] = {
    {GL_PACK_ALIGNMENT, EVERYWHERE, 4},
    {GL_UNPACK_ALIGNMENT, EVERYWHERE, 1},
    {GL_PACK_ROW_LENGTH},
    {GL_UNPACK_ROW_LENGTH},
    {GL_PACK_SKIP_ROWS},
    {GL_UNPACK_SKIP_ROWS},
    {GL_PACK_SKIP_PIXELS},
    {GL_UNPACK_SKIP_PIXELS},
    {GL_UNPACK_IMAGE_HEIGHT},
    {GL_UNPACK_SKIP_IMAGES},
    {GL_PACK_SWAP_BYTES, DESKTOP},
    {GL_UNPACK_SWAP_BYTES, DESKTOP},
    {GL_PACK_INVERT_MESA, MESA_PACK_INVERT},
    {GL_PACK_REVERSE_ROW_ORDER_ANGLE, ANGLE_REVERSE_ROWS},
    {UNPACK_FLIP_Y_WEBGL, WEBGL},
    {UNPACK_PREMULTIPLY_ALPHA_WEBGL, WEBGL},
};

typedef struct Binding {
    GLenum point, query;
    Where where;
} Binding;

static const Binding textures[AG_TEXTURE_BINDINGS] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
};

static const Binding buffers[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING, QUERY_BUFFERS},
};

static bool exists(const AgGl *gl, Where where) {
    const bool found[] = {
        [EVERYWHERE] = true,
        [DESKTOP] = !gl->driver.gles,
        [COMPATIBILITY] = gl->compatibility,
        [SRGB_CONTROL] = gl->srgb_control,
        [WEBGL] = AG_WEBGL,
        [DESKTOP_OR_ES_3_1] = gl->version >= 31,
        [GL_4_OR_ES_3_2] = gl->version >= (gl->driver.gles ? 32 : 40),
        [MESA_PACK_INVERT] = gl->api.MESA_pack_invert,
        [ANGLE_REVERSE_ROWS] = gl->api.ANGLE_pack_reverse_row_order,
        [QUERY_BUFFERS] = gl->api.ARB_query_buffer_object,
    };
    return found[where];
}

static void set_depth_range(AgGl *gl, float near_value, float far_value) {
    if (gl->driver.gles)
        gl->api.DepthRangef(near_value, far_value);
    else
        gl->api.DepthRange(near_value, far_value);
}

void ag_gl_reset_state(AgGl *gl) {
    const GladGLContext *api = &gl->api;
    for (int i = 0; i < AG_COUNT(switches); i++)
        if (exists(gl, switches[i].where))
            ag_gl_enable(gl, switches[i].name, switches[i].value);
    for (int i = 0; i < AG_COUNT(pixel_store); i++)
        if (exists(gl, pixel_store[i].where))
            api->PixelStorei(pixel_store[i].name, pixel_store[i].value);
    for (int i = 0; i < AG_COUNT(buffers); i++)
        if (exists(gl, buffers[i].where))
            api->BindBuffer(buffers[i].point, 0);
    api->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    api->LineWidth(1);
    set_depth_range(gl, 0, 1);
    if (gl->driver.gles)
        return;
    api->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    api->ProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    api->PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT);
    api->ClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
}

static void save_active_unit(AgGl *gl, int unit, GLenum kind) {
    AgSavedState *saved = &gl->saved;
    if (!saved->saved_kinds[unit])
        saved->samplers[unit] = (GLuint)ag_gl_integer(gl, GL_SAMPLER_BINDING);
    for (int i = 0; i < AG_COUNT(textures); i++) {
        if (textures[i].point != kind || saved->saved_kinds[unit] >> i & 1)
            continue;
        saved->textures[unit][i] = (GLuint)ag_gl_integer(gl, textures[i].query);
        saved->saved_kinds[unit] |= (uint8_t)(1U << i);
    }
}

void ag_gl_bind_unit(AgGl *gl, int unit, unsigned kind, unsigned texture, unsigned sampler) {
    gl->api.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    if (gl->saved.has_host)
        save_active_unit(gl, unit, kind);
    gl->api.BindTexture(kind, texture);
    gl->api.BindSampler((GLuint)unit, sampler);
}

static int blend_setting(AgGl *gl, GLenum name, GLuint slot) {
    GLint value = 0;
    if (slot > 0 && gl->api.BlendFuncSeparateiARB)
        gl->api.GetIntegeri_v(name, slot, &value);
    else
        gl->api.GetIntegerv(name, &value);
    return value;
}

static void save_blend(AgGl *gl, GLuint slot, AgSavedBlend *blend) {
    static const GLenum names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    for (int i = 0; i < AG_COUNT(names); i++)
        blend->function[i] = (GLenum)blend_setting(gl, names[i], slot);
    blend->enabled = slot > 0 ? gl->api.IsEnabledi(GL_BLEND, slot) : gl->api.IsEnabled(GL_BLEND);
    if (slot > 0)
        gl->api.GetIntegeri_v(GL_COLOR_WRITEMASK, slot, blend->mask);
    else
        gl->api.GetIntegerv(GL_COLOR_WRITEMASK, blend->mask);
}

/* Slot 0 sets them all, and the others follow where they differ from it. An advanced equation, such
 * as GL_MULTIPLY_KHR, can only be set for colour and alpha together. */
static void restore_blend(AgGl *gl, GLuint slot, const AgSavedBlend *blend) {
    const GladGLContext *api = &gl->api;
    const GLenum *function = blend->function;
    const int *mask = blend->mask;
    if (slot == 0) {
        ag_gl_enable(gl, GL_BLEND, blend->enabled);
        api->ColorMask(!!mask[0], !!mask[1], !!mask[2], !!mask[3]);
        api->BlendFuncSeparate(function[0], function[1], function[2], function[3]);
        if (function[4] == function[5])
            api->BlendEquation(function[4]);
        else
            api->BlendEquationSeparate(function[4], function[5]);
    } else if (memcmp(blend, gl->saved.blend, sizeof *blend) != 0) {
        (blend->enabled ? api->Enablei : api->Disablei)(GL_BLEND, slot);
        api->ColorMaski(slot, !!mask[0], !!mask[1], !!mask[2], !!mask[3]);
        if (!api->BlendFuncSeparateiARB)
            return;
        api->BlendFuncSeparateiARB(slot, function[0], function[1], function[2], function[3]);
        if (function[4] == function[5])
            api->BlendEquationiARB(slot, function[4]);
        else
            api->BlendEquationSeparateiARB(slot, function[4], function[5]);
    }
}

static GLuint get(AgGl *gl, GLenum name) {
    return (GLuint)ag_gl_integer(gl, name);
}

/* A mask of all ones is past the range of an int, and drivers clamp it. */
static unsigned get_mask(AgGl *gl, GLenum name) {
    GLuint mask = get(gl, name);
    return mask == INT32_MAX ? UINT32_MAX : mask;
}

void ag_gl_save_stencil(AgGl *gl) {
    AgSavedState *saved = &gl->saved;
    if (!saved->has_host || saved->has_stencil)
        return;
    saved->has_stencil = true;
    saved->stencil[0] = (AgSavedStencil){get(gl, GL_STENCIL_FUNC),
                                         get(gl, GL_STENCIL_REF),
                                         get_mask(gl, GL_STENCIL_VALUE_MASK),
                                         get_mask(gl, GL_STENCIL_WRITEMASK),
                                         get(gl, GL_STENCIL_FAIL),
                                         get(gl, GL_STENCIL_PASS_DEPTH_FAIL),
                                         get(gl, GL_STENCIL_PASS_DEPTH_PASS)};
    saved->stencil[1] = (AgSavedStencil){get(gl, GL_STENCIL_BACK_FUNC),
                                         get(gl, GL_STENCIL_BACK_REF),
                                         get_mask(gl, GL_STENCIL_BACK_VALUE_MASK),
                                         get_mask(gl, GL_STENCIL_BACK_WRITEMASK),
                                         get(gl, GL_STENCIL_BACK_FAIL),
                                         get(gl, GL_STENCIL_BACK_PASS_DEPTH_FAIL),
                                         get(gl, GL_STENCIL_BACK_PASS_DEPTH_PASS)};
}

static void restore_stencil(AgGl *gl, GLenum face, const AgSavedStencil *saved) {
    gl->api.StencilFuncSeparate(face, saved->test, (GLint)saved->reference, saved->read_mask);
    gl->api.StencilMaskSeparate(face, saved->write_mask);
    gl->api.StencilOpSeparate(face, saved->fail, saved->depth_fail, saved->pass);
}

static void save_rasterizer(AgGl *gl, AgSavedState *saved) {
    const GladGLContext *api = &gl->api;
    api->GetIntegerv(GL_VIEWPORT, saved->viewport);
    api->GetIntegerv(GL_SCISSOR_BOX, saved->scissor);
    api->GetFloatv(GL_DEPTH_RANGE, saved->depth_range);
    api->GetFloatv(GL_LINE_WIDTH, &saved->line_width);
    api->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &saved->polygon_offset[0]);
    api->GetFloatv(GL_POLYGON_OFFSET_UNITS, &saved->polygon_offset[1]);
    saved->depth_function = get(gl, GL_DEPTH_FUNC);
    saved->depth_mask = get(gl, GL_DEPTH_WRITEMASK);
    saved->cull_face = get(gl, GL_CULL_FACE_MODE);
    saved->front_face = get(gl, GL_FRONT_FACE);
    if (api->ClipControl) {
        saved->clip_origin = get(gl, GL_CLIP_ORIGIN);
        saved->clip_depth = get(gl, GL_CLIP_DEPTH_MODE);
    }
    if (gl->driver.gles)
        return;
    api->GetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    saved->provoking_vertex = get(gl, GL_PROVOKING_VERTEX);
    saved->sprite_origin = ag_gl_integer(gl, GL_POINT_SPRITE_COORD_ORIGIN);
    saved->clamp_read = get(gl, GL_CLAMP_READ_COLOR);
}

static void restore_rasterizer(AgGl *gl, const AgSavedState *saved) {
    const GladGLContext *api = &gl->api;
    api->Viewport(saved->viewport[0], saved->viewport[1], saved->viewport[2], saved->viewport[3]);
    api->Scissor(saved->scissor[0], saved->scissor[1], saved->scissor[2], saved->scissor[3]);
    set_depth_range(gl, saved->depth_range[0], saved->depth_range[1]);
    api->LineWidth(saved->line_width);
    api->PolygonOffset(saved->polygon_offset[0], saved->polygon_offset[1]);
    api->DepthFunc(saved->depth_function);
    api->DepthMask(saved->depth_mask);
    api->CullFace(saved->cull_face);
    api->FrontFace(saved->front_face);
    if (api->ClipControl)
        api->ClipControl(saved->clip_origin, saved->clip_depth);
    if (gl->driver.gles)
        return;
    api->PolygonMode(GL_FRONT_AND_BACK, (GLenum)saved->polygon_mode[0]);
    if (gl->compatibility)
        api->PolygonMode(GL_BACK, (GLenum)saved->polygon_mode[1]);
    api->ProvokingVertex(saved->provoking_vertex);
    api->PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, saved->sprite_origin);
    api->ClampColor(GL_CLAMP_READ_COLOR, saved->clamp_read);
}

/* A query after a draw would wait for the driver's own thread, so the units that earlier calls used
 * are saved at the start. */
static void save_used_units(AgGl *gl, AgSavedState *saved) {
    for (int unit = 0; unit < AG_MAX_SAMPLERS; unit++) {
        unsigned kinds = saved->saved_kinds[unit];
        saved->saved_kinds[unit] = 0;
        if (kinds)
            gl->api.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        for (int i = 0; kinds >> i; i++)
            if (kinds >> i & 1)
                save_active_unit(gl, unit, textures[i].point);
    }
}

static void save_bindings(AgGl *gl, AgSavedState *saved) {
    saved->program = get(gl, GL_CURRENT_PROGRAM);
    /* A program that was deleted while in use goes when another is used. */
    GLint is_doomed = 0;
    if (saved->program && !AG_WEBGL)
        gl->api.GetProgramiv(saved->program, GL_DELETE_STATUS, &is_doomed);
    saved->may_be_deleted = is_doomed;
    saved->vertex_array = get(gl, GL_VERTEX_ARRAY_BINDING);
    for (int i = 0; i < AG_COUNT(buffers); i++)
        if (exists(gl, buffers[i].where))
            saved->buffers[i] = get(gl, buffers[i].query);
    saved->draw_framebuffer = get(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    saved->read_framebuffer = get(gl, GL_READ_FRAMEBUFFER_BINDING);
    saved->renderbuffer = get(gl, GL_RENDERBUFFER_BINDING);
    saved->active_texture = get(gl, GL_ACTIVE_TEXTURE);
    saved->has_host = true;
    saved->has_stencil = false;
    save_used_units(gl, saved);
}

/* The host may have bound one of the engine's objects, since rebuilt, or a program that it had
 * already deleted. GL would have left 0 there too. Asking waits for a driver's own thread. */
static GLuint if_alive(const AgSavedState *saved, PFNGLISTEXTUREPROC is_alive, GLuint name) {
    return !saved->may_be_deleted || (name && is_alive(name)) ? name : 0;
}

static void restore_bindings(AgGl *gl, AgSavedState *saved) {
    const GladGLContext *api = &gl->api;
    api->UseProgram(if_alive(saved, api->IsProgram, saved->program));
    api->BindVertexArray(saved->vertex_array);
    for (int i = 0; i < AG_COUNT(buffers); i++)
        if (exists(gl, buffers[i].where))
            api->BindBuffer(buffers[i].point, saved->buffers[i]);
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER,
                         if_alive(saved, api->IsFramebuffer, saved->draw_framebuffer));
    api->BindFramebuffer(GL_READ_FRAMEBUFFER,
                         if_alive(saved, api->IsFramebuffer, saved->read_framebuffer));
    api->BindRenderbuffer(GL_RENDERBUFFER, saved->renderbuffer);
    for (int unit = 0; unit < AG_MAX_SAMPLERS; unit++)
        for (int i = 0; saved->saved_kinds[unit] >> i; i++)
            if (saved->saved_kinds[unit] >> i & 1)
                ag_gl_bind_unit(gl, unit, textures[i].point,
                                if_alive(saved, api->IsTexture, saved->textures[unit][i]),
                                saved->samplers[unit]);
    api->ActiveTexture(saved->active_texture);
}

void ag_gl_save_state(AgGl *gl) {
    AgSavedState *saved = &gl->saved;
    saved->switches = 0;
    for (int i = 0; i < AG_COUNT(switches); i++)
        if (exists(gl, switches[i].where) && gl->api.IsEnabled(switches[i].name))
            saved->switches |= (uint64_t)1 << i;
    for (int i = 0; i < AG_COUNT(pixel_store); i++)
        if (exists(gl, pixel_store[i].where))
            saved->pixel_store[i] = ag_gl_integer(gl, pixel_store[i].name);
    for (int slot = 0; slot < gl->blend_slots; slot++)
        save_blend(gl, (GLuint)slot, &saved->blend[slot]);
    save_rasterizer(gl, saved);
    save_bindings(gl, saved);
}

void ag_gl_restore_state(AgGl *gl) {
    AgSavedState *saved = &gl->saved;
    for (int i = 0; i < AG_COUNT(switches); i++)
        if (exists(gl, switches[i].where))
            ag_gl_enable(gl, switches[i].name, saved->switches >> i & 1);
    for (int i = 0; i < AG_COUNT(pixel_store); i++)
        if (exists(gl, pixel_store[i].where))
            gl->api.PixelStorei(pixel_store[i].name, saved->pixel_store[i]);
    for (int slot = 0; slot < gl->blend_slots; slot++)
        restore_blend(gl, (GLuint)slot, &saved->blend[slot]);
    for (int face = 0; saved->has_stencil && face < 2; face++)
        restore_stencil(gl, face ? GL_BACK : GL_FRONT, &saved->stencil[face]);
    restore_rasterizer(gl, saved);
    restore_bindings(gl, saved);
}
