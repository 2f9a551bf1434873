/* Animated WebP, through libwebp. Most versions of ffmpeg cannot read it, and many builds cannot
 * write it. */
#ifndef AG_VIDEO_WEBP_H
#define AG_VIDEO_WEBP_H

#include "system/output.h"
#include "video/timeline.h"

#include <afterglow/footage.h>

bool ag_is_animated_webp(const char *path);

typedef struct AgWebpReader AgWebpReader;

/* Fills the timeline with every frame. `path` is borrowed. Close it even if this fails. */
AgStatus ag_webp_reader_open(AgWebpReader **reader, const char *path, AgFootageInfo *info,
                             AgTimeline *timeline, int *plays, AgError *error);
/* Allocates the image if it is empty. */
AgStatus ag_webp_read(AgWebpReader *reader, int64_t frame, AgImage *image, AgError *error);
void ag_webp_reader_close(AgWebpReader *reader);

typedef struct AgWebpWriter AgWebpWriter;

/* `output` is borrowed. Close it even if this fails. */
AgStatus ag_webp_writer_open(AgWebpWriter **writer, AgOutput *output, int width, int height,
                             int quality, int plays, AgError *error);
/* Takes packed SRGBA8. */
AgStatus ag_webp_write(AgWebpWriter *writer, const AgImage *image, double start, double end,
                       AgError *error);
AgStatus ag_webp_writer_finish(AgWebpWriter *writer, AgError *error);
void ag_webp_writer_close(AgWebpWriter *writer);

#endif
