#include "import/solid_textures.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "system/folder.h"
#include "system/input.h"

#include <stdlib.h>
#include <string.h>

enum { FACES = 6, MAX_FACE_SIDE = 4096, MAX_VOLUME_SIDE = 256, VOLUME_HEADER = 20 };
enum { VOLUME_BYTES = 0, VOLUME_FLOATS = 10 };

static void put_face(const AgImage *cube, int face, const AgImage *image, bool mirrored) {
    /* In a mirrored cube map, the top and bottom faces also swap. */
    if (mirrored && face / 2 == 1)
        face ^= 1;
    int side = cube->width;
    for (int y = 0; y < side; y++)
        memcpy(ag_image_row(cube, face * side + y),
               ag_image_row(image, mirrored ? side - 1 - y : y),
               (size_t)side * ag_format_size(cube->format));
}

static AgStatus read_face(const AgImage *cube, int face, const char *first, const char *folder,
                          bool mirrored, AgError *error) {
    const char *extension = ag_path_extension(first);
    char path[AG_PATH_SIZE + 8];
    snprintf(path, sizeof path, "%.*s_%d%s", (int)(extension - first), first, face, extension);
    if (!ag_file_exists(path))
        return AG_FAIL(error, AG_ERROR_FILE, "a cube map has six faces, and '%s' is missing", path);
    if (*folder)
        AG_TRY(ag_check_within(path, folder, error));
    AgImage image;
    AG_TRY(ag_image_load(&image, path, error));
    bool fits =
        image.width == cube->width && image.height == cube->width && image.format == cube->format;
    if (fits)
        put_face(cube, face, &image, mirrored);
    ag_image_free(&image);
    return fits ? AG_OK
                : AG_FAIL(error, AG_ERROR_MALFORMED,
                          "'%s' differs in size or depth from the cube map's first face", path);
}

static AgStatus fill_cube(AgImage *cube, const AgImage *first, const char *path, const char *folder,
                          bool mirrored, AgError *error) {
    int side = ag_min(first->width, first->height), length = ag_max(first->width, first->height);
    if (side > MAX_FACE_SIDE || (length != side && length != FACES * side))
        return AG_FAIL(error, AG_ERROR_MALFORMED,
                       "'%s' is %dx%d, but a cube map takes square faces of up to %d pixels: one "
                       "to a file, or six in a row or a column",
                       path, first->width, first->height, MAX_FACE_SIDE);
    AG_TRY(ag_image_create(cube, side, FACES * side, first->format, error));
    for (int face = 0; face < FACES; face++) {
        if (face * side >= length) {
            AG_TRY(read_face(cube, face, path, folder, mirrored, error));
            continue;
        }
        AgRect part = {face * side % first->width, face * side % first->height, side, side};
        AgImage image = ag_image_crop(first, part);
        put_face(cube, face, &image, mirrored);
    }
    return AG_OK;
}

AgStatus ag_load_cube_map(AgTexture *texture, const char *path, const char *folder, bool mirrored,
                          AgError *error) {
    AgImage first, cube = {0};
    AG_TRY(ag_image_load(&first, path, error));
    AgStatus status = fill_cube(&cube, &first, path, folder, mirrored, error);
    ag_image_free(&first);
    if (status != AG_OK) {
        ag_image_free(&cube);
        return status;
    }
    *texture = ag_texture_from_image(cube);
    texture->label = path;
    texture->shape = AG_SHAPE_CUBE;
    return AG_OK;
}

/* Numbers are little-endian. */
static uint32_t number_at(const uint8_t *bytes, int size) {
    uint32_t number = 0;
    while (size--)
        number = number << 8 | bytes[size];
    return number;
}

/* After "BIN" and a zero come three sides, the number of channels, a spare byte and the format. */
static AgStatus read_volume(AgTexture *texture, const uint8_t *bytes, size_t size, const char *path,
                            AgError *error) {
    if (size < VOLUME_HEADER || memcmp(bytes, "BIN", 4) != 0)
        return AG_FAIL(error, AG_ERROR_MALFORMED, "'%s' is not one of Shadertoy's volumes", path);
    int sides[3];
    size_t channels = bytes[16], format = number_at(bytes + 18, 2);
    size_t each = format == VOLUME_FLOATS ? sizeof(float) : 1, needed = channels * each;
    for (size_t i = 0; i < 3; i++) {
        uint32_t side = number_at(bytes + 4 + 4 * i, 4);
        if (side < 1 || side > MAX_VOLUME_SIDE)
            return AG_FAIL(error, AG_ERROR_LIMIT, "'%s': a volume's sides run from 1 to %d", path,
                           MAX_VOLUME_SIDE);
        sides[i] = (int)side;
        needed *= side;
    }
    if (channels < 1 || channels > 4 || (format != VOLUME_BYTES && format != VOLUME_FLOATS) ||
        size - VOLUME_HEADER < needed)
        return AG_FAIL(error, AG_ERROR_MALFORMED, "'%s' is a damaged volume", path);

    AgImage image = {sides[0], sides[1] * sides[2],
                     each == 1 ? AG_FORMAT_RGBA8 : AG_FORMAT_RGBA32F};
    image.pixels = calloc((size_t)image.width * (size_t)image.height, 4 * each);
    if (!image.pixels)
        return AG_OUT_OF_MEMORY(error);
    const void *opaque = each == 1 ? (const void *)&(uint8_t){255} : &(float){1};
    bytes += VOLUME_HEADER;
    for (int row = 0; row < image.height; row++) {
        /* The file's rows run upward, and those of each of an image's layers downward. */
        uint8_t *texel = ag_image_row(&image, row + sides[1] - 1 - 2 * (row % sides[1]));
        for (int x = 0; x < image.width; x++, texel += 4 * each, bytes += channels * each) {
            memcpy(texel + 3 * each, opaque, each);
            memcpy(texel, bytes, channels * each);
        }
    }
    *texture = ag_texture_from_image(image);
    texture->label = path;
    texture->shape = AG_SHAPE_3D;
    texture->layers = sides[2];
    return AG_OK;
}

AgStatus ag_load_volume(AgTexture *texture, const char *path, AgError *error) {
    const size_t most = sizeof(float[MAX_VOLUME_SIDE][MAX_VOLUME_SIDE][MAX_VOLUME_SIDE][4]);
    char *bytes;
    size_t size;
    AG_TRY(ag_read_file(&bytes, &size, path, VOLUME_HEADER + most, error));
    AgStatus status = read_volume(texture, (const uint8_t *)bytes, size, path, error);
    free(bytes);
    return status;
}
