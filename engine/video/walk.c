#include "video/walk.h"

#include "system/input.h"

#include <string.h>

bool ag_has_overrun(const AgWalk *walk) {
    return walk->at > walk->size;
}

void ag_skip_bytes(AgWalk *walk, uint64_t count) {
    bool fits = !ag_has_overrun(walk) && count <= (uint64_t)(walk->size - walk->at);
    walk->at = fits ? walk->at + (int64_t)count : walk->size + 1;
}

void ag_take_bytes(AgWalk *walk, void *bytes, size_t count) {
    if (ag_has_overrun(walk) || !ag_read_at(walk->file, walk->at, bytes, count)) {
        memset(bytes, 0, count);
        walk->at = walk->size + 1;
    }
    ag_skip_bytes(walk, count);
}

uint64_t ag_take_big_endian(AgWalk *walk, int count) {
    uint8_t bytes[8];
    ag_take_bytes(walk, bytes, (size_t)count);
    uint64_t number = 0;
    for (int i = 0; i < count; i++)
        number = number << 8 | bytes[i];
    return number;
}

uint32_t ag_take_little_endian(AgWalk *walk, int count) {
    return __builtin_bswap32((uint32_t)ag_take_big_endian(walk, count)) >> (32 - 8 * count);
}

bool ag_is_chunk_name(const char name[4]) {
    for (int i = 0; i < 4; i++)
        if (name[i] < ' ' || name[i] > '~')
            return false;
    return true;
}
