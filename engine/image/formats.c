/* Every format that is built in. Leaving one out takes its line here and its files in meson.build.
 */
#include "base/numbers.h"
#include "image/decoder.h"
#include "image/encoder.h"

extern const AgDecoder ag_png_decoder, ag_jpeg_decoder, ag_tiff_decoder, ag_webp_decoder,
    ag_heif_decoder, ag_gif_decoder, ag_bmp_decoder, ag_exr_decoder, ag_radiance_decoder,
    ag_pfm_decoder, ag_npy_decoder, ag_tga_decoder;
extern const AgEncoder ag_png_encoder, ag_jpeg_encoder, ag_tiff_encoder, ag_webp_encoder,
    ag_avif_encoder, ag_exr_encoder, ag_npy_encoder;

/* clang-format off */
static const AgDecoder *const decoders[] = {
    &ag_png_decoder,
    &ag_jpeg_decoder,
    &ag_tiff_decoder,
    &ag_webp_decoder,
    &ag_heif_decoder,
    &ag_gif_decoder,
    &ag_bmp_decoder,
    &ag_exr_decoder,
    &ag_radiance_decoder,
    &ag_pfm_decoder,
    &ag_npy_decoder,
    &ag_tga_decoder, /* last, as it has no signature */
};

static const AgEncoder *const encoders[] = {
    &ag_png_encoder,
    &ag_jpeg_encoder,
    &ag_tiff_encoder,
    &ag_webp_encoder,
    &ag_avif_encoder,
    &ag_exr_encoder,
    &ag_npy_encoder,
};
/* clang-format on */

const AgDecoder *ag_find_decoder(const uint8_t head[AG_HEAD_SIZE]) {
    for (int i = 0; i < AG_COUNT(decoders); i++)
        if (decoders[i]->recognizes(head))
            return decoders[i];
    return NULL;
}

const AgEncoder *ag_find_encoder(const char *path) {
    for (int i = 0; i < AG_COUNT(encoders); i++)
        if (ag_path_has_extension(path, encoders[i]->extensions))
            return encoders[i];
    return NULL;
}

void ag_append_image_extensions(AgError *error) {
    for (int i = 0; i < AG_COUNT(encoders); i++)
        ag_append_error(error, " %s", encoders[i]->extensions);
}
