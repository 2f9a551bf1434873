/* Every call that draws first lists its draws, checking them all, and only then touches the target.
 * So a call that fails has drawn nothing. */
#ifndef AG_RENDERER_DRAW_H
#define AG_RENDERER_DRAW_H

#include "gl/state.h"
#include "renderer/geometry.h"
#include "renderer/uniforms.h"

typedef struct AgInstance {
    float world[16];
    AgColor color; /* of a material that has nothing else; otherwise white */
} AgInstance;

typedef struct AgDraw {
    const AgProgram *program;
    AgBindingRange bindings;
    const AgGeometry *geometry;
    AgGeometryStorage *storage;
    AgDrawState state;
    uint32_t node_id;
    int reprojection; /* among the list's; 0 is that of everything that stands still */
    AgInstance place;
    int first_instance, instance_count; /* with none, `place` is that of the one mesh */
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
    AG_LIST(AgDraw) draws;
    AG_LIST(AgDeferredDraw) deferred, spare;
    AG_LIST(AgBinding) bindings;
    AG_LIST(AgInstance) instances;
    AG_LIST(AgReprojection) reprojections;
    AgGlObject instance_buffer;
} AgDrawList;

typedef struct AgSubmission {
    const AgRenderTarget *target;
    const AgView *view;
    AgRect area; /* from the bottom left; empty means all of it */
    bool clear;
    AgColor background;
    bool reversed_depth;
    unsigned layers; /* one bit for each attachment of normals or velocity */
} AgSubmission;

void ag_draw_list_empty(AgDrawList *list);
void ag_draw_list_free(AgGl *gl, AgDrawList *list);

/* Checks a material against the target, and gives its state. */
AgStatus ag_material_state(AgRenderer *renderer, const AgMaterial *material,
                           const AgRenderTarget *target, AgDrawState *state);
/* Uploads the draw's geometry and lists it. Blended draws go last, by rising `depth`. */
AgStatus ag_list_draw(AgRenderer *renderer, AgDraw *draw, float depth);
AgStatus ag_submit(AgRenderer *renderer, const AgSubmission *submission);

#endif
