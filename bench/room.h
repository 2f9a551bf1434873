/* The scene behind the rows that need depth: spheres on the floor of a room. */
#ifndef BENCH_ROOM_H
#define BENCH_ROOM_H

#include "bench/bench.h"

typedef struct Room {
    AgGeometry sphere, walls;
    AgNode nodes[13];
    AgScene scene;
} Room;

void build_room(Room *room, const AgMaterial *material);
void free_room(Room *room);
/* The photograph with its highlights lifted past 1, and the room's depth. */
AgRenderTarget draw_hdr_scene(const Bench *bench, const AgCamera *camera);

#endif
