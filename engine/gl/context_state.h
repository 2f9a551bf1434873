/* All of a context's state that the engine relies on or changes: setting it, and keeping a host's.
 * Part of gl.h. */
#ifndef AG_GL_CONTEXT_STATE_H
#define AG_GL_CONTEXT_STATE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct AgGl AgGl;

enum { AG_TEXTURE_BINDINGS = 5 };
enum { AG_MAX_SAMPLERS = 32, AG_MAX_BLEND_SLOTS = 8, AG_PIXEL_STORE_SETTINGS = 10 };

typedef struct AgSavedBlend {
    int enabled, mask[4];
    unsigned function[6]; /* four factors, then two equations */
} AgSavedBlend;

typedef struct AgSavedState {
    uint64_t switches;
    int pixel_store[AG_PIXEL_STORE_SETTINGS];
    AgSavedBlend blend[AG_MAX_BLEND_SLOTS];

    int viewport[4], scissor[4], polygon_mode[2], sprite_origin;
    float depth_range[2], line_width;
    bool depth_mask;
    unsigned depth_function, cull_face, front_face, clip_origin, clip_depth, provoking_vertex,
        clamp_read;

    unsigned program, vertex_array, buffers[3], draw_framebuffer, read_framebuffer, renderbuffer;
    unsigned active_texture;
    /* A unit's bindings are saved when they are first changed. */
    bool keeps_units;
    uint8_t saved_kinds[AG_MAX_SAMPLERS]; /* one bit for each kind of texture */
    unsigned textures[AG_MAX_SAMPLERS][AG_TEXTURE_BINDINGS], samplers[AG_MAX_SAMPLERS];
} AgSavedState;

/* Sets everything that draws and transfers rely on and do not set themselves. */
void ag_gl_reset_state(AgGl *gl);
void ag_gl_save_state(AgGl *gl);
void ag_gl_restore_state(AgGl *gl);
/* The only way to bind a texture, so that the host's can be put back. `kind` is GL_TEXTURE_2D or
 * the like. The unit is left active. */
void ag_gl_bind_unit(AgGl *gl, int unit, unsigned kind, unsigned texture, unsigned sampler);

#endif
