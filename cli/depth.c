#include "depth.h"

#include <afterglow/sequence.h>

static const AgParam params[] = {
    {"depth", AG_TYPE_TEXTURE, .meaning = "distances as floats, or a grey image",
     .use = AG_USE_DEPTH},
    {"range", AG_TYPE_VEC2, "1,20", 0, 1e9f, "the distances that black and white stand for"},
    {"fov", AG_TYPE_FLOAT, "50", 1, 179, "the camera's vertical angle, in degrees"},
    /* The name is taken from the request, since no parameter holds text. */
    {"layer", AG_TYPE_TEXTURE, .meaning = "of an EXR, such as ViewLayer or ViewLayer.DiffCol"},
    {0},
};
const AgEffectType picture_file_keys = {"source", .params = params};

void depth_update(AgCamera *camera, const AgEffect *keys, AgPicture *picture) {
    *camera = ag_perspective_camera(ag_effect_get(keys, "fov").f[0], 0.1f, 1000);
    AgTexture file = ag_effect_get(keys, "depth").texture;
    if (!file.image.pixels)
        return;
    AgValue range = ag_effect_get(keys, "range");
    ag_picture_set_distances(picture, file, range.f[0], range.f[1]);
    picture->camera = camera;
}
