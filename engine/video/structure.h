/* Checks a container's own structure. ffmpeg treats a truncated file as complete and skips over
 * holes, and reports success for both. */
#ifndef AG_VIDEO_STRUCTURE_H
#define AG_VIDEO_STRUCTURE_H

#include "video/media.h"

typedef struct AgStructure {
    bool damaged;
    int64_t whole_frames; /* before the damage; INT64_MAX if the container does not tell */
    int plays;            /* of a GIF or an APNG; 0 is for ever */
} AgStructure;

/* Knows GIF, APNG, Matroska, AVI, FLV, MP4, MXF, Ogg and transport streams, and finds nothing wrong
 * with the others. */
AgStatus ag_check_structure(AgStructure *structure, const AgMedia *media, AgError *error);

/* The bytes of a fragmented MP4 up to the end of its last whole fragment; 0 if it has none. */
int64_t ag_whole_fragments_size(const char *path);

#endif
