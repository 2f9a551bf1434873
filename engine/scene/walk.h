#ifndef AG_SCENE_WALK_H
#define AG_SCENE_WALK_H

#include <afterglow/scene.h>

typedef struct AgVisit {
    const AgNode *node;
    const float *world;
    /* Names the node from frame to frame: a hash of its id, or else of its parent's key and its
     * place among its siblings. */
    uint64_t key;
    const AgNode *id_owner; /* the node or its nearest ancestor that has an id; or NULL */
    uint32_t layers;
} AgVisit;

typedef AgStatus (*AgVisitFn)(const AgVisit *visit, void *user);

/* Visits each visible node that has geometry, parents first, without allocating. It stops at the
 * first fault in the scene, or with the status of the first visit that fails. */
AgStatus ag_scene_walk(const AgScene *scene, AgVisitFn visit, void *user, AgError *error);

#endif
