/* The fixed-function state that differs from draw to draw. */
#ifndef AG_GL_STATE_H
#define AG_GL_STATE_H

#include "gl/gl.h"

typedef struct AgDrawState {
    AgBlend blend;
    AgCull cull;
    bool depth_test, depth_write;
    bool reversed_depth;
    bool mirrored; /* the transform turns faces inside out */
    bool skip_color;
    bool clips; /* the vertex shader writes gl_ClipDistance[0] */
    float polygon_offset[2];
    AgStencil stencil;
} AgDrawState;

/* Sets what differs from `current`, or all of it if that is NULL. */
void ag_gl_set_draw_state(AgGl *gl, const AgDrawState *state, const AgDrawState *current);
/* AG_COMPARE_NONE is GL_ALWAYS. */
GLenum ag_gl_comparison(AgCompare compare);
/* Confines draws and clears to an area. An empty area turns the scissor test off. */
void ag_gl_scissor(AgGl *gl, AgRect area);
void ag_gl_convert_srgb(AgGl *gl, bool enabled);

#endif
