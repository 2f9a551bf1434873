#include "support/gl.h"

#include <afterglow/chain.h>

#include <stdio.h>
#include <stdlib.h>

static const AgColor red = {1, 0, 0, 1};

static AgRenderTarget labelled_target(void) {
    AgRenderTarget target = ag_render_target(4, 3);
    target.label = "glow";
    return target;
}

TEST(faults_in_a_target_name_it_and_the_cause) {
    open_renderer();
    AgRenderTarget target = labelled_target();
    target.format = AG_FORMAT_NONE;
    target.depth = AG_DEPTH_NONE;
    REFUSES(ag_clear(renderer, red, &target), AG_ERROR_INCOMPLETE, "\"glow\" is incomplete");
    ASSERT_CONTAINS(ag_renderer_error(renderer), "no attachment");
    ck_assert_int_eq(ag_renderer_stats(renderer).framebuffers, 0);

    target = labelled_target();
    target.height = ag_renderer_driver(renderer)->max_size + 1;
    REFUSES(ag_clear(renderer, red, &target), AG_ERROR_LIMIT, "\"glow\" is 4x");
    target.height = -1;
    REFUSES(ag_clear(renderer, red, &target), AG_ERROR_INVALID, "at least one pixel");
    target = labelled_target();
    target.samples = 1024;
    REFUSES(ag_clear(renderer, red, &target), AG_ERROR_LIMIT, "1024 samples");
    target = (AgRenderTarget){.width = 1, .height = 1};
    REFUSES(ag_clear(renderer, red, &target), AG_ERROR_INVALID, "ag_render_target()");
}

TEST(a_format_that_the_driver_lacks_names_the_extension) {
    open_gles_without("-GL_EXT_color_buffer_float -GL_EXT_color_buffer_half_float");
    AgRenderTarget target = labelled_target();
    target.format = AG_FORMAT_RGBA32F;
    REFUSES(ag_clear(renderer, red, &target), AG_ERROR_UNSUPPORTED, "GL_EXT_color_buffer_float");
    target.format = AG_FORMAT_RGBA16F;
    REFUSES(ag_clear(renderer, red, &target), AG_ERROR_UNSUPPORTED,
            "GL_EXT_color_buffer_half_float");
}

TEST(sampling_the_destination_draws_nothing) {
    open_renderer();
    AgRenderTarget target = labelled_target();
    RENDERS(ag_clear(renderer, red, &target));
    AgGeometry plane;
    ASSERT_OK(ag_plane_geometry(&plane, 9, 9, &error));
    AgMaterial mirror = ag_image_material(ag_target_color(&target));
    AgNode node = ag_node(&plane, &mirror);
    AgScene scene = ag_scene(&node, 1);
    AgCamera camera = ag_perspective_camera(45, 0.1f, 100);
    REFUSES(ag_render(renderer, &scene, &camera, &target), AG_ERROR_SELF_SAMPLING,
            "uniform \"image\"");
    ASSERT_CONTAINS(ag_renderer_error(renderer), "target \"glow\"");
    ASSERT_PIXEL(&target, 1, 1, 255, 0, 0, 255);
    ag_geometry_free(&plane);
}

TEST(a_compile_error_gives_the_users_file_and_line) {
    open_renderer();
    AgRenderTarget target = labelled_target();
    AgMaterial material =
        ag_material((AgShader){"\xef\xbb\xbf#version 330\r\nlayout(location = 0)\r\nout vec4 "
                               "result;\r\nvoid main() {\r\n  result = oops;\r\n}\r\n",
                               "my%s.frag", 1});
    REFUSES(ag_render_pass(renderer, &material, NULL, &target), AG_ERROR_SHADER, "my%s.frag:5: ");
    ASSERT_CONTAINS(ag_renderer_error(renderer), "oops");
    ck_assert_int_eq(ag_renderer_stats(renderer).programs, 0);
}

TEST(a_uniform_of_the_wrong_type_is_named) {
    open_renderer();
    AgRenderTarget target = labelled_target();
    AgMaterial material = ag_material((AgShader)AG_SHADER(
        "uniform vec3 shade; out vec4 result; void main() { result = vec4(shade, 1); }"));
    ag_material_set(&material, "shade", ag_float(1));
    REFUSES(ag_render_pass(renderer, &material, NULL, &target), AG_ERROR_UNIFORM, "\"shade\"");
    ASSERT_CONTAINS(ag_renderer_error(renderer), "vec3 in the shader, but its value is a float");
    ag_material_set(&material, "shade", ag_vec3(0, NAN, 0));
    REFUSES(ag_render_pass(renderer, &material, NULL, &target), AG_ERROR_NOT_FINITE, "\"shade\"");
}

TEST(attachments_that_are_not_there_cannot_be_sampled) {
    open_renderer();
    AgRenderTarget target = labelled_target();
    AgRenderTarget other = ag_render_target(2, 2);
    RENDERS(ag_clear(renderer, red, &target));
    REFUSES(ag_copy(renderer, ag_target_depth(&target), &other), AG_ERROR_INVALID,
            "AG_DEPTH_TEXTURE");
    REFUSES(ag_copy(renderer, ag_target_attachment(&target, 2), &other), AG_ERROR_INVALID,
            "no colour attachment 2");
    REFUSES(ag_copy(renderer, ag_texture(2, 2, AG_FORMAT_ID), &other), AG_ERROR_UNIFORM,
            "usampler2D");
}

