/* For tests of the effects that read depth: pictures whose depth comes from arithmetic. */
#ifndef TESTS_SUPPORT_DEPTH_H
#define TESTS_SUPPORT_DEPTH_H

#include "support/post.h"
#include "support/tracer.h"

/* Perspective and orthographic, each also reversed; then reversed with no far plane. */
enum { CAMERA_KINDS = 5 };
AgCamera camera_of_kind(int kind);

/* Where the ray meets the plane whose distance is `middle` + `right` * x + `up` * y. */
double plane_distance(Ray ray, double middle, double right, double up);

/* A distance along the camera's axis; INFINITY is the background. */
typedef double (*Surface)(Ray ray);

/* One effect over `image`, with the depth that this camera would have drawn of the surface. */
AgImage apply_with_depth(const char *effect, AgImage image, const AgCamera *camera,
                         Surface surface);

/* The same over a traced world. With `white`, every pixel starts as white. */
AgImage apply_to_world(const char *effect, const World *world, int width, int height, bool white);

#endif
