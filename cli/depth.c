#include "depth.h"

#include <string.h>

static const AgParam params[] = {
    {"depth", AG_TYPE_TEXTURE, .meaning = "distances in an EXR, or a grey image"},
    {"range", AG_TYPE_VEC2, "1,20", 0, 1e9f, "the distances that black and white stand for"},
    {"fov", AG_TYPE_FLOAT, "50", 1, 179, "the camera's vertical angle, in degrees"},
    {0},
};
const AgEffectType picture_file_keys = {"source", .params = params};

/* Files are often saved deeper than they were made, so this goes by the numbers themselves. */
static AgDepthPrecision precision_of(const AgImage *image) {
    bool is_float = image->format == AG_FORMAT_RGBA32F || image->format == AG_FORMAT_R32F;
    if (!is_float && image->format != AG_FORMAT_SRGBA16)
        return AG_PRECISION_OF_TEXTURE;
    size_t pixel_size = ag_format_size(image->format);
    for (int y = 0; y < image->height; y++) {
        const unsigned char *pixel = ag_image_row(image, y);
        for (int x = 0; x < image->width; x++, pixel += pixel_size) {
            uint32_t bits;
            memcpy(&bits, pixel, sizeof bits);
            /* A half float has 13 bits less of mantissa, and an 8-bit code is widened by repeating.
             */
            if (is_float ? bits & 0x1fff : pixel[0] != pixel[1])
                return AG_PRECISION_OF_TEXTURE;
        }
    }
    return is_float ? AG_PRECISION_HALF_FLOAT : AG_PRECISION_8_BITS;
}

void depth_update(AgCamera *camera, const AgEffect *keys, AgPicture *picture) {
    AgTexture file = ag_effect_get(keys, "depth").texture;
    if (!file.image.pixels)
        return;
    if (file.id != picture->depth.id || file.version != picture->depth.version)
        picture->depth_precision = precision_of(&file.image);
    bool has_units = file.image.format == AG_FORMAT_RGBA32F || file.image.format == AG_FORMAT_R32F;
    AgValue range = has_units ? ag_vec2(0, 1) : ag_effect_get(keys, "range");
    memcpy(picture->depth_range, range.f, sizeof picture->depth_range);
    *camera = ag_perspective_camera(ag_effect_get(keys, "fov").f[0], 0.1f, 1000);
    picture->depth = file;
    picture->camera = camera;
}
