#include "support/host.h"

#include <afterglow/afterglow.h>

#include <pthread.h>
#include <stdlib.h>

enum { W = HOST_WIDTH, H = HOST_HEIGHT };

/* Uploads, indices, depth, blending, samples, ids and a float read: whatever state could spoil. */
static AgImage draw_everything(void) {
    seed_random(1);
    AgGeometry box;
    ASSERT_OK(ag_box_geometry(&box, 2, 2, 2, &error));
    AgMaterial lit = ag_lit_material((AgColor){9, 2, 0.5f, 1});
    lit.cull = AG_CULL_BACK;
    AgMaterial glass =
        ag_image_material(ag_texture_from_image(noise_image(5, 3, AG_FORMAT_SRGBA8, 1, false)));
    AgNode nodes[] = {ag_node(&box, &lit), ag_node(&box, &glass)};
    ag_node_rotate(&nodes[0], 30, 1, 2, 0);
    nodes[1].position[0] = 1.3f;
    AgScene scene = ag_scene(nodes, 2);
    AgCamera camera = ag_perspective_camera(45, 1, 10);
    AgRenderTarget target = ag_render_target(W, H);
    target.format = AG_FORMAT_RGBA16F;
    target.extra[0] = AG_FORMAT_ID;
    target.depth = AG_DEPTH_TEXTURE;
    target.samples = ag_min(4, ag_renderer_driver(renderer)->max_samples);
    target.hdr_resolve = !ag_renderer_driver(renderer)->gles;
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    ag_geometry_free(&box);

    AgMaterial both = ag_material(
        (AgShader)AG_SHADER("uniform sampler2D color, depth; in vec2 uv; out vec4 result;"
                            "void main() { result = texture(color, uv) + texture(depth, uv).r; }"));
    ag_material_set_texture(&both, "color", ag_target_color(&target));
    ag_material_set_texture(&both, "depth", ag_target_depth(&target));
    AgRenderTarget sum = ag_color_target(W, H, AG_FORMAT_RGBA32F);
    RENDERS(ag_render_pass(renderer, &both, NULL, &sum));
    ag_release(renderer, target.id);
    return read_floats(&sum);
}

TEST_EACH(hostile_state_spoils_nothing_and_is_put_back, HOST_KINDS) {
    open_host((HostKind)run, false);
    open_hosted_renderer(host_loader, false);
    AgImage clean = draw_everything();
    ck_assert(floats_at(&clean, W / 2, H / 2)[0] > 1.5f);

    spoil_host_state();
    HostState *before = query_host_state();
    ASSERT_OK(ag_renderer_create(&renderer, &(AgRendererOptions){.loader = host_loader}, &error));
    AgImage spoiled = draw_everything();
    ASSERT_NEAR(worst_difference(&clean, &spoiled), 0, 0);
    AgMaterial broken = ag_material((AgShader)AG_SHADER("oops"));
    AgRenderTarget target = ag_render_target(W, H);
    REFUSES(ag_render_pass(renderer, &broken, NULL, &target), AG_ERROR_SHADER, "does not compile");
    assert_host_state(before);
    ag_renderer_destroy(renderer);
    assert_host_state(before);
}

static int queries;

static void counting_get_integer(GLenum name, GLint *value) {
    queries++;
    host.GetIntegerv(name, value);
}

static AgGlFunction counting_loader(const char *name) {
    return strcmp(name, "glGetIntegerv") == 0 ? (AgGlFunction)counting_get_integer
                                              : host_loader(name);
}

TEST(an_exclusive_context_is_only_asked_whether_it_lives) {
    open_host(HOST_CORE, false);
    open_hosted_renderer(counting_loader, true);
    AgRenderTarget target = ag_render_target(W, H);
    AgTexture source = ag_texture(3, 2, AG_FORMAT_SRGBA8);
    RENDERS(ag_copy(renderer, source, &target));
    queries = 0;
    RENDERS(ag_copy(renderer, source, &target));
    ck_assert_int_eq(queries, 1);
}

/* With GL's default filter, which leaves it incomplete for anyone who has no sampler object. */
static GLuint new_texture(GLint storage, GLenum layout, GLenum type, const void *pixels) {
    GLuint name;
    host.GenTextures(1, &name);
    host.BindTexture(GL_TEXTURE_2D, name);
    host.TexImage2D(GL_TEXTURE_2D, 0, storage, W, H, 0, layout, type, pixels);
    return name;
}

