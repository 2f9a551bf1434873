/* The kinds of video that can be written, and what each can hold. Lists have spaces between their
 * words, and use ffmpeg's names. */
#ifndef AG_VIDEO_CONTAINER_H
#define AG_VIDEO_CONTAINER_H

#include <afterglow/error.h>

#include <stdbool.h>

typedef struct AgCodec {
    const char *encoder;
    const char *filters;
    enum { AG_TAKES_RGBA, AG_TAKES_420, AG_TAKES_444 } takes;
    bool even_sides, alpha, interlacing;
    const char *quality; /* the option that sets it... */
    int worst, best;     /* ...and its values for 0 and 100 */
} AgCodec;

typedef struct AgContainer {
    const char *extensions;
    const char *muxer;
    const AgCodec *codec;
    bool deep;      /* it can hold more than 8 bits */
    bool animation; /* of the kind that a still's name may stand for */

    const char *copied_sound;
    const char *lossy_sound;    /* NULL if it holds no sound */
    const char *lossless_sound; /* "pcm", "flac" or NULL */
    const char *copied_subtitles;
    const char *text_subtitles; /* what the others become, or NULL */
    const char *tags;           /* those that it holds; NULL if it holds any */
    bool chapters;
} AgContainer;

/* Fails, and lists what can be written, unless the extension is that of a video. */
AgStatus ag_find_container(const AgContainer **container, const char *path, AgError *error);
bool ag_container_is(const AgContainer *container, const char *muxers);

#endif
