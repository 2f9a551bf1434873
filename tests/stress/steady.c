/* Once the first frames have built what they need, a frame allocates nothing and creates nothing.
 */
#include "stress/inject.h"
#include "support/mirror_frame.h"

#include <afterglow/afterglow.h>

static AgGeometry box;
static AgNode nodes[50];

static AgStatus move(AgRenderer *unused, const AgView *view, void *user) {
    (void)unused;
    ag_node_rotate(&nodes[0], 90 * (float)view->time, 1, 2, 0);
    ag_geometry_changed(&box);
    return ag_effect_set(user, "sigma", ag_pixels(2 + (float)view->time), NULL);
}

static void draw_frames(AgWindow *window, const AgPicture *picture, int count) {
    while (count-- > 0 && ag_window_begin(window)) {
        RENDERS(ag_window_draw(window, picture));
        RENDERS(draw_mirror_frame(ag_window_target(renderer)));
        ag_overlay_panel(ag_window_overlay(window), AG_TOP_LEFT, ag_hex(0xffffff), "Steady");
        ag_window_end(window);
    }
}

TEST(a_steady_frame_allocates_nothing) {
    ASSERT_OK(ag_box_geometry(&box, 1, 1, 1, &error));
    AgMaterial materials[] = {ag_unlit_material((AgColor){4, 1, 0, 0.5f}),
                              ag_lit_material(ag_hex(0x2060ff))};
    for (int i = 0; i < AG_COUNT(nodes); i++)
        nodes[i] = ag_node(&box, &materials[i > 2]);
    AgScene scene = ag_scene(nodes, AG_COUNT(nodes));
    AgCamera camera = ag_perspective_camera(45, 1, 10);
    AgEffect effects[] = {ag_effect("blur"), ag_effect("feedback"), ag_effect("bloom"),
                          ag_effect("tonemap")};
    AgPicture picture = ag_scene_picture(&scene, &camera);
    picture.chain = ag_chain(effects, AG_COUNT(effects));
    picture.chain.timed = true;
    picture.update = move;
    picture.user = &effects[0];

    AgWindowOptions options = ag_window_options("Steady");
    options.width = 97;
    options.height = 55;
    options.headless = options.probe = true;
    AgWindow *window;
    ASSERT_OK(ag_window_open(&window, &options, &error));
    renderer = ag_window_renderer(window);
    draw_frames(window, &picture, 20);
    AgStats before = ag_renderer_stats(renderer);
    arm_fault(FAULT_ALLOCATION, 0);
    draw_frames(window, &picture, 10);
    bool allocated = disarm_fault();
    AgStats after = ag_renderer_stats(renderer);
    ck_assert(!allocated);
    ck_assert_uint_eq(after.objects_created, before.objects_created);
    ck_assert_uint_ge(after.passes - before.passes, 40);
    ASSERT_OK(ag_window_close(window, &error));
    ag_geometry_free(&box);
}
