/* Each part of a typical run is tried once for every call that can fail in it, on a new renderer.
 * It must report the fault, leave its file as it was, and then work. The sanitizers find leaks. */
#include "stress/inject.h"
#include "support/host.h"
#include "support/mirror_frame.h"

#include <afterglow/afterglow.h>

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 23, HEIGHT = 11 };

static AgTexture photo;
static AgCamera camera;
static AgRenderTarget target;

static AgStatus make_renderer(const char *path) {
    (void)path;
    AgRenderer *second;
    AG_TRY(ag_renderer_create(&second, &(AgRendererOptions){.loader = host_loader}, &error));
    ag_renderer_destroy(second);
    return AG_OK;
}

static AgStatus draw_scene(const char *path) {
    (void)path;
    AgGeometry box;
    AG_TRY(ag_box_geometry(&box, 1, 1, 1, &error));
    AgTexture small = photo;
    small.mipmaps = true;
    AgMaterial materials[] = {ag_image_material(small), ag_lit_material((AgColor){4, 1, 0, 1})};
    AgNode nodes[80];
    for (int i = 0; i < AG_COUNT(nodes); i++) {
        nodes[i] = ag_node(&box, &materials[i > 0]);
        nodes[i].position[0] = (float)i;
    }
    AgScene scene = ag_scene(nodes, AG_COUNT(nodes));
    AgRenderTarget smooth = ag_render_target(WIDTH, HEIGHT);
    smooth.samples = ag_min(4, ag_renderer_driver(renderer)->max_samples);
    smooth.hdr_resolve = true;
    smooth.depth = AG_DEPTH_TEXTURE;
    AgStatus status = ag_render(renderer, &scene, &camera, &smooth);
    if (status == AG_OK)
        status = ag_copy(renderer, ag_target_color(&smooth), &target);
    ag_release(renderer, smooth.id);
    ag_release(renderer, box.id);
    ag_geometry_free(&box);
    return status;
}

static AgStatus draw_mirror(const char *path) {
    (void)path;
    return draw_mirror_frame(&target);
}

static AgStatus draw_picture(const char *path) {
    (void)path;
    AgScene scene = ag_scene(NULL, 0);
    AgPicture picture = ag_scene_picture(&scene, &camera);
    picture.samples = 4;
    picture.stencil = true;
    return ag_render_picture(renderer, &picture, NULL, &target);
}

static AgStatus run_effects(const AgEffect *effects, int count) {
    AgChain chain = ag_chain(effects, count);
    AgView view = ag_view(WIDTH, HEIGHT);
    AG_TRY(ag_chain_state_create(renderer, &view.state));
    AgStatus status = ag_render_chain(renderer, &chain, photo, &view, &target);
    ag_chain_state_destroy(renderer, view.state);
    return status;
}

static AgStatus run_chain(const char *path) {
    (void)path;
    AgEffect effects[] = {ag_effect("blur"), ag_effect("feedback")};
    return run_effects(effects, AG_COUNT(effects));
}

static void write_assets(void) {
    save_text(
        "echo.fs",
        "/*{\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"},"
        "{\"NAME\": \"gain\", \"TYPE\": \"float\", \"DEFAULT\": 0.5}],"
        "\"PASSES\": [{\"TARGET\": \"small\", \"WIDTH\": \"$WIDTH/2\"}, {}]}*/\n"
        "#define SEEN(x) IMG_THIS_NORM_PIXEL(x)\n"
        "void main() { gl_FragColor = PASSINDEX == 0 ? SEEN(inputImage) : gain * SEEN(small); }");
    save_text(
        "toy.glsl",
        "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iResolution.xy).bgra; }");
    save_text("invert.cube", "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n");
}

static AgStatus run_from_file(const char *path) {
    AgAssets *assets;
    AgEffect effect = ag_effect("lut");
    AG_TRY(ag_assets_create(&assets, &error));
    AgStatus status = strstr(path, ".cube")
                          ? ag_assets_load_param(assets, &effect, "file", path, &error)
                          : ag_assets_load_effect(assets, path, &effect, &error);
    if (status == AG_OK)
        status = run_effects(&effect, 1);
    ag_assets_destroy(assets, renderer);
    return status;
}

static AgStatus draw_text(const char *path) {
    (void)path;
    AgOverlay *overlay;
    AG_TRY(ag_overlay_create(renderer, &overlay));
    ag_overlay_begin(overlay, WIDTH, HEIGHT, 0.5f);
    ag_overlay_text(overlay, 1, 1, (AgColor){1, 1, 1, 1}, "Hi");
    AgStatus status = ag_overlay_draw(overlay, NULL, &target);
    ag_overlay_destroy(overlay);
    return status;
}

static AgStatus save_image(const char *path) {
    return ag_image_save(&photo.image, path, &error);
}

static AgStatus load_image(const char *path) {
    AgTexture loaded;
    AG_TRY(ag_texture_load(&loaded, path, &error));
    AgStatus status = ag_copy(renderer, loaded, &target);
    ag_release(renderer, loaded.id);
    ag_image_free(&loaded.image);
    return status;
}

static AgStatus take_screenshot(const char *path) {
    AgScreenshots *queue;
    AG_TRY(ag_copy(renderer, photo, &target));
    AG_TRY(ag_screenshots_create(renderer, NULL, NULL, &queue));
    AgStatus status = ag_screenshot(queue, &target, path);
    if (status == AG_OK)
        status = ag_screenshots_finish(queue);
    ag_screenshots_destroy(queue);
    return status;
}

