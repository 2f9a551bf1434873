#include "support/depth.h"

AgCamera camera_of_kind(int kind) {
    AgCamera camera = kind / 2 == 1 ? ag_orthographic_camera(6, 0.5f, 200)
                                    : ag_perspective_camera(40, 0.5f, kind == 4 ? INFINITY : 200);
    camera.reversed_depth = kind % 2 || kind == 4;
    return camera;
}

double plane_distance(Ray ray, double middle, double right, double up) {
    return (middle + right * ray.origin[0] + up * ray.origin[1]) /
           (1 - right * ray.direction[0] - up * ray.direction[1]);
}

static AgImage apply_to(const char *effect, AgImage image, AgImage depth, const AgCamera *camera) {
    AgEffect parsed = effect_of(effect);
    AgPicture picture = picture_of(image, &parsed, 1);
    picture.depth = ag_texture_from_image(depth);
    picture.camera = camera;
    AgView view = ag_view(image.width, image.height);
    return render_floats(&picture, &view);
}

AgImage apply_with_depth(const char *effect, AgImage image, const AgCamera *camera,
                         Surface surface) {
    AgImage depth = new_image(image.width, image.height, AG_FORMAT_R32F);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            *floats_at(&depth, x, y) =
                raw_depth(camera, surface(ray_through(camera, &image, x, y)));
    return apply_to(effect, image, depth, camera);
}

AgImage apply_to_world(const char *effect, const World *world, int width, int height, bool white) {
    AgImage color = new_image(width, height, AG_FORMAT_RGBA32F);
    AgImage depth = new_image(width, height, AG_FORMAT_R32F);
    trace_picture(world, &color, &depth);
    return apply_to(effect, white ? flat_image(width, height, 1, 1, 1, 1) : color, depth,
                    &world->camera);
}
