#include "base/encoding.h"

#include <math.h>

bool ag_format_is_float(AgFormat format) {
    return format == AG_FORMAT_RGBA16F || format == AG_FORMAT_RGBA32F || format == AG_FORMAT_R32F ||
           format == AG_FORMAT_R16F || format == AG_FORMAT_RG16F || format == AG_FORMAT_R11G11B10F;
}

/* NaN becomes 0. */
static float clamp_to(float value, float most) {
    return value > 0 ? (value < most ? value : most) : 0;
}

void ag_encode_color(float stored[4], AgColor color, AgEncoding encoding, bool unbounded) {
    const float straight[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        stored[i] = encoding == AG_ENCODING_SRGB ? straight[i] : straight[i] * color.a;
        if (encoding != AG_ENCODING_LINEAR)
            stored[i] = ag_linear_to_srgb(clamp_to(stored[i], unbounded ? INFINITY : 1));
    }
    stored[3] = encoding == AG_ENCODING_LINEAR ? color.a
                : encoding == AG_ENCODING_SRGB ? clamp_to(color.a, 1)
                                               : 1;
}
