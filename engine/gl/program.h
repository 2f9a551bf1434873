/* Compiling a program, and finding what it takes. */
#ifndef AG_GL_PROGRAM_H
#define AG_GL_PROGRAM_H

#include "gl/gl.h"
#include "gl/source.h"

/* What a sampler's type says of its texture. */
typedef struct AgGlSampler {
    AgShape shape;
    bool ids, samples, compares;
} AgGlSampler;

static inline bool ag_gl_same_sampler(AgGlSampler a, AgGlSampler b) {
    return a.shape == b.shape && a.ids == b.ids && a.samples == b.samples &&
           a.compares == b.compares;
}

/* An active uniform or vertex input. */
typedef struct AgGlVariable {
    char name[128]; /* without its scope's prefix or an array's [0] */
    int scope;
    GLint location;
    GLenum type;
    int count; /* of an array's elements */
    int unit;  /* a sampler's texture unit; otherwise -1 */
    AgGlSampler sampler;
    float initial[16]; /* the bits that it held after linking */
    float held[16];    /* and those that it holds now, unless it is an array */
} AgGlVariable;

typedef struct AgGlProgram {
    AgGlObject object;
    AgGlVariable *uniforms, *inputs;
    int uniform_count, input_count;
} AgGlProgram;

/* Adds the #version line and the library in common.glsl. `label` names the program in errors. */
AgStatus ag_gl_link(AgGl *gl, AgGlProgram *program, const char *label, const AgSource *vertex,
                    const AgSource *fragment, AgError *error);
void ag_gl_free_program(AgGl *gl, AgGlProgram *program);

/* The type of value that sets a uniform of this GL type, or AG_TYPE_NONE. */
AgType ag_gl_value_type(GLenum type);
const char *ag_gl_type_name(GLenum type);
const char *ag_gl_sampler_name(AgGlSampler sampler);

#endif
