#include "support/tracer.h"

#include "base/numbers.h"

#include <string.h>

enum { OCCLUSION_RAYS = 256 };
static const double TOUCHING = 1e-6, STRIPE = 0.3;

Ray ray_through(const AgCamera *camera, const AgImage *image, int x, int y) {
    double right = (x + 0.5 - image->width / 2.0) / image->height;
    double up = 0.5 - (y + 0.5) / image->height;
    if (camera->projection == AG_ORTHOGRAPHIC)
        return (Ray){x, y, {right * camera->height, up * camera->height, 0}, {0, 0, -1}};
    double height = 2 * tan(camera->fov * acos(-1) / 360);
    return (Ray){x, y, {0}, {right * height, up * height, -1}};
}

float raw_depth(const AgCamera *camera, double distance) {
    double near = camera->near_plane;
    double far = camera->far_plane;
    double raw = camera->projection == AG_ORTHOGRAPHIC ? (distance - near) / (far - near)
                                                       : (1 - near / distance) / (1 - near / far);
    return (float)(camera->reversed_depth ? 1 - fmin(raw, 1) : fmin(raw, 1));
}

World cluttered_yard(void) {
    static const Solid solids[] = {
        {{0, -1, 0}, {9, 1, 9}, {0.1f, 0.1f, 0.1f}},
        {{0, 1.3, -4}, {6, 1.3, 1}, {0.8f, 0.7f, 0.5f}},
        {{-4.5, 1.3, 0}, {1, 1.3, 5}, {0.5f, 0.7f, 0.8f}},
        {{2, 0.12, -2.3}, {1.3, 0.12, 0.9}, {0.6f, 0.6f, 0.6f}},
        {{2, 0.36, -2.6}, {1.1, 0.12, 0.7}, {0.7f, 0.5f, 0.6f}},
        {{2, 0.6, -2.9}, {0.9, 0.12, 0.5}, {0.5f, 0.6f, 0.7f}},
        {{-2.2, 0.85, -0.6}, {0.7, 0.05, 0.7}, {0.7f, 0.3f, 0.1f}},
        {{-2.2, 0.4, -0.6}, {0.12, 0.4, 0.12}, {0.7f, 0.3f, 0.1f}},
        {{-0.7, 0.4, -2.2}, {0.4, 0.4, 0.4}, {0.1f, 0.7f, 0.7f}},
        {{2.2, 0.7, 0}, {0.06, 0.7, 0.06}, {0.9f, 0.9f, 0.2f}},
        {{-1.2, 0.04, 1.6}, {0.35, 0.04, 0.25}, {0.2f, 0.3f, 0.9f}},
        {{0.2, 0.55, 0}, {0.55}, {0.9f, 0.1f, 0.1f}},
        {{1, 0.25, 0.4}, {0.25}, {0.1f, 0.8f, 0.2f}},
        {{-2.9, 0.6, -2.4}, {0.6}, {0.9f, 0.9f, 0.9f}},
        {{0.4, 0.05, 1.8}, {0.08}, {0.9f, 0.5f, 0.1f}},
        {{0.62, 0.03, 1.9}, {0.05}, {0.9f, 0.5f, 0.1f}},
        {{1.5, 0.07, 1.4}, {0.11}, {0.9f, 0.5f, 0.1f}},
    };
    World world = {
        solids, AG_COUNT(solids), ag_perspective_camera(50, 0.1f, 100), {0.3f, 0.5f, 0.9f, 1}};
    memcpy(world.camera.position, (float[]){1.6f, 1.9f, 5}, sizeof world.camera.position);
    world.camera.look_at[1] = 0.45f;
    return world;
}

typedef struct Vector {
    double at[3];
} Vector;

