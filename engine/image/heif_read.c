/* AVIF and HEIC, through libheif. It is asked for the planes as they are coded, which are converted
 * as a video's are. Before 1.16 it gives RGB planes even so. */
#include "image/decoder.h"

#include "base/numbers.h"
#include "image/bytes.h"
#include "image/cicp.h"
#include "image/heif_boxes.h"
#include "image/heif_library.h"
#include "image/orientation.h"
#include "image/pixels.h"
#include "image/plane_rows.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BLOCKS = 16 };

typedef struct Heif {
    AgDecoding *decoding;
    const AgHeif *lib;
    struct heif_context *context;
    struct heif_image_handle *handle;
    struct heif_image *image;
    struct heif_color_profile_nclx *nclx;
    AgPlanes planes;
} Heif;

/* Whether the first box lists any of these four-letter brands. */
static bool has_brand(const uint8_t head[AG_HEAD_SIZE], const char *brands) {
    uint32_t size = ag_big_endian(head, 4);
    for (; *brands; brands += 4 + (brands[4] == ' '))
        for (uint32_t at = 8; at + 4 <= size && at < AG_HEAD_SIZE; at += 4)
            if (memcmp(head + at, brands, 4) == 0)
                return true;
    return false;
}

static AgStatus check(const Heif *heif, struct heif_error result) {
    const AgDecoding *decoding = heif->decoding;
    if (result.code == heif_error_Ok)
        return AG_OK;
    if (ag_heif_is_cut_short(decoding))
        return AG_CUT_SHORT(decoding);
    if (result.code == heif_error_Unsupported_feature ||
        result.code == heif_error_Unsupported_filetype ||
        result.code == heif_error_Plugin_loading_error ||
        result.code == heif_error_Memory_allocation_error)
        return AG_FAIL(decoding->error, AG_ERROR_UNSUPPORTED, "this libheif cannot read '%s': %s",
                       decoding->path, result.message);
    return AG_FAIL(decoding->error, AG_ERROR_MALFORMED,
                   "'%s' is damaged, or of a kind too new for this libheif: %s", decoding->path,
                   result.message);
}

/* An EXIF block begins with the length of what precedes its TIFF header. */
static AgStatus read_metadata_block(const Heif *heif, heif_item_id id, bool exif) {
    const AgHeif *lib = heif->lib;
    size_t size = lib->image_handle_get_metadata_size(heif->handle, id);
    if (size < 4 || (!exif && strcmp(lib->image_handle_get_metadata_content_type(heif->handle, id),
                                     "application/rdf+xml") != 0))
        return AG_OK;
    uint8_t *bytes = calloc(1, size);
    if (!bytes)
        return AG_OUT_OF_MEMORY(heif->decoding->error);
    lib->image_handle_get_metadata(heif->handle, id, bytes);
    size_t start = 4 + (size_t)ag_big_endian(bytes, 4);
    if (!exif)
        ag_set_xmp(&heif->decoding->metadata, bytes, size);
    else if (start < size)
        ag_set_exif(&heif->decoding->metadata, bytes + start, size - start);
    free(bytes);
    return AG_OK;
}

static AgStatus read_metadata(const Heif *heif) {
    for (int exif = 0; exif < 2; exif++) {
        heif_item_id ids[MAX_BLOCKS];
        int count = heif->lib->image_handle_get_list_of_metadata_block_IDs(
            heif->handle, exif ? "Exif" : "mime", ids, MAX_BLOCKS);
        for (int i = 0; i < count; i++)
            AG_TRY(read_metadata_block(heif, ids[i], exif));
    }
    return AG_OK;
}

static AgStatus read_color(const Heif *heif) {
    AgDecoding *decoding = heif->decoding;
    AgColorTags *color = &decoding->color;
    color->profile_size = heif->lib->image_handle_get_raw_color_profile_size(heif->handle);
    if (!color->profile_size)
        return heif->nclx ? ag_set_cicp(decoding, (int)heif->nclx->color_primaries,
                                        (int)heif->nclx->transfer_characteristics)
                          : AG_OK;
    color->profile = malloc(color->profile_size);
    if (!color->profile)
        return AG_OUT_OF_MEMORY(decoding->error);
    return check(heif, heif->lib->image_handle_get_raw_color_profile(heif->handle, color->profile));
}

