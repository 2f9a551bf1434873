#include "scene/lut.h"

#include "base/fail.h"
#include "base/numbers.h"

#include <string.h>

/* All floats, like the pixels around it. */
typedef struct Header {
    float mark[2];
    float sizes[2]; /* of the curves and the cube, as are the domains */
    float min[2][4], max[2][4];
} Header;

enum { CURVES, CUBE, HEADER_TEXELS = sizeof(Header) / sizeof(float[4]), MIN_WIDTH_BITS = 3 };

static const float mark[2] = {-76.8584f, -1.0f};
static const int max_sizes[2] = {AG_MAX_LUT_CURVE_SIZE, AG_MAX_LUT_CUBE_SIZE};

AgLutTable ag_lut_table(int size, const float *rgb) {
    return (AgLutTable){.size = size, .rgb = rgb, .max = {1, 1, 1}};
}

bool ag_is_lut_domain(const float min[3], const float max[3]) {
    for (int c = 0; c < 3; c++)
        if (!isfinite(max[c] - min[c]) || max[c] - min[c] < 1e-20f)
            return false;
    return true;
}

static int count_entries(int kind, int size) {
    return kind == CUBE ? size * size * size : size;
}

static AgStatus check_table(const AgLutTable *table, int kind, AgError *error) {
    const char *name = kind == CUBE ? "cube" : "curves";
    if (table->size > max_sizes[kind])
        return AG_FAIL(error, AG_ERROR_LIMIT, "a LUT's %s of size %d: the limit is %d", name,
                       table->size, max_sizes[kind]);
    if (table->size < 2 || !table->rgb)
        return AG_FAIL(error, AG_ERROR_INVALID, "a LUT's %s must have at least 2 entries", name);
    if (!ag_is_lut_domain(table->min, table->max))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "the domain of a LUT's %s is empty; start from ag_lut_table()", name);
    if (!ag_all_finite(table->rgb, 3 * count_entries(kind, table->size)))
        return AG_FAIL(error, AG_ERROR_NOT_FINITE, "a value in a LUT's %s is not finite", name);
    return AG_OK;
}

/* Fills in the layout, and returns the shape of the image, which is about square. */
static AgImage lay_out(const Header *header, AgLutLayout *layout) {
    AgPackedTable *tables[2] = {&layout->curves, &layout->cube};
    int texels = HEADER_TEXELS;
    for (int kind = CURVES; kind <= CUBE; kind++) {
        AgPackedTable *table = tables[kind];
        *table = (AgPackedTable){.size = (int)header->sizes[kind], .first = texels};
        for (int c = 0; c < 3 && table->size; c++) {
            table->min[c] = header->min[kind][c];
            table->scale[c] = (float)(table->size - 1) / (header->max[kind][c] - table->min[c]);
        }
        texels += count_entries(kind, table->size);
    }
    layout->width_bits = MIN_WIDTH_BITS;
    while (texels >> layout->width_bits > 1 << layout->width_bits)
        layout->width_bits++;
    int width = 1 << layout->width_bits;
    return (AgImage){width, ag_ceil_div(texels, width), AG_FORMAT_RGBA32F};
}

static void copy_entries(float (*texels)[4], const AgLutTable *table, int kind) {
    for (int i = 0; table && i < count_entries(kind, table->size); i++)
        memcpy(texels[i], table->rgb + (size_t)i * 3, sizeof(float[3]));
}

AgStatus ag_lut_create(AgTexture *lut, const AgLutTable *curves, const AgLutTable *cube,
                       AgError *error) {
    *lut = (AgTexture){0};
    if (!curves && !cube)
        return AG_FAIL(error, AG_ERROR_INVALID, "a LUT needs curves, a cube or both");
    const AgLutTable *tables[2] = {curves, cube};
    Header header = {.mark = {mark[0], mark[1]}};
    for (int kind = CURVES; kind <= CUBE; kind++) {
        const AgLutTable *table = tables[kind];
        if (!table)
            continue;
        AG_TRY(check_table(table, kind, error));
        header.sizes[kind] = (float)table->size;
        memcpy(header.min[kind], table->min, sizeof table->min);
        memcpy(header.max[kind], table->max, sizeof table->max);
    }

    AgLutLayout layout;
    AgImage image = lay_out(&header, &layout);
    AG_TRY(ag_image_create(&image, image.width, image.height, image.format, error));
    float(*texels)[4] = image.pixels;
    memcpy(image.pixels, &header, sizeof header);
    copy_entries(texels + layout.curves.first, curves, CURVES);
    copy_entries(texels + layout.cube.first, cube, CUBE);
    *lut = ag_texture_from_image(image);
    lut->filter = AG_FILTER_NEAREST;
    return AG_OK;
}

bool ag_lut_layout(const AgTexture *lut, AgLutLayout *layout) {
    const AgImage *image = &lut->image;
    if (lut->kind != AG_TEXTURE_IMAGE || image->format != AG_FORMAT_RGBA32F || !image->pixels ||
        image->width < HEADER_TEXELS || image->height < 1)
        return false;
    Header header;
    memcpy(&header, image->pixels, sizeof header);
    for (int i = 0; i < 2; i++)
        if (header.mark[i] != mark[i] ||
            !(header.sizes[i] >= 0 && header.sizes[i] <= (float)max_sizes[i]))
            return false;
    AgImage shape = lay_out(&header, layout);
    return shape.width == image->width && shape.height == image->height;
}

static double brightness_at(const AgImage *image, AgImageLut lut, int r, int g, int b) {
    int size = lut.level * lut.level, index = r + (g + b * size) * size;
    int x = lut.is_grid ? r + b % lut.level * size : index % image->width;
    int y = lut.is_grid ? g + b / lut.level * size : index / image->width;
    const void *row = ag_image_row(image, y);
    double sum = 0;
    for (int i = 4 * x; i < 4 * x + 3; i++)
        sum += image->format == AG_FORMAT_SRGBA16 ? ((const uint16_t *)row)[i]
                                                  : ((const uint8_t *)row)[i];
    return sum;
}

/* Sums the squared differences between neighbouring entries, along some lines of green and of blue.
 * Read in the wrong layout, a LUT has large jumps. */
static double roughness(const AgImage *image, AgImageLut lut) {
    int size = lut.level * lut.level;
    double sum = 0;
    for (int line = 0; line < 4; line++) {
        int other = size * (2 * line + 1) / 8;
        for (int i = 1; i < size; i++)
            sum += pow(brightness_at(image, lut, other, i, other) -
                           brightness_at(image, lut, other, i - 1, other),
                       2) +
                   pow(brightness_at(image, lut, other, other, i) -
                           brightness_at(image, lut, other, other, i - 1),
                       2);
    }
    return sum;
}

AgImageLut ag_image_lut(const AgImage *image) {
    int level = (int)lround(cbrt(image->width));
    if (level < 2 || level * level > AG_MAX_LUT_CUBE_SIZE ||
        image->width != level * level * level || image->height != image->width)
        return (AgImageLut){0};
    AgImageLut hald = {level}, grid = {level, .is_grid = true};
    bool has_codes =
        image->pixels && (image->format == AG_FORMAT_SRGBA8 || image->format == AG_FORMAT_RGBA8 ||
                          image->format == AG_FORMAT_SRGBA16);
    return has_codes && 2 * roughness(image, grid) < roughness(image, hald) ? grid : hald;
}
