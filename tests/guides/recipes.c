/* The recipes' own code, on scenes where a world unit is a whole number of pixels. */
#include "recipes.md.h"

#include "support/gl.h"

/* The camera sees 8 units by 6, from (0, 0, 5). */
enum { UNIT = 4, WIDTH = 8 * UNIT, HEIGHT = 6 * UNIT };

static AgGeometry square;
static AgCamera front;
static AgRenderTarget screen;
static AgMaterial red, green;

static void free_geometry(void *geometry) {
    ag_geometry_free(geometry);
}

static void set_up(void) {
    open_renderer();
    ASSERT_OK(ag_plane_geometry(&square, 1, 1, &error));
    after_test(free_geometry, &square);
    front = ag_orthographic_camera(6, 0.1f, 50);
    screen = ag_render_target(WIDTH, HEIGHT);
    screen.stencil = true;
    red = ag_unlit_material(ag_hex(0xff0000));
    green = ag_unlit_material(ag_hex(0x00ff00));
}

static AgNode card(const AgMaterial *material, float x, float y, float z, float side) {
    AgNode node = ag_node(&square, material);
    memcpy(node.position, (float[]){x, y, z}, sizeof node.position);
    node.scale[0] = node.scale[1] = side;
    return node;
}

/* A channel is full inside a rectangle of the world, given by its left, right, bottom and top, and
 * zero outside it. */
static void assert_only_within(const AgRenderTarget *target, int channel, const double box[4]) {
    AgImage image = read_bytes(target);
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            double x = (column + 0.5) / UNIT - 4, y = 3 - (row + 0.5) / UNIT;
            bool inside = x > box[0] && x < box[1] && y > box[2] && y < box[3];
            ASSERT_NEAR(bytes_at(&image, column, row)[channel], 255 * inside, 0);
        }
    }
}

TEST(a_shadow_falls_away_from_the_sun) {
    set_up();
    AgMaterial white = ag_lit_material(ag_hex(0xffffff));
    AgNode nodes[] = {card(&white, 0, 0, 0, 9), card(&green, 1, 0.5f, 2, 1)};
    AgScene scene = ag_scene(nodes, 2);
    scene.light.ambient = ag_hex(0);
    scene.light.color = (AgColor){2, 2, 2, 1};
    AgCamera sun = ag_orthographic_camera(12, 0.1f, 20);
    sun.position[0] = 5;
    AgRenderTarget map = make_shadow_map(512);
    RENDERS(cast_shadows(renderer, &scene, &sun, &map));
    RENDERS(ag_render(renderer, &scene, &front, &screen));
    AgImage image = read_bytes(&screen);
    for (int column = 0; column < 4 * UNIT; column++) {
        double x = (column + 0.5) / UNIT - 4;
        ck_assert_int_eq(bytes_at(&image, column, 10)[0], fabs(x + 1) < 0.5 ? 0 : 255);
    }
}

TEST(a_mirror_shows_what_is_beside_it_and_hides_what_is_behind) {
    set_up();
    AgMaterial clear = ag_unlit_material(ag_hex(0));
    clear.skip_color = true;
    /* The glass lies in the plane x + z = 0, and is 2 units square as the camera sees it. */
    AgNode glass = card(&clear, 0, 0, 0, 2);
    glass.scale[0] *= sqrtf(2);
    ag_node_rotate(&glass, 45, 0, 1, 0);
    AgNode nodes[] = {card(&red, 6, 1, -1, 2), card(&green, 0, 0, -3, 2)};
    ag_node_rotate(&nodes[0], 90, 0, 1, 0);
    RENDERS(draw_with_mirror(renderer, ag_scene(nodes, 2), &front, &glass, (float[]){1, 0, 1, 0},
                             &screen));
    assert_only_within(&screen, 0, (double[]){0, 1, 0, 1});
    assert_only_within(&screen, 1, (double[4]){0});
}