static bool was_converted_rightly(const struct heif_color_profile_nclx *nclx, int bits) {
    enum heif_matrix_coefficients matrix = nclx->matrix_coefficients;
    if (matrix == heif_matrix_coefficients_RGB_GBR || matrix == heif_matrix_coefficients_YCgCo)
        return nclx->full_range_flag && (bits == 8 || matrix == heif_matrix_coefficients_RGB_GBR);
    return matrix <= heif_matrix_coefficients_ITU_R_BT_2020_2_non_constant_luminance ||
           matrix == heif_matrix_coefficients_chromaticity_derived_non_constant_luminance;
}

/* With no tags, a still is full-range BT.601, as in a JPEG. */
static AgStatus describe_planes(const Heif *heif, AgPlaneFormat *format, enum heif_channel first) {
    const AgHeif *lib = heif->lib;
    enum heif_chroma chroma = lib->image_get_chroma_format(heif->image);
    bool grey = chroma == heif_chroma_monochrome, rgb = first != heif_channel_Y;
    *format = (AgPlaneFormat){
        .width = lib->image_get_width(heif->image, first),
        .height = lib->image_get_height(heif->image, first),
        .order = rgb    ? AG_PLANES_GBR
                 : grey ? AG_PLANES_GREY
                        : AG_PLANES_YUV,
        .bits = lib->image_get_bits_per_pixel_range(heif->image, first),
        .shift_x = chroma == heif_chroma_420 || chroma == heif_chroma_422,
        .shift_y = chroma == heif_chroma_420,
        .site_x = 0.5f,
        .site_y = 0.5f,
        .full_range = rgb || !heif->nclx || heif->nclx->full_range_flag,
        .matrix = rgb || grey ? (AgColorMatrix){AG_MATRIX_NONE} : ag_bt601,
    };
    if (format->bits < 8 || format->bits > 16)
        return AG_NOT_READ(heif->decoding, "a HEIF image with a rare layout of samples");
    if (grey || !heif->nclx)
        return AG_OK;
    if (rgb)
        return was_converted_rightly(heif->nclx, format->bits)
                   ? AG_OK
                   : AG_FAIL(heif->decoding->error, AG_ERROR_UNSUPPORTED,
                             "this libheif cannot read the colour matrix of '%s', which H.273 "
                             "numbers %d, at its range and depth",
                             heif->decoding->path, (int)heif->nclx->matrix_coefficients);
    return ag_cicp_matrix(&format->matrix, heif->decoding, (int)heif->nclx->matrix_coefficients,
                          (int)heif->nclx->color_primaries);
}

/* An odd size can leave libheif's chroma a sample short. */
static AgStatus copy_plane(const Heif *heif, enum heif_channel channel, AgPlane plane) {
    const AgHeif *lib = heif->lib;
    int stride = 0, bits = heif->planes.format.bits;
    const uint8_t *from = lib->image_get_plane(heif->image, channel, &stride);
    int width = ag_min(lib->image_get_width(heif->image, channel), plane.width);
    int height = lib->image_get_height(heif->image, channel);
    if (!from || width < 1 || height < 1 ||
        lib->image_get_bits_per_pixel_range(heif->image, channel) != bits)
        return AG_NOT_READ(heif->decoding, "a HEIF image whose channels differ in depth");
    size_t sample = bits > 8 ? 2 : 1, size = sample * (size_t)width;
    for (int y = 0; y < plane.height; y++) {
        uint8_t *row = plane.bytes + plane.stride * (size_t)y;
        memcpy(row, from + (ptrdiff_t)stride * ag_min(y, height - 1), size);
        for (size_t at = size; at < plane.stride; at++)
            row[at] = row[at - sample];
    }
    return AG_OK;
}

