/* Export draws a picture once more, offscreen and at a size of its own, into a file. Any size up to
 * AG_MAX_IMAGE_SIDE works, in tiles. A file that is there is replaced only by a whole new one. */
#ifndef AFTERGLOW_EXPORT_H
#define AFTERGLOW_EXPORT_H

#include "tiles.h"

AG_API_BEGIN

/* Receives the name of a file once it is whole, or, if `failure` is not NULL, why it is not. */
typedef void (*AgSavedFn)(const char *path, const AgError *failure, void *user);
/* Receives a sentence that names something of the source's which the file cannot hold. */
typedef void (*AgNoticeFn)(const char *message, void *user);

/* Zero is the default for all but the view. Callbacks run on the caller's thread. */
typedef struct AgExport {
    /* The extension picks the format: one that ag_image_save takes, or a video that ffmpeg can
     * write. A name with %d or %04d gets the frame's number. "-" is raw 8-bit RGBA on standard
     * output, and "-.png" or "-.jpg" a file there. NULL is a PNG in the current folder, under a new
     * name made from the time. */
    const char *path;
    /* The size and the moment. To export what a window shows, copy its view and set the size: its
     * history is cloned and resampled, never changed. The camera's `aspect` and `fit`, or the
     * picture's `fit`, say how the shot meets a new shape. */
    AgView view;
    /* Any but colour comes from the source, as AgTiles describes, and goes to .exr, .npy or .tif.
     */
    AgContent content;
    int bits;         /* 8 or 16; the default is the footage's where the file holds it, or else 8 */
    int quality;      /* of a JPEG, WebP, AVIF or video, from 1 to 100 */
    float dpi;        /* recorded in the file */
    int supersample;  /* draws this many pixels each way for one, and averages their light */
    bool transparent; /* leaves out the scene's background */
    int tile;         /* the largest tile's side, in the file's pixels */
    AgProgressFn progress;
    AgSavedFn saved;
    void *user;
    bool strip; /* leaves out the metadata of the source, such as its date and location */
    AgNoticeFn notice;
    const AgMetadata *metadata; /* for an image file to hold, in place of the footage's */
    bool unnumbered;            /* a %d in the path is only part of its name */
} AgExport;

AgExport ag_export_to(const char *path, int width, int height);
/* Sets the view's size from text: 1920x1080, 8x10in, 21x29.7cm or 841x1189mm. A physical size uses
 * the job's dpi, which becomes 300 if it was 0. If the view has a size already, these keep its
 * shape: 2048 or 30cm for the longer side, 2048x for the width, x1080 for the height, and 50%. */
AgStatus ag_export_parse_size(AgExport *job, const char *text, AgError *error);

/* Finds what is wrong with a job, such as an unknown extension or a missing folder, without drawing
 * or touching any file. */
AgStatus ag_export_check(const AgExport *job, AgError *error);
/* Draws the picture as it stands, without calling its `update`. */
AgStatus ag_export(AgRenderer *renderer, const AgPicture *picture, const AgExport *job);
/* The same for several sizes, formats or contents. All are checked before the first is drawn. */
AgStatus ag_export_all(AgRenderer *renderer, const AgPicture *picture, const AgExport *jobs,
                       int count);

AG_API_END

#endif
