/* The orbit camera. It keeps no angles of its own, so the program may move the camera too. */
#include "window/window.h"

#include <cglm/util.h>
#include <cglm/vec3.h>

/* A drag across the window's height is half a turn, and five notches halve the distance. */
static const float turn_per_height = GLM_PIf, notches_to_halve = 5;
/* In degrees. Looking straight up or down, `up` would no longer fix the picture's rotation. */
static const float steepest = 89;

static float within(float value, const float range[2]) {
    return range[0] < range[1] ? glm_clamp(value, range[0], range[1]) : value;
}

/* Moves the camera and what it looks at, so that the scene there follows the pointer. */
static void slide(AgCamera *camera, vec3 outward, vec3 right, const float heights[2]) {
    float height = camera->projection == AG_ORTHOGRAPHIC
                       ? camera->height
                       : 2 * glm_vec3_norm(outward) * tanf(glm_rad(camera->fov) / 2);
    vec3 above;
    glm_vec3_crossn(outward, right, above);
    glm_vec3_muladds(right, -heights[0] * height, camera->look_at);
    glm_vec3_muladds(above, heights[1] * height, camera->look_at);
}

static void zoom(const AgOrbit *orbit, vec3 outward, float notches) {
    float distance = glm_vec3_norm(outward);
    float ratio = within(distance * exp2f(-notches / notches_to_halve), orbit->distance) / distance;
    glm_vec3_scale(outward, ratio, outward);
    orbit->camera->height *= ratio;
}

static void raise_by(const AgOrbit *orbit, vec3 outward, vec3 right, float radians) {
    float elevation = GLM_PI_2f - glm_vec3_angle(outward, orbit->camera->up);
    float degrees =
        glm_clamp(within(glm_deg(elevation + radians), orbit->elevation), -steepest, steepest);
    glm_vec3_rotate(outward, elevation - glm_rad(degrees), right);
}

void ag_window_orbit(AgWindow *window, double seconds) {
    AgOrbit *orbit = &window->options.orbit;
    AgCamera *camera = orbit->camera;
    const AgPointer *pointer = &window->pointer;
    float height = (float)window->view.height;
    const float heights[] = {pointer->drag[0] / height, pointer->drag[1] / height};
    bool dragged = heights[0] != 0 || heights[1] != 0;
    if (dragged)
        orbit->spin = 0;
    float turn = glm_rad(orbit->spin * (float)seconds);
    if (!dragged && turn == 0 && pointer->wheel[1] == 0)
        return;

    vec3 outward, right;
    glm_vec3_sub(camera->position, camera->look_at, outward);
    glm_vec3_crossn(camera->up, outward, right);
    if (dragged && (pointer->held | pointer->released) & AG_BUTTON_LEFT) {
        raise_by(orbit, outward, right, turn_per_height * heights[1]);
        turn = -turn_per_height * heights[0];
    } else if (dragged) {
        slide(camera, outward, right, heights);
    }
    if (pointer->wheel[1] != 0)
        zoom(orbit, outward, pointer->wheel[1]);
    glm_vec3_rotate(outward, turn, camera->up);
    glm_vec3_add(camera->look_at, outward, camera->position);
}
