/* Five uses of render targets in one room: a shadow map, a mirror cut out by the stencil, a ball
 * that reflects a live cube map, a monitor that shows another camera, and split screen.
 *
 *     mirror-room [MODEL] [OPTION...]     MODEL is a glTF or OBJ file to show */
#include "room.h"

#include <stdio.h>

static Room room;
static AgCamera eye, sun, watcher;
static AgRenderTarget shadow_map, surroundings, monitor;
static bool split, shadows = true;

/* The room as one camera sees it, with its reflection in the mirror. */
static AgStatus draw_room(AgRenderer *renderer, const AgCamera *camera, const AgView *view,
                          const AgRenderTarget *target) {
    /* Mark the mirror's pixels in the stencil. */
    AgScene glass = ag_scene(&room.glass, 1);
    glass.background = room.scene.background;
    glass.stencil = (AgStencil){.reference = 1, .pass = AG_STENCIL_REPLACE};
    AG_TRY(ag_render_view(renderer, &glass, camera, view, target));

    /* Draw the room there, as the camera's reflection sees it. */
    AgScene reflected = room.scene;
    reflected.stencil = (AgStencil){AG_COMPARE_EQUAL, 1};
    reflected.clear = false;
    reflected.clear_depth = true;
    AgCamera reflection = ag_mirror_camera(camera, mirror_plane);
    AG_TRY(ag_render_view(renderer, &reflected, &reflection, view, target));

    /* The glass tints that, and its depth keeps the wall behind from being drawn over it. */
    glass.clear = false;
    glass.clear_depth = true;
    AG_TRY(ag_render_view(renderer, &glass, camera, view, target));
    AgScene direct = room.scene;
    direct.clear = false;
    return ag_render_view(renderer, &direct, camera, view, target);
}

/* These targets have sizes of their own, so they are drawn once a frame and serve every tile. */
static AgStatus update(AgRenderer *renderer, const AgView *view, void *user) {
    (void)user;
    room_animate(&room, &watcher, (float)view->time);

    AgMaterial depth_only = ag_unlit_material(ag_hex(0));
    depth_only.skip_color = true;
    AgScene casters = room.scene;
    casters.override_material = &depth_only;
    casters.node_count *= shadows;
    AG_TRY(ag_render(renderer, &casters, &sun, &shadow_map));

    /* A draw cannot sample its own target, so each camera leaves out what shows its picture. */
    for (surroundings.layer = 0; surroundings.layer < 6; surroundings.layer++) {
        AgCamera face = ag_cube_camera(ball_position, surroundings.layer, 0.1f, 40);
        face.layer_mask = ~(uint32_t)LAYER_BALL;
        AG_TRY(draw_room(renderer, &face, NULL, &surroundings));
    }
    AgCamera feed = watcher;
    feed.layer_mask = ~(uint32_t)LAYER_SCREEN;
    return draw_room(renderer, &feed, NULL, &monitor);
}

/* Draws the columns from `left` to `right` as a picture of their own. The target may hold only a
 * tile of the whole, so this finds the part of those columns that is in the tile. */
static AgStatus draw_pane(AgRenderer *renderer, const AgCamera *camera, int left, int right,
                          AgView view, AgRenderTarget target) {
    AgRect tile = ag_view_rect(&view);
    int first = left > tile.x ? left : tile.x;
    int width = (right < tile.x + tile.width ? right : tile.x + tile.width) - first;
    view.width = right - left;
    view.tile = (AgRect){first - left, tile.y, width, tile.height};
    target.viewport = (AgRect){first - tile.x, 0, width, tile.height};
    return width > 0 ? draw_room(renderer, camera, &view, &target) : AG_OK;
}

static AgStatus draw(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                     void *user) {
    (void)user;
    if (!split)
        return draw_room(renderer, &eye, view, target);
    AG_TRY(draw_pane(renderer, &eye, 0, view->width / 2, *view, *target));
    return draw_pane(renderer, &watcher, view->width / 2, view->width, *view, *target);
}

static AgCamera placed(AgCamera camera, float x, float y, float z, float look_at_height) {
    camera.position[0] = x;
    camera.position[1] = y;
    camera.position[2] = z;
    camera.look_at[1] = look_at_height;
    return camera;
}

static void describe_targets(void) {
    shadow_map = ag_color_target(2048, 2048, AG_FORMAT_R8);
    shadow_map.depth = AG_DEPTH_TEXTURE;
    monitor = ag_render_target(480, 270);
    monitor.format = AG_FORMAT_RGBA16F;
    monitor.stencil = true;
    surroundings = ag_target_clone(&monitor);
    surroundings.shape = AG_SHAPE_CUBE;
    surroundings.width = surroundings.height = 256;
}

static int show(int argc, char **argv) {
    eye = placed(ag_perspective_camera(52, 0.1f, 40), 2.1f, 1.7f, 3.7f, 1.5f);
    watcher = placed(ag_perspective_camera(45, 0.1f, 40), 4.3f, 3.2f, -3.9f, 1);
    sun = placed(ag_orthographic_camera(15, 4, 26), 8.5f, 12.5f, 6, 1.5f);
    room.scene.light = (AgLight){{8.5f, 11, 6},
                                 {2.3f, 1.95f, 1.5f, 1},
                                 {0.3f, 0.37f, 0.56f, 1},
                                 ag_target_depth(&shadow_map),
                                 &sun};

    AgEffect effects[] = {ag_effect("bloom"), ag_effect("tonemap")};
    ag_effect_parse(&effects[0], "threshold", "1.6", NULL);
    AgPicture picture = ag_drawn_picture(draw, NULL);
    picture.update = update;
    picture.samples = 4;
    picture.stencil = true;
    picture.chain = ag_chain(effects, 2);

    AgKey keys[] = {ag_toggle_key("S", "split screen", &split),
                    ag_toggle_key("H", "shadows", &shadows)};
    AgWindowOptions options = ag_window_options("Mirror room");
    options.keys = keys;
    options.key_count = sizeof keys / sizeof *keys;
    options.orbit = (AgOrbit){&eye, .spin = -2, .distance = {2.6f, 4.8f}, .elevation = {-12, 30}};
    return ag_window_main(options, &picture, argc, argv);
}

int main(int argc, char **argv) {
    const char *model = argc > 1 && argv[1][0] != '-' ? argv[1] : NULL;
    if (model) {
        argv[1] = argv[0];
        argc--, argv++;
    }
    describe_targets();
    AgError error;
    int status = 1;
    if (room_build(&room, model, ag_target_color(&surroundings), ag_target_color(&monitor),
                   &error) == AG_OK)
        status = show(argc, argv);
    else
        fprintf(stderr, "%s: %s\n", argv[0], error.message);
    room_free(&room);
    return status;
}
