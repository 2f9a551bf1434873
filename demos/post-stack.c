/* A lit HDR scene under a chain of effects. Switch them on and off, and watch the chain fuse what
 * is left into as few passes as it can. */
#include <afterglow/afterglow.h>

#include "stone.frag.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* In the order of a full stack. Each line is as a look or the command would have it. */
static const struct {
    const char *key;
    bool enabled;
    const char *line;
} stack[] = {
    {"1", true, "ssao intensity=1.5"},
    {"G", true, "reflections ids=1 quality=medium reflectance=0.12"},
    {"2", false, "outline"},
    {"3", true, "fog color=#222c4c density=0.06 start=5 sky=0"},
    {"J", true, "god-rays direction=-50,15,-34 threshold=1 sky_only=true intensity=0.5"},
    {"4", true, "depth-of-field focus=6 aperture=1.5%"},
    {"K", true, "taa"},
    {"L", true, "motion-blur shutter=1"},
    {"5", false, "depth-linearize"},
    {"6", false, "feedback half_life=0.15"},
    {"7", false, "blur"},
    {"Z", true, "auto-exposure stops=-1.8"},
    {"Q", false, "exposure stops=1"},
    {"8", true, "bloom threshold=1.5"},
    {"X", true, "lens-flare threshold=4 intensity=0.012"},
    {"W", true, "tonemap"},
    {"E", true, "grade saturation=1.05"},
    {"C", false, "curves shadows=1 hue=-30"},
    {"R", false, "lut"},
    {"V", false, "chroma-key color=#222c4c"},
    {"T", false, "blend mode=screen fit=cover"},
    {"Y", false, "fxaa"},
    {"B", false, "smaa"},
    {"M", false, "upscale"},
    {"U", false, "sharpen"},
    {"I", false, "pixelate"},
    {"0", false, "chromatic-aberration"},
    {"9", false, "lens-distortion"},
    {"N", false, "crt lines=180"},
    {"O", true, "vignette"},
    {"P", true, "grain amount=0.03"},
    {"A", false, "dither bits=3"},
};

enum { EFFECTS = sizeof stack / sizeof *stack, MAX_PASSES = 128 };
enum { LAMPS = 5, PILLARS = 14, STEPS = 3 };

static AgLook *look;
static float render_scale = 1;
static AgNode nodes[LAMPS + 2 * PILLARS + STEPS + 3];
static AgMaterial ground, stone, marble, moon, glows[LAMPS];
static AgCamera camera;
static float lamp_positions[LAMPS][3];
static const float lamp_colors[LAMPS][3] = {
    {4, 1.3f, 0.2f}, {0.3f, 2.6f, 4.5f}, {5, 0.5f, 1}, {5, 2.8f, 0.8f}, {0.3f, 1.6f, 2.6f}};

static AgMaterial stone_material(uint32_t rgb, float polish) {
    AgMaterial material = ag_material(stone_frag);
    material.cull = AG_CULL_BACK;
    ag_material_set(&material, "color", ag_color(ag_hex(rgb)));
    ag_material_set(&material, "polish", ag_float(polish));
    ag_material_set(&material, "lamp_positions", ag_array(AG_TYPE_VEC3, *lamp_positions, LAMPS));
    ag_material_set(&material, "lamp_colors", ag_array(AG_TYPE_VEC3, *lamp_colors, LAMPS));
    return material;
}

/* On a circle round the middle, facing it. */
static AgNode placed(AgNode node, float radius, float degrees, float y, const float size[3]) {
    node.position[0] = radius * sinf(0.01745329f * degrees);
    node.position[1] = y;
    node.position[2] = radius * cosf(0.01745329f * degrees);
    ag_node_rotate(&node, degrees, 0, 1, 0);
    memcpy(node.scale, size, sizeof node.scale);
    return node;
}