static AgStatus export_tiles(const char *path) {
    AgEffect effects[] = {ag_effect("blur"), ag_effect("vignette")};
    AgPicture picture = ag_image_picture(photo);
    picture.chain = ag_chain(effects, AG_COUNT(effects));
    AgExport job = ag_export_to(path, WIDTH, HEIGHT);
    job.tile = 16;
    return ag_export(renderer, &picture, &job);
}

static AgStatus export_frames(const char *path) {
    AgPicture picture = ag_image_picture(photo);
    AgExport job = ag_export_to(path, WIDTH, HEIGHT);
    AgFrames frames = ag_frames(0, 3, 30);
    return ag_export_frames(renderer, &picture, &job, &frames);
}

typedef struct Job {
    AgStatus (*run)(const char *path);
    const char *path; /* of a file that is there beforehand */
} Job;

static const Job jobs[] = {
    {make_renderer, "a.png"},       {draw_scene, "a.png"},      {run_chain, "a.png"},
    {draw_text, "a.png"},           {save_image, "a.png"},      {save_image, "a.jpg"},
    {save_image, "a.exr"},          {load_image, "a.png"},      {load_image, "a.jpg"},
    {load_image, "a.exr"},          {take_screenshot, "a.png"}, {export_tiles, "a.png"},
    {export_frames, "a.png"},       {run_from_file, "echo.fs"}, {run_from_file, "toy.glsl"},
    {run_from_file, "invert.cube"}, {draw_mirror, "a.png"},     {draw_picture, "a.png"},
};

/* What a job leaves behind. */
typedef struct Outcome {
    uint8_t pixels[HEIGHT][WIDTH][4];
    char file[8192];
    int files, objects;
} Outcome;

static void look_at_files(Outcome *outcome, const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert(file && fread(outcome->file, 1, sizeof outcome->file, file) > 0);
    fclose(file);
    DIR *folder = opendir(".");
    while (readdir(folder))
        outcome->files++;
    closedir(folder);
}

static void assert_same(const Outcome *actual, const Outcome *expected) {
    ck_assert_int_eq(actual->files, expected->files);
    ck_assert_int_eq(actual->objects, expected->objects);
    ck_assert(memcmp(actual->file, expected->file, sizeof actual->file) == 0);
    ck_assert(memcmp(actual->pixels, expected->pixels, sizeof actual->pixels) == 0);
}

static void begin(Job job, const AgImage *old) {
    if (job.run == run_from_file)
        write_assets();
    else
        ASSERT_OK(ag_image_save(old, job.path, &error));
    ASSERT_OK(ag_renderer_create(&renderer, &(AgRendererOptions){.loader = faulty_loader}, &error));
    error = (AgError){0};
}

static Outcome finish(Job job) {
    Outcome outcome = {0};
    RENDERS(ag_clear(renderer, (AgColor){0, 0, 1, 1}, &target));
    RENDERS(job.run(job.path));
    RENDERS(ag_read(renderer, ag_target_color(&target), 0, 0,
                    &(AgImage){WIDTH, HEIGHT, AG_FORMAT_SRGBA8, outcome.pixels}));
    look_at_files(&outcome, job.path);
    AgStats stats = ag_renderer_stats(renderer);
    outcome.objects = stats.framebuffers + stats.renderbuffers + stats.textures + stats.buffers +
                      stats.programs + stats.other_objects;
    ag_renderer_destroy(renderer);
    return outcome;
}

static void assert_reported(Fault fault, int spared, AgStatus status) {
    const char *message = error.status ? error.message : ag_renderer_error(renderer);
    bool named = fault == FAULT_WRITE ? status == AG_ERROR_FILE && strstr(message, "No space")
                                      : status == AG_ERROR_MEMORY && strstr(message, "memory");
    ck_assert_msg(named, "fault %d at call %d gives status %d: %s", fault, spared, status, message);
}

TEST_EACH(every_fault_is_reported_and_survived, AG_COUNT(jobs)) {
    Job job = jobs[run];
    open_host(HOST_CORE, false);
    photo = ag_texture_from_image(noise_image(WIDTH, HEIGHT, AG_FORMAT_SRGBA8, 1, false));
    camera = ag_perspective_camera(45, 1, 10);
    target = ag_render_target(WIDTH, HEIGHT);
    AgImage old = noise_image(5, 3, AG_FORMAT_SRGBA8, 1, true);
    Outcome untouched = {0};
    begin(job, &old);
    look_at_files(&untouched, job.path);
    Outcome expected = finish(job);

    int faults = 0;
    for (Fault fault = 0; fault < FAULT_KINDS; fault++) {
        for (int spared = 0;; spared++, faults++) {
            begin(job, &old);
            arm_fault(fault, spared);
            AgStatus status = job.run(job.path);
            if (!disarm_fault()) {
                RENDERS(status);
                ag_renderer_destroy(renderer);
                break;
            }
            assert_reported(fault, spared, status);
            Outcome left = {0};
            look_at_files(&left, job.path);
            assert_same(&left, &untouched);
            Outcome retried = finish(job);
            assert_same(&retried, &expected);
        }
    }
    ck_assert_int_gt(faults, 0);
}
