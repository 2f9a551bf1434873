/* ISA-L is several times as fast as zlib, but takes the first match that it finds. In noise, those
 * from far back cost more than they save, so it gets a tiny window. In smooth gradients and
 * patterns it misses long repeats, so a piece that may be one is tried with zlib too. */
#include "image/deflate.h"

#include "image/bytes.h"

#define ZLIB_CONST
#include <zlib.h>

#include <stdbool.h>
#include <string.h>

/* A piece that shrinks by a factor between these may be a gradient. */
enum { SMOOTH = 10, FLAT = 100 };
/* zlib gets the whole piece only if, on a sample, it saves a tenth. */
enum { SAMPLE_SIZE = 1 << 15, ZLIB_LEVEL = 3, ZLIB_MEMORY_LEVEL = 8 };
enum { WHOLE_WINDOW = 15, TINY_WINDOW = 2, NOISE_SAMPLE_SIZE = 1 << 13 }; /* windows are in bits */

size_t ag_deflate_bound(size_t size) {
    return size + size / 8 + 1024;
}

static size_t with_isal(AgDeflater *deflater, uint16_t window, uint8_t *out, const uint8_t *in,
                        size_t size) {
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->hist_bits = window;
    stream->level_buf = deflater->matcher;
    stream->level_buf_size = sizeof deflater->matcher;
    stream->flush = FULL_FLUSH;
    stream->next_in = (uint8_t *)in;
    stream->avail_in = (uint32_t)size;
    stream->next_out = out;
    stream->avail_out = (uint32_t)ag_deflate_bound(size);
    isal_deflate_stateless(stream); /* fails only with less room than the bytes need as they are */
    return stream->total_out;
}

/* Returns 0 if the result does not fit in `room`, or memory runs out. */
static size_t with_zlib(uint8_t *out, size_t room, const uint8_t *in, size_t size) {
    z_stream stream = {
        .next_in = in, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
    if (deflateInit2(&stream, ZLIB_LEVEL, Z_DEFLATED, -MAX_WBITS, ZLIB_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return 0;
    deflate(&stream, Z_SYNC_FLUSH);
    size_t written = stream.avail_out ? stream.total_out : 0;
    deflateEnd(&stream);
    return written;
}

size_t ag_deflate(AgDeflater *deflater, uint8_t *out, const uint8_t *in, size_t size) {
    if (size < 2 * SAMPLE_SIZE)
        return with_isal(deflater, WHOLE_WINDOW, out, in, size);
    size_t whole = with_isal(deflater, WHOLE_WINDOW, out, in + size / 2, NOISE_SAMPLE_SIZE);
    size_t tiny = with_isal(deflater, TINY_WINDOW, out, in + size / 2, NOISE_SAMPLE_SIZE);
    bool noise = tiny < whole && whole > NOISE_SAMPLE_SIZE / SMOOTH, pattern = 3 * whole < 2 * tiny;
    size_t written = with_isal(deflater, noise ? TINY_WINDOW : WHOLE_WINDOW, out, in, size);
    if (written < size / FLAT || written > size / (pattern ? 3 : SMOOTH))
        return written;
    uint8_t *spare = out + written;
    const uint8_t *sample = in + (size - SAMPLE_SIZE) / 2;
    if (!with_zlib(spare, written * SAMPLE_SIZE / size * 9 / 10, sample, SAMPLE_SIZE))
        return written;
    size_t shorter = with_zlib(spare, written, in, size);
    memcpy(out, spare, shorter);
    return shorter ? shorter : written;
}

const uint8_t ag_zlib_start[2] = {0x78, 0x01};

void ag_zlib_end(uint8_t out[AG_ZLIB_END_SIZE], uint32_t adler32) {
    out[0] = 3; /* an empty block, marked as the last */
    out[1] = 0;
    ag_put_big_endian32(out + 2, adler32);
}
