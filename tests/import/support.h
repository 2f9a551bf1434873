/* For tests of shader files. Everything here is freed when the test ends. */
#ifndef TESTS_IMPORT_SUPPORT_H
#define TESTS_IMPORT_SUPPORT_H

#include "support/post.h"

#include <afterglow/shader_file.h>

enum { WIDE = 7, TALL = 5 };

extern AgAssets *assets;
/* WIDE by TALL, at frame 0 until a test moves it on. */
extern AgView moment;

/* Makes `renderer`, `assets` and `moment`. */
void open_assets(void);
__attribute__((format(printf, 2, 3))) void save_file(const char *path, const char *format, ...);
/* Saves the text under a new name, and loads it. */
AgStatus try_to_load(const char *text, AgEffect *effect);
AgEffect load_text(const char *text);
/* An ISF file with these members in its header. */
AgEffect load_isf(const char *header, const char *code);

/* What ag_shader_notes writes. It lasts until the next call. */
const char *notes_of(const AgEffect *effect);

/* What the shader wrote at `moment`, as floats. The source may be NULL. */
AgImage output_of(const AgEffect *effect, const AgImage *source);
AgStatus try_to_draw(const AgEffect *effect, const AgImage *source, AgImage *output);
/* Counting rows from the bottom, as shaders do. */
const float *texel(const AgImage *output, int x, int y);

/* Every pixel, against four expressions that may use x and y from the bottom left. */
#define ASSERT_OUTPUT(output, tolerance, ...)                                              \
    do {                                                                                   \
        AgImage checked = (output);                                                        \
        for (int y = 0; y < checked.height; y++)                                           \
            for (int x = 0; x < checked.width; x++)                                        \
                assert_texel(texel(&checked, x, y), (double[4]){__VA_ARGS__}, (tolerance), \
                             __FILE__, __LINE__);                                          \
    } while (0)
void assert_texel(const float *actual, const double *expected, double tolerance, const char *file,
                  int line);
/* A channel of an 8-bit image from 0 to 1, counting rows from the bottom. */
double code_at(const AgImage *image, int x, int y, int channel);

#endif
