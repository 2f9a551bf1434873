#include "room.h"

#include "chrome.frag.h"
#include "room.frag.h"

#include <math.h>
#include <string.h>

enum { BEAMS = 11, BEADS = 9, SLABS = 22 };

const float mirror_plane[4] = {0, 0, 1, 4.9f}, ball_position[3] = {0.5f, 1.3f, -1};

/* The floor comes first. */
static const struct {
    uint32_t rgb;
    float at[3], size[3];
} boxes[] = {
    {0xc4946e, {0, -0.1f, 0}, {10.4f, 0.2f, 10.4f}},
    {0xe0446c, {0, 2.1f, -5.1f}, {10.4f, 4.2f, 0.2f}}, /* the walls */
    {0xe8941e, {-5.1f, 2.1f, 0}, {0.2f, 4.2f, 10}},
    {0x4a86e8, {0, 1.3f, 5.1f}, {10.4f, 2.6f, 0.2f}},
    {0x4cc4b4, {5.1f, 1.3f, 0}, {0.2f, 2.6f, 10}},
    {0xeee6da, {5.1f, 4.05f, 0}, {0.2f, 0.3f, 10.4f}}, /* what the beams rest on */
    {0xeee6da, {5.1f, 3.25f, 5.1f}, {0.2f, 1.3f, 0.2f}},
    {0xf4efe6, {1.1f, 1.8f, -4.97f}, {3.84f, 3.14f, 0.1f}}, /* the mirror's frame */
    {0x17181c, {-4.95f, 2, -0.4f}, {0.1f, 1.56f, 2.68f}},   /* the monitor's */
    {0xeee6da, {0.5f, 0.275f, -1}, {0.9f, 0.55f, 0.9f}},    /* plinths */
    {0xeee6da, {-2.4f, 0.1f, -2.4f}, {1.5f, 0.2f, 1.5f}},
    {0x8a4f2b, {-4.55f, 0.4f, -0.4f}, {0.9f, 0.12f, 3.4f}}, /* a bench */
};

static AgMaterial paint(uint32_t rgb, float gloss) {
    static uint8_t white[] = {255, 255, 255, 255};
    static AgTexture plain;
    if (!plain.id)
        plain = ag_texture_from_image((AgImage){1, 1, AG_FORMAT_SRGBA8, white});
    AgMaterial material = ag_material(room_frag);
    material.cull = AG_CULL_BACK;
    ag_material_set(&material, "color", ag_color(ag_hex(rgb)));
    ag_material_set(&material, "gloss", ag_float(gloss));
    ag_material_set_texture(&material, "image", plain);
    return material;
}

static AgNode placed(AgNode node, const float at[3], const float size[3]) {
    memcpy(node.position, at, sizeof node.position);
    memcpy(node.scale, size, sizeof node.scale);
    return node;
}

static AgNode *add(Room *room, const AgGeometry *shape, AgMaterial material, const float at[3],
                   const float size[3]) {
    int index = room->scene.node_count++;
    room->materials[index] = material;
    room->nodes[index] = placed(ag_node(shape, &room->materials[index]), at, size);
    return &room->nodes[index];
}

static void add_ball_and_screen(Room *room, AgTexture surroundings, AgTexture monitor) {
    surroundings.mipmaps = monitor.mipmaps = true;
    AgMaterial chrome = ag_material(chrome_frag);
    chrome.cull = AG_CULL_BACK;
    ag_material_set_texture(&chrome, "surroundings", surroundings);
    add(room, &room->sphere, chrome, ball_position, (float[]){0.75f, 0.75f, 0.75f})->layers =
        LAYER_BALL;

    AgNode *screen = add(room, &room->plane, ag_image_material(monitor),
                         (float[]){-4.89f, 2, -0.4f}, (float[]){2.56f, 1.44f, 1});
    ag_node_rotate(screen, 90, 0, 1, 0);
    screen->layers = LAYER_SCREEN;
}

/* The model, or else a twisted stack of slabs. */
static AgStatus add_exhibit(Room *room, const char *model, AgError *error) {
    room->exhibit = &room->nodes[room->scene.node_count];
    for (int i = 0; !model && i < SLABS; i++) {
        float side = 0.62f + 0.3f * cosf(0.3f * (float)i);
        add(room, &room->box, paint(i % 2 ? 0x0f9c9a : 0xf4efe6, 1),
            (float[]){-2.4f, 0.255f + 0.11f * (float)i, -2.4f}, (float[]){side, 0.11f, side});
    }
    if (!model)
        return AG_OK;
    AG_TRY(model_load(&room->model, model, paint(0xffffff, 0.3f), error));
    room->nodes[room->scene.node_count++] =
        placed(ag_group(&room->model.root, 1), (float[]){-2.4f, 0.2f, -2.4f}, (float[]){2, 2, 2});
    return AG_OK;
}

AgStatus room_build(Room *room, const char *model, AgTexture surroundings, AgTexture monitor,
                    AgError *error) {
    static const uint32_t bead_colors[] = {0xff4f2e, 0xffc42e, 0x14b8b0};
    AG_TRY(ag_box_geometry(&room->box, 1, 1, 1, error));
    AG_TRY(ag_sphere_geometry(&room->sphere, 1, 40, error));
    AG_TRY(ag_plane_geometry(&room->plane, 1, 1, error));
    room->scene = ag_scene(room->nodes, 0);
    room->scene.background = (AgColor){0.12f, 0.34f, 1, 1};

    room->tint = ag_unlit_material((AgColor){0.8f, 0.88f, 0.88f, 1});
    room->tint.blend = AG_BLEND_MULTIPLY;
    room->tint.cull = AG_CULL_BACK;
    room->glass = placed(ag_node(&room->plane, &room->tint),
                         (float[]){1.1f, 1.8f, -mirror_plane[3]}, (float[]){3.6f, 2.9f, 1});

    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++)
        add(room, &room->box, paint(boxes[i].rgb, 0), boxes[i].at, boxes[i].size);
    ag_material_set(&room->materials[0], "tile_size", ag_float(1));
    for (int i = 0; i < BEAMS; i++)
        add(room, &room->box, paint(0xeee6da, 0), (float[]){0, 4.35f, (float)i - 5},
            (float[]){10.6f, 0.3f, 0.16f});
    add_ball_and_screen(room, surroundings, monitor);
    room->beads = &room->nodes[room->scene.node_count];
    for (int i = 0; i < BEADS; i++)
        add(room, &room->sphere, paint(bead_colors[i % 3], 3), ball_position,
            (float[]){0.13f, 0.13f, 0.13f});
    return add_exhibit(room, model, error);
}

void room_animate(Room *room, AgCamera *watcher, float time) {
    for (int i = 0; i < BEADS; i++) {
        float angle = 6.2831853f * (float)i / BEADS + 0.5f * time;
        room->beads[i].position[0] = ball_position[0] + 1.25f * cosf(angle);
        room->beads[i].position[1] = ball_position[1] + 0.45f * sinf(angle + 0.3f * time);
        room->beads[i].position[2] = ball_position[2] + 1.25f * sinf(angle);
    }
    for (int i = 0; room->exhibit + i < room->nodes + room->scene.node_count; i++)
        ag_node_rotate(&room->exhibit[i], 15 * time + 8 * (float)i, 0, 1, 0);
    watcher->look_at[2] = 0.8f * sinf(0.4f * time) - 1.4f;
}

void room_free(Room *room) {
    ag_geometry_free(&room->box);
    ag_geometry_free(&room->sphere);
    ag_geometry_free(&room->plane);
    model_free(&room->model);
}
