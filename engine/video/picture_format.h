/* How a video's tags say that its frames are to be shown. HDR and wide gamuts are brought into
 * sRGB. Otherwise the codes are taken as they are, as they are when writing, so that a video that
 * passes through looks as it did. */
#ifndef AG_VIDEO_PICTURE_FORMAT_H
#define AG_VIDEO_PICTURE_FORMAT_H

#include "image/planes.h"
#include "video/source.h"

typedef struct AgPictureFormat {
    AgPlaneFormat planes;
    char pixel_format[32]; /* ffmpeg's name for those planes */
    AgFieldOrder fields;
    AgTransfer transfer;
    const double *chromaticities; /* NULL if the codes are taken for sRGB's */
    int width;                    /* in square pixels, before it is turned */
    int orientation;              /* as in EXIF */
    bool transparent;             /* the video has alpha, and not just the planes */
    bool alpha_aside;             /* WebM's, which only libvpx decodes */
} AgPictureFormat;

/* Refuses by name what it could not show right. */
AgStatus ag_picture_format(AgPictureFormat *format, const AgMedia *media, AgError *error);

#endif
