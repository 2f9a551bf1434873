/* What an export makes of a scene: its framing, its edges, its depth and its ids. */
#include "capture/support.h"
#include "image/tools.h"

#include <afterglow/sequence.h>

static AgGeometry square;
static AgMaterial white;
static AgNode nodes[2];
static AgScene scene;
static AgCamera camera;

static void free_square(void *geometry) {
    ag_geometry_free(geometry);
}

/* A white square of side 1 on black, through a camera that sees 2 from top to bottom. */
static AgPicture square_picture(void) {
    open_renderer();
    ASSERT_OK(ag_plane_geometry(&square, 1, 1, &error));
    after_test(free_square, &square);
    white = ag_unlit_material((AgColor){1, 1, 1, 1});
    nodes[0] = nodes[1] = ag_node(&square, &white);
    scene = ag_scene(nodes, 1);
    camera = ag_orthographic_camera(2, 0.1f, 100);
    return ag_scene_picture(&scene, &camera);
}

TEST_EACH(the_shot_is_contained_or_covers, 2) {
    AgPicture picture = square_picture();
    camera.aspect = 2;
    camera.fit = run ? AG_FIT_COVER : AG_FIT_CONTAIN;
    nodes[0].position[0] = nodes[0].position[1] = 0.5f;
    AgExport job = ag_export_to("a.png", 24, 40);
    job.tile = 9;
    RENDERS(ag_export(renderer, &picture, &job));
    /* The shot's width of 4 takes 24 pixels, or its height of 2 takes 40. */
    int side = run ? 20 : 6;
    AgImage saved = open_image("a.png");
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 24; x++) {
            bool inside = x >= 12 && x < 12 + side && y < 20 && y >= 20 - side;
            assert_rgba_at(&saved, x, y, inside ? 0xffffffff : 0xff, 0);
        }
}

TEST_EACH(supersampling_averages_light, 4) {
    AgPicture picture = square_picture();
    nodes[0].position[0] = 0.05f; /* half a pixel */
    if (run == 2)
        white = ag_unlit_material((AgColor){16, 16, 16, 1});
    AgExport job = ag_export_to("a.png", 30, 20);
    job.supersample = run == 3 ? 8 : 2;
    job.transparent = run == 1;
    job.tile = 11;
    RENDERS(ag_export(renderer, &picture, &job));
    AgImage saved = open_image("a.png");
    assert_rgba_at(&saved, 9, 9, job.transparent ? 0 : 0xff, 0);
    assert_rgba_at(&saved, 10, 9, job.transparent ? 0xffffff80 : 0xbcbcbcff, 1);
    assert_rgba_at(&saved, 11, 9, 0xffffffff, 0);
}

TEST(supersampling_keeps_lengths_in_pixels_and_light_above_white) {
    AgPicture picture = square_picture();
    white = ag_unlit_material((AgColor){16, 16, 16, 1});
    AgEffect blur = ag_effect("blur");
    ASSERT_OK(ag_effect_parse(&blur, "sigma", "2", &error));
    picture.chain = ag_chain(&blur, 1);
    AgExport job = ag_export_to("a.exr", 61, 40);
    job.supersample = 2;
    RENDERS(ag_export(renderer, &picture, &job));
    AgImage saved = open_image("a.exr");
    for (int y = 5; y < 15; y++)
        ASSERT_NEAR(floats_at(&saved, 30, y)[1], 8 * erfc((10 - y - 0.5) / 2 / sqrt(2)), 0.15);
}

TEST_EACH(depth_and_ids_are_never_averaged, 4) {
    AgPicture picture = square_picture();
    picture.samples = 4;
    if (run > 0)
        camera = ag_perspective_camera(20, 0.1f, run == 3 ? INFINITY : 100);
    camera.reversed_depth = run > 1;
    scene.node_count = 2;
    nodes[0].id = 10;
    nodes[0].position[2] = 3;
    nodes[0].position[0] = nodes[0].position[1] = -0.5f;
    nodes[1].id = 20;
    ag_node_rotate(&nodes[1], 10, 0, 0, 1);
    AgExport jobs[] = {{"z.exr", ag_view(37, 23), AG_CONTENT_DEPTH, .supersample = 2, .tile = 16},
                       {"id.exr", ag_view(37, 23), AG_CONTENT_IDS, .supersample = 2, .tile = 16}};
    RENDERS(ag_export_all(renderer, &picture, jobs, 2));
    AgImage depth = open_image("z.exr"), ids = open_image("id.exr");
    for (int y = 0; y < 23; y++)
        for (int x = 0; x < 37; x++) {
            float id = *floats_at(&ids, x, y), distance = *floats_at(&depth, x, y);
            ck_assert(id == 0 || id == 10 || id == 20);
            ck_assert(id == 0 ? distance == INFINITY
                              : fabsf(distance - (id == 10 ? 2 : 5)) < 1e-3f);
        }
    ck_assert(*floats_at(&ids, 16, 13) == 10 && *floats_at(&ids, 20, 9) == 20);
    ck_assert(*floats_at(&ids, 36, 0) == 0);
}

