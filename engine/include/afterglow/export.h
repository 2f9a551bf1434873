/* Saves a picture to a file at any size, by drawing it again offscreen:
 *     AgExport job = ag_export_to("poster.png", 9933, 14043);
 *     ag_export(renderer, &picture, &job);
 * Large pictures are drawn in tiles, up to AG_MAX_IMAGE_SIDE. An existing file is replaced only
 * once the new one is complete. For video, see sequence.h. docs/export.md has more. */
#ifndef AFTERGLOW_EXPORT_H
#define AFTERGLOW_EXPORT_H

#include "tiles.h"

AG_API_BEGIN

/* Is called when a file is complete, with a NULL `failure`, or when it could not be saved. */
typedef void (*AgSavedFn)(const char *path, const AgError *failure, void *user);
/* Receives a warning that the output format cannot hold something that the source has, such as its
 * subtitles or metadata. */
typedef void (*AgNoticeFn)(const char *message, void *user);

/* Describes one file to write. Set the view; any other field may be zero. Callbacks run on the
 * calling thread. */
typedef struct AgExport {
    /* The file. Its extension picks the format: one that ag_image_save takes, or a video. A %d or
     * %04d in it becomes the frame number. "-" writes raw 8-bit RGBA to standard output, and
     * "-.png" or "-.jpg" writes such a file there. With NULL, it is a PNG in the current folder,
     * named after the date and time. */
    const char *path;
    /* The size and time to draw. To export what a window shows, copy its view and change the size.
     * The window's history is then copied and resampled, and is not disturbed. If the shape
     * differs, the camera's `aspect` and `fit`, or the picture's `fit`, decide the framing. */
    AgView view;
    /* The layer to write. Any but colour comes straight from the source, as AgTiles describes, and
     * needs an .exr, .npy or .tif file. */
    AgContent content;
    int bits;         /* 8 or 16; by default the footage's if the format allows, or else 8 */
    int quality;      /* of a JPEG, WebP, AVIF or video, from 1 to 100 */
    float dpi;        /* recorded in the file */
    int supersample;  /* draws N by N pixels for each one, and averages them */
    bool transparent; /* leaves out the scene's background */
    int tile;         /* the largest tile's side, in the file's pixels */
    AgProgressFn progress;
    AgSavedFn saved;
    void *user;
    bool strip; /* leaves out the metadata of the source, such as its date and location */
    AgNoticeFn notice;
    const AgMetadata *metadata; /* written to an image file, in place of the footage's */
    bool unnumbered;            /* treats a %d in the path as ordinary text */
} AgExport;

/* Makes a job for frame 0 at this size. It borrows `path`. */
AgExport ag_export_to(const char *path, int width, int height);
/* Sets the job's size from text: 1920x1080, 8x10in, 21x29.7cm or 841x1189mm. A physical size uses
 * the job's dpi, which becomes 300 if it was 0.
 *
 * If the job has a size already, these forms scale it and keep its shape: 2048 or 30cm for the
 * longer side, 2048x for the width, x1080 for the height, and 50%. */
AgStatus ag_export_parse_size(AgExport *job, const char *text, AgError *error);

/* Checks a job for mistakes such as an unknown extension or a missing folder. It draws nothing, and
 * changes no file. */
AgStatus ag_export_check(const AgExport *job, AgError *error);
/* Draws the picture as it is now, and saves it. It does not call the picture's `update`. */
AgStatus ag_export(AgRenderer *renderer, const AgPicture *picture, const AgExport *job);
/* Like ag_export, for several sizes, formats or contents. All jobs are checked before the first is
 * drawn. */
AgStatus ag_export_all(AgRenderer *renderer, const AgPicture *picture, const AgExport *jobs,
                       int count);

AG_API_END

#endif
