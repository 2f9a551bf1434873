/* For builds without libwebp. */
#include "video/webp.h"

#include "base/fail.h"

static AgStatus refuse(AgError *error) {
    return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "this build has no animated WebP");
}

bool ag_is_animated_webp(const char *path) {
    (void)path;
    return false;
}

AgStatus ag_webp_reader_open(AgWebpReader **reader, const char *path, AgFootageInfo *info,
                             AgTimeline *timeline, int *plays, AgError *error) {
    (void)path, (void)info, (void)timeline;
    *reader = NULL;
    *plays = 0;
    return refuse(error);
}

AgStatus ag_webp_read(AgWebpReader *reader, int64_t frame, AgImage *image, AgError *error) {
    (void)reader, (void)frame, (void)image;
    return refuse(error);
}

void ag_webp_reader_close(AgWebpReader *reader) {
    (void)reader;
}

AgStatus ag_webp_writer_open(AgWebpWriter **writer, AgOutput *output, int width, int height,
                             int quality, int plays, AgError *error) {
    (void)output, (void)width, (void)height, (void)quality, (void)plays;
    *writer = NULL;
    return refuse(error);
}

AgStatus ag_webp_write(AgWebpWriter *writer, const AgImage *image, double start, double end,
                       AgError *error) {
    (void)writer, (void)image, (void)start, (void)end;
    return refuse(error);
}

AgStatus ag_webp_writer_finish(AgWebpWriter *writer, AgError *error) {
    (void)writer;
    return refuse(error);
}

void ag_webp_writer_close(AgWebpWriter *writer) {
    (void)writer;
}
