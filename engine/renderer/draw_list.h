/* The draws of one call, listed and checked but not yet made. The lists are reused from call to
 * call. */
#ifndef AG_RENDERER_DRAW_LIST_H
#define AG_RENDERER_DRAW_LIST_H

#include "gl/program.h"
#include "gl/state.h"
#include "renderer/samplers.h"

typedef struct AgProgram AgProgram;
typedef struct AgGeometryStorage AgGeometryStorage;

/* A texture that is ready to bind. */
typedef struct AgSampled {
    GLenum binding;
    GLuint texture, sampler;
    AgSampling sampling; /* the sampler's settings */
} AgSampled;

typedef struct AgBinding {
    AgGlVariable *uniform;
    const AgValue *value; /* NULL leaves it as it was linked */
    AgSampled sampled;
} AgBinding;

/* Some of the list's bindings. */
typedef struct AgBindingRange {
    int first, count;
} AgBindingRange;

/* A geometry with its buffers. All zeros is none. */
typedef struct AgBuffers {
    AgGeometryStorage *storage;
    const AgGeometry *geometry;
} AgBuffers;

/* All that differs between meshes that are merged into one draw. */
typedef struct AgPlace {
    float world[16];
    AgColor color; /* of a material that has nothing else; otherwise white */
} AgPlace;

/* What the draws of one material share. */
typedef struct AgDrawSetup {
    const AgProgram *program;
    AgBindingRange built_ins, bindings;
    AgDrawState state;
    /* In a scene, what it was made for. */
    const AgMaterial *material;
    unsigned features;
} AgDrawSetup;

typedef struct AgDraw {
    AgBuffers vertices, instances;
    int setup; /* among the list's */
    uint32_t node_id;
    int reprojection; /* among the list's; 0 is that of everything that stands still */
    AgPlace place;
    int first_merged, merged_count; /* with none, `place` is that of the one mesh */
} AgDraw;

/* A blended draw, waiting for its turn. */
typedef struct AgDeferredDraw {
    float depth;
    int index;
} AgDeferredDraw;

typedef struct AgReprojection {
    float matrix[16];
} AgReprojection;

typedef struct AgDrawList {
    AG_LIST(AgDrawSetup) setups;
    AG_LIST(AgDraw) draws;
    AG_LIST(AgDeferredDraw) deferred, spare;
    AG_LIST(AgBinding) bindings;
    AG_LIST(AgPlace) merged;
    AG_LIST(AgReprojection) reprojections;
    AgGlBuffer merged_buffer;
} AgDrawList;

void ag_draw_list_empty(AgDrawList *list);
void ag_draw_list_free(AgGl *gl, AgDrawList *list);
/* Puts the deferred draws in order of rising depth. False if memory runs out. */
bool ag_draw_list_sort(AgDrawList *list);

#endif
