#include "depth.h"

#include <math.h>

/* Reversed depth with no far plane keeps a float's precision at every distance. */
static const float near_plane = 1e-3f;

static const AgParam params[] = {
    {"depth", AG_TYPE_TEXTURE, .meaning = "distances in an EXR, or a grey image"},
    {"range", AG_TYPE_VEC2, "1,20", 0, 1e9f, "the distances that black and white stand for"},
    {"fov", AG_TYPE_FLOAT, "50", 1, 179, "the camera's vertical angle, in degrees"},
    {0},
};
const AgEffectType picture_file_keys = {"source", .params = params};

static float distance_at(const AgImage *file, const void *row, int x, const float range[2]) {
    if (file->format == AG_FORMAT_RGBA32F)
        return ((const float *)row)[4 * x];
    float grey = file->format == AG_FORMAT_SRGBA16 ? (float)((const uint16_t *)row)[4 * x] / 65535
                                                   : (float)((const uint8_t *)row)[4 * x] / 255;
    return range[0] + grey * (range[1] - range[0]);
}

static AgStatus convert(Depth *depth, AgError *error) {
    const AgImage *file = &depth->file.image;
    AgImage *raw = &depth->raw.image;
    if (!depth->raw.id)
        depth->raw = ag_texture(0, 0, AG_FORMAT_R32F);
    if (raw->width != file->width || raw->height != file->height) {
        ag_image_free(raw);
        AG_TRY(ag_image_create(raw, file->width, file->height, AG_FORMAT_R32F, error));
    }
    for (int y = 0; y < file->height; y++) {
        const void *from = ag_image_row(file, y);
        float *to = ag_image_row(raw, y);
        for (int x = 0; x < file->width; x++) {
            /* Sensors write 0 where they saw nothing, and renderers write infinity. */
            float distance = distance_at(file, from, x, depth->range);
            to[x] = distance > 0 ? fminf(near_plane / distance, 1) : 0;
        }
    }
    ag_texture_changed(&depth->raw);
    return AG_OK;
}

AgStatus depth_update(Depth *depth, const AgEffect *keys, AgPicture *picture, AgError *error) {
    AgTexture file = ag_effect_get(keys, "depth").texture;
    AgValue range = ag_effect_get(keys, "range");
    if (!file.image.pixels)
        return AG_OK;
    if (file.id != depth->file.id || file.version != depth->file.version ||
        range.f[0] != depth->range[0] || range.f[1] != depth->range[1]) {
        depth->file = file;
        depth->range[0] = range.f[0];
        depth->range[1] = range.f[1];
        AG_TRY(convert(depth, error));
    }
    depth->camera = ag_perspective_camera(ag_effect_get(keys, "fov").f[0], near_plane, INFINITY);
    depth->camera.reversed_depth = true;
    depth->camera.aspect = (float)file.image.width / (float)file.image.height;
    depth->camera.fit = picture->fit;
    picture->depth = depth->raw;
    picture->camera = &depth->camera;
    return AG_OK;
}

void depth_free(Depth *depth) {
    ag_image_free(&depth->raw.image);
}