TEST(chrome_reflects_what_is_behind_the_camera) {
    set_up();
    AgRenderTarget cube = make_cube(64);
    AgMaterial shiny = chrome(&cube);
    front.position[2] = 40;
    AgNode nodes[] = {card(&shiny, 0, 0, 0, 4), card(&red, 20, 20, 45, 40)};
    nodes[0].layers = SHINY;
    AgScene scene = ag_scene(nodes, 2);
    RENDERS(capture(renderer, &scene, nodes[0].position, cube));
    RENDERS(ag_render(renderer, &scene, &front, &screen));
    for (int corner = 0; corner < 4; corner++)
        ASSERT_PIXEL(&screen, WIDTH / 2 + (corner & 1 ? 6 : -7), HEIGHT / 2 + (corner & 2 ? 6 : -7),
                     corner == 1 ? 255 : 0, 0, 0, 255);
}

TEST(each_half_of_a_split_screen_has_its_own_middle) {
    set_up();
    AgNode nodes[] = {card(&red, 0, 1, 0, 1), card(&green, 1, 0, 0, 2)};
    AgScene scenes[] = {ag_scene(nodes, 1), ag_scene(nodes + 1, 1)};
    AgPicture pictures[] = {ag_scene_picture(&scenes[0], &front),
                            ag_scene_picture(&scenes[1], &front)};
    RENDERS(
        draw_side_by_side(renderer, pictures, (AgView[]){ag_view(1, 1), ag_view(1, 1)}, screen));
    assert_only_within(&screen, 0, (double[]){-2.5, -1.5, 0.5, 1.5});
    assert_only_within(&screen, 1, (double[]){2, 4, -1, 1});
}

TEST(instances_take_their_places_and_colours_in_one_draw) {
    set_up();
    static const float xyz[] = {-3, 1, 0, 2, -2, 0}, rgba[] = {1, 0, 0, 1, 0, 1, 0, 1};
    AgGeometry crowd = make_crowd(2, xyz, rgba);
    AgMaterial white = ag_unlit_material(ag_hex(0xffffff));
    AgNode node = ag_node(&square, &white);
    node.instances = &crowd;
    AgScene scene = ag_scene(&node, 1);
    RENDERS(ag_render(renderer, &scene, &front, &screen));
    ck_assert_uint_eq(ag_renderer_stats(renderer).draws, 1);
    assert_only_within(&screen, 0, (double[]){-3.5, -2.5, 0.5, 1.5});
    assert_only_within(&screen, 1, (double[]){1.5, 2.5, -2.5, -1.5});
}

TEST(the_scene_hides_a_glow_in_another_target) {
    set_up();
    AgNode wall = card(&red, -2, 0, 1, 4), lamp = card(&green, 0, 0, 0, 2);
    AgScene solid = ag_scene(&wall, 1), glowing = ag_scene(&lamp, 1);
    AgRenderTarget glow = ag_color_target(WIDTH, HEIGHT, AG_FORMAT_RGBA16F);
    RENDERS(draw_glow_apart(renderer, &solid, &glowing, &front, &screen, &glow));
    assert_only_within(&glow, 0, (double[4]){0});
    assert_only_within(&glow, 1, (double[]){0, 1, -1, 1});
}

static void transform(const float matrix[16], double point[4]) {
    double result[4] = {0};
    for (int i = 0; i < 16; i++)
        result[i % 4] += matrix[i] * point[i / 4];
    memcpy(point, result, sizeof result);
}

TEST(a_calibrated_camera_projects_as_opencv_does) {
    static const float r[3][3] = {{0.36f, 0.48f, -0.8f}, {-0.8f, 0.6f, 0}, {0.48f, 0.64f, 0.6f}};
    static const float t[] = {0.3f, -0.2f, 4};
    const AgIntrinsics lens = {520, 515, 331.5f, 228.25f, 640, 480};
    double point[] = {0.4, -0.7, 0.9, 1}, seen[3];
    for (int i = 0; i < 3; i++)
        seen[i] = r[i][0] * point[0] + r[i][1] * point[1] + r[i][2] * point[2] + t[i];

    AgCamera camera = from_opencv(lens, r, t);
    AgView view = ag_view(lens.width, lens.height);
    float matrix[16];
    ag_camera_view_matrix(&camera, matrix);
    transform(matrix, point);
    ag_camera_projection_matrix(&camera, &view, matrix);
    transform(matrix, point);
    ASSERT_NEAR(320 * (1 + point[0] / point[3]) - 0.5, lens.fx * seen[0] / seen[2] + lens.cx, 0.01);
    ASSERT_NEAR(240 * (1 - point[1] / point[3]) - 0.5, lens.fy * seen[1] / seen[2] + lens.cy, 0.01);
}
