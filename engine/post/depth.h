/* What the source's depth means: its camera, its range and its precision. */
#ifndef AG_POST_DEPTH_H
#define AG_POST_DEPTH_H

#include "post/graph.h"

enum {
    AG_DEPTH_UNIFORMS = 11,
    AG_WIDEST_SLOPE = 16, /* in texels: the longest baseline for the normals of coarse depth */
};

/* Whether the picture's depth holds distances, rather than what a camera drew. */
bool ag_depth_is_distance(const AgPicture *picture);
/* Checks the camera and notes the depth's precision, once an effect has asked for depth. */
void ag_plan_describe_depth(AgPlan *plan, AgLayer depth);
/* Whether depth is read through a camera that is off centre, custom or logarithmic. Passes then
 * take a general form of prelude.glsl, which costs more. */
bool ag_has_unusual_lens(const AgPlan *plan);
/* Fills in the uniforms with which prelude.glsl converts depth, and returns their count. */
int ag_depth_uniforms(const AgPlan *plan, const AgView *view,
                      AgUniform uniforms[AG_DEPTH_UNIFORMS]);

#endif