static double dot(Vector a, Vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static Vector along(Vector from, Vector direction, double length) {
    for (int i = 0; i < 3; i++)
        from.at[i] += length * direction.at[i];
    return from;
}

static Vector unit(Vector vector) {
    return along((Vector){0}, vector, 1 / sqrt(dot(vector, vector)));
}

static Vector vector_of(const double xyz[3]) {
    return (Vector){{xyz[0], xyz[1], xyz[2]}};
}

typedef struct Hit {
    const Solid *solid; /* NULL for the sky */
    double length;      /* in units of the ray's direction */
    Vector point, normal, direction;
} Hit;

static void meet_ball(const Solid *ball, Vector origin, Hit *hit) {
    Vector from = along(origin, vector_of(ball->center), -1);
    double a = dot(hit->direction, hit->direction), b = dot(from, hit->direction);
    double square = b * b - a * (dot(from, from) - ball->half[0] * ball->half[0]);
    double length = square > 0 ? (-b - sqrt(square)) / a : -1;
    if (length > TOUCHING && length < hit->length)
        *hit = (Hit){ball, length, .normal = unit(along(from, hit->direction, length)),
                     hit->direction};
}

static void meet_box(const Solid *box, Vector origin, Hit *hit) {
    double enter = -INFINITY, leave = hit->length;
    int face = 0;
    for (int i = 0; i < 3 && enter < leave; i++) {
        double middle = box->center[i] - origin.at[i];
        double half = copysign(box->half[i], hit->direction.at[i]);
        double near = (middle - half) / hit->direction.at[i];
        double far = (middle + half) / hit->direction.at[i];
        face = near > enter ? i : face;
        enter = near > enter ? near : enter;
        leave = far < leave ? far : leave;
    }
    if (enter <= TOUCHING || enter >= leave)
        return;
    *hit = (Hit){box, enter, .direction = hit->direction};
    hit->normal.at[face] = -copysign(1, hit->direction.at[face]);
}

static Hit cast(const World *world, Vector origin, Vector direction, double longest) {
    Hit hit = {.length = longest, .direction = direction};
    for (const Solid *solid = world->solids; solid < world->solids + world->count; solid++)
        (solid->half[1] > 0 ? meet_box : meet_ball)(solid, origin, &hit);
    hit.point = along(origin, direction, hit.length);
    return hit;
}

/* The camera's right, up and backward, and then its position. */
static void camera_frame(const AgCamera *camera, Vector frame[4]) {
    float view[16];
    ag_camera_view_matrix(camera, view);
    for (int i = 0; i < 3; i++) {
        frame[i] = (Vector){{view[i], view[4 + i], view[8 + i]}};
        frame[3].at[i] = camera->position[i];
    }
}

static Hit cast_through(const World *world, const AgImage *image, int x, int y) {
    Ray ray = ray_through(&world->camera, image, x, y);
    Vector frame[4];
    camera_frame(&world->camera, frame);
    Vector origin = frame[3], direction = {0};
    for (int i = 0; i < 3; i++) {
        origin = along(origin, frame[i], ray.origin[i]);
        direction = along(direction, frame[i], ray.direction[i]);
    }
    return cast(world, origin, direction, INFINITY);
}

static void color_of(const World *world, Hit hit, float rgb[3]) {
    bool is_dark = hit.solid && hit.solid != world->solids &&
                   lround(dot(hit.point, (Vector){{0.4, 1, 0.3}}) / STRIPE) % 2;
    for (int c = 0; c < 3; c++)
        rgb[c] = (hit.solid ? hit.solid->color : world->sky)[c] * (is_dark ? 0.5f : 1);
}

void trace_picture(const World *world, const AgImage *color, const AgImage *depth) {
    for (int y = 0; y < color->height; y++) {
        float(*colors)[4] = ag_image_row(color, y);
        float *depths = ag_image_row(depth, y);
        for (int x = 0; x < color->width; x++) {
            Hit hit = cast_through(world, color, x, y);
            color_of(world, hit, colors[x]);
            colors[x][3] = hit.solid ? 1 : world->sky[3];
            depths[x] = raw_depth(&world->camera, hit.length);
        }
    }
}

/* The normal plus an evenly spread unit vector is spread by the cosine. */
double trace_visibility(const World *world, const AgImage *image, int x, int y, double radius) {
    static Vector spiral[OCCLUSION_RAYS];
    for (int i = spiral[0].at[2] == 0 ? 0 : OCCLUSION_RAYS; i < OCCLUSION_RAYS; i++) {
        double z = 1 - (2 * i + 1.0) / OCCLUSION_RAYS, angle = i * acos(-1) * (3 - sqrt(5));
        spiral[i] = (Vector){{sqrt(1 - z * z) * cos(angle), sqrt(1 - z * z) * sin(angle), z}};
    }
    Hit hit = cast_through(world, image, x, y);
    int blocked = 0;
    for (int i = 0; hit.solid && i < OCCLUSION_RAYS; i++)
        blocked += !!cast(world, hit.point, unit(along(hit.normal, spiral[i], 1)), radius).solid;
    return 1 - (double)blocked / OCCLUSION_RAYS;
}

Reflection trace_reflection(const World *world, const AgImage *image, int x, int y) {
    Hit first = cast_through(world, image, x, y);
    Reflection reflection = {first.solid == world->solids};
    if (!first.solid)
        return reflection;
    reflection.cosine = -dot(unit(first.direction), first.normal);
    Vector mirrored = along(unit(first.direction), first.normal, 2 * reflection.cosine);
    Hit second = cast(world, first.point, mirrored, 1e6);
    color_of(world, second, reflection.color);

    Vector frame[4];
    camera_frame(&world->camera, frame);
    Vector from_camera = along(second.point, frame[3], -1);
    double distance = -dot(from_camera, frame[2]);
    Vector sight = world->camera.projection == AG_ORTHOGRAPHIC
                       ? along((Vector){0}, frame[2], -distance)
                       : from_camera;
    reflection.is_visible = distance > 0 &&
                            dot(unit(sight), second.normal) <= 0.5 * dot(mirrored, second.normal) &&
                            !cast(world, along(second.point, sight, -1), sight, 1 - TOUCHING).solid;
    Ray corner = ray_through(&world->camera, image, 0, 0);
    reflection.margin = 0.5;
    for (int i = 0; i < 2; i++) {
        double half = corner.origin[i] + corner.direction[i] * distance;
        reflection.margin =
            fmin(reflection.margin, 0.5 - 0.5 * fabs(dot(from_camera, frame[i]) / half));
    }
    return reflection;
}
