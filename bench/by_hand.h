/* The GL that one would write by hand, as the peer of the engine's scenes. It shares the renderer's
 * context and framebuffers. */
#ifndef BENCH_BY_HAND_H
#define BENCH_BY_HAND_H

#include "gl/gl.h"

#include <afterglow/host.h>

/* The locations of vertex inputs, by name. */
enum { AT_POSITION, AT_NORMAL, AT_COLOR, AT_INSTANCE_POSITION };

GLuint link_by_hand(const AgGl *gl, const char *vertex, const char *fragment);
/* A vertex array of a built shape's positions, normals and indices. It is left bound. */
GLuint upload_by_hand(const AgGl *gl, const AgGeometry *shape);
/* Binds and clears the target, and sets the program's camera and light. */
void begin_by_hand(const AgGl *gl, GLuint program, GLuint framebuffer, const AgRenderTarget *target,
                   const AgScene *scene, const AgCamera *camera);
/* Sets each node's uniforms and draws it. The nodes take turns with one or two programs.
 * `vertex_arrays` has one for each of `shapes`. */
void draw_by_hand(const AgGl *gl, const GLuint *programs, int program_count, const AgScene *scene,
                  const AgGeometry *shapes, const GLuint *vertex_arrays);
void finish_by_hand(const AgGl *gl);

/* Spreads nodes evenly through a cube of this side, each with a turn of its own. */
void scatter(AgNode *node, int index, float side);

#endif
