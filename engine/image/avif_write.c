/* AV1 with full chroma, through libheif. */
#include "base/fail.h"
#include "image/encoder.h"
#include "image/heif_library.h"

enum { DEFAULT_QUALITY = 80, LOSSLESS = 100, DEEP_BITS = 12, MAX_SIDE = 16384 };

typedef struct Avif {
    const AgHeif *lib;
    struct heif_context *context;
    struct heif_encoder *encoder;
    struct heif_encoding_options *options;
    struct heif_image *image;
    struct heif_image_handle *handle;
    AgError failure; /* of the output */
} Avif;

static AgStatus check(const AgImageFile *file, struct heif_error result, AgError *error) {
    if (result.code == heif_error_Ok)
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "this libheif cannot write '%s': %s",
                   file->output.path, result.message);
}

static AgStatus begin(AgImageFile *file, AgError *error) {
    Avif *avif = file->state;
    const AgHeif *lib;
    AG_TRY(ag_load_heif(&lib, file->output.path, error));
    *avif = (Avif){lib, lib->context_alloc(), .options = lib->encoding_options_alloc()};
    if (lib->context_get_encoder_for_format(avif->context, heif_compression_AV1, &avif->encoder)
            .code)
        return AG_FAIL(
            error, AG_ERROR_UNSUPPORTED,
            "cannot write '%s': libheif has no AV1 encoder; install libheif-plugin-aomenc",
            file->output.path);
    int quality = file->options.quality ? file->options.quality : DEFAULT_QUALITY;
    lib->encoder_set_lossy_quality(avif->encoder, quality);
    lib->encoder_set_lossless(avif->encoder, quality == LOSSLESS);
    /* An encoder that lacks one of these still makes a valid file. */
    lib->encoder_set_parameter(avif->encoder, "chroma", "444");
    lib->encoder_set_parameter(avif->encoder, "speed", "7");
    lib->encoder_set_parameter(avif->encoder, "lossless-alpha", "true");
    return AG_OK;
}

static AgStatus add_plane(const AgImageFile *file, const AgImage *picture, int c, AgError *error) {
    static const enum heif_channel channels[] = {heif_channel_R, heif_channel_G, heif_channel_B,
                                                 heif_channel_Alpha};
    const Avif *avif = file->state;
    bool deep = picture->format == AG_FORMAT_SRGBA16;
    AG_TRY(check(file,
                 avif->lib->image_add_plane(avif->image, channels[c], picture->width,
                                            picture->height, deep ? DEEP_BITS : 8),
                 error));
    int stride = 0;
    uint8_t *out = avif->lib->image_get_plane(avif->image, channels[c], &stride);
    for (int y = 0; y < picture->height; y++, out += stride) {
        const void *in = ag_image_row(picture, y);
        for (int x = 0; x < picture->width; x++)
            if (deep)
                ((uint16_t *)(void *)out)[x] =
                    (uint16_t)((((const uint16_t *)in)[4 * x + c] * ((1 << DEEP_BITS) - 1) +
                                32767) /
                               65535);
            else
                out[x] = ((const uint8_t *)in)[4 * x + c];
    }
    return AG_OK;
}

static AgStatus write_picture(AgImageFile *file, const AgImage *picture, AgError *error) {
    Avif *avif = file->state;
    const AgHeif *lib = avif->lib;
    AG_TRY(check(file,
                 lib->image_create(picture->width, picture->height, heif_colorspace_RGB,
                                   heif_chroma_444, &avif->image),
                 error));
    for (int c = 0; c < (file->options.opaque ? 3 : 4); c++)
        AG_TRY(add_plane(file, picture, c, error));
    struct heif_color_profile_nclx srgb = {
        .version = 1,
        .color_primaries = heif_color_primaries_ITU_R_BT_709_5,
        .transfer_characteristics = heif_transfer_characteristic_IEC_61966_2_1,
        .matrix_coefficients = file->options.quality == LOSSLESS
                                   ? heif_matrix_coefficients_RGB_GBR
                                   : heif_matrix_coefficients_ITU_R_BT_601_6,
        .full_range_flag = true};
    AG_TRY(check(file, lib->image_set_nclx_color_profile(avif->image, &srgb), error));
    avif->options->output_nclx_profile = &srgb;
    avif->options->macOS_compatibility_workaround_no_nclx_profile = false;
    struct heif_error result = lib->context_encode_image(avif->context, avif->image, avif->encoder,
                                                         avif->options, &avif->handle);
    avif->options->output_nclx_profile = NULL;
    return check(file, result, error);
}

static struct heif_error write_bytes(struct heif_context *context, const void *bytes, size_t size,
                                     void *user) {
    (void)context;
    AgImageFile *file = user;
    ag_output_write(&file->output, bytes, size, &((Avif *)file->state)->failure);
    return (struct heif_error){.message = ""};
}

static AgStatus end(AgImageFile *file, AgError *error) {
    const Avif *avif = file->state;
    const AgHeif *lib = avif->lib;
    const AgText *exif = &file->metadata.exif, *xmp = &file->metadata.xmp;
    if (exif->length)
        AG_TRY(check(
            file,
            lib->context_add_exif_metadata(avif->context, avif->handle, exif->chars, exif->length),
            error));
    if (xmp->length)
        AG_TRY(check(
            file,
            lib->context_add_XMP_metadata(avif->context, avif->handle, xmp->chars, xmp->length),
            error));
    AG_TRY(check(file,
                 lib->context_write(avif->context, &(struct heif_writer){1, write_bytes}, file),
                 error));
    return avif->failure.status == AG_OK
               ? AG_OK
               : AG_FAIL(error, avif->failure.status, "%s", avif->failure.message);
}

static void release(AgImageFile *file) {
    const Avif *avif = file->state;
    if (!avif->lib)
        return;
    avif->lib->image_handle_release(avif->handle);
    avif->lib->image_release(avif->image);
    avif->lib->encoder_release(avif->encoder);
    avif->lib->encoding_options_free(avif->options);
    avif->lib->context_free(avif->context);
}

const AgEncoder ag_avif_encoder = {
    .extensions = ".avif",
    .stored = {[AG_FORMAT_SRGBA8] = AG_FORMAT_SRGBA8,
               [AG_FORMAT_SRGBA16] = AG_FORMAT_SRGBA16,
               [AG_FORMAT_RGBA32F] = AG_FORMAT_SRGBA16},
    .holds = AG_HOLDS_ALPHA | AG_HOLDS_EXIF | AG_HOLDS_XMP,
    .max_side = MAX_SIDE,
    .takes_whole_picture = true,
    .state_size = sizeof(Avif),
    .begin = begin,
    .write = write_picture,
    .end = end,
    .release = release,
};
