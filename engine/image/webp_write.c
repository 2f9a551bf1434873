/* A still WebP, through libwebp. Animations are written as video. */
#include "base/fail.h"
#include "image/encoder.h"
#include "image/pixels.h"

#include <webp/encode.h>
#include <webp/mux.h>

enum { DEFAULT_QUALITY = 90, LOSSLESS = 100, LOSSLESS_EFFORT = 50 };

typedef struct Webp {
    WebPPicture picture;
    WebPMemoryWriter encoded;
    WebPMux *mux;
    WebPData whole;
} Webp;

static bool encode(Webp *webp, const AgImage *image, int quality) {
    WebPConfig config;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&webp->picture))
        return false;
    config.lossless = config.exact = quality == LOSSLESS;
    config.quality = (float)(config.lossless ? LOSSLESS_EFFORT : quality);
    config.thread_level = 1;
    /* Chroma is always halved, and this keeps thin coloured lines from going dark. */
    config.use_sharp_yuv = true;
    webp->picture.use_argb = true;
    webp->picture.width = image->width;
    webp->picture.height = image->height;
    webp->picture.writer = WebPMemoryWrite;
    webp->picture.custom_ptr = &webp->encoded;
    return WebPPictureImportRGBA(&webp->picture, image->pixels, (int)ag_image_row_size(image)) &&
           WebPEncode(&config, &webp->picture);
}

static bool add_chunk(WebPMux *mux, const char *name, const AgText *part) {
    WebPData data = {(const uint8_t *)part->chars, (size_t)part->length};
    return !data.size || WebPMuxSetChunk(mux, name, &data, false) == WEBP_MUX_OK;
}

static bool assemble(Webp *webp, const AgMetadata *metadata) {
    webp->mux = WebPMuxCreate(&(WebPData){webp->encoded.mem, webp->encoded.size}, false);
    return webp->mux && add_chunk(webp->mux, "EXIF", &metadata->exif) &&
           add_chunk(webp->mux, "XMP ", &metadata->xmp) &&
           WebPMuxAssemble(webp->mux, &webp->whole) == WEBP_MUX_OK;
}

static AgStatus write_picture(AgImageFile *file, const AgImage *image, AgError *error) {
    Webp *webp = file->state;
    if (encode(webp, image, file->options.quality ? file->options.quality : DEFAULT_QUALITY) &&
        assemble(webp, &file->metadata))
        return ag_output_write(&file->output, webp->whole.bytes, webp->whole.size, error);
    if (webp->picture.error_code <= VP8_ENC_ERROR_BITSTREAM_OUT_OF_MEMORY)
        return AG_OUT_OF_MEMORY(error);
    return AG_FAIL(error, AG_ERROR_LIMIT,
                   "'%s' has more detail than a WebP holds: lower the quality or the size",
                   file->output.path);
}

static void release(AgImageFile *file) {
    Webp *webp = file->state;
    WebPPictureFree(&webp->picture);
    WebPMuxDelete(webp->mux);
    WebPMemoryWriterClear(&webp->encoded);
    WebPDataClear(&webp->whole);
}

const AgEncoder ag_webp_encoder = {
    .extensions = ".webp",
    .stored = {[AG_FORMAT_SRGBA8] = AG_FORMAT_SRGBA8,
               [AG_FORMAT_SRGBA16] = AG_FORMAT_SRGBA8,
               [AG_FORMAT_RGBA32F] = AG_FORMAT_SRGBA8},
    .holds = AG_HOLDS_ALPHA | AG_HOLDS_EXIF | AG_HOLDS_XMP,
    .max_side = WEBP_MAX_DIMENSION,
    .takes_whole_picture = true,
    .state_size = sizeof(Webp),
    .write = write_picture,
    .release = release,
};