/* Alpha is coded as a picture of its own, and may have another depth. */
static AgStatus copy_alpha(const Heif *heif) {
    const AgHeif *lib = heif->lib;
    const AgImage *image = &heif->decoding->image;
    int stride = 0, bits = lib->image_get_bits_per_pixel_range(heif->image, heif_channel_Alpha);
    const uint8_t *from = lib->image_get_plane(heif->image, heif_channel_Alpha, &stride);
    if (lib->image_get_width(heif->image, heif_channel_Alpha) != image->width ||
        lib->image_get_height(heif->image, heif_channel_Alpha) != image->height)
        return AG_NOT_READ(heif->decoding, "a HEIF image whose alpha has another size");
    float opaque = (float)((1 << bits) - 1);
    size_t index = 3;
    for (int y = 0; y < image->height; y++, from += stride)
        for (int x = 0; x < image->width; x++, index += 4)
            ag_set_sample(image, index,
                          (float)(bits > 8 ? ((const uint16_t *)(const void *)from)[x] : from[x]) /
                              opaque);
    return AG_OK;
}

static AgStatus convert(Heif *heif) {
    static const enum heif_channel orders[2][3] = {
        {heif_channel_Y, heif_channel_Cb, heif_channel_Cr},
        {heif_channel_G, heif_channel_B, heif_channel_R}};
    AgDecoding *decoding = heif->decoding;
    const enum heif_channel *channels =
        orders[heif->lib->image_get_colorspace(heif->image) == heif_colorspace_RGB];
    AgPlaneFormat format;
    AG_TRY(describe_planes(heif, &format, channels[0]));
    AG_TRY(ag_begin_image(decoding, format.width, format.height,
                          format.bits > 8 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8));
    AG_TRY(ag_planes_create(&heif->planes, &format, format.width, decoding->error));
    bool grey = format.order == AG_PLANES_GREY;
    decoding->color.model = grey ? AG_MODEL_GREY : AG_MODEL_RGB;
    for (int i = 0; i < (grey ? 1 : 3); i++)
        AG_TRY(copy_plane(heif, channels[i], ag_plane(&heif->planes, i)));
    ag_planes_to_image(&heif->planes, NULL, &decoding->image);
    return heif->lib->image_has_channel(heif->image, heif_channel_Alpha) ? copy_alpha(heif) : AG_OK;
}

static AgStatus read_file(Heif *heif) {
    AgDecoding *decoding = heif->decoding;
    const AgHeif *lib = heif->lib;
    AgHeifTransforms transforms = ag_take_heif_transforms(decoding);
    AG_TRY(check(heif, lib->context_read_from_memory_without_copy(heif->context, decoding->bytes,
                                                                  (size_t)decoding->size, NULL)));
    AG_TRY(check(heif, lib->context_get_primary_image_handle(heif->context, &heif->handle)));
    AG_TRY(ag_check_source_size(decoding->path, lib->image_handle_get_width(heif->handle),
                                lib->image_handle_get_height(heif->handle), decoding->error));
    AG_TRY(check(heif, lib->decode_image(heif->handle, &heif->image, heif_colorspace_undefined,
                                         heif_chroma_undefined, NULL)));
    /* The container's tags outrank those in the coded picture. */
    if (lib->image_handle_get_nclx_color_profile(heif->handle, &heif->nclx).code != heif_error_Ok)
        lib->image_get_nclx_color_profile(heif->image, &heif->nclx);
    decoding->premultiplied = lib->image_handle_is_premultiplied_alpha(heif->handle);
    decoding->traits.alpha_apart = lib->image_has_channel(heif->image, heif_channel_Alpha);
    AG_TRY(convert(heif));
    AG_TRY(ag_apply_heif_transforms(decoding, &transforms));
    decoding->orientation = AG_UPRIGHT; /* EXIF only repeats what the boxes say */
    AG_TRY(read_color(heif));
    return read_metadata(heif);
}

static AgStatus decode_heif(AgDecoding *decoding) {
    Heif heif = {decoding};
    decoding->traits.animated = has_brand(decoding->head, "avis msf1");
    AG_TRY(ag_load_heif(&heif.lib, decoding->path, decoding->error));
    AG_TRY(ag_read_whole_file(decoding));
    heif.context = heif.lib->context_alloc();
    AgStatus status = read_file(&heif);
    ag_planes_free(&heif.planes);
    heif.lib->nclx_color_profile_free(heif.nclx);
    heif.lib->image_release(heif.image);
    heif.lib->image_handle_release(heif.handle);
    heif.lib->context_free(heif.context);
    return status;
}

static bool is_heif(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head + 4, "ftyp", 4) == 0 && has_brand(head, "mif1 mif2 heic heix avif avis");
}

const AgDecoder ag_heif_decoder = {"HEIF", is_heif, decode_heif};
