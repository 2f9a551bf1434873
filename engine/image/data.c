#include "image/data.h"

#include "image/pixels.h"

#include <math.h>

/* Blender's background is at 1e10, and other renderers' farther still. */
static const float background = 1e10f, largest_half = 65504;

static AgStatus take_distances(AgImage *image, AgError *error) {
    AgImage distances;
    AG_TRY(ag_image_create(&distances, image->width, image->height, AG_FORMAT_R32F, error));
    const float *from = image->pixels;
    float *to = distances.pixels;
    for (size_t i = 0; i < ag_pixel_count(image); i++) {
        float distance = from[4 * i];
        to[i] = distance < 0.999f * background && distance != largest_half ? distance : INFINITY;
    }
    ag_image_free(image);
    *image = distances;
    return AG_OK;
}

static AgStatus widen_to_floats(AgImage *image, AgError *error) {
    AgImage floats;
    AG_TRY(ag_image_create(&floats, image->width, image->height, AG_FORMAT_RGBA32F, error));
    for (size_t i = 0; i < 4 * ag_pixel_count(image); i++)
        ((float *)floats.pixels)[i] = ag_get_sample(image, i);
    ag_image_free(image);
    *image = floats;
    return AG_OK;
}

void ag_motion_to_velocity(const AgImage *image, int sign) {
    float *pixel = image->pixels;
    for (size_t i = 0; i < ag_pixel_count(image); i++, pixel += 4) {
        pixel[0] *= (float)sign / (float)image->width;
        pixel[1] *= (float)sign / (float)image->height;
        pixel[2] = 0;
        pixel[3] = 1;
    }
}

/* Renderers average the normals within a pixel, and leave zeros where they saw nothing. */
static void normalize(const AgImage *image) {
    float *pixel = image->pixels;
    for (size_t i = 0; i < ag_pixel_count(image); i++, pixel += 4) {
        float length = sqrtf(pixel[0] * pixel[0] + pixel[1] * pixel[1] + pixel[2] * pixel[2]);
        bool exists = isnormal(length);
        for (int c = 0; c < 3; c++)
            pixel[c] = exists ? pixel[c] / length : 0;
        pixel[3] = exists;
    }
}

AgStatus ag_adapt_to_use(AgImage *image, AgImageUse use, AgError *error) {
    if (use == AG_USE_NORMALS)
        normalize(image);
    if (image->format == AG_FORMAT_RGBA32F)
        return use == AG_USE_DEPTH ? take_distances(image, error) : AG_OK;
    if (use != AG_USE_DATA && use != AG_USE_MASK)
        return AG_OK;
    if (image->format == AG_FORMAT_SRGBA16)
        AG_TRY(widen_to_floats(image, error));
    else
        image->format = AG_FORMAT_RGBA8;
    if (use == AG_USE_MASK)
        ag_premultiply(image);
    return AG_OK;
}
