/* Spheres are drawn into a float target, where highlights may be far brighter than white. A second
 * pass samples that target and develops it for the screen. */
#include <afterglow/afterglow.h>

#include "develop.frag.h"
#include "glossy.frag.h"

#include <math.h>

enum { SPHERES = 60, COLORS = 5 };
static const uint32_t palette[COLORS] = {0xff5a3c, 0xffb12e, 0xf2e8dc, 0x14b8b0, 0x2f55d4};

static AgNode spheres[SPHERES];
static AgCamera camera;
static AgRenderTarget offscreen;
static bool use_depth = true;
static float exposure = 1;

/* The spheres swell and shrink as they travel along a trefoil knot. */
static AgStatus update(AgRenderer *renderer, const AgView *view, void *user) {
    (void)renderer, (void)user;
    for (int i = 0; i < SPHERES; i++) {
        float angle = 6.2831853f * (float)i / SPHERES + 0.12f * (float)view->time;
        spheres[i].position[0] = 0.95f * (sinf(angle) + 2 * sinf(2 * angle));
        spheres[i].position[1] = 0.56f * (cosf(angle) - 2 * cosf(2 * angle)) + 0.25f;
        spheres[i].position[2] = -0.9f * sinf(3 * angle);
        for (int axis = 0; axis < 3; axis++)
            spheres[i].scale[axis] = 0.42f + 0.13f * sinf(4 * angle - (float)view->time);
    }
    return AG_OK;
}

static AgStatus draw(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                     void *user) {
    (void)user;
    /* A target is plain data: set its fields, and the next draw rebuilds it if it has to. */
    offscreen.width = target->width;
    offscreen.height = target->height;
    offscreen.depth = use_depth ? AG_DEPTH_RENDERBUFFER : AG_DEPTH_NONE;

    AgScene scene = ag_scene(spheres, SPHERES);
    scene.background = (AgColor){0};
    AG_TRY(ag_render_view(renderer, &scene, &camera, view, &offscreen));

    AgMaterial develop = ag_material(develop_frag);
    ag_material_set_texture(&develop, "scene", ag_target_color(&offscreen));
    ag_material_set(&develop, "exposure", ag_float(exposure));
    return ag_render_pass(renderer, &develop, view, target);
}

int main(int argc, char **argv) {
    AgGeometry sphere;
    if (ag_sphere_geometry(&sphere, 1, 48, NULL) != AG_OK)
        return 1;
    AgMaterial materials[COLORS];
    for (int i = 0; i < COLORS; i++) {
        materials[i] = ag_material(glossy_frag);
        materials[i].cull = AG_CULL_BACK;
        ag_material_set(&materials[i], "color", ag_color(ag_hex(palette[i])));
    }
    for (int i = 0; i < SPHERES; i++)
        spheres[i] = ag_node(&sphere, &materials[i % COLORS]);

    camera = ag_perspective_camera(30, 1, 20);
    camera.position[2] = 8.8f;
    camera.aspect = 1.5f;

    offscreen = ag_render_target(1, 1);
    offscreen.label = "spheres";
    offscreen.format = AG_FORMAT_RGBA16F;
    offscreen.samples = 4;

    AgKey keys[] = {
        ag_toggle_key("D", "depth buffer", &use_depth),
        ag_value_keys("Down", "Up", "exposure", &exposure, 0.1f, 10),
    };
    AgWindowOptions options = ag_window_options("Render targets");
    options.orbit = (AgOrbit){&camera, .distance = {4.5f, 16}};
    options.keys = keys;
    options.key_count = sizeof keys / sizeof *keys;
    AgPicture picture = ag_drawn_picture(draw, NULL);
    picture.update = update;
    int status = ag_window_main(options, &picture, argc, argv);
    ag_geometry_free(&sphere);
    return status;
}
