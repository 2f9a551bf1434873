/* Normals and velocity, against rays cast at a tilted plane on the CPU. */
#include "renderer/renderer.h"
#include "support/gl.h"

#include <cglm/cglm.h>

enum { WIDTH = 61, HEIGHT = 37 };

static AgGeometry plane;
static AgPoses poses;
static AgSceneLayers layers = {.normal_slot = 1, .velocity_slot = 3, .previous_poses = &poses};

static void tear_down(void *unused) {
    (void)unused;
    ag_geometry_free(&plane);
    ag_poses_free(&poses);
}

static AgRenderTarget set_up(int width, int height) {
    open_renderer();
    ASSERT_OK(ag_plane_geometry(&plane, 40, 40, &error));
    after_test(tear_down, NULL);
    AgRenderTarget target = ag_render_target(width, height);
    target.extra[0] = target.extra[2] = AG_FORMAT_RGBA16F;
    target.extra[1] = AG_FORMAT_ID;
    return target;
}

static void view_projection(const AgCamera *camera, mat4 product) {
    AgView whole = ag_view(WIDTH, HEIGHT);
    mat4 projection;
    ag_camera_view_matrix(camera, (float *)product);
    ag_camera_projection_matrix(camera, &whole, (float *)projection);
    glm_mat4_mul(projection, product, product);
}

static void remember(const AgScene *scene, const AgCamera *camera) {
    mat4 matrix;
    view_projection(camera, matrix);
    memcpy(layers.previous_view_projection, matrix, sizeof matrix);
    ASSERT_OK(ag_poses_record(&poses, scene, &error));
}

static AgImage read_layer(const AgRenderTarget *target, int slot) {
    return read_image(ag_target_attachment(target, slot), target->width, target->height,
                      AG_FORMAT_RGBA32F);
}

static const AgShader own_vertex = AG_SHADER(
    "in vec3 position; uniform mat4 ag_model, ag_view, ag_projection;"
    "void main() { gl_Position = ag_projection * ag_view * ag_model * vec4(position, 1); }");
static const AgShader own_fragment = AG_SHADER(
    "out vec4 first; out vec4 second; void main() { first = vec4(1); second = vec4(7); }");

/* Of the point at (u, v) that has the depth which the plane has `shift` pixels to the right. */
static void plane_velocity(bool flat, float u, float v, float shift, float velocity[4]) {
    float top = flat ? 2 : tanf(glm_rad(20)), slope = tanf(glm_rad(30));
    float right = (2 * u - 1) * top * WIDTH / HEIGHT, up = (2 * v - 1) * top;
    float shifted = right + 2 * shift * top / HEIGHT;
    float reach = flat ? 1 : 5 / (1 - slope * shifted);
    vec4 was = {right * reach, up * reach - 0.5f, -slope * shifted * reach, 1};
    mat4 before;
    memcpy(before, layers.previous_view_projection, sizeof before);
    glm_mat4_mulv(before, was, was);
    velocity[0] = u - 0.5f - was[0] / was[3] / 2;
    velocity[1] = v - 0.5f - was[1] / was[3] / 2;
    velocity[2] = 0;
    velocity[3] = 1;
}

