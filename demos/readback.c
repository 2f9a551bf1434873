/* Reads that never stall. Each frame starts a read of the pixel under a roaming marker, and a
 * swatch shows whichever read has come back. A click picks an object from the id attachment. */
#include <afterglow/afterglow.h>

#include "glossy.frag.h"
#include "select.frag.h"

#include <math.h>
#include <stdio.h>

enum { BEADS = 260, COLORS = 13, READS = 4 };

static AgNode beads[BEADS];
static AgScene scene;
static AgCamera camera;
static AgRenderTarget offscreen;
static const AgNode *selected;
static bool select_marked;
static uint8_t swatch[4];
static int64_t frames_late;

/* The beads are set like a sunflower's seeds, and waves run out through them. */
static AgStatus update(AgRenderer *renderer, const AgView *view, void *user) {
    (void)renderer, (void)user;
    for (int i = 0; i < BEADS; i++) {
        float radius = 0.27f * sqrtf((float)i + 0.4f), time = (float)view->time;
        float angle = 2.3999632f * (float)i + 0.08f * time, wave = cosf(1.7f * radius - time);
        beads[i].position[0] = radius * cosf(angle);
        beads[i].position[1] = radius * sinf(angle);
        beads[i].position[2] = 0.45f * wave + 0.2f;
        for (int axis = 0; axis < 3; axis++)
            beads[i].scale[axis] = 0.255f + 0.03f * wave;
    }
    return AG_OK;
}

static AgStatus draw(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                     void *user) {
    (void)user;
    offscreen.width = view->width;
    offscreen.height = view->height;
    AG_TRY(ag_render(renderer, &scene, &camera, &offscreen));

    AgMaterial select = ag_material(select_frag);
    ag_material_set_texture(&select, "scene", ag_target_color(&offscreen));
    ag_material_set_texture(&select, "ids", ag_target_attachment(&offscreen, 1));
    ag_material_set(&select, "selected", ag_uint(selected ? selected->id : 0));
    ag_material_set(&select, "width", ag_percent(0.7f));
    return ag_render_pass(renderer, &select, view, target);
}

static AgStatus read_marked(AgWindow *window, AgReader *reader, int x, int y) {
    int64_t frame = ag_window_view(window)->frame;
    for (AgRead read; ag_reader_poll(reader, frame, &read); frames_late = read.frames_late)
        AG_TRY(ag_reader_take(reader, &(AgImage){1, 1, AG_FORMAT_SRGBA8, swatch}));
    AgTexture shown = ag_target_color(ag_window_target(ag_window_renderer(window)));
    AgStatus status = ag_reader_start(reader, shown, (AgRect){x, y, 1, 1}, AG_FORMAT_SRGBA8, frame);
    return status == AG_ERROR_BUSY ? AG_OK : status; /* a full ring skips a frame */
}

static void show_swatch(AgOverlay *overlay, int x, int y) {
    unsigned rgb = (unsigned)(swatch[0] << 16 | swatch[1] << 8 | swatch[2]);
    char text[96];
    snprintf(text, sizeof text, "colour\t#%06x\nframes late\t%d\nselected id\t%u", rgb,
             (int)frames_late, selected ? selected->id : 0);
    int unit = ag_overlay_table(overlay, AG_TOP_LEFT, text).height / 24 + 1;
    AgColor white = ag_hex(0xffffff);
    ag_overlay_box(overlay, (AgRect){x - 4 * unit, y - unit / 2, 8 * unit, unit}, white);
    ag_overlay_box(overlay, (AgRect){x - unit / 2, y - 4 * unit, unit, 8 * unit}, white);
    ag_overlay_box(overlay, (AgRect){x + 3 * unit, y - 21 * unit, 18 * unit, 18 * unit}, white);
    ag_overlay_box(overlay, (AgRect){x + 4 * unit, y - 20 * unit, 16 * unit, 16 * unit},
                   ag_hex(rgb));
}

static AgStatus run_frame(AgWindow *window, AgReader *reader) {
    const AgView *view = ag_window_view(window);
    int x = (int)(view->width * (0.5 + 0.33 * sin(0.31 * view->time)));
    int y = (int)(view->height * (0.5 - 0.28 * sin(0.43 * view->time)));

    /* Until the next draw, the target holds the frame that the viewer clicked on. */
    AgRenderer *renderer = ag_window_renderer(window);
    AgPointer pointer = ag_window_pointer(window);
    if (pointer.clicked)
        AG_TRY(ag_pick(renderer, &scene, &offscreen, (int)pointer.x, (int)pointer.y, &selected));
    if (select_marked)
        AG_TRY(ag_pick(renderer, &scene, &offscreen, x, y, &selected));

    AgPicture picture = ag_drawn_picture(draw, NULL);
    picture.update = update;
    AG_TRY(ag_window_draw(window, &picture));
    AG_TRY(read_marked(window, reader, x, y));
    show_swatch(ag_window_overlay(window), x, y);
    ag_window_end(window);
    return AG_OK;
}

static AgStatus run(AgWindow *window, void *user) {
    (void)user;
    AgReader *reader;
    AgStatus status = ag_reader_create(ag_window_renderer(window), READS, &reader);
    while (status == AG_OK && ag_window_begin(window))
        status = run_frame(window, reader);
    ag_reader_destroy(reader);
    return status;
}

static void toggle_pause(AgWindow *window, void *user) {
    (void)user;
    ag_window_pause(window, !ag_window_paused(window));
}

int main(int argc, char **argv) {
    static const uint32_t palette[COLORS] = {0xff4f5e, 0xff7a3c, 0xffb12e, 0xf5d98b, 0xf2e8dc,
                                             0x9fe0c8, 0x14b8b0, 0x1f8fd0, 0x2f55d4, 0x5b3fc4,
                                             0x8f3fc0, 0xc93fa8, 0xf0458a};
    AgGeometry sphere;
    if (ag_sphere_geometry(&sphere, 1, 28, NULL) != AG_OK)
        return 1;
    AgMaterial materials[COLORS];
    for (int i = 0; i < COLORS; i++) {
        materials[i] = ag_material(glossy_frag);
        materials[i].cull = AG_CULL_BACK;
        ag_material_set(&materials[i], "color", ag_color(ag_hex(palette[i])));
    }
    /* Every thirteenth seed is on the same spiral, and neighbouring spirals are five apart. */
    for (int i = 0; i < BEADS; i++) {
        beads[i] = ag_node(&sphere, &materials[i * 5 % COLORS]);
        beads[i].id = (uint32_t)i + 1;
    }
    scene = ag_scene(beads, BEADS);
    scene.background = ag_hex(0x0e1020);
    camera = ag_perspective_camera(30, 1, 20);
    camera.position[1] = -3.5f;
    camera.position[2] = 7.5f;
    offscreen = ag_render_target(1, 1);
    offscreen.format = AG_FORMAT_RGBA16F;
    offscreen.extra[0] = AG_FORMAT_ID;
    offscreen.samples = 4;

    AgKey keys[] = {
        ag_toggle_key("M", "select under the marker", &select_marked),
        ag_action_key("Space", "pause", toggle_pause),
    };
    AgWindowOptions options = ag_window_options("Readback");
    options.orbit = (AgOrbit){&camera, .distance = {4, 15}};
    options.keys = keys;
    options.key_count = sizeof keys / sizeof *keys;
    int status = ag_window_main_loop(options, run, argc, argv);
    ag_geometry_free(&sphere);
    return status;
}