static void build_temple(const AgGeometry *box, const AgGeometry *ball) {
    ground = stone_material(0x6c707c, 160);
    stone = stone_material(0xc4bcb2, 12);
    marble = stone_material(0x38343c, 500);
    AgNode *next = nodes;
    for (int i = 0; i < LAMPS; i++) {
        const float *light = lamp_colors[i];
        glows[i] = ag_unlit_material((AgColor){12 * light[0], 12 * light[1], 12 * light[2], 1});
        *next++ = ag_node(ball, &glows[i]);
    }
    *next++ = placed(ag_node(ball, &marble), 0, 0, 1.6f, (float[]){1, 1, 1});
    for (int i = 0; i < STEPS; i++) {
        float side = 1.5f + 0.9f * (float)i, y = 0.5f - 0.2f * (float)i;
        *next++ = placed(ag_node(box, &stone), 0, 0, y, (float[]){side, 0.2f, side});
    }
    for (int i = 0; i < 2 * PILLARS; i++) {
        float radius = i % 2 ? 13 : 7.5f, degrees = 180.0f * (float)i / PILLARS;
        *next++ = placed(ag_node(box, &stone), radius, degrees, 5, (float[]){0.9f, 10, 0.6f});
    }
    moon = ag_unlit_material((AgColor){5, 6, 9, 1});
    moon.depth_write = false; /* so it counts as sky */
    *next++ = placed(ag_node(ball, &moon), 60, 236, 15, (float[]){2.2f, 2.2f, 2.2f});
    *next = placed(ag_node(box, &ground), 0, 0, -0.5f, (float[]){90, 1, 90});
    next->id = 1; /* only the ground reflects */
}

static AgEffect *effect_named(const char *name) {
    int i = 0;
    while (strcmp(ag_look_effect(look, i)->type->name, name) != 0)
        i++;
    return ag_look_effect(look, i);
}

/* A chain changes size only once, so `taa` takes the render scale unless `upscale` is on. */
static void set_render_scale(void) {
    AgEffect *upscale = effect_named("upscale");
    (void)ag_effect_set(upscale, "scale", ag_float(render_scale), NULL);
    (void)ag_effect_set(effect_named("taa"), "scale", ag_float(upscale->enabled ? 1 : render_scale),
                        NULL);
}

static AgStatus update(AgRenderer *renderer, const AgView *view, void *user) {
    (void)renderer, (void)user;
    set_render_scale();
    float time = (float)view->time;
    for (int i = 0; i < LAMPS; i++) {
        float turn = (float)i / LAMPS, y = 1.3f + 0.6f * sinf(0.8f * time + 12.6f * turn);
        nodes[i] = placed(nodes[i], i % 2 ? 4.2f : 2.7f, 360 * turn + 40 * time + 80, y,
                          (float[]){0.08f, 0.08f, 0.08f});
        memcpy(lamp_positions[i], nodes[i].position, sizeof lamp_positions[i]);
    }
    return AG_OK;
}

/* The passes that an effect has to itself share a row, under the first word of their labels. */
static bool share_row(const AgPassInfo *a, const AgPassInfo *b) {
    return !strchr(a->label, '+') && !strchr(b->label, '+') &&
           strncmp(a->label, b->label, strcspn(a->label, " ")) == 0;
}

static void show_next(AgWindow *window, void *picture) {
    ag_window_show_next(window, picture);
}

static void show_passes(AgWindow *window, void *user) {
    (void)user;
    AgPassInfo passes[MAX_PASSES];
    char table[sizeof passes];
    int count = ag_chain_passes(ag_window_renderer(window), ag_window_view(window)->state, passes,
                                MAX_PASSES);
    count = count < MAX_PASSES ? count : MAX_PASSES;
    int used = snprintf(table, sizeof table, "    ms\tpasses\n");
    for (int first = 0, end = 0; first < count; first = end) {
        const char *label = passes[first].label;
        double milliseconds = 0;
        do
            milliseconds += fmax(passes[end++].milliseconds, 0);
        while (end < count && share_row(&passes[first], &passes[end]));
        int length = (int)strcspn(label, end - first > 1 ? " " : "");
        used += snprintf(table + used, sizeof table - (size_t)used, "%6.2f\t%2d %.*s\n",
                         milliseconds, end - first, length, label);
    }
    ag_overlay_table(ag_window_overlay(window), AG_BOTTOM_RIGHT, table);
}

