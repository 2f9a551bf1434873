#include "video/webp.h"

#include "base/fail.h"
#include "image/color_tags.h"
#include "image/load.h"
#include "image/pixels.h"
#include "system/input.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { FLAGS_OFFSET = 20 };

static bool has_animation_header(const uint8_t *bytes) {
    return memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WEBPVP8X", 8) == 0 &&
           bytes[FLAGS_OFFSET] & ANIMATION_FLAG;
}

bool ag_is_animated_webp(const char *path) {
    FILE *file;
    if (ag_file_is_pipe(path) || ag_open_input(&file, &(int64_t){0}, path, NULL) != AG_OK)
        return false;
    uint8_t head[FLAGS_OFFSET + 1];
    bool animated = ag_read_at(file, 0, head, sizeof head) && has_animation_header(head);
    fclose(file);
    return animated;
}

struct AgWebpReader {
    const char *path;
    char *file;
    WebPAnimDecoder *decoder;
    WebPAnimInfo info;
    AgColorTags color; /* its profile points into the file */
    int64_t next;
};

static AgStatus refuse_damaged(const char *path, int64_t frame, AgError *error) {
    return AG_FAIL(error, AG_ERROR_MALFORMED,
                   "'%s' is cut short or damaged, and cannot be read from frame %" PRId64 " on",
                   path, frame);
}

static int whole_frames(const WebPData *data) {
    WebPDemuxer *part = WebPDemuxPartial(data, NULL);
    WebPIterator last;
    int count = part && WebPDemuxGetFrame(part, 0, &last) ? last.frame_num - !last.complete : 0;
    WebPDemuxDelete(part);
    return count;
}

/* Browsers give a tenth of a second to a frame that asks for almost none. */
static int milliseconds_of(const WebPDemuxer *demuxer, uint32_t frame) {
    WebPIterator found;
    return WebPDemuxGetFrame(demuxer, (int)frame + 1, &found) && found.duration > 10
               ? found.duration
               : 100;
}

static AgStatus list_frames(const AgWebpReader *reader, AgTimeline *timeline, AgError *error) {
    const WebPDemuxer *demuxer = WebPAnimDecoderGetDemuxer(reader->decoder);
    uint32_t count = reader->info.frame_count;
    double total = 0;
    for (uint32_t frame = 0; frame < count; frame++)
        total += milliseconds_of(demuxer, frame);
    double average = 1000 * count / total;
    bool nearly_whole = fabs(total - 1000 * count / round(average)) <= 1;
    *timeline = (AgTimeline){0.001, nearly_whole ? round(average) : average, .listed_all = true};
    int64_t stamp = 0;
    for (uint32_t frame = 0; frame < count; frame++) {
        AG_TRY(ag_timeline_add(timeline, stamp, error));
        stamp += timeline->last_duration = milliseconds_of(demuxer, frame);
    }
    return AG_OK;
}

AgStatus ag_webp_reader_open(AgWebpReader **reader, const char *path, AgFootageInfo *info,
                             AgTimeline *timeline, int *plays, AgError *error) {
    AgWebpReader *made = *reader = calloc(1, sizeof *made);
    if (!made)
        return AG_OUT_OF_MEMORY(error);
    made->path = path;
    WebPData data;
    AG_TRY(ag_read_file(&made->file, &data.size, path, UINT32_MAX, error));
    data.bytes = (const uint8_t *)made->file;
    if (!WebPGetInfo(data.bytes, data.size, &info->width, &info->height))
        return refuse_damaged(path, 0, error);
    AG_TRY(ag_check_source_size(path, info->width, info->height, error));
    made->decoder = WebPAnimDecoderNew(&data, NULL);
    if (!made->decoder || !WebPAnimDecoderGetInfo(made->decoder, &made->info) ||
        !made->info.frame_count)
        return refuse_damaged(path, whole_frames(&data), error);
    WebPChunkIterator profile;
    if (WebPDemuxGetChunk(WebPAnimDecoderGetDemuxer(made->decoder), "ICCP", 1, &profile))
        made->color = (AgColorTags){.profile = (uint8_t *)profile.chunk.bytes,
                                    .profile_size = profile.chunk.size};
    AG_TRY(list_frames(made, timeline, error));
    info->fps = timeline->fps;
    info->uneven = timeline->uneven;
    *plays = (int)made->info.loop_count;
    return AG_OK;
}

