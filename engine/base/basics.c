#include <afterglow/basics.h>

#include "base/numbers.h"

float ag_srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

float ag_linear_to_srgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

static float channel(uint32_t rgb, int shift) {
    return ag_srgb_to_linear((float)(rgb >> shift & 255) / 255);
}

AgColor ag_hex(uint32_t rgb) {
    return (AgColor){channel(rgb, 16), channel(rgb, 8), channel(rgb, 0), 1};
}

static const struct {
    const char *name;
    size_t size;
} formats[] = {
    [AG_FORMAT_NONE] = {"none", 0},
    [AG_FORMAT_SRGBA8] = {"SRGBA8", 4},
    [AG_FORMAT_SRGBA16] = {"SRGBA16", 8},
    [AG_FORMAT_RGBA8] = {"RGBA8", 4},
    [AG_FORMAT_RGBA16F] = {"RGBA16F", 8},
    [AG_FORMAT_RGBA32F] = {"RGBA32F", 16},
    [AG_FORMAT_R32F] = {"R32F", 4},
    [AG_FORMAT_ID] = {"ID", 4},
    [AG_FORMAT_R8] = {"R8", 1},
    [AG_FORMAT_RG8] = {"RG8", 2},
    [AG_FORMAT_R16F] = {"R16F", 2},
    [AG_FORMAT_RG16F] = {"RG16F", 4},
    [AG_FORMAT_R11G11B10F] = {"R11G11B10F", 4},
    [AG_FORMAT_RGB10A2] = {"RGB10A2", 4},
};

static bool is_format(AgFormat format) {
    return (unsigned)format < AG_COUNT(formats);
}

const char *ag_format_name(AgFormat format) {
    return is_format(format) ? formats[format].name : "unknown";
}

size_t ag_format_size(AgFormat format) {
    return is_format(format) ? formats[format].size : 0;
}

const char *ag_content_name(AgContent content) {
    static const char *const names[] = {"color", "depth", "ids", "normals", "velocity"};
    return (unsigned)content < AG_COUNT(names) ? names[content] : NULL;
}
