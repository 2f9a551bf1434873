#include "gl/state.h"

#include "gl/context_state.h"
#include "scene/material.h"

#include <string.h>

GLenum ag_gl_comparison(AgCompare compare) {
    static const GLenum functions[] = {GL_ALWAYS,  GL_LESS,     GL_EQUAL, GL_LEQUAL,
                                       GL_GREATER, GL_NOTEQUAL, GL_GEQUAL};
    return functions[compare];
}

void ag_gl_scissor(AgGl *gl, AgRect area) {
    ag_gl_enable(gl, GL_SCISSOR_TEST, area.width > 0);
    if (area.width > 0)
        gl->api.Scissor(area.x, area.y, area.width, area.height);
}

void ag_gl_convert_srgb(AgGl *gl, bool enabled) {
    if (gl->srgb_control)
        ag_gl_enable(gl, GL_FRAMEBUFFER_SRGB, enabled);
}

static void set_blend(AgGl *gl, AgBlend blend) {
    static const GLenum factors[][2] = {
        [AG_BLEND_NONE] = {GL_ONE, GL_ZERO},
        [AG_BLEND_OVER] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [AG_BLEND_ADD] = {GL_ONE, GL_ONE},
        [AG_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
        [AG_BLEND_MAX] = {GL_ONE, GL_ONE},
    };
    ag_gl_enable(gl, GL_BLEND, blend != AG_BLEND_NONE);
    gl->api.BlendEquation(blend == AG_BLEND_MAX ? GL_MAX : GL_FUNC_ADD);
    /* Coverage accumulates the same way in every mode, so that alpha never passes 1. */
    gl->api.BlendFuncSeparate(factors[blend][0], factors[blend][1], GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void set_depth(AgGl *gl, const AgDrawState *state) {
    GLenum nearer = state->reversed_depth ? GL_GEQUAL : GL_LEQUAL;
    /* GL writes depth only while it tests it. */
    ag_gl_enable(gl, GL_DEPTH_TEST, state->depth_test || state->depth_write);
    gl->api.DepthFunc(state->depth_test ? nearer : GL_ALWAYS);
    gl->api.DepthMask(state->depth_write);
}

static void set_stencil(AgGl *gl, const AgStencil *stencil) {
    static const GLenum operations[] = {GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                        GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    ag_gl_enable(gl, GL_STENCIL_TEST, ag_uses_stencil(stencil));
    if (!ag_uses_stencil(stencil))
        return;
    ag_gl_save_stencil(gl);
    gl->api.StencilFunc(ag_gl_comparison(stencil->test), stencil->reference,
                        stencil->read_mask ? (GLuint)stencil->read_mask : 255);
    gl->api.StencilMask(stencil->write_mask ? (GLuint)stencil->write_mask : 255);
    gl->api.StencilOp(operations[stencil->fail], operations[stencil->depth_fail],
                      operations[stencil->pass]);
}

static void set_polygon_offset(AgGl *gl, const AgDrawState *state) {
    const float *offset = state->polygon_offset;
    float away = state->reversed_depth ? -1 : 1;
    ag_gl_enable(gl, GL_POLYGON_OFFSET_FILL, offset[0] != 0 || offset[1] != 0);
    gl->api.PolygonOffset(away * offset[0], away * offset[1]);
}

void ag_gl_set_draw_state(AgGl *gl, const AgDrawState *state, const AgDrawState *current) {
    if (!current || state->blend != current->blend)
        set_blend(gl, state->blend);
    if (!current || state->depth_test != current->depth_test ||
        state->depth_write != current->depth_write)
        set_depth(gl, state);
    if (!current || state->cull != current->cull) {
        ag_gl_enable(gl, GL_CULL_FACE, state->cull != AG_CULL_NONE);
        gl->api.CullFace(state->cull == AG_CULL_FRONT ? GL_FRONT : GL_BACK);
    }
    if (!current || state->mirrored != current->mirrored)
        gl->api.FrontFace(state->mirrored ? GL_CW : GL_CCW);
    if (!current || state->skip_color != current->skip_color)
        gl->api.ColorMask(!state->skip_color, !state->skip_color, !state->skip_color,
                          !state->skip_color);
    if (!current || memcmp(&state->stencil, &current->stencil, sizeof state->stencil) != 0)
        set_stencil(gl, &state->stencil);
    if (!current || state->polygon_offset[0] != current->polygon_offset[0] ||
        state->polygon_offset[1] != current->polygon_offset[1])
        set_polygon_offset(gl, state);
    if (!current && !gl->driver.gles)
        ag_gl_enable(gl, GL_CLIP_DISTANCE0, state->clips);
    /* Reversed depth gains its precision only if it never passes through -1..1. */
    if (!current && gl->api.ClipControl)
        gl->api.ClipControl(GL_LOWER_LEFT,
                            state->reversed_depth ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}