static GLuint new_framebuffer(GLuint texture) {
    GLuint name;
    host.GenFramebuffers(1, &name);
    host.BindFramebuffer(GL_FRAMEBUFFER, name);
    host.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return name;
}

TEST_EACH(the_hosts_textures_are_sampled_in_place, HOST_KINDS * 2) {
    open_host((HostKind)(run / 2), false);
    open_hosted_renderer(host_loader, false);
    AgImage codes = noise_image(W, H, AG_FORMAT_SRGBA8, 1, true);
    uint32_t depths[H * W];
    for (uint32_t i = 0; i < H * W; i++)
        depths[i] = i << 24;
    GLuint color =
        new_texture(run % 2 ? GL_SRGB8_ALPHA8 : GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, codes.pixels);
    GLuint depth = new_texture(GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, depths);
    host.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

    AgImage read =
        read_image(ag_host_texture(color, W, H, run % 2 ? AG_FORMAT_SRGBA8 : AG_FORMAT_RGBA8), W, H,
                   AG_FORMAT_SRGBA8);
    AgImage upright = {W, H, AG_FORMAT_SRGBA8, ag_image_row(&codes, H - 1), -4 * W};
    ASSERT_NEAR(worst_difference(&read, &upright), 0, 0);
    read = read_image(ag_host_depth(depth, W, H), W, H, AG_FORMAT_R32F);
    ASSERT_NEAR(*floats_at(&read, 2, 1), ((H - 2) * W + 2) / 256.0, 1e-6);
    ck_assert_int_eq(ag_renderer_stats(renderer).textures, 1); /* the read's own */
    ck_assert_uint_eq(host.GetError(), GL_NO_ERROR);
}

static void assert_stored(GLuint framebuffer, int red) {
    uint8_t stored[4];
    host.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    host.ReadPixels(W - 1, H - 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, stored);
    ASSERT_NEAR(stored[0], red, 1);
}

TEST_EACH(the_hosts_framebuffer_converts_only_as_described, HOST_KINDS * 4) {
    bool srgb = run & 1;
    open_host((HostKind)(run / 4), srgb);
    open_hosted_renderer(host_loader, false);
    GLuint name = run & 2 ? 0
                          : new_framebuffer(new_texture(srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, GL_RGBA,
                                                        GL_UNSIGNED_BYTE, NULL));
    AgRenderTarget plain = ag_host_target(name, W, H, AG_FORMAT_RGBA8);
    paint(&plain, "result = vec4(0.5);");
    assert_stored(name, 128);
    AgRenderTarget converting = ag_host_target(name, W, H, AG_FORMAT_SRGBA8);
    if (srgb) {
        paint(&converting, "result = vec4(0.5);");
        assert_stored(name, 188);
    } else if (name) {
        REFUSES(ag_clear(renderer, (AgColor){0}, &converting), AG_ERROR_INVALID, "not sRGB");
    }
    ck_assert_int_eq(ag_renderer_stats(renderer).framebuffers, 0);
}

TEST(gles_that_must_convert_says_so) {
    setenv("MESA_EXTENSION_OVERRIDE", "-GL_EXT_sRGB_write_control", 1);
    open_host(HOST_GLES, true);
    open_hosted_renderer(host_loader, false);
    skip_unless_mesa();
    AgRenderTarget window = ag_host_target(0, W, H, AG_FORMAT_RGBA8);
    REFUSES(ag_clear(renderer, (AgColor){0}, &window), AG_ERROR_INVALID, "use AG_FORMAT_SRGBA8");
}

