/* The formats that are built in, which meson.build lists. */
#include "image/built_in_formats.h"
#include "image/decoder.h"
#include "image/encoder.h"

/* clang-format off */
#define FORMAT(name) extern const AgDecoder ag_##name##_decoder;
AG_DECODERS
#undef FORMAT
#define FORMAT(name) &ag_##name##_decoder,
static const AgDecoder *const decoders[] = {AG_DECODERS NULL};
#undef FORMAT

#define FORMAT(name) extern const AgEncoder ag_##name##_encoder;
AG_ENCODERS
#undef FORMAT
#define FORMAT(name) &ag_##name##_encoder,
static const AgEncoder *const encoders[] = {AG_ENCODERS NULL};
/* clang-format on */

const AgDecoder *ag_find_decoder(const uint8_t head[AG_HEAD_SIZE]) {
    for (int i = 0; decoders[i]; i++)
        if (decoders[i]->recognizes(head))
            return decoders[i];
    return NULL;
}

const AgEncoder *ag_find_encoder(const char *path) {
    for (int i = 0; encoders[i]; i++)
        if (ag_path_has_extension(path, encoders[i]->extensions))
            return encoders[i];
    return NULL;
}

void ag_append_image_extensions(AgError *error) {
    for (int i = 0; encoders[i]; i++)
        ag_append_error(error, " %s", encoders[i]->extensions);
}
