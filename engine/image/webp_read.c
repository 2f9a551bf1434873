/* A WebP, or the first frame of an animated one, through libwebp. */
#include "image/bytes.h"
#include "image/decoder.h"
#include "image/pixels.h"

#include <webp/decode.h>
#include <webp/demux.h>

#include <string.h>

static WebPData chunk_of(const WebPDemuxer *demuxer, const char *name) {
    WebPChunkIterator iterator;
    WebPData data = WebPDemuxGetChunk(demuxer, name, 1, &iterator) ? iterator.chunk : (WebPData){0};
    WebPDemuxReleaseChunkIterator(&iterator);
    return data;
}

static AgStatus read_frame(AgDecoding *decoding, const WebPIterator *frame) {
    AgImage part = ag_image_crop(
        &decoding->image, (AgRect){frame->x_offset, frame->y_offset, frame->width, frame->height});
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return AG_FAIL(decoding->error, AG_ERROR_UNSUPPORTED, "libwebp is of another version");
    config.options.use_threads = true;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = true;
    config.output.u.RGBA = (WebPRGBABuffer){part.pixels, (int)part.stride,
                                            (size_t)part.stride * (size_t)(part.height - 1) +
                                                ag_image_row_size(&part)};
    VP8StatusCode result = WebPDecode(frame->fragment.bytes, frame->fragment.size, &config);
    if (result == VP8_STATUS_OUT_OF_MEMORY)
        return AG_OUT_OF_MEMORY(decoding->error);
    return result == VP8_STATUS_OK ? AG_OK : AG_DAMAGED(decoding, "its pixels do not unpack");
}

static AgStatus read_file(AgDecoding *decoding, const WebPDemuxer *demuxer) {
    AG_TRY(ag_begin_image(decoding, WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                          WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT), AG_FORMAT_SRGBA8));
    decoding->traits.animated = WebPDemuxGetI(demuxer, WEBP_FF_FRAME_COUNT) > 1;
    WebPData profile = chunk_of(demuxer, "ICCP"), exif = chunk_of(demuxer, "EXIF"),
             xmp = chunk_of(demuxer, "XMP ");
    AG_TRY(ag_keep_profile(decoding, profile.bytes, profile.size));
    ag_set_exif(&decoding->metadata, exif.bytes, exif.size);
    ag_set_xmp(&decoding->metadata, xmp.bytes, xmp.size);
    WebPIterator frame;
    if (!WebPDemuxGetFrame(demuxer, 1, &frame))
        return AG_DAMAGED(decoding, "it has no picture");
    AgStatus status = read_frame(decoding, &frame);
    WebPDemuxReleaseIterator(&frame);
    return status;
}

static AgStatus decode_webp(AgDecoding *decoding) {
    if (decoding->size < 8 + (int64_t)ag_little_endian(decoding->head + 4, 4))
        return AG_CUT_SHORT(decoding);
    AG_TRY(ag_read_whole_file(decoding));
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){decoding->bytes, (size_t)decoding->size});
    if (!demuxer)
        return AG_DAMAGED(decoding, "its chunks do not make a WebP");
    AgStatus status = read_file(decoding, demuxer);
    WebPDemuxDelete(demuxer);
    return status;
}

static bool is_webp(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head, "RIFF", 4) == 0 && memcmp(head + 8, "WEBP", 4) == 0;
}

const AgDecoder ag_webp_decoder = {"WebP", is_webp, decode_webp};