AgStatus ag_webp_read(AgWebpReader *reader, int64_t frame, AgImage *image, AgError *error) {
    if (!image->pixels)
        AG_TRY(ag_image_create(image, (int)reader->info.canvas_width,
                               (int)reader->info.canvas_height, AG_FORMAT_SRGBA8, error));
    if (frame < reader->next) {
        WebPAnimDecoderReset(reader->decoder);
        reader->next = 0;
    }
    uint8_t *pixels;
    do
        if (!WebPAnimDecoderGetNext(reader->decoder, &pixels, &(int){0}))
            return refuse_damaged(reader->path, reader->next, error);
    while (reader->next++ < frame);
    memcpy(image->pixels, pixels, ag_image_row_size(image) * (size_t)image->height);
    return ag_apply_color_tags(image, &reader->color, reader->path, error);
}

void ag_webp_reader_close(AgWebpReader *reader) {
    if (!reader)
        return;
    WebPAnimDecoderDelete(reader->decoder);
    free(reader->file);
    free(reader);
}

struct AgWebpWriter {
    AgOutput *output;
    WebPAnimEncoder *encoder;
    WebPConfig config;
    int end; /* in milliseconds */
    bool transparent;
};

AgStatus ag_webp_writer_open(AgWebpWriter **writer, AgOutput *output, int width, int height,
                             int quality, int plays, AgError *error) {
    if (width > WEBP_MAX_DIMENSION || height > WEBP_MAX_DIMENSION)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "cannot write '%s': a WebP's limit is %d pixels a side", output->path,
                       WEBP_MAX_DIMENSION);
    AgWebpWriter *made = *writer = calloc(1, sizeof *made);
    WebPAnimEncoderOptions options;
    if (!made || !WebPAnimEncoderOptionsInit(&options) || !WebPConfigInit(&made->config))
        return AG_OUT_OF_MEMORY(error);
    options.anim_params = (WebPMuxAnimParams){.bgcolor = 0, .loop_count = plays};
    made->output = output;
    made->config.quality = (float)quality;
    made->encoder = WebPAnimEncoderNew(width, height, &options);
    return made->encoder ? AG_OK : AG_OUT_OF_MEMORY(error);
}

static AgStatus encoder_failure(const AgWebpWriter *writer, AgError *error) {
    return AG_FAIL(error, AG_ERROR_FILE, "cannot write '%s': %s", writer->output->path,
                   WebPAnimEncoderGetError(writer->encoder));
}

AgStatus ag_webp_write(AgWebpWriter *writer, const AgImage *image, double start, double end,
                       AgError *error) {
    WebPPicture picture;
    if (!WebPPictureInit(&picture))
        return AG_OUT_OF_MEMORY(error);
    picture.use_argb = true;
    picture.width = image->width;
    picture.height = image->height;
    if (!WebPPictureImportRGBA(&picture, image->pixels, 4 * image->width))
        return AG_OUT_OF_MEMORY(error);
    writer->transparent |= !ag_image_is_opaque(image);
    writer->end = (int)lround(1000 * end);
    bool added =
        WebPAnimEncoderAdd(writer->encoder, &picture, (int)lround(1000 * start), &writer->config);
    WebPPictureFree(&picture);
    return added ? AG_OK : encoder_failure(writer, error);
}

AgStatus ag_webp_writer_finish(AgWebpWriter *writer, AgError *error) {
    WebPData data = {0};
    if (!WebPAnimEncoderAdd(writer->encoder, NULL, writer->end, NULL) ||
        !WebPAnimEncoderAssemble(writer->encoder, &data))
        return encoder_failure(writer, error);
    /* The encoder crops a clear border away, and then calls the file opaque if the rest is. */
    uint8_t *bytes = (uint8_t *)data.bytes;
    if (writer->transparent && has_animation_header(bytes))
        bytes[FLAGS_OFFSET] |= ALPHA_FLAG;
    AgStatus status = ag_output_write(writer->output, bytes, data.size, error);
    WebPDataClear(&data);
    return status;
}

void ag_webp_writer_close(AgWebpWriter *writer) {
    if (writer)
        WebPAnimEncoderDelete(writer->encoder);
    free(writer);
}
