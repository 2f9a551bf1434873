/* For tests on real GL. Everything made here is freed when the test ends. */
#ifndef TESTS_SUPPORT_GL_H
#define TESTS_SUPPORT_GL_H

#include "support/test.h"

#include <afterglow/readback.h>

extern AgRenderer *renderer;

/* Makes `renderer`: desktop GL, or GLES if TEST_GLES is set. A GL error then fails the test. */
void open_renderer(void);
/* If set, that calls this last, for a profile that imitates another driver. */
extern void (*after_opening)(void);
/* Ends a test that relies on Mesa's variables, and says so, if `renderer` has another driver. */
void skip_unless_mesa(void);
/* GLES 3.0 without these extensions, such as "-GL_EXT_float_blend". */
void open_gles_without(const char *extensions);

/* Vertices snap to a grid this fine, in pixels: 1/256 on most drivers, and 1/16 on SwiftShader. */
double subpixel_step(void);

/* For calls that leave their message in the renderer. */
#define RENDERS(call)                                                   \
    do {                                                                \
        if ((call) != AG_OK)                                            \
            ck_abort_msg("%s: %s", #call, ag_renderer_error(renderer)); \
    } while (0)
#define REFUSES(call, status, words)                           \
    do {                                                       \
        ck_assert_int_eq((call), (status));                    \
        ASSERT_CONTAINS(ag_renderer_error(renderer), (words)); \
    } while (0)

AgImage new_image(int width, int height, AgFormat format);
/* Seeded noise. Float colour reaches `brightest` and is premultiplied. */
AgImage noise_image(int width, int height, AgFormat format, float brightest, bool opaque);
AgImage read_image(AgTexture texture, int width, int height, AgFormat format);
/* Attachment 0, as a file would hold it and as it is stored. */
AgImage read_bytes(const AgRenderTarget *target);
AgImage read_floats(const AgRenderTarget *target);

uint8_t *bytes_at(const AgImage *image, int x, int y);
float *floats_at(const AgImage *image, int x, int y);
/* The largest difference in any channel of two images of one size and format. */
double worst_difference(const AgImage *a, const AgImage *b);

/* The sRGB curves in double precision, apart from the engine's. */
double to_linear(double encoded);
double to_srgb(double linear);

/* One pixel of a target as a file would hold it, within 1. */
#define ASSERT_PIXEL(target, x, y, r, g, b, a) \
    assert_pixel((target), (x), (y), (int[]){r, g, b, a}, __FILE__, __LINE__)
void assert_pixel(const AgRenderTarget *target, int x, int y, const int expected[4],
                  const char *file, int line);

/* Draws a pass whose main() is `body`, with `uv` in and `result` out. */
void paint(const AgRenderTarget *target, const char *body);

#endif
