#include "video/walk.h"

#include <string.h>

static void skip_gif_palette(AgWalk *walk, uint64_t flags) {
    ag_skip_bytes(walk, flags & 0x80 ? 6U << (flags & 7) : 0);
}

static void read_gif_extension(AgWalk *walk) {
    AgWalk ahead = *walk;
    char start[15];
    ag_take_bytes(&ahead, start, sizeof start);
    if (memcmp(start, "\xff\x0bNETSCAPE2.0\x03\x01", sizeof start) == 0) {
        int repeats = (int)ag_take_little_endian(&ahead, 2);
        walk->plays = repeats ? repeats + 1 : 0;
    }
    ag_skip_bytes(walk, 1);
}

bool ag_walk_gif(AgWalk *walk) {
    walk->plays = 1;
    ag_skip_bytes(walk, 10);
    uint64_t flags = ag_take_big_endian(walk, 1);
    ag_skip_bytes(walk, 2);
    skip_gif_palette(walk, flags);
    for (;;) {
        uint64_t kind = ag_take_big_endian(walk, 1);
        if (kind == ',') {
            ag_skip_bytes(walk, 8);
            skip_gif_palette(walk, ag_take_big_endian(walk, 1));
            ag_skip_bytes(walk, 1);
        } else if (kind == '!') {
            read_gif_extension(walk);
        } else {
            return kind == ';';
        }
        for (uint64_t length; (length = ag_take_big_endian(walk, 1));)
            ag_skip_bytes(walk, length);
        walk->frames += kind == ',' && !ag_has_overrun(walk);
    }
}

bool ag_walk_apng(AgWalk *walk) {
    bool in_frame = false;
    ag_skip_bytes(walk, 8);
    for (;;) {
        uint64_t length = ag_take_big_endian(walk, 4);
        char name[5] = "";
        ag_take_bytes(walk, name, 4);
        if (!ag_is_chunk_name(name))
            return false;
        if (strcmp(name, "acTL") == 0) {
            AgWalk ahead = *walk;
            walk->plays = (int)(ag_take_big_endian(&ahead, 8) & 0xffff);
        }
        if (strcmp(name, "fcTL") == 0 || strcmp(name, "IEND") == 0) {
            walk->frames += in_frame;
            in_frame = true;
        }
        if (strcmp(name, "IEND") == 0)
            return true;
        ag_skip_bytes(walk, length + 4);
    }
}
