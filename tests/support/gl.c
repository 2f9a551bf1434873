#include "support/gl.h"

#include "renderer/renderer.h"

#include <stdio.h>
#include <stdlib.h>

AgRenderer *renderer;
void (*after_opening)(void);

static void fail_on_driver_error(AgLogLevel level, const char *message, void *user) {
    (void)user;
    if (level == AG_LOG_DRIVER_ERROR)
        ck_abort_msg("GL error: %s", message);
}

static void close_renderer(void *opened) {
    ag_renderer_destroy(opened);
}

void open_renderer(void) {
    AgRendererOptions options = {
        .gles = getenv("TEST_GLES") != NULL, .debug = true, .log = fail_on_driver_error};
    ASSERT_OK(ag_renderer_create(&renderer, &options, &error));
    after_test(close_renderer, renderer);
    if (after_opening)
        after_opening();
}

void skip_unless_mesa(void) {
    /* In a browser, the runner follows those variables itself. */
    const char *version = ag_renderer_driver(renderer)->version;
    if (strstr(version, "Mesa") || strstr(version, "WebGL"))
        return;
    puts("A test was skipped: only Mesa's drivers can mask what they have.");
    exit(0);
}

double subpixel_step(void) {
    return exp2(-ag_gl_integer(&renderer->gl, GL_SUBPIXEL_BITS));
}

void open_gles_without(const char *extensions) {
    setenv("TEST_GLES", "1", 1);
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    setenv("MESA_EXTENSION_OVERRIDE", extensions, 1);
    open_renderer();
    skip_unless_mesa();
}

AgImage new_image(int width, int height, AgFormat format) {
    AgImage image;
    ASSERT_OK(ag_image_create(&image, width, height, format, &error));
    after_test(free, image.pixels);
    return image;
}

AgImage noise_image(int width, int height, AgFormat format, float brightest, bool opaque) {
    AgImage image = new_image(width, height, format);
    for (int i = 0; i < width * height * 4; i += 4) {
        float alpha = opaque ? 1 : random_between(0.01f, 1);
        for (int c = 0; c < 4; c++) {
            float value = c == 3 ? alpha : random_between(0, 1);
            if (format == AG_FORMAT_RGBA32F)
                ((float *)image.pixels)[i + c] = c == 3 ? alpha : value * alpha * brightest;
            else if (format == AG_FORMAT_SRGBA16)
                ((uint16_t *)image.pixels)[i + c] = (uint16_t)lroundf(value * 65535);
            else
                ((uint8_t *)image.pixels)[i + c] = (uint8_t)lroundf(value * 255);
        }
    }
    return image;
}

AgImage read_image(AgTexture texture, int width, int height, AgFormat format) {
    AgImage image = new_image(width, height, format);
    RENDERS(ag_read(renderer, texture, 0, 0, &image));
    return image;
}

AgImage read_bytes(const AgRenderTarget *target) {
    return read_image(ag_target_color(target), target->width, target->height, AG_FORMAT_SRGBA8);
}

AgImage read_floats(const AgRenderTarget *target) {
    return read_image(ag_target_color(target), target->width, target->height, AG_FORMAT_RGBA32F);
}

uint8_t *bytes_at(const AgImage *image, int x, int y) {
    return (uint8_t *)ag_image_row(image, y) + (size_t)x * ag_format_size(image->format);
}

float *floats_at(const AgImage *image, int x, int y) {
    return (void *)bytes_at(image, x, y);
}

static double channel(const AgImage *image, int index, int y) {
    const void *row = ag_image_row(image, y);
    if (image->format == AG_FORMAT_RGBA32F)
        return ((const float *)row)[index];
    return image->format == AG_FORMAT_SRGBA16 ? ((const uint16_t *)row)[index]
                                              : ((const uint8_t *)row)[index];
}

double worst_difference(const AgImage *a, const AgImage *b) {
    ck_assert(a->width == b->width && a->height == b->height && a->format == b->format);
    double worst = 0;
    for (int y = 0; y < a->height; y++) {
        for (int i = 0; i < a->width * 4; i++) {
            double difference = fabs(channel(a, i, y) - channel(b, i, y));
            worst = isnan(difference) ? INFINITY : fmax(worst, difference);
        }
    }
    return worst;
}

double to_linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double to_srgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

void assert_pixel(const AgRenderTarget *target, int x, int y, const int expected[4],
                  const char *file, int line) {
    uint8_t got[4];
    RENDERS(
        ag_read(renderer, ag_target_color(target), x, y, &(AgImage){1, 1, AG_FORMAT_SRGBA8, got}));
    for (int c = 0; c < 4; c++)
        if (abs(got[c] - expected[c]) > 1)
            ck_abort_msg("%s:%d: pixel (%d, %d) is (%d, %d, %d, %d), not (%d, %d, %d, %d)", file,
                         line, x, y, got[0], got[1], got[2], got[3], expected[0], expected[1],
                         expected[2], expected[3]);
}

void paint(const AgRenderTarget *target, const char *body) {
    char source[1024];
    snprintf(source, sizeof source, "in vec2 uv; out vec4 result; void main() { %s }", body);
    AgMaterial material = ag_material((AgShader)AG_SHADER(source));
    RENDERS(ag_render_pass(renderer, &material, NULL, target));
}