TEST(it_renders_with_no_display_and_lists_devices_for_a_wrong_one) {
    unsetenv("DISPLAY");
    AgDevice device;
    ck_assert_int_eq(ag_list_devices(&device, 1), 1);
    AgRendererOptions options = {.choose_device = true, .device = 99};
    ASSERT_FAILS(ag_renderer_create(&renderer, &options, &error), AG_ERROR_CONTEXT, "no device 99");
    ASSERT_CONTAINS(error.message, device.name);
    open_renderer();
    AgRenderTarget target = labelled_target();
    RENDERS(ag_clear(renderer, red, &target));
    ASSERT_PIXEL(&target, 0, 0, 255, 0, 0, 255);
}

TEST(colour_cannot_be_drawn_into_ids) {
    open_renderer();
    AgRenderTarget ids = ag_color_target(3, 2, AG_FORMAT_ID);
    AgTexture color = ag_texture(3, 2, AG_FORMAT_SRGBA8);
    AgChain empty = ag_chain(NULL, 0);
    REFUSES(ag_copy(renderer, color, &ids), AG_ERROR_INVALID, "ids an `out uint`");
    REFUSES(ag_render_chain(renderer, &empty, color, NULL, &ids), AG_ERROR_INVALID, "holds ids");
}

TEST(a_misspelt_uniform_is_named_with_the_one_that_was_meant) {
    open_renderer();
    AgRenderTarget target = labelled_target();
    AgMaterial glow =
        ag_material((AgShader)AG_SHADER("uniform float strength, unused; out vec4 result; void "
                                        "main() { result = vec4(strength); }"));
    glow.label = "halo";
    /* A uniform that the compiler drops is no mistake, and nor is one meant for another shader. */
    ag_material_set(&glow, "unused", ag_float(1));
    ag_material_set(&glow, "tint", ag_vec3(1, 0, 0));
    RENDERS(ag_render_pass(renderer, &glow, NULL, &target));
    ag_material_set(&glow, "strenght", ag_float(1));
    REFUSES(
        ag_render_pass(renderer, &glow, NULL, &target), AG_ERROR_UNIFORM,
        "\"halo\" sets \"strenght\", which its shaders never mention; did you mean \"strength\"?");

    AgGeometry point = ag_geometry(AG_POINTS, 1);
    ag_geometry_set_attribute(&point, "position", 1, (float[]){0});
    AgMaterial lit = ag_lit_material(red);
    ag_material_set(&lit, "colour", ag_color(red));
    AgNode node = ag_node(&point, &lit);
    AgScene scene = ag_scene(&node, 1);
    AgCamera camera = ag_perspective_camera(45, 0.1f, 100);
    REFUSES(ag_render(renderer, &scene, &camera, &target), AG_ERROR_UNIFORM,
            "did you mean \"color\"?");
}

TEST(a_missing_brace_is_found_by_its_indentation) {
    static const char *const cases[][2] = {
        {"void main() {\n  if (true) {\n    result = vec4(1);\n}\n",
         "a.frag:3: the brace that opens here is never closed; add a }"},
        {"float one() {\n  return 1.0; // }\n\nvoid main() {\n  result = vec4(one());\n}\n",
         "a.frag:2: the brace that opens here"},
        {"void main() {\n  if (true)\n    result = vec4(1);\n  }\n}\n",
         "a.frag:5: the brace that closes here was never opened"},
    };
    open_renderer();
    AgRenderTarget target = labelled_target();
    for (int i = 0; i < AG_COUNT(cases); i++) {
        char source[256];
        snprintf(source, sizeof source, "out vec4 result;\n%s", cases[i][0]);
        AgMaterial material = ag_material((AgShader){source, "a.frag", 1});
        REFUSES(ag_render_pass(renderer, &material, NULL, &target), AG_ERROR_SHADER, cases[i][1]);
    }
}

/* Terabytes, in sides and layers that are each within the driver's limits. */
TEST(a_target_too_large_for_memory_says_so_and_loses_nothing) {
    ASSERT_OK(ag_renderer_create(&renderer, NULL, &error));
    AgRenderTarget target = labelled_target();
    RENDERS(ag_clear(renderer, red, &target));
    AgRenderTarget huge = target;
    huge.format = AG_FORMAT_RGBA32F;
    huge.shape = AG_SHAPE_ARRAY;
    huge.width = huge.height = ag_renderer_driver(renderer)->max_size;
    huge.layers = ag_renderer_driver(renderer)->max_layers;
    REFUSES(ag_clear(renderer, red, &huge), AG_ERROR_MEMORY,
            "\"glow\": the driver is out of memory");
    ASSERT_PIXEL(&target, 1, 1, 255, 0, 0, 255);
    ag_renderer_destroy(renderer);
}
