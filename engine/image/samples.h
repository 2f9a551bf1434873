/* Numbers as uncompressed files store them, and converting them to and from an image. */
#ifndef AG_IMAGE_SAMPLES_H
#define AG_IMAGE_SAMPLES_H

#include <afterglow/image.h>

typedef enum AgSampleKind {
    AG_SAMPLE_UNSIGNED,
    AG_SAMPLE_SIGNED,   /* in an integer format, what is below zero is black */
    AG_SAMPLE_CENTERED, /* signed too, but zero goes to the middle of the range */
    AG_SAMPLE_FLOAT,
} AgSampleKind;

/* Samples of whole bytes are in the machine's byte order. Others are packed, highest bit first. */
typedef struct AgSampleType {
    AgSampleKind kind;
    int bits;
} AgSampleType;

/* Every `step`th sample of `bytes`, from number `first` on. */
typedef struct AgSampleRun {
    AgSampleType type;
    const uint8_t *bytes;
    size_t first, step, count;
} AgSampleRun;

/* The format that loses the least; NONE for a type that cannot be read. */
AgFormat ag_format_for_samples(AgSampleType type);
/* Sets one channel of `run.count` pixels. The whole range of integers is scaled to that of an
 * integer format; in RGBA32F they keep their values. */
void ag_unpack_samples(void *pixels, AgFormat format, int channel, AgSampleRun run);
/* Completes pixels of which only red, or only red, green and blue, have been set. */
void ag_complete_pixels(const AgImage *image, bool grey, bool opaque);

/* The other way. A file has one channel for depth or ids, and leaves out alpha if it is `opaque`.
 */
int ag_stored_channels(AgFormat format, bool opaque);
size_t ag_sample_size(AgFormat format);
/* Copies those channels with no padding, and returns the number of bytes. */
size_t ag_pack_rows(uint8_t *out, const AgImage *image, bool opaque);

bool ag_machine_is_big_endian(void);
void ag_swap_bytes(uint8_t *bytes, size_t size, size_t sample_size);

#endif