static AgStatus build_stack(AgKey *keys, AgTexture *lut, AgError *error) {
    /* The corners of the colour cube, turned to sepia; and a leak of light from the right. */
    static const float sepia[] = {0.06f, 0.03f, 0.02f, 0.45f, 0.36f, 0.25f, 0.75f, 0.62f,
                                  0.44f, 1,     0.93f, 0.68f, 0.22f, 0.17f, 0.12f, 0.6f,
                                  0.5f,  0.36f, 0.9f,  0.76f, 0.55f, 1,     0.98f, 0.85f};
    static float leak[2][4] = {{0}, {0.25f, 0.04f, 0.02f, 0.25f}};
    AgTexture layer = ag_texture_from_image((AgImage){2, 1, AG_FORMAT_RGBA32F, leak});
    AgLutTable cube = ag_lut_table(2, sepia);
    AG_TRY(ag_lut_create(lut, NULL, &cube, error));
    char text[4096];
    for (int i = 0, used = 0; i < EFFECTS; i++)
        used += snprintf(text + used, sizeof text - (size_t)used, "%s\n", stack[i].line);
    AG_TRY(ag_look_create(&look, (AgLookLoader){0}, error));
    AG_TRY(ag_look_parse(look, text, error));
    for (int i = 0; i < EFFECTS; i++) {
        AgEffect *effect = ag_look_effect(look, i);
        effect->enabled = stack[i].enabled;
        keys[i] = ag_toggle_key(stack[i].key, effect->type->name, &effect->enabled);
    }
    AG_TRY(ag_effect_set(effect_named("lut"), "file", ag_sampler(*lut), error));
    return ag_effect_set(effect_named("blend"), "layer", ag_sampler(layer), error);
}

int main(int argc, char **argv) {
    AgGeometry box = {0}, ball = {0};
    AgKey keys[EFFECTS + 3];
    AgTexture lut = {0};
    AgError error;
    int status = 1;
    if (ag_box_geometry(&box, 1, 1, 1, &error) == AG_OK &&
        ag_sphere_geometry(&ball, 1, 64, &error) == AG_OK &&
        build_stack(keys + 3, &lut, &error) == AG_OK) {
        build_temple(&box, &ball);
        AgScene scene = ag_scene(nodes, sizeof nodes / sizeof *nodes);
        scene.background = ag_hex(0x1c2748);
        camera = ag_perspective_camera(42, 0.3f, 80);
        memcpy(camera.position, (float[]){3.73f, 2, 5.45f}, sizeof camera.position);
        camera.look_at[1] = 1.25f;
        AgPicture picture = ag_scene_picture(&scene, &camera);
        picture.update = update;
        picture.chain = ag_look_chain(look);
        picture.chain.timed = true;

        keys[0] = ag_value_keys("-", "=", "render scale", &render_scale, 0.25f, 1);
        keys[1] = ag_toggle_key("F", "fuse passes", &picture.chain.fuse);
        keys[2] = ag_action_key("Tab", "next pass or layer", show_next);
        AgWindowOptions options = ag_window_options("Post stack");
        options.width = 1280; /* room for the list of keys */
        options.height = 720;
        options.keys = keys;
        options.key_count = EFFECTS + 3;
        options.user = &picture;
        options.orbit = (AgOrbit){&camera, .spin = -6, .distance = {2, 7}, .elevation = {-8, 80}};
        options.hud = show_passes;
        status = ag_window_main(options, &picture, argc, argv);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    ag_look_destroy(look);
    ag_geometry_free(&box);
    ag_geometry_free(&ball);
    ag_image_free(&lut.image);
    return status;
}