TEST_EACH(a_moving_plane_before_a_moving_camera, 32) {
    bool flat = run & 1, tiled = run & 4, own_shaders = run & 8, from_behind = run & 16;
    AgView view = ag_view(WIDTH, HEIGHT);
    view.tile = tiled ? (AgRect){20, 5, 30, 19} : (AgRect){0, 0, WIDTH, HEIGHT};
    view.jitter[0] = 0.4f;
    view.jitter[1] = -0.3f;
    AgRenderTarget target = set_up(view.tile.width, view.tile.height);
    AgCamera camera =
        flat ? ag_orthographic_camera(4, 0.1f, 30) : ag_perspective_camera(40, 0.1f, 90);
    camera.reversed_depth = run & 2;
    AgMaterial material =
        own_shaders ? ag_material(own_fragment) : ag_lit_material(ag_hex(0xffffff));
    material.vertex = own_shaders ? own_vertex : material.vertex;
    AgNode node = ag_node(&plane, &material);
    node.id = 5;
    /* With a corner behind the camera, that corner's snapping would be magnified. */
    node.scale[0] = node.scale[1] = 0.35f;
    node.scale[2] = own_shaders ? 0 : 1;
    AgScene scene = ag_scene(&node, 1);
    ag_node_rotate(&node, from_behind ? 210 : 30, 0, 1, 0);
    node.position[1] = -0.5f;
    camera.position[0] = 0.4f;
    remember(&scene, &camera);
    node.position[1] = camera.position[0] = 0;
    RENDERS(ag_render_layers(renderer, &scene, &camera, &view, &layers, &target));

    AgImage normals = read_layer(&target, 1), velocities = read_layer(&target, 3);
    /* Vertices snap to a grid, which moves the plane's depths by up to one step. */
    float snap = (float)subpixel_step();
    for (int y = 0; y < target.height; y++) {
        for (int x = 0; x < target.width; x++) {
            float u = ((float)(view.tile.x + x) + 0.5f - view.jitter[0]) / WIDTH;
            float v = 1 - ((float)(view.tile.y + y) + 0.5f + view.jitter[1]) / HEIGHT;
            float velocity[4], snapped[4];
            plane_velocity(flat, u, v, 0, velocity);
            plane_velocity(flat, u, v, snap, snapped);
            const float normal[] = {0.5f, 0, sqrtf(0.75f), 1};
            for (int c = 0; c < 4; c++) {
                ASSERT_NEAR(floats_at(&velocities, x, y)[c], velocity[c],
                            2e-4 + fabsf(snapped[c] - velocity[c]));
                ASSERT_NEAR(floats_at(&normals, x, y)[c], normal[c], 3e-3);
            }
        }
    }
    AgImage ids = read_image(ag_target_attachment(&target, 2), 1, 1, AG_FORMAT_ID);
    ck_assert_uint_eq(*(uint32_t *)ids.pixels, 5);
}

TEST_EACH(only_what_writes_depth_writes_layers_and_never_blends_them, 5) {
    AgRenderTarget target = set_up(WIDTH, HEIGHT);
    AgCamera camera = ag_orthographic_camera(HEIGHT, 0.1f, 30);
    AgMaterial wall = ag_unlit_material((AgColor){0.5f, 0, 0, 1}), veil = ag_material(own_fragment);
    AgMaterial card = ag_unlit_material((AgColor){0, 0.5f, 0, 1});
    card.blend = (AgBlend)run;
    veil.depth_write = false;
    AgNode nodes[] = {ag_node(&plane, &wall), ag_node(&plane, &card), ag_node(&plane, &veil)};
    nodes[1].scale[0] = nodes[2].scale[1] = 0.1f;
    nodes[1].position[2] = 1;
    nodes[2].position[2] = 2;
    nodes[2].scale[0] = 2;
    AgScene scene = ag_scene(nodes, AG_COUNT(nodes));
    remember(&scene, &camera);
    ag_node_rotate(&nodes[1], 30, 0, 1, 0);
    RENDERS(ag_render_layers(renderer, &scene, &camera, NULL, &layers, &target));
    AgImage normals = read_layer(&target, 1), velocities = read_layer(&target, 3);
    ck_assert_mem_eq(floats_at(&normals, 2, 18), (float[4]){0}, sizeof(float[4]));
    ASSERT_NEAR(floats_at(&normals, 20, 18)[2], 1, 1e-3);
    ASSERT_NEAR(floats_at(&velocities, 20, 18)[0], 0, 0);
    ASSERT_NEAR(floats_at(&normals, 30, 3)[0], 0.5, 1e-3);
    ASSERT_NEAR(floats_at(&normals, 30, 3)[2], sqrt(0.75), 1e-3);
    if (card.blend == AG_BLEND_ADD)
        ASSERT_PIXEL(&target, 30, 3, 188, 188, 0, 255);
}

TEST(a_layer_needs_a_half_float_attachment) {
    AgRenderTarget target = set_up(WIDTH, HEIGHT);
    AgCamera camera = ag_perspective_camera(40, 0.1f, 90);
    AgScene scene = ag_scene(NULL, 0);
    layers.normal_slot = 2;
    REFUSES(ag_render_layers(renderer, &scene, &camera, NULL, &layers, &target), AG_ERROR_INVALID,
            "RGBA16F");
}
