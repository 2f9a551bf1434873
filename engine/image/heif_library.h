/* libheif, loaded when it is first needed: its codecs would add 3 ms to every program's start. */
#ifndef AG_IMAGE_HEIF_LIBRARY_H
#define AG_IMAGE_HEIF_LIBRARY_H

#include <afterglow/error.h>

#include <libheif/heif.h>

/* clang-format off */
#define AG_HEIF_FUNCTIONS(X) \
    X(init) X(decode_image) \
    X(context_alloc) X(context_free) X(context_read_from_memory_without_copy) \
    X(context_get_primary_image_handle) X(context_get_encoder_for_format) \
    X(context_encode_image) X(context_add_exif_metadata) X(context_add_XMP_metadata) \
    X(context_write) \
    X(image_handle_release) X(image_handle_get_width) X(image_handle_get_height) \
    X(image_handle_is_premultiplied_alpha) X(image_handle_get_nclx_color_profile) \
    X(image_handle_get_raw_color_profile_size) X(image_handle_get_raw_color_profile) \
    X(image_handle_get_list_of_metadata_block_IDs) X(image_handle_get_metadata_size) \
    X(image_handle_get_metadata_content_type) X(image_handle_get_metadata) \
    X(image_create) X(image_release) X(image_add_plane) X(image_get_plane) \
    X(image_has_channel) X(image_get_width) X(image_get_height) X(image_get_colorspace) \
    X(image_get_chroma_format) X(image_get_bits_per_pixel_range) \
    X(image_get_nclx_color_profile) X(image_set_nclx_color_profile) X(nclx_color_profile_free) \
    X(encoding_options_alloc) X(encoding_options_free) \
    X(encoder_release) X(encoder_set_lossy_quality) X(encoder_set_lossless) \
    X(encoder_set_parameter)
/* clang-format on */

#define AG_HEIF_POINTER(name) __typeof__(heif_##name) *(name);
typedef struct AgHeif {
    AG_HEIF_FUNCTIONS(AG_HEIF_POINTER)
} AgHeif;

/* `path` is the file that needs it, for the message. */
AgStatus ag_load_heif(const AgHeif **heif, const char *path, AgError *error);

#endif
