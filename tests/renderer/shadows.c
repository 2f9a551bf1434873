/* The lit material's image and shadows. A wall at a distance of 4 fills the picture, 8 units high.
 */
#include "support/stage.h"

enum { SIDE = 80, MAP_SIDE = 256 };

static const double AMBIENT = 0.125;

typedef struct Lighting {
    Stage *stage;
    AgCamera sun;
    AgRenderTarget map;
} Lighting;

/* A card of side 2 hangs 1 in front of the wall, and only the light's camera sees it. */
static void set_up(Lighting *lighting, const float direction[3]) {
    open_renderer();
    Stage *stage = lighting->stage = new_stage(NULL, 0);
    add_square(stage, 0, 9, 4);
    add_square(stage, 0, 2, 3)->layers = 2;
    stage->materials[0] = stage->materials[1] = ag_lit_material(ag_hex(0xffffff));
    stage->camera.layer_mask = 1;
    lighting->sun = ag_orthographic_camera(8, 1, 30);
    lighting->sun.look_at[2] = -4;
    for (int axis = 0; axis < 3; axis++)
        lighting->sun.position[axis] = lighting->sun.look_at[axis] + 6 * direction[axis];
    lighting->map = ag_color_target(MAP_SIDE, MAP_SIDE, AG_FORMAT_NONE);
    lighting->map.depth = AG_DEPTH_TEXTURE;
    stage->scene.light = (AgLight){{direction[0], direction[1], direction[2]},
                                   {1, 1, 1, 1},
                                   {(float)AMBIENT, 0, 0, 1},
                                   ag_target_depth(&lighting->map),
                                   &lighting->sun};
}

static AgImage draw(const Lighting *lighting) {
    const Stage *stage = lighting->stage;
    RENDERS(ag_render(renderer, &stage->scene, &lighting->sun, &lighting->map));
    AgView view = ag_view(SIDE, SIDE);
    return render_frame(&stage->picture, &view, (AgTiles){.format = AG_FORMAT_RGBA32F, .side = 48});
}

/* Orthographic and perspective, each also reversed, and from steep and from grazing angles. */
TEST_EACH(a_shadow_ends_where_the_light_passes_the_card, 8) {
    Lighting lighting;
    const float direction[] = {run & 4 ? 2 : 0.5f, 0.3f, 1};
    set_up(&lighting, direction);
    bool is_point = run & 1;
    lighting.sun.projection = is_point ? AG_PERSPECTIVE : AG_ORTHOGRAPHIC;
    lighting.sun.fov = run & 4 ? 30 : 60;
    lighting.sun.reversed_depth = run & 2;
    AgImage image = draw(&lighting);
    double lit = 1 / sqrt(direction[0] * direction[0] + 0.09 + 1);
    int shadowed = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        double wall[] = {(x + 0.5) / 10 - 4, 4 - (y + 0.5) / 10}, outside = -INFINITY;
        for (int axis = 0; axis < 2; axis++)
            outside =
                fmax(outside, fabs(wall[axis] * (is_point ? 5.0 / 6 : 1) + direction[axis]) - 1);
        /* The filter and the lift off the wall reach 3 texels of 0.03, which a grazing light
         * stretches. */
        if (fabs(outside) > (run & 4 ? 0.3 : 0.1))
            ASSERT_NEAR(*floats_at(&image, x, y), AMBIENT + (outside > 0) * lit, 0.002);
        shadowed += outside < 0;
    }
    ck_assert_int_gt(shadowed, 300);
}

TEST(a_ball_shadows_none_of_its_own_lit_side) {
    Lighting lighting;
    set_up(&lighting, (float[]){0.8f, 0.5f, 0.6f});
    AgGeometry ball;
    ASSERT_OK(ag_sphere_geometry(&ball, 0.25f, 48, &error));
    Stage *stage = lighting.stage;
    stage->scene.node_count = 1;
    stage->nodes[0].mesh.geometry = &ball;
    stage->nodes[0].scale[2] = 9;
    AgImage shadowed = draw(&lighting);
    stage->scene.light.shadow_map = (AgTexture){0};
    stage->scene.light.shadow_camera = NULL;
    AgImage plain = draw(&lighting);
    ck_assert(*floats_at(&plain, 60, 27) > 0.9f);
    ASSERT_NEAR(worst_difference(&shadowed, &plain), 0, 0.02);
    ag_geometry_free(&ball);
}

TEST(an_image_colours_the_lit_material_and_its_holes_cast_no_shadow) {
    Lighting lighting;
    set_up(&lighting, (float[]){0, 0, 1});
    uint8_t wall[] = {255, 0, 0, 255, 128, 0, 0, 255}, card[] = {9, 9, 9, 0, 9, 9, 9, 255};
    AgTexture images[] = {ag_texture_from_image((AgImage){1, 2, AG_FORMAT_SRGBA8, wall}),
                          ag_texture_from_image((AgImage){2, 1, AG_FORMAT_SRGBA8, card})};
    for (int i = 0; i < 2; i++) {
        images[i].filter = AG_FILTER_NEAREST;
        ag_material_set_texture(&lighting.stage->materials[i], "image", images[i]);
    }
    AgImage image = draw(&lighting);
    ASSERT_NEAR(*floats_at(&image, 35, 35), 1 + AMBIENT, 0.002);
    ASSERT_NEAR(*floats_at(&image, 45, 35), AMBIENT, 0.002);
    ASSERT_NEAR(*floats_at(&image, 35, 45), (1 + AMBIENT) * to_linear(128 / 255.0), 0.002);
}

TEST(any_material_can_ask_for_the_shadow) {
    Lighting lighting;
    set_up(&lighting, (float[]){0, 0, 1});
    Stage *stage = lighting.stage;
    stage->materials[0] = ag_material((AgShader)AG_SHADER(
        "in vec3 world_position; out vec4 result;"
        "void main() { result = vec4(ag_shadow(world_position, vec3(0, 0, 1)), 0, 0, 1); }"));
    AgImage image = draw(&lighting);
    ASSERT_NEAR(*floats_at(&image, 40, 40), 0, 0);
    ASSERT_NEAR(*floats_at(&image, 20, 40), 1, 1e-3);

    AgRenderTarget target = ag_render_target(4, 4);
    stage->scene.light.shadow_camera = NULL;
    REFUSES(ag_render(renderer, &stage->scene, &stage->camera, &target), AG_ERROR_INVALID,
            "shadow_camera");
}
