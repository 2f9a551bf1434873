/* One GL context as the engine sees it: its functions, what it can do, and the objects made in it.
 */
#ifndef AG_GL_GL_H
#define AG_GL_GL_H

#include <afterglow/renderer.h>

/* A host's own glad defines the same symbols. */
#define gladLoadGLContext ag_glad_load_gl
#define gladLoadGLContextUserPtr ag_glad_load_gl_user
#define gladLoadGLES2Context ag_glad_load_gles
#define gladLoadGLES2ContextUserPtr ag_glad_load_gles_user
#include "gl/glad.h"

#include "gl/saved_state.h"

enum { AG_MAX_ANISOTROPY = 16 };

typedef enum AgGlKind {
    AG_GL_FRAMEBUFFER,
    AG_GL_RENDERBUFFER,
    AG_GL_TEXTURE,
    AG_GL_BUFFER,
    AG_GL_VERTEX_ARRAY,
    AG_GL_QUERY,
    AG_GL_PROGRAM,
} AgGlKind;

/* A GL name that the statistics count. All zeros is none. */
typedef struct AgGlObject {
    GLuint name;
    AgGlKind kind;
    uint64_t bytes;
} AgGlObject;

typedef struct AgGlBuffer {
    AgGlObject object;
    size_t largest; /* size that the driver has given it */
} AgGlBuffer;

typedef struct AgGl {
    GladGLContext api;
    AgDriverInfo driver;
    int version; /* such as 33 for 3.3 */
    int max_uniform_vectors, max_varying_components;
    int max_id_samples, max_cube_size;
    int real_samples[65]; /* by how many are asked for; 0 until that has been tried */
    int blend_slots;      /* draw buffers that have blending and a mask of their own */
    bool srgb_control;    /* GL_FRAMEBUFFER_SRGB exists; otherwise sRGB storage always converts */
    bool compatibility;   /* the profile that has the fixed-function pipeline */
    int timer_bits;
    uint64_t timer_upsets; /* how often the driver has said that its clock is not to be trusted */
    bool lost;
    AgGlObject spare_framebuffer;
    AgStats stats;
    AgSavedState saved;
} AgGl;

/* Loads the functions of the current context, GL or GLES, and finds what it can do. */
AgStatus ag_gl_load(AgGl *gl, AgGlLoader loader, AgError *error);

/* Whether a driver with this GL_RENDERER draws on the CPU. */
bool ag_gl_is_software(const char *name);

/* From here on, every GL function does nothing and returns 0. */
void ag_gl_lose(AgGl *gl);
/* Does that if the context has been reset, or if none is current. */
void ag_gl_notice_loss(AgGl *gl);
/* The same, but it also asks for the reset status, without which some drivers go on answering. That
 * may stall, so call it only just after reading pixels. */
void ag_gl_notice_reset(AgGl *gl);

int ag_gl_integer(AgGl *gl, GLenum name);
void ag_gl_enable(AgGl *gl, GLenum capability, bool enabled);

AgGlObject ag_gl_create(AgGl *gl, AgGlKind kind);
void ag_gl_set_bytes(AgGl *gl, AgGlObject *object, uint64_t bytes);
void ag_gl_delete(AgGl *gl, AgGlObject *object);

/* These bracket calls that allocate storage: the first forgets others' errors, and the second
 * reports a failure for an object such as `target "glow"`. Both wait for the driver, so storage
 * that is only filled again goes without them. */
void ag_gl_forget_errors(AgGl *gl);
AgStatus ag_gl_check_storage(AgGl *gl, const char *kind, const char *label, AgError *error);

#endif
