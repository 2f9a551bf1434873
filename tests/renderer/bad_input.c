/* Each is refused by name, before anything is drawn or any large memory is touched. */
#include "support/gl.h"

#include <afterglow/afterglow.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static const float corners[] = {-9, -9, 9, -9, 0, 9};
static AgGeometry triangle;
static AgMaterial material;
static AgNode nodes[2];
static AgScene scene;
static AgCamera camera;
static AgRenderTarget target;

/* A green triangle, then one for the test to spoil, over a red target. */
static void set_up(void) {
    static AgGeometry good;
    static AgMaterial green;
    good = ag_geometry(AG_TRIANGLES, 3);
    ag_geometry_set_attribute(&good, "position", 2, corners);
    triangle = ag_geometry(AG_TRIANGLES, 3);
    ag_geometry_set_attribute(&triangle, "position", 2, corners);
    material = green = ag_unlit_material((AgColor){0, 1, 0, 1});
    nodes[0] = ag_node(&good, &green);
    nodes[1] = ag_node(&triangle, &material);
    scene = ag_scene(nodes, 2);
    camera = ag_perspective_camera(45, 1, 10);
    RENDERS(ag_clear(renderer, (AgColor){1, 0, 0, 1}, &target));
}

static void open_scene(void) {
    open_renderer();
    target = ag_render_target(5, 3);
    set_up();
}

#define REFUSED(status, words)                                                 \
    do {                                                                       \
        REFUSES(ag_render(renderer, &scene, &camera, &target), status, words); \
        ASSERT_PIXEL(&target, 2, 1, 255, 0, 0, 255);                           \
        set_up();                                                              \
    } while (0)

TEST(values_that_are_not_finite) {
    open_scene();
    nodes[1].scale[1] = NAN;
    REFUSED(AG_ERROR_NOT_FINITE, "nodes[1]");
    scene.background.b = INFINITY;
    REFUSED(AG_ERROR_NOT_FINITE, "colour to clear");
    camera.position[0] = NAN;
    REFUSED(AG_ERROR_NOT_FINITE, "camera");
    material = ag_lit_material((AgColor){1, 1, 1, 1});
    scene.light.color.g = NAN;
    REFUSED(AG_ERROR_NOT_FINITE, "ag_light_color");
    ag_geometry_set_attribute(&triangle, "texcoord", 1, (const float[]){0, 0, NAN});
    REFUSED(AG_ERROR_NOT_FINITE, "vertex 2");
    AgView view = ag_view(5, 3);
    view.time = NAN;
    REFUSES(ag_render_view(renderer, &scene, &camera, &view, &target), AG_ERROR_NOT_FINITE, "time");
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    ASSERT_PIXEL(&target, 2, 1, 0, 255, 0, 255);
}

TEST(scenes_and_materials_that_make_no_sense) {
    open_scene();
    nodes[1].children = nodes;
    nodes[1].child_count = 2;
    REFUSED(AG_ERROR_INVALID, "cycle");
    triangle.indices = (const uint32_t[]){0, 1, 3};
    triangle.index_count = 3;
    REFUSED(AG_ERROR_INVALID, "past the end");
    material = (AgMaterial){0};
    REFUSED(AG_ERROR_INVALID, "ag_material()");
    material.blend = (AgBlend)99;
    REFUSED(AG_ERROR_INVALID, "blend");
    material = ag_image_material(ag_texture(0, 3, AG_FORMAT_SRGBA8));
    REFUSED(AG_ERROR_INVALID, "cannot be 0x3");
    material = ag_image_material(
        ag_texture_from_image((AgImage){2, 2, AG_FORMAT_SRGBA8, (char[16]){0}, 2}));
    REFUSED(AG_ERROR_INVALID, "stride of 2 bytes");
    material = ag_image_material((AgTexture){0});
    REFUSED(AG_ERROR_INVALID, "ag_texture()");
    REFUSES(ag_render(renderer, NULL, &camera, &target), AG_ERROR_INVALID, "no scene");
    REFUSES(ag_render(renderer, &scene, NULL, &target), AG_ERROR_INVALID, "needs a camera");
}

