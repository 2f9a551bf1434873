/* Where a scene's meshes were on an earlier frame. A mesh is recognised by its node's id where that
 * is set, and otherwise by its place in the hierarchy. Repeated ids are told apart by order. */
#ifndef AG_SCENE_MOTION_H
#define AG_SCENE_MOTION_H

#include "base/list.h"
#include "scene/matrix.h"

#include <afterglow/scene.h>

typedef struct AgPose {
    uint64_t key; /* see AgVisit */
    float world[16];
} AgPose;

/* All zeros is empty. It keeps its memory, so a steady frame allocates nothing. */
typedef struct AgPoses {
    AG_LIST(AgPose) list;
} AgPoses;

/* Replaces the poses with those of every visible mesh. A failure leaves none. */
AgStatus ag_poses_record(AgPoses *poses, const AgScene *scene, AgError *error);
bool ag_poses_equal(const AgPoses *a, const AgPoses *b);
AgStatus ag_poses_copy(AgPoses *to, const AgPoses *from, AgError *error);
void ag_poses_free(AgPoses *poses);

/* Finds the earlier pose of each mesh of a walk, in constant time. All zeros is ready to start. */
typedef struct AgPoseMatcher {
    const AgPoses *poses;
    int cursor;         /* the poses before this one were matched in order */
    AG_LIST(int) table; /* a hash table of the rest, built when the order first differs */
    int buckets;
} AgPoseMatcher;

/* `poses` may be NULL. */
AgStatus ag_pose_matcher_start(AgPoseMatcher *matcher, const AgPoses *poses, AgError *error);
/* The world matrix of the first pose with this key that has not been matched yet, or NULL. */
const float *ag_pose_match(AgPoseMatcher *matcher, uint64_t key);
void ag_pose_matcher_free(AgPoseMatcher *matcher);

/* The transform that takes a point of a mesh, in world space, back to where it was. */
AgMatrix ag_motion_between(const float world[16], const float previous_world[16]);

#endif
