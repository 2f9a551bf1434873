/* A ray tracer of balls and boxes: the ground truth for occlusion and reflections. The benchmark
 * uses it too, so it does not depend on Check. */
#ifndef TESTS_SUPPORT_TRACER_H
#define TESTS_SUPPORT_TRACER_H

#include <afterglow/camera.h>
#include <afterglow/image.h>

/* In the camera's space, through a pixel's centre. A unit along it is a unit along the axis. */
typedef struct Ray {
    int x, y; /* the pixel, from the top left */
    double origin[3], direction[3];
} Ray;

Ray ray_through(const AgCamera *camera, const AgImage *image, int x, int y);
/* What the camera's depth buffer holds for a distance along its axis. */
float raw_depth(const AgCamera *camera, double distance);

typedef struct Solid {
    double center[3];
    double half[3]; /* of a box's sides; a ball has only the first, its radius */
    float color[3]; /* unlit; alternate stripes across it are half as bright */
} Solid;

/* The first solid is the floor, which has no stripes. */
typedef struct World {
    const Solid *solids;
    int count;
    AgCamera camera;
    float sky[4];
} World;

/* A corner of a yard, with steps, a table, posts, balls and pebbles. */
World cluttered_yard(void);

/* Fills RGBA32F colour and R32F raw depth of one size. */
void trace_picture(const World *world, const AgImage *color, const AgImage *depth);
/* The cosine-weighted share of rays from a pixel's surface that meet nothing within `radius`. */
double trace_visibility(const World *world, const AgImage *image, int x, int y, double radius);

typedef struct Reflection {
    bool is_floor;  /* what the pixel itself shows */
    float color[3]; /* of what a mirror there would show */
    /* The camera sees that point too, or would if its frame were wider, and at least half as
     * squarely as the mirror does. */
    bool is_visible;
    double margin; /* from there to the frame's edge, as a share of the frame; below 0 outside */
    double cosine; /* between the normal and the way to the camera */
} Reflection;

Reflection trace_reflection(const World *world, const AgImage *image, int x, int y);

#endif
