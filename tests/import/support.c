#include "import/support.h"

#include <stdarg.h>
#include <stdio.h>

AgAssets *assets;
AgView moment;

static void close_assets(void *unused) {
    (void)unused;
    ag_assets_destroy(assets, renderer);
}

void open_assets(void) {
    open_renderer();
    ASSERT_OK(ag_assets_create(&assets, &error));
    after_test(close_assets, NULL);
    moment = ag_view(WIDE, TALL);
}

void save_file(const char *path, const char *format, ...) {
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    ck_assert_int_eq(fclose(file), 0);
}

AgStatus try_to_load(const char *text, AgEffect *effect) {
    static int count;
    char path[32];
    snprintf(path, sizeof path, "shader%d.fs", ++count);
    save_file(path, "%s", text);
    return ag_assets_load_effect(assets, path, effect, &error);
}

AgEffect load_text(const char *text) {
    AgEffect effect;
    ASSERT_OK(try_to_load(text, &effect));
    return effect;
}

AgEffect load_isf(const char *header, const char *code) {
    char text[4096];
    snprintf(text, sizeof text, "/*{%s}*/\n%s", header, code);
    return load_text(text);
}

const char *notes_of(const AgEffect *effect) {
    static char notes[2048];
    ag_shader_notes(effect, notes, sizeof notes);
    return notes;
}

AgStatus try_to_draw(const AgEffect *effect, const AgImage *source, AgImage *output) {
    AgPicture picture = ag_image_picture(source ? ag_texture_from_image(*source) : (AgTexture){0});
    picture.chain = ag_chain(effect, 1);
    *output = new_image(moment.width, moment.height, AG_FORMAT_RGBA32F);
    AgRenderTarget target = ag_color_target(moment.width, moment.height, AG_FORMAT_RGBA32F);
    target.encoding = AG_ENCODING_SRGB;
    AG_TRY(ag_render_picture(renderer, &picture, &moment, &target));
    AgTexture stored = ag_target_color(&target);
    stored.encoding = AG_ENCODING_LINEAR;
    return ag_read(renderer, stored, 0, 0, output);
}

AgImage output_of(const AgEffect *effect, const AgImage *source) {
    AgImage output;
    RENDERS(try_to_draw(effect, source, &output));
    return output;
}

const float *texel(const AgImage *output, int x, int y) {
    return floats_at(output, x, output->height - 1 - y);
}

void assert_texel(const float *actual, const double *expected, double tolerance, const char *file,
                  int line) {
    static const char *const names[] = {"red", "green", "blue", "alpha"};
    for (int i = 0; i < 4; i++)
        assert_near(actual[i], expected[i], tolerance, names[i], file, line);
}

double code_at(const AgImage *image, int x, int y, int channel) {
    return bytes_at(image, x, image->height - 1 - y)[channel] / 255.0;
}
