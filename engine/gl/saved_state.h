/* A host's GL state, kept while the engine has the context. */
#ifndef AG_GL_SAVED_STATE_H
#define AG_GL_SAVED_STATE_H

#include <stdbool.h>
#include <stdint.h>

enum { AG_TEXTURE_BINDINGS = 5 };
enum { AG_MAX_SAMPLERS = 32, AG_MAX_BLEND_SLOTS = 8, AG_PIXEL_STORE_SETTINGS = 16 };

typedef struct AgSavedBlend {
    int enabled, mask[4];
    unsigned function[6]; /* four factors, then two equations */
} AgSavedBlend;

typedef struct AgSavedStencil {
    unsigned test, reference, read_mask, write_mask, fail, depth_fail, pass;
} AgSavedStencil;

typedef struct AgSavedState {
    uint64_t switches;
    int pixel_store[AG_PIXEL_STORE_SETTINGS];
    AgSavedBlend blend[AG_MAX_BLEND_SLOTS];

    int viewport[4], scissor[4], polygon_mode[2], sprite_origin;
    float depth_range[2], line_width, polygon_offset[2];
    bool depth_mask;
    unsigned depth_function, cull_face, front_face, clip_origin, clip_depth, provoking_vertex,
        clamp_read;

    unsigned program, vertex_array, buffers[4], draw_framebuffer, read_framebuffer, renderbuffer;
    unsigned active_texture;
    bool may_be_deleted; /* some of those may be gone by the time that they are put back */

    /* Stencil state is saved when it is first changed, and so are a unit's bindings if no earlier
     * call has used them. */
    bool has_host, has_stencil;
    AgSavedStencil stencil[2];            /* front, then back */
    uint8_t saved_kinds[AG_MAX_SAMPLERS]; /* one bit for each kind of texture */
    unsigned textures[AG_MAX_SAMPLERS][AG_TEXTURE_BINDINGS], samplers[AG_MAX_SAMPLERS];
} AgSavedState;

#endif
