/* A target's colour beside its depth texture. Raw perspective depth is nearly all white, as it
 * spends its precision close to the camera; linearized, it is the distance. */
#include <afterglow/afterglow.h>

#include "beside.frag.h"

#include <math.h>

enum { SIDE = 15, COLUMNS = SIDE * SIDE };

static AgNode nodes[COLUMNS + 1];
static AgMaterial materials[COLUMNS + 1];
static AgRenderTarget color_and_depth, distances;
static AgCamera camera;
static bool linearize = true, perspective = true;
static float range_start = 11, range_end = 30;

/* A ball bobs over a pond of columns, and makes ripples. */
static AgStatus update(AgRenderer *renderer, const AgView *view, void *user) {
    (void)renderer, (void)user;
    float phase = 1.5f * (float)view->time;
    for (int i = 0; i < COLUMNS; i++) {
        float radius = hypotf(nodes[i].position[0], nodes[i].position[2]);
        float wave = cosf(0.95f * radius - phase), warmth = expf(-radius * radius / 22);
        nodes[i].position[1] = (0.45f + 0.9f * warmth) * wave - 4;
        AgColor color = {0.03f + warmth, 0.3f + 0.12f * wave, 0.6f - 0.55f * warmth, 1};
        materials[i] = ag_lit_material(color);
        materials[i].cull = AG_CULL_BACK;
    }
    nodes[COLUMNS].position[1] = 2.8f + cosf(phase);
    return AG_OK;
}

static AgStatus draw_distances(AgRenderer *renderer) {
    AgEffect effect = ag_effect("depth-linearize");
    ag_effect_set(&effect, "near", ag_float(range_start), NULL);
    ag_effect_set(&effect, "far", ag_float(range_end), NULL);
    AgPicture picture = ag_image_picture(ag_target_color(&color_and_depth));
    picture.depth = ag_target_depth(&color_and_depth);
    picture.camera = &camera;
    picture.chain = ag_chain(&effect, 1);
    return ag_render_picture(renderer, &picture, NULL, &distances);
}

static AgStatus draw(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                     void *user) {
    (void)user;
    color_and_depth.width = distances.width = (view->width + 1) / 2;
    color_and_depth.height = distances.height = view->height;

    AgScene scene = ag_scene(nodes, COLUMNS + 1);
    scene.background = ag_hex(0x12162a);
    scene.light = (AgLight){{-0.2f, 0.85f, 0.5f}, {1, 0.92f, 0.8f, 1}, {0.07f, 0.08f, 0.17f, 1}};
    camera.projection = perspective ? AG_PERSPECTIVE : AG_ORTHOGRAPHIC;
    AG_TRY(ag_render(renderer, &scene, &camera, &color_and_depth));
    if (linearize)
        AG_TRY(draw_distances(renderer));

    /* Attachments are ordinary textures, sampled where they are. */
    AgMaterial beside = ag_material(beside_frag);
    ag_material_set_texture(&beside, "color", ag_target_color(&color_and_depth));
    ag_material_set_texture(&beside, "depth",
                            linearize ? ag_target_color(&distances)
                                      : ag_target_depth(&color_and_depth));
    return ag_render_pass(renderer, &beside, view, target);
}

int main(int argc, char **argv) {
    AgGeometry column = {0}, ball = {0};
    int status = 1;
    if (ag_box_geometry(&column, 0.88f, 8, 0.88f, NULL) == AG_OK &&
        ag_sphere_geometry(&ball, 1.4f, 64, NULL) == AG_OK) {
        for (int i = 0; i < COLUMNS; i++) {
            int x = i % SIDE - SIDE / 2, z = i / SIDE - SIDE / 2;
            nodes[i] = ag_node(&column, &materials[i]);
            nodes[i].position[0] = (float)x;
            nodes[i].position[2] = (float)z;
        }
        materials[COLUMNS] = ag_lit_material(ag_hex(0xfff4e6));
        nodes[COLUMNS] = ag_node(&ball, &materials[COLUMNS]);

        color_and_depth = ag_render_target(1, 1);
        color_and_depth.depth = AG_DEPTH_TEXTURE;
        color_and_depth.samples = 4;
        distances = ag_color_target(1, 1, AG_FORMAT_RGBA16F);

        camera = ag_perspective_camera(42, 4, 50);
        camera.height = 16; /* for when it is orthographic */
        camera.position[0] = 9.6f;
        camera.position[1] = 12;
        camera.position[2] = 14;

        AgKey keys[] = {
            ag_toggle_key("L", "linearize", &linearize),
            ag_toggle_key("P", "perspective", &perspective),
            ag_toggle_key("R", "reversed depth", &camera.reversed_depth),
            ag_value_keys("Left", "Right", "black at", &range_start, 0, 20),
            ag_value_keys("Down", "Up", "white at", &range_end, 21, 50),
        };
        AgWindowOptions options = ag_window_options("Depth viewer");
        options.orbit = (AgOrbit){&camera, .spin = 6, .distance = {12, 35}};
        options.keys = keys;
        options.key_count = sizeof keys / sizeof *keys;
        AgPicture picture = ag_drawn_picture(draw, NULL);
        picture.update = update;
        status = ag_window_main(options, &picture, argc, argv);
    }
    ag_geometry_free(&column);
    ag_geometry_free(&ball);
    return status;
}
