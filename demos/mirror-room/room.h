/* What is in the room. main.c has all that concerns render targets. */
#ifndef MIRROR_ROOM_ROOM_H
#define MIRROR_ROOM_ROOM_H

#include "model.h"

enum { LAYER_BALL = 2, LAYER_SCREEN = 4, MAX_PIECES = 96 };

extern const float mirror_plane[4], ball_position[3];

/* It points into itself, so it stays in one place. */
typedef struct Room {
    AgScene scene;
    AgNode glass; /* the mirror, which is not in the scene */

    AgGeometry box, sphere, plane;
    AgNode nodes[MAX_PIECES];
    AgMaterial materials[MAX_PIECES], tint;
    AgNode *exhibit, *beads;
    Model model;
} Room;

/* `model` is a file to exhibit, or NULL. Free the room even if this fails. */
AgStatus room_build(Room *room, const char *model, AgTexture surroundings, AgTexture monitor,
                    AgError *error);
/* Moves what moves, and pans the camera that watches it. */
void room_animate(Room *room, AgCamera *watcher, float time);
void room_free(Room *room);

#endif