TEST(wrong_descriptions_of_the_hosts_objects_are_named) {
    open_host(HOST_CORE, false);
    open_hosted_renderer(host_loader, false);
    GLuint name = new_texture(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    AgTexture texture = ag_host_texture(name, W, H, AG_FORMAT_RGBA8);
    AgRenderTarget own = ag_render_target(W, H);
    AgRenderTarget hosts = ag_host_target(new_framebuffer(name), W, H, AG_FORMAT_RGBA8);
    REFUSES(ag_copy(renderer, texture, &hosts), AG_ERROR_SELF_SAMPLING, "host's framebuffer");
    REFUSES(ag_copy(renderer, ag_target_color(&hosts), &own), AG_ERROR_INVALID, "no texture");
    REFUSES(ag_copy(renderer, ag_host_texture(name, W, H + 1, AG_FORMAT_RGBA8), &own),
            AG_ERROR_INVALID, "is 13x7");
    REFUSES(ag_copy(renderer, ag_host_texture(name, 0, H, AG_FORMAT_RGBA8), &own), AG_ERROR_INVALID,
            "cannot be 0x7");
    REFUSES(ag_copy(renderer, ag_host_texture(name, W, H, AG_FORMAT_SRGBA8), &own),
            AG_ERROR_INVALID, "not sRGB");
    REFUSES(ag_copy(renderer, ag_host_texture(999, W, H, AG_FORMAT_RGBA8), &own), AG_ERROR_INVALID,
            "999 is not");
    host.GenTextures(1, &texture.host_texture);
    host.BindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture.host_texture);
    REFUSES(ag_copy(renderer, texture, &own), AG_ERROR_INVALID, "not a GL_TEXTURE_2D");
    hosts.host_framebuffer = 999;
    REFUSES(ag_clear(renderer, (AgColor){0}, &hosts), AG_ERROR_INVALID, "999 is not");
    hosts.host_framebuffer = new_framebuffer(0);
    REFUSES(ag_clear(renderer, (AgColor){0}, &hosts), AG_ERROR_INCOMPLETE, "no attachment");
    ck_assert_uint_eq(host.GetError(), GL_NO_ERROR);
}

TEST_EACH(the_host_draws_into_a_target_and_samples_it, HOST_KINDS * 2) {
    open_host((HostKind)(run / 2), false);
    open_hosted_renderer(host_loader, false);
    AgRenderTarget target = ag_render_target(W, H);
    target.format = AG_FORMAT_RGBA16F;
    target.depth = AG_DEPTH_TEXTURE;
    target.samples = run % 2 ? ag_min(4, ag_renderer_driver(renderer)->max_samples) : 1;
    for (int frame = 1; frame < 3; frame++, target.width++) {
        uint32_t name;
        RENDERS(ag_target_gl_framebuffer(renderer, &target, &name));
        host.BindFramebuffer(GL_FRAMEBUFFER, name);
        host.ClearBufferfv(GL_COLOR, 0, (float[]){0.5f, 0, (float)frame - 1, 1});
        host.ClearBufferfv(GL_DEPTH, 0, (float[]){0.25f * (float)frame});
        AgImage depth = read_image(ag_target_depth(&target), W, H, AG_FORMAT_R32F);
        ASSERT_NEAR(*floats_at(&depth, 3, 2), 0.25 * frame, 0);
        ASSERT_PIXEL(&target, 3, 2, 188, 0, 255 * (frame - 1), 255);

        RENDERS(ag_texture_gl_name(renderer, ag_target_color(&target), &name));
        host.BindTexture(GL_TEXTURE_2D, name);
        GLint wrap;
        host.GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, &wrap);
        ck_assert_int_eq(wrap, GL_CLAMP_TO_EDGE);
        AgImage seen = read_image(ag_host_texture(name, target.width, H, target.format), W, H,
                                  AG_FORMAT_RGBA32F);
        ASSERT_NEAR(floats_at(&seen, 3, 2)[2], frame - 1, 0);
    }
    ag_release(renderer, target.id); /* while the host has both bound */
    ck_assert_uint_eq(host.GetError(), GL_NO_ERROR);
}

TEST_EACH(a_new_renderer_carries_on_after_a_lost_context, 2) {
    open_host(HOST_CORE, false);
    ASSERT_OK(ag_renderer_create(&renderer, &(AgRendererOptions){.loader = host_loader}, &error));
    AgRenderer *old = renderer;
    AgImage image = noise_image(W, H, AG_FORMAT_SRGBA8, 1, true);
    AgTexture texture = ag_texture_from_image(image);
    AgRenderTarget target = ag_render_target(W, H);
    RENDERS(ag_copy(renderer, texture, &target));
    AgReader *reader;
    RENDERS(ag_reader_create(renderer, 1, &reader));
    RENDERS(ag_reader_start(reader, texture, (AgRect){0, 0, W, H}, AG_FORMAT_SRGBA8, 0));

    close_host();
    if (run)
        REFUSES(ag_copy(renderer, texture, &target), AG_ERROR_CONTEXT, "lost");
    else
        ag_renderer_abandon(renderer);
    open_host(HOST_CORE, false);
    REFUSES(ag_reader_take(reader, &image), AG_ERROR_CONTEXT, "new renderer");
    open_hosted_renderer(host_loader, false);
    RENDERS(ag_copy(renderer, texture, &target));
    /* The new context has given out the same names again. */
    ag_reader_destroy(reader);
    ag_renderer_destroy(old);
    AgImage read = read_bytes(&target);
    ASSERT_NEAR(worst_difference(&read, &image), 0, 0);
    ck_assert_uint_eq(host.GetError(), GL_NO_ERROR);
}

