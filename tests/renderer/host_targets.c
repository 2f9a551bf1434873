/* Stencil, shaped textures and the rest of their state, in a host's context. */
#include "support/host.h"
#include "support/mirror_frame.h"

enum { W = HOST_WIDTH, H = HOST_HEIGHT };

static GLuint attach_renderbuffer(GLenum point, GLenum storage) {
    GLuint name;
    host.GenRenderbuffers(1, &name);
    host.BindRenderbuffer(GL_RENDERBUFFER, name);
    host.RenderbufferStorage(GL_RENDERBUFFER, storage, W, H);
    host.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
    return name;
}

static GLuint bind_new_framebuffer(void) {
    GLuint name;
    host.GenFramebuffers(1, &name);
    host.BindFramebuffer(GL_FRAMEBUFFER, name);
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    return name;
}

static AgImage draw_frame(void) {
    AgRenderTarget target = ag_color_target(W, H, AG_FORMAT_RGBA16F);
    RENDERS(draw_mirror_frame(&target));
    return read_floats(&target);
}

TEST_EACH(hostile_state_spoils_no_kind_of_target_and_is_put_back, HOST_KINDS) {
    open_host((HostKind)run, false);
    open_hosted_renderer(host_loader, false);
    AgImage clean = draw_frame();
    ck_assert(floats_at(&clean, 5, 4)[1] > 0.1f);

    spoil_host_state();
    HostState *before = query_host_state();
    open_hosted_renderer(host_loader, false);
    AgImage spoiled = draw_frame();
    ASSERT_NEAR(worst_difference(&clean, &spoiled), 0, 0);
    assert_host_state(before);
    /* GL reports the reference only as far as the bound framebuffer has bits for it. */
    bind_new_framebuffer();
    attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    GLint reference;
    host.GetIntegerv(GL_STENCIL_BACK_REF, &reference);
    ck_assert_int_eq(reference, 6);
}

static void mark_columns(int count) {
    host.Enable(GL_SCISSOR_TEST);
    host.Scissor(0, 0, count, H);
    host.ClearBufferiv(GL_STENCIL, 0, (GLint[]){4});
}

TEST_EACH(a_pass_keeps_to_the_stencil_that_the_host_drew, 2 * HOST_KINDS) {
    open_host((HostKind)(run / 2), false);
    open_hosted_renderer(host_loader, false);
    AgMaterial white =
        ag_material((AgShader)AG_SHADER("out vec4 result; void main() { result = vec4(1); }"));
    white.stencil = (AgStencil){AG_COMPARE_EQUAL, 4};
    uint32_t name = bind_new_framebuffer();
    AgRenderTarget target =
        run % 2 ? ag_host_target(name, W, H, AG_FORMAT_RGBA8) : ag_render_target(W, H);
    target.stencil = true;
    if (target.hosted) {
        REFUSES(ag_render_pass(renderer, &white, NULL, &target), AG_ERROR_INVALID, "has none");
        attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    } else {
        RENDERS(ag_target_gl_framebuffer(renderer, &target, &name));
    }
    RENDERS(ag_clear(renderer, (AgColor){0}, &target));
    host.BindFramebuffer(GL_FRAMEBUFFER, name);
    mark_columns(5);
    RENDERS(ag_render_pass(renderer, &white, NULL, &target));
    AgRenderTarget copy = ag_color_target(0, 0, AG_FORMAT_NONE);
    RENDERS(ag_preserve(renderer, &target, &copy));
    AgImage drawn = read_bytes(&copy);
    ck_assert_int_eq(*bytes_at(&drawn, 4, 3), 255);
    ck_assert_int_eq(*bytes_at(&drawn, 5, 3), 0);
}

TEST_EACH(the_host_draws_a_face_and_the_cube_is_sampled_by_its_name, HOST_KINDS) {
    open_host((HostKind)run, false);
    open_hosted_renderer(host_loader, false);
    AgRenderTarget cube = ag_color_target(4, 4, AG_FORMAT_RGBA16F), target = ag_target_clone(&cube);
    cube.shape = AG_SHAPE_CUBE;
    cube.layer = 3;
    uint32_t name;
    RENDERS(ag_target_gl_framebuffer(renderer, &cube, &name));
    host.BindFramebuffer(GL_FRAMEBUFFER, name);
    host.ClearBufferfv(GL_COLOR, 0, (float[]){1, 0, 1, 1});
    RENDERS(ag_texture_gl_name(renderer, ag_target_color(&cube), &name));
    AgTexture sky = ag_host_texture(name, 4, 4, AG_FORMAT_RGBA16F);
    REFUSES(ag_copy(renderer, sky, &target), AG_ERROR_INVALID, "not a GL_TEXTURE_2D");
    sky.shape = AG_SHAPE_CUBE;
    AgMaterial below =
        ag_material((AgShader)AG_SHADER("uniform samplerCube sky; out vec4 result; void main() { "
                                        "result = texture(sky, vec3(0, -1, 0)); }"));
    ag_material_set_texture(&below, "sky", sky);
    RENDERS(ag_render_pass(renderer, &below, NULL, &target));
    ASSERT_PIXEL(&target, 1, 1, 255, 0, 255, 255);
}

/* Names of the two kinds are counted apart, so a texture of the renderer's may have the same one.
 */
TEST_EACH(a_renderbuffer_given_as_depth_is_called_no_texture, 2 * HOST_KINDS) {
    open_host((HostKind)(run / 2), false);
    open_hosted_renderer(host_loader, false);
    AgRenderTarget target = ag_color_target(W, H, AG_FORMAT_RGBA8);
    for (int i = 0; i < run % 2 * 3; i++)
        RENDERS(ag_copy(renderer, ag_texture(1, 1, AG_FORMAT_RGBA8), &target));
    bind_new_framebuffer();
    GLuint depth = attach_renderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    ck_assert_int_eq(host.IsTexture(depth), run % 2);
    REFUSES(ag_copy(renderer, ag_host_depth(depth, W, H), &target), AG_ERROR_INVALID,
            "is no texture but a renderbuffer");
    ck_assert_uint_eq(host.GetError(), GL_NO_ERROR);
}
