/* Reading a target's samples one by one. */
#include "renderer/services.h"
#include "support/gl.h"

/* In an 8x4 target, a mesh with id 9, half way through the depth range, covers 2.5 columns. */
static AgRenderTarget draw_edge(bool multisample_data) {
    open_renderer();
    AgGeometry plane;
    ASSERT_OK(ag_plane_geometry(&plane, 5, 4, &error));
    AgMaterial material = ag_material((AgShader)AG_SHADER(
        "out vec4 color; out vec4 data; void main() { color = data = vec4(1); }"));
    AgNode node = ag_node(&plane, &material);
    node.position[0] = -4;
    node.id = 9;
    AgScene scene = ag_scene(&node, 1);
    AgCamera camera = ag_orthographic_camera(4, 0, 10);
    AgRenderTarget target = ag_render_target(8, 4);
    target.extra[0] = AG_FORMAT_RGBA8;
    target.extra[1] = AG_FORMAT_ID;
    target.depth = AG_DEPTH_TEXTURE;
    target.samples = 4;
    target.multisample_data = multisample_data;
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    ag_geometry_free(&plane);
    return target;
}

static AgTexture with_samples(AgTexture texture) {
    texture.samples = 4;
    return texture;
}

static int readable_samples(AgTexture texture) {
    AgTextureInfo info;
    RENDERS(ag_describe_texture(renderer, &texture, &info));
    return info.samples;
}

TEST_EACH(data_are_drawn_once_only_on_request, 2) {
    AgRenderTarget target = draw_edge(run);
    bool gles = ag_renderer_driver(renderer)->gles, once = run && !gles;
    ck_assert_uint_eq(ag_renderer_stats(renderer).draws, once ? 1 : 2);
    ck_assert_int_eq(readable_samples(ag_target_color(&target)), gles ? 1 : 4);
    ck_assert_int_eq(readable_samples(ag_target_depth(&target)), gles ? 1 : 4);
    ck_assert_int_eq(readable_samples(ag_target_attachment(&target, 2)), once ? 4 : 1);
    int samples[3];
    for (int i = 0; i < 3; i++)
        RENDERS(ag_sample_count(renderer, (int[]){0, 3, 999}[i], &samples[i]));
    ck_assert_int_eq(samples[0], 1);
    ck_assert_int_ge(samples[1], 3);
    ck_assert_int_eq(samples[2], 999);
}

TEST(each_sample_can_be_read_and_plain_data_are_the_first) {
    AgRenderTarget target = draw_edge(true), sums = ag_color_target(8, 4, AG_FORMAT_RGBA32F);
    AgTextureInfo info;
    AgTexture color = with_samples(ag_target_color(&target));
    if (ag_renderer_driver(renderer)->gles) {
        REFUSES(ag_describe_texture(renderer, &color, &info), AG_ERROR_UNSUPPORTED, "OpenGL ES");
        return;
    }
    AgMaterial sum = ag_material((AgShader)AG_SHADER(
        "uniform sampler2DMS color, depth, unset; uniform usampler2DMS ids; out vec4 result;"
        "void main() { ivec2 at = ivec2(gl_FragCoord.xy); result = texelFetch(unset, ivec2(0), 0);"
        "  for (int i = 0; i < 4; i++) result.rgb += vec3(texelFetch(color, at, i).r,"
        "      texelFetch(depth, at, i).r, texelFetch(ids, at, i).r);"
        "  result.a += texelFetch(color, at, 0).r; }"));
    ag_material_set_texture(&sum, "color", color);
    ag_material_set_texture(&sum, "depth", with_samples(ag_target_depth(&target)));
    ag_material_set_texture(&sum, "ids", with_samples(ag_target_attachment(&target, 2)));
    RENDERS(ag_render_pass(renderer, &sum, NULL, &sums));
    AgImage summed = read_floats(&sums);
    AgImage data = read_image(ag_target_attachment(&target, 1), 8, 4, AG_FORMAT_RGBA32F);
    AgImage ids = read_image(ag_target_attachment(&target, 2), 8, 4, AG_FORMAT_ID);
    AgImage depth = read_image(ag_target_depth(&target), 8, 4, AG_FORMAT_R32F);
    for (int x = 1; x < 4; x++) {
        const float *pixel = floats_at(&summed, x, 0);
        int covered = 6 - 2 * x;
        ASSERT_NEAR(pixel[0], covered, 0);
        ASSERT_NEAR(pixel[1], 4 - 0.5 * covered, 1e-6);
        ASSERT_NEAR(pixel[2], 9 * covered, 0);
        ASSERT_NEAR(floats_at(&data, x, 0)[0], pixel[3], 0);
        ASSERT_NEAR(((uint32_t *)ids.pixels)[x], 9 * pixel[3], 0);
        ASSERT_NEAR(*floats_at(&depth, x, 0), 1 - pixel[3] / 2, 1e-6);
    }
    ASSERT_PIXEL(&target, 2, 1, 188, 188, 188, 255);

    ag_material_set_texture(&sum, "color", ag_target_color(&target));
    REFUSES(ag_render_pass(renderer, &sum, NULL, &sums), AG_ERROR_UNIFORM, "needs a sampler2D");
    ag_material_set_texture(&sum, "color", with_samples(ag_texture(1, 1, AG_FORMAT_RGBA8)));
    REFUSES(ag_render_pass(renderer, &sum, NULL, &sums), AG_ERROR_INVALID, "no samples");
}
