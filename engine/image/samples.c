#include "image/samples.h"

#include "image/pixels.h"

#include <math.h>
#include <string.h>

AgFormat ag_format_for_samples(AgSampleType type) {
    int bits = type.bits;
    if (type.kind == AG_SAMPLE_FLOAT)
        return bits == 16 || bits == 24 || bits == 32 || bits == 64 ? AG_FORMAT_RGBA32F
                                                                    : AG_FORMAT_NONE;
    if (bits < 1 || (bits > 32 && bits != 64))
        return AG_FORMAT_NONE;
    return bits > 8 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8;
}

bool ag_machine_is_big_endian(void) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
}

static uint64_t bits_at(const uint8_t *bytes, size_t index, int bits) {
    size_t size = (size_t)bits / 8, start = index * (size_t)bits;
    uint64_t value = 0;
    if (bits % 8 == 0) {
        for (size_t i = 0; i < size; i++)
            value = value << 8 | bytes[start / 8 + (ag_machine_is_big_endian() ? i : size - 1 - i)];
        return value;
    }
    size_t end = start + (size_t)bits;
    for (size_t i = start / 8; 8 * i < end; i++)
        value = value << 8 | bytes[i];
    return value >> (8 - end % 8) % 8 & ((UINT64_C(1) << bits) - 1);
}

/* A float of 16 or 24 bits. */
static float short_float(uint32_t code, int exponent_bits, int fraction_bits) {
    uint32_t one = 1U << fraction_bits, fraction = code & (one - 1);
    int highest = (1 << exponent_bits) - 1, exponent = (int)(code >> fraction_bits) & highest;
    float value = exponent == highest ? (fraction ? NAN : INFINITY)
                                      : ldexpf((float)(exponent ? one + fraction : 2 * fraction),
                                               exponent - highest / 2 - fraction_bits);
    return code >> (exponent_bits + fraction_bits) ? -value : value;
}

static float value_of(uint64_t code, AgSampleType type) {
    if (type.kind == AG_SAMPLE_UNSIGNED)
        return (float)code;
    if (type.kind != AG_SAMPLE_FLOAT)
        return (float)((int64_t)(code << (64 - type.bits)) >> (64 - type.bits));
    if (type.bits <= 24)
        return short_float((uint32_t)code, type.bits == 16 ? 5 : 7, type.bits == 16 ? 10 : 16);
    union {
        uint32_t word;
        float value;
    } narrow = {(uint32_t)code};
    union {
        uint64_t word;
        double value;
    } wide = {code};
    return type.bits == 32 ? narrow.value : (float)wide.value;
}

static uint32_t scaled(uint64_t code, AgSampleType type, uint32_t most) {
    uint64_t sign = UINT64_C(1) << (type.bits - 1);
    if (type.kind == AG_SAMPLE_CENTERED)
        code ^= sign;
    if (type.kind == AG_SAMPLE_SIGNED && type.bits > 1) {
        code = code & sign ? 0 : code;
        type.bits--;
    }
    if (type.bits >= 32)
        return (uint32_t)(code >> (type.bits - 16));
    uint64_t range = (UINT64_C(1) << type.bits) - 1;
    return (uint32_t)((code * most + range / 2) / range);
}

static inline void copy_samples(uint8_t *out, AgSampleRun run, size_t size) {
    for (size_t i = 0; i < run.count; i++)
        memcpy(out + 4 * size * i, run.bytes + size * (run.first + i * run.step), size);
}

void ag_unpack_samples(void *pixels, AgFormat format, int channel, AgSampleRun run) {
    size_t size = ag_format_size(format) / 4;
    void *out = (uint8_t *)pixels + size * (size_t)channel;
    bool same = run.type.bits == 8 * (int)size &&
                run.type.kind == (size == 4 ? AG_SAMPLE_FLOAT : AG_SAMPLE_UNSIGNED);
    /* A constant size makes each copy one instruction. */
    if (same && size == 1)
        copy_samples(out, run, 1);
    else if (same && size == 2)
        copy_samples(out, run, 2);
    else if (same)
        copy_samples(out, run, 4);
    for (size_t i = 0; !same && i < run.count; i++) {
        uint64_t code = bits_at(run.bytes, run.first + i * run.step, run.type.bits);
        if (size == 4)
            ((float *)out)[4 * i] = value_of(code, run.type);
        else if (size == 2)
            ((uint16_t *)out)[4 * i] = (uint16_t)scaled(code, run.type, 65535);
        else
            ((uint8_t *)out)[4 * i] = (uint8_t)scaled(code, run.type, 255);
    }
}

static inline void complete(const AgImage *image, bool grey, const void *alpha, size_t size) {
    uint8_t *pixel = image->pixels, *end = pixel + 4 * size * ag_pixel_count(image);
    for (; pixel < end; pixel += 4 * size) {
        for (size_t c = 1; grey && c < 3; c++)
            memcpy(pixel + c * size, pixel, size);
        if (alpha)
            memcpy(pixel + 3 * size, alpha, size);
    }
}

void ag_complete_pixels(const AgImage *image, bool grey, bool opaque) {
    static const uint16_t highest = UINT16_MAX;
    static const float one = 1;
    if (image->format == AG_FORMAT_SRGBA8)
        complete(image, grey, opaque ? &highest : NULL, 1);
    else if (image->format == AG_FORMAT_SRGBA16)
        complete(image, grey, opaque ? &highest : NULL, 2);
    else
        complete(image, grey, opaque ? &one : NULL, 4);
}

int ag_stored_channels(AgFormat format, bool opaque) {
    return format == AG_FORMAT_R32F || format == AG_FORMAT_ID ? 1 : opaque ? 3 : 4;
}

size_t ag_sample_size(AgFormat format) {
    return ag_format_size(format) / (size_t)ag_stored_channels(format, false);
}

static inline void drop_alpha(uint8_t *out, const uint8_t *in, size_t width, size_t sample_size) {
    for (size_t x = 0; x < width; x++)
        memcpy(out + 3 * sample_size * x, in + 4 * sample_size * x, 3 * sample_size);
}

size_t ag_pack_rows(uint8_t *out, const AgImage *image, bool opaque) {
    size_t channels = (size_t)ag_stored_channels(image->format, opaque);
    size_t sample_size = ag_sample_size(image->format), width = (size_t)image->width;
    size_t row_size = channels * sample_size * width;
    for (int y = 0; y < image->height; y++, out += row_size)
        if (channels != 3)
            memcpy(out, ag_image_row(image, y), row_size);
        else if (sample_size == 1)
            drop_alpha(out, ag_image_row(image, y), width, 1);
        else
            drop_alpha(out, ag_image_row(image, y), width, sample_size);
    return row_size * (size_t)image->height;
}

void ag_swap_bytes(uint8_t *bytes, size_t size, size_t sample_size) {
    for (size_t at = 0; at < size; at += sample_size)
        for (size_t low = at, high = at + sample_size - 1; low < high; low++, high--) {
            uint8_t kept = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = kept;
        }
}
