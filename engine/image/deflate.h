/* Deflate in pieces that know nothing of each other, so that threads can share the work. */
#ifndef AG_IMAGE_DEFLATE_H
#define AG_IMAGE_DEFLATE_H

#include <isa-l/igzip_lib.h>

#include <stddef.h>
#include <stdint.h>

/* Scratch memory for one thread. It needs no setting up. */
typedef struct AgDeflater {
    struct isal_zstream stream;
    uint8_t matcher[ISAL_DEF_LVL1_DEFAULT];
} AgDeflater;

/* The room that `size` bytes may need, with the start and the end of a stream. */
size_t ag_deflate_bound(size_t size);
/* Writes whole deflate blocks, none marked as the last, and returns their size. */
size_t ag_deflate(AgDeflater *deflater, uint8_t *out, const uint8_t *in, size_t size);

/* What goes before and after the pieces, to make a zlib stream of them. */
extern const uint8_t ag_zlib_start[2];
enum { AG_ZLIB_END_SIZE = 6 };
void ag_zlib_end(uint8_t out[AG_ZLIB_END_SIZE], uint32_t adler32);

#endif
