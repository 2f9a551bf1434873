#ifndef AG_IMAGE_LOAD_H
#define AG_IMAGE_LOAD_H

#include "image/color_tags.h"

#include <afterglow/image.h>

/* What loading finds out about a file besides its picture, even when it fails. */
typedef struct AgFileTraits {
    bool foreign;       /* no decoder here knows its kind */
    bool animated;      /* more frames follow the one that was loaded */
    bool alpha_apart;   /* their alpha is a track of its own, which ffmpeg ignores */
    bool layered;       /* it has channels besides those that were loaded */
    const char *unread; /* a part of it that nothing reads, such as other pages; or NULL */
    unsigned passes;    /* 1 << use, for each of depth, normals and motion that it holds */
} AgFileTraits;

/* ag_image_load_with, which also gives the traits. `options` may be NULL. */
AgStatus ag_load_image(AgImage *image, const char *path, const AgLoadOptions *options,
                       AgFileTraits *traits, AgError *error);

/* Reads only a file's colour tags. The caller frees the profile, even if this fails. */
AgStatus ag_load_color_tags(AgColorTags *tags, const char *path, AgError *error);

/* Refuses a picture that is empty or past the limits. */
AgStatus ag_check_source_size(const char *path, int64_t width, int64_t height, AgError *error);

#endif