TEST(a_headless_renderer_leaves_the_hosts_context_current) {
    open_host(HOST_GLES, false);
    spoil_host_state();
    HostState *before = query_host_state();
    ck_assert_int_eq(ag_list_devices(&(AgDevice){0}, 1), 1);
    open_renderer();
    AgRenderTarget target = ag_render_target(W, H);
    paint(&target, "result = vec4(0.5, 0, 0, 1);");
    ASSERT_PIXEL(&target, 1, 1, 188, 0, 0, 255);
    assert_host_state(before);
}

typedef struct Worker {
    pthread_t thread;
    AgRenderer *renderer;
    const AgRenderTarget *target; /* the same plain data for all */
    float shade;
    AgStatus status;
    int wrong_frames;
} Worker;

static AgStatus draw_frames(Worker *worker) {
    if (!worker->renderer)
        AG_TRY(ag_renderer_create(&worker->renderer, NULL, NULL));
    for (int frame = 0; frame < 400; frame++) {
        float shade = worker->shade + (float)frame;
        float read[4];
        AG_TRY(ag_clear(worker->renderer, (AgColor){shade, 0, 0, 1}, worker->target));
        AG_TRY(ag_read(worker->renderer, ag_target_color(worker->target), 2, 1,
                       &(AgImage){1, 1, AG_FORMAT_RGBA32F, read}));
        worker->wrong_frames += read[0] != shade;
    }
    return AG_OK;
}

static void *work(void *argument) {
    Worker *worker = argument;
    worker->status = draw_frames(worker);
    ag_renderer_leave_thread(worker->renderer);
    return NULL;
}

TEST(two_renderers_work_at_once_and_change_threads) {
    /* llvmpipe crashes under two threads unless the engine knows it, and makes them take turns. */
    unsetenv("force_gl_renderer");
    AgRenderTarget target = ag_color_target(W, H, AG_FORMAT_RGBA32F);
    Worker workers[] = {{.target = &target, .shade = 0.25f}, {.target = &target, .shade = 0.5f}};
    for (int i = 0; i < 2; i++)
        pthread_create(&workers[i].thread, NULL, work, &workers[i]);
    for (int i = 0; i < 2; i++) {
        pthread_join(workers[i].thread, NULL);
        ck_assert_int_eq(workers[i].status, AG_OK);
        ck_assert_int_eq(draw_frames(&workers[i]), AG_OK);
        ck_assert_int_eq(workers[i].wrong_frames, 0);
    }

    pthread_create(&workers[0].thread, NULL, work, &workers[0]);
    pthread_join(workers[0].thread, NULL);
    ck_assert_int_eq(workers[0].status, AG_ERROR_CONTEXT);
    ASSERT_CONTAINS(ag_renderer_error(workers[0].renderer), "ag_renderer_leave_thread");
    for (int i = 0; i < 2; i++)
        ag_renderer_destroy(workers[i].renderer);
}

TEST(a_context_that_is_missing_or_cannot_be_had_is_named) {
    AgRendererOptions options = {.loader = host_loader};
    ASSERT_FAILS(ag_renderer_create(&renderer, &options, &error), AG_ERROR_CONTEXT,
                 "no GL context");
    setenv("MESA_GL_VERSION_OVERRIDE", "3.0", 1);
    setenv("MESA_GLES_VERSION_OVERRIDE", "2.0", 1);
    AgRendererOptions desktop = {.choose_device = true};
    if (ag_renderer_create(&renderer, &desktop, &error) == AG_OK)
        skip_unless_mesa();
    ASSERT_FAILS(ag_renderer_create(&renderer, &desktop, &error), AG_ERROR_CONTEXT,
                 "device 0 gives no OpenGL 3.3 or OpenGL ES 3.0 context");
}