TEST(shaders_that_nothing_could_feed) {
    static const char *const cases[][2] = {
        {"uniform highp isampler2D n; void main() { result = vec4(texture(n, vec2(1))); }",
         "\"n\" is of a kind that no texture has"},
        {"uniform sampler2D two[2]; void main() { result = texture(two[1], vec2(1)); }",
         "is an array"},
        {"uniform Block { vec4 shade; }; void main() { result = shade; }", "uniform block"},
    };
    open_scene();
    for (int i = 0; i < AG_COUNT(cases); i++) {
        char source[256];
        snprintf(source, sizeof source, "out vec4 result; %s", cases[i][0]);
        material = ag_material((AgShader){source});
        REFUSED(AG_ERROR_UNSUPPORTED, cases[i][1]);
    }
    material = ag_material((AgShader){"in vec4 uv; out vec4 c; void main() { c = uv; }"});
    REFUSED(AG_ERROR_SHADER, "do not link");
}

/* The counts lie about the arrays, so reading on would be caught. */
TEST(sizes_past_a_limit) {
    open_scene();
    triangle.vertex_count = AG_MAX_VERTICES + 1;
    REFUSED(AG_ERROR_LIMIT, "100000000 vertices");
    triangle.indices = (const uint32_t[]){0};
    triangle.index_count = INT_MAX;
    REFUSED(AG_ERROR_LIMIT, "500000000 indices");
    ag_material_set(&material, "color", ag_array(AG_TYPE_VEC4, corners, INT_MAX));
    REFUSED(AG_ERROR_LIMIT, "4096 elements");
    material = ag_image_material(
        ag_texture_from_image((AgImage){INT_MAX, INT_MAX, AG_FORMAT_SRGBA8, (char[4]){0}}));
    REFUSED(AG_ERROR_LIMIT, "driver's limit");
    material.uniform_count = AG_MAX_UNIFORMS + 1;
    REFUSED(AG_ERROR_LIMIT, "32 uniforms");

    char *blanks = calloc(5 << 20, 1);
    after_test(free, blanks);
    material = ag_material((AgShader){memset(blanks, ' ', (5 << 20) - 1)});
    REFUSED(AG_ERROR_LIMIT, "4 MiB");
    AgView view = ag_view(INT_MAX, 3);
    REFUSES(ag_render_view(renderer, &scene, &camera, &view, &target), AG_ERROR_LIMIT, "a side");
    view = ag_view(9, 3);
    view.tile = (AgRect){INT_MAX, 0, 5, 3};
    REFUSES(ag_render_view(renderer, &scene, &camera, &view, &target), AG_ERROR_INVALID, "outside");
}

TEST(a_missing_capability_is_named_or_worked_round) {
    open_gles_without("-GL_OES_texture_float_linear -GL_EXT_float_blend");
    target = ag_color_target(5, 3, AG_FORMAT_RGBA32F);
    set_up();
    material.blend = AG_BLEND_OVER;
    REFUSED(AG_ERROR_UNSUPPORTED, "GL_EXT_float_blend");
    AgImage floats = noise_image(5, 3, AG_FORMAT_RGBA32F, 4, false);
    AgTexture texture = ag_texture_from_image(floats);
    material = ag_image_material(texture);
    material.blend = AG_BLEND_NONE;
    REFUSED(AG_ERROR_UNSUPPORTED, "GL_OES_texture_float_linear");
    RENDERS(ag_copy(renderer, texture, &target));
    AgImage copy = read_floats(&target);
    ASSERT_NEAR(worst_difference(&copy, &floats), 0, 0);
}

TEST(programs_that_fall_out_of_use_are_freed) {
    open_scene();
    triangle.vertex_count = 0; /* so that the driver need not finish compiling them */
    for (int i = 0; i < 260; i++) {
        char source[64];
        snprintf(source, sizeof source, "void main() {} /* %d */", i);
        material = ag_material((AgShader){source});
        RENDERS(ag_render(renderer, &scene, &camera, &target));
    }
    AgStats stats = ag_renderer_stats(renderer);
    ck_assert_int_eq(stats.programs, 256);
    ck_assert_uint_eq(stats.programs_compiled, 261); /* the green one only once */
}
