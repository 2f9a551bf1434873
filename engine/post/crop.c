#include "post/crop.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "post/source.h"
#include "renderer/services.h"

static bool is_cropped(const AgPicture *picture) {
    return picture->image.id && !ag_is_drawn(picture) &&
           (picture->crop.width || picture->crop.height);
}

static AgStatus check_crop(const AgPicture *picture, const AgTexture *texture, AgError *error) {
    AgRect crop = picture->crop;
    const AgImage *image = &picture->image.image;
    if (!texture->image.pixels || texture->image.width < 1 || texture->image.height < 1)
        return AG_FAIL(error, AG_ERROR_INVALID, "only an image in memory can be cropped");
    if (crop.x < 0 || crop.y < 0 || crop.width < 1 || crop.height < 1 ||
        crop.width > image->width - crop.x || crop.height > image->height - crop.y)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "the crop %dx%d+%d+%d does not lie within the image's %dx%d", crop.width,
                       crop.height, crop.x, crop.y, image->width, image->height);
    return AG_OK;
}

AgTexture ag_plan_crop(AgPlan *plan, AgTexture texture) {
    const AgPicture *picture = plan->picture;
    if (!is_cropped(picture) ||
        !ag_plan_try(plan, check_crop(picture, &texture, ag_error_of(plan->renderer))))
        return texture;
    AgRect crop = picture->crop;
    const AgImage *own = &texture.image;
    double across = (double)own->width / picture->image.image.width;
    double down = (double)own->height / picture->image.image.height;
    int x = ag_min((int)lround(crop.x * across), own->width - 1);
    int y = ag_min((int)lround(crop.y * down), own->height - 1);
    texture.image = ag_image_crop(
        own, (AgRect){x, y, ag_max((int)lround((crop.x + crop.width) * across) - x, 1),
                      ag_max((int)lround((crop.y + crop.height) * down) - y, 1)});
    return texture;
}

float ag_crop_share(const AgPicture *picture, int axis) {
    if (!is_cropped(picture))
        return 1;
    return axis ? (float)picture->crop.height / (float)picture->image.image.height
                : (float)picture->crop.width / (float)picture->image.image.width;
}

/* Keeps a share of a calibrated camera's pixels along one axis, about their middle. */
static void narrow_lens(float *focal, float *centre, int *pixels, float share) {
    if (*pixels < 1)
        return;
    float before = (float)*pixels, after = fmaxf(roundf(before * share), 1);
    float scale = after / (before * share);
    *focal *= scale;
    *centre = (after - 1) / 2 + (*centre - (before - 1) / 2) * scale;
    *pixels = (int)after;
}

void ag_crop_camera(AgCamera *camera, const AgPicture *picture) {
    if (!is_cropped(picture))
        return;
    AgRect crop = picture->crop;
    const AgImage *image = &picture->image.image;
    const float share[] = {ag_crop_share(picture, 0), ag_crop_share(picture, 1)};
    const float offset[] = {((float)crop.x + (float)crop.width / 2) / (float)image->width - 0.5f,
                            0.5f - ((float)crop.y + (float)crop.height / 2) / (float)image->height};
    for (int axis = 0; axis < 2; axis++) {
        camera->shift[axis] = (camera->shift[axis] + offset[axis]) / share[axis];
        for (int column = 0; column < 4; column++)
            camera->matrix[4 * column + axis] /= share[axis];
    }
    const float half_degree = 3.14159265f / 360;
    camera->fov = atanf(tanf(camera->fov * half_degree) * share[1]) / half_degree;
    camera->height *= share[1];
    camera->aspect *= share[0] / share[1];

    AgIntrinsics *lens = &camera->intrinsics;
    narrow_lens(&lens->fx, &lens->cx, &lens->width, share[0]);
    narrow_lens(&lens->fy, &lens->cy, &lens->height, share[1]);
}
