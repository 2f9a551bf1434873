/* What a steady frame costs a host: one saving of its state, and no other wait for the driver. */
#include "support/imitation.h"
#include "support/post.h"

#include <afterglow/afterglow.h>

enum { W = HOST_WIDTH, H = HOST_HEIGHT };

static int savings;

static void GLAD_API_PTR count_savings(GLenum name, GLint *value) {
    savings += name == GL_VIEWPORT;
    host.GetIntegerv(name, value);
}

TEST_EACH(the_frame_of_the_guide_saves_state_once, 2) {
    IMITATE(GetIntegerv, count_savings);
    open_imitation(HOST_CORE);
    AgRenderTarget world = ag_color_target(W, H, AG_FORMAT_RGBA16F);
    world.depth = AG_DEPTH_TEXTURE;
    world.samples = run ? 4 : 1;
    AgEffect effect = effect_of("exposure stops=1");
    AgPicture picture = ag_image_picture(ag_target_color(&world));
    picture.chain = ag_chain(&effect, 1);
    AgRenderTarget screen = ag_host_target(0, W, H, AG_FORMAT_RGBA8);
    for (int frame = 0; frame < 4; frame++) {
        savings = 0;
        uint32_t framebuffer;
        RENDERS(ag_target_gl_framebuffer(renderer, &world, &framebuffer));
        host.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        host.ClearBufferfv(GL_COLOR, 0, (float[]){0.125f * (float)frame, 0, 0, 1});
        RENDERS(ag_render_picture(renderer, &picture, NULL, &screen));
        ck_assert_int_eq(savings, frame ? 1 : 2);

        uint8_t shown[4];
        host.BindFramebuffer(GL_FRAMEBUFFER, 0);
        host.ReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, shown);
        ASSERT_NEAR(shown[0], 255 * to_srgb(0.25 * frame), 1);
    }
}

typedef struct Frame {
    AgGeometry box;
    AgTexture video, hosts;
    AgRenderTarget world, screen;
} Frame;

/* A changing geometry, merged meshes, a changing texture with mipmaps, and the host's objects. */
static void draw(Frame *frame) {
    ag_geometry_changed(&frame->box);
    ag_texture_changed(&frame->video);
    AgMaterial material = ag_image_material(frame->video);
    AgNode nodes[20];
    for (int i = 0; i < AG_COUNT(nodes); i++)
        nodes[i] = ag_node(&frame->box, &material);
    AgScene scene = ag_scene(nodes, AG_COUNT(nodes));
    AgCamera camera = ag_perspective_camera(45, 1, 10);
    RENDERS(ag_render(renderer, &scene, &camera, &frame->world));
    RENDERS(ag_texture_gl_name(renderer, ag_target_color(&frame->world), &(uint32_t){0}));
    RENDERS(ag_copy(renderer, frame->hosts, &frame->screen));

    AgEffect effects[] = {ag_effect("fog"), ag_effect("bloom"), ag_effect("tonemap")};
    AgPicture picture = ag_image_picture(ag_target_color(&frame->world));
    picture.depth = ag_target_depth(&frame->world);
    picture.camera = &camera;
    picture.chain = ag_chain(effects, AG_COUNT(effects));
    RENDERS(ag_render_picture(renderer, &picture, NULL, &frame->screen));
}

TEST_EACH(calls_in_a_row_save_state_once_and_never_wait, HOST_KINDS) {
    open_imitation((HostKind)run);
    Frame frame = {.video = ag_texture_from_image(noise_image(8, 4, AG_FORMAT_SRGBA8, 1, true)),
                   .world = ag_color_target(W, H, AG_FORMAT_RGBA16F)};
    frame.video.mipmaps = true;
    frame.world.depth = AG_DEPTH_TEXTURE;
    ASSERT_OK(ag_box_geometry(&frame.box, 2, 2, 2, &error));
    uint32_t name;
    RENDERS(ag_texture_gl_name(renderer, ag_texture(3, 2, AG_FORMAT_SRGBA8), &name));
    frame.hosts = ag_host_texture(name, 3, 2, AG_FORMAT_SRGBA8);
    AgRenderTarget shown = ag_color_target(W, H, AG_FORMAT_SRGBA8);
    RENDERS(ag_target_gl_framebuffer(renderer, &shown, &name));
    frame.screen = ag_host_target(name, W, H, AG_FORMAT_SRGBA8);
    draw(&frame);
    draw(&frame);
    AgImage expected = read_bytes(&shown);
    RENDERS(ag_clear(renderer, (AgColor){0}, &shown));

    spoil_host_state();
    HostState *before = query_host_state();
    ag_renderer_begin(renderer);
    forbid_waiting();
    draw(&frame);
    ag_renderer_end(renderer);
    ag_renderer_end(renderer); /* one too many does nothing */
    allow_waiting();
    assert_host_state(before);
    AgImage actual = read_bytes(&shown);
    ASSERT_NEAR(worst_difference(&actual, &expected), 0, 0);
    assert_host_state(before);
    ag_geometry_free(&frame.box);
}

TEST(a_program_that_was_deleted_while_in_use_is_not_put_back) {
    open_imitation(HOST_CORE);
    AgRenderTarget target = ag_render_target(W, H);
    paint(&target, "result = vec4(1);");
    spoil_host_state();
    GLint program;
    host.GetIntegerv(GL_CURRENT_PROGRAM, &program);
    host.DeleteProgram((GLuint)program);
    paint(&target, "result = vec4(1);");
    ck_assert_uint_eq(host.GetError(), GL_NO_ERROR);
}

static const GLubyte *GLAD_API_PTR claim_es_3_0(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)"OpenGL ES 3.0" : host.GetString(name);
}

TEST_EACH(indexed_blending_is_put_back_under_each_of_its_names, 3) {
    if (run != 0)
        IMITATE(GetString, claim_es_3_0);
    if (run != 1)
        hide_extension("GL_OES_draw_buffers_indexed");
    if (run != 2)
        hide_extension("GL_EXT_draw_buffers_indexed");
    open_imitation(HOST_GLES);
    host.Enablei(GL_BLEND, 2);
    host.BlendFuncSeparateiARB(1, GL_ONE, GL_ONE, GL_SRC_ALPHA, GL_ONE);
    HostState *before = query_host_state();
    AgRenderTarget target = ag_render_target(W, H);
    paint(&target, "result = vec4(1);");
    assert_host_state(before);
}

TEST_EACH(an_advanced_blend_equation_is_put_back, 2 * HOST_KINDS) {
    enum { MULTIPLY = 0x9294 };
    open_imitation((HostKind)(run / 2));
    if (run % 2)
        host.BlendEquationiARB(1, MULTIPLY);
    else
        host.BlendEquation(MULTIPLY);
    HostState *before = query_host_state();
    AgRenderTarget target = ag_render_target(W, H);
    paint(&target, "result = vec4(1);");
    assert_host_state(before);
}

TEST(a_query_buffer_takes_no_timings) {
    open_imitation(HOST_CORE);
    spoil_host_state();
    AgEffect effect = ag_effect("vignette");
    AgPicture picture = picture_of(noise_image(W, H, AG_FORMAT_SRGBA8, 1, true), &effect, 1);
    picture.chain.timed = true;
    AgView view = ag_view(W, H);
    render_bytes(&picture, &view);
    ag_finish(renderer);
    AgPassInfo pass;
    ag_chain_passes(renderer, NULL, &pass, 1);
    ck_assert(pass.milliseconds >= 0);
    ck_assert_uint_eq(host.GetError(), GL_NO_ERROR);
}
