/* A small scene of unlit squares, for tests of what effects make of a drawn source. */
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include "support/post.h"

enum { MAX_SQUARES = 4 };

typedef struct Stage {
    AgGeometry square;
    AgMaterial materials[MAX_SQUARES];
    AgNode nodes[MAX_SQUARES];
    AgScene scene;
    AgCamera camera; /* at the origin, looking down -z, with a vertical angle of 90 degrees */
    AgPicture picture;
} Stage;

/* Empty. It lasts until the next call. */
Stage *new_stage(const AgEffect *effects, int count);
/* A square that faces the camera, centred on its axis. */
AgNode *add_square(Stage *stage, uint32_t rgb, float side, float distance);

#endif