static AgStatus step_aside(AgRenderer *drawer, const AgView *view, void *updates) {
    (void)drawer, (void)view;
    nodes[0].position[0] = 0.25f * (float)(*(int *)updates)++;
    return AG_OK;
}

TEST(one_pass_writes_every_content_for_numpy_and_opencv) {
    AgPicture picture = square_picture();
    int updates = 0;
    picture.update = step_aside;
    picture.user = &updates;
    nodes[0].id = 70000;
    nodes[0].position[2] = camera.position[2] - 3;
    AgView view = ag_view(16, 8);
    Listener listener = {0};
    AgExport jobs[] = {
        {"z%d.npy", view, AG_CONTENT_DEPTH},    {"z%d.tif", view, AG_CONTENT_DEPTH},
        {"id%d.npy", view, AG_CONTENT_IDS},     {"id%d.tif", view, AG_CONTENT_IDS},
        {"n%d.npy", view, AG_CONTENT_NORMALS},  {"n%d.tif", view, AG_CONTENT_NORMALS},
        {"v%d.npy", view, AG_CONTENT_VELOCITY}, {"c%d.png", ag_view(32, 16)}};
    for (int i = 0; i < AG_COUNT(jobs); i++) {
        jobs[i] = listened_to(jobs[i], &listener);
        jobs[i].saved = NULL;
    }
    AgFrames frames = ag_frames(2, 4, 30);
    RENDERS(ag_export_frames_all(renderer, &picture, jobs, AG_COUNT(jobs), &frames));
    ck_assert_int_eq(updates, 4);
    ASSERT_NEAR(listener.done, 1, 1e-9);
    save_text(
        "read.py",
        "import cv2, numpy as np\n"
        "on = np.zeros((8, 16), bool); on[2:6, 8:12] = True\n"
        "expected = {'z': np.where(on, 3, np.inf), 'id': on * 70000, 'n': on[..., None] * [0, 0, "
        "1]}\n"
        "for name, values in expected.items():\n"
        "    tiff = cv2.imread(name + '2.tif', cv2.IMREAD_UNCHANGED)\n"
        "    for array in np.load(name + '2.npy'), tiff[..., ::-1] if name == 'n' else tiff:\n"
        "        np.testing.assert_allclose(array, values, atol=1e-4)\n"
        "np.testing.assert_allclose(np.load('v2.npy'), on[..., None] * [1 / 16, 0, 0], atol=1e-4)\n"
        "assert (cv2.imread('c2.png')[::2, ::2, 0] == on * 255).all()\n");
    SUCCEEDS(PYTHON " read.py");
}

/* The figures of the dataset guide. */
TEST_EACH(depth_is_as_precise_as_the_guide_says, 3) {
    AgPicture picture = square_picture();
    camera = ag_perspective_camera(45, run == 1 ? 1 : 0.1f, 1000);
    camera.reversed_depth = run == 2;
    camera.position[2] = 0;
    camera.look_at[2] = -1;
    double worst = 0;
    for (int i = 0; i < 20; i++) {
        float distance = 100 + 0.0137f * (float)i;
        nodes[0].position[2] = -distance;
        nodes[0].scale[0] = nodes[0].scale[1] = 200;
        RENDERS(
            ag_export(renderer, &picture, &(AgExport){"z.npy", ag_view(4, 4), AG_CONTENT_DEPTH}));
        AgImage depth = open_image("z.npy");
        worst = fmax(worst, fabsf(floats_at(&depth, 1, 2)[0] - distance));
    }
    ck_assert_double_lt(worst, ((double[]){0.0105, 0.0009, 0.000025})[run]);
}
