/* Stepping through a container's own structure, without decoding anything. */
#ifndef AG_VIDEO_WALK_H
#define AG_VIDEO_WALK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct AgWalk {
    FILE *file;
    int64_t size, at; /* past the end, `at` is above `size` and everything reads as zero */
    int64_t frames;   /* that are whole, so far */
    int plays;
    long video_id;       /* of a transport stream's packets */
    int64_t samples_end; /* of an MP4's last box of samples that is whole */
} AgWalk;

bool ag_has_overrun(const AgWalk *walk);
void ag_skip_bytes(AgWalk *walk, uint64_t count);
void ag_take_bytes(AgWalk *walk, void *bytes, size_t count);
uint64_t ag_take_big_endian(AgWalk *walk, int count);
uint32_t ag_take_little_endian(AgWalk *walk, int count);
bool ag_is_chunk_name(const char name[4]);

/* Each of these walks from the start of the file, and returns whether the file is whole. */
bool ag_walk_gif(AgWalk *walk);
bool ag_walk_apng(AgWalk *walk);
bool ag_walk_avi(AgWalk *walk);
bool ag_walk_flv(AgWalk *walk);
bool ag_walk_matroska(AgWalk *walk);
bool ag_walk_boxes(AgWalk *walk);
bool ag_walk_transport_stream(AgWalk *walk);
bool ag_walk_mxf(AgWalk *walk);
bool ag_walk_ogg(AgWalk *walk);

#endif
