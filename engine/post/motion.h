/* Where the camera and the nodes were on the last frame, and the velocity that follows from it. */
#ifndef AG_POST_MOTION_H
#define AG_POST_MOTION_H

#include "post/graph.h"
#include "renderer/services.h"
#include "scene/motion.h"

/* A frame records only what its effects ask about. */
typedef struct AgFrameRecord {
    bool has_camera, has_poses;
    AgCamera camera;
    AgPoses poses;
} AgFrameRecord;

typedef struct AgMotion {
    int64_t frame, frame_before;
    AgFrameRecord now, before;
} AgMotion;

/* Call this on every run. On a new frame number, `now` becomes `before`. */
void ag_motion_advance(AgMotion *motion, int64_t frame);
AgStatus ag_motion_copy(AgMotion *to, const AgMotion *from, AgError *error);
void ag_motion_forget(AgMotion *motion);

/* Whether any of the scene's nodes has moved since the last frame. */
bool ag_plan_nodes_moved(AgPlan *plan);
/* Fills in the camera's motion wherever `supplied`, which may be 0, has no velocity. If `dilates`
 * is set, the result is ag_plan_nearest_velocity's. */
AgLayer ag_plan_complete_velocity(AgPlan *plan, AgLayer supplied, bool dilates);
/* Gives `layers` the last frame's camera and poses, from which a scene draws its velocity. */
void ag_describe_last_frame(const AgPlan *plan, const AgView *view, AgSceneLayers *layers);

#endif
