/* A lit HDR scene under a chain of effects. Switch them on and off, and watch the chain fuse what
 * is left into as few passes as it can. */
#include <afterglow/afterglow.h>

#include "stone.frag.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *key, *name;
    bool enabled;
    const char *settings[8]; /* keys and values, as on the command line */
} stack[] = {
    {"1", "ssao", true, {"intensity", "1.5"}},
    {"G", "reflections", false, {"quality", "medium"}},
    {"2", "outline", false},
    {"3", "fog", true, {"color", "#222c4c", "density", "0.07", "start", "5"}},
    {"4", "depth-of-field", true, {"focus", "6", "aperture", "2.5%"}},
    {"J", "god-rays", false, {"threshold", "2", "intensity", "0.3"}},
    {"5", "depth-linearize", false},
    {"6", "feedback", false, {"half_life", "0.15"}},
    {"7", "blur", false},
    {"Z", "auto-exposure", false, {"stops", "-2"}},
    {"8", "bloom", true, {"threshold", "1.5"}},
    {"X", "lens-flare", false, {"threshold", "4", "intensity", "0.04"}},
    {"9", "lens-distortion", false},
    {"0", "chromatic-aberration", false},
    {"Q", "exposure", true, {"stops", "0.3"}},
    {"W", "tonemap", true},
    {"E", "grade", true, {"saturation", "1.05"}},
    {"C", "curves", false, {"shadows", "1", "hue", "-30"}},
    {"V", "chroma-key", false, {"color", "#222c4c"}},
    {"R", "lut", false},
    {"T", "blend", false, {"mode", "screen", "fit", "cover"}},
    {"Y", "fxaa", true},
    {"B", "smaa", false},
    {"U", "sharpen", false},
    {"I", "pixelate", false},
    {"N", "crt", false, {"lines", "180"}},
    {"O", "vignette", true},
    {"P", "grain", true, {"amount", "0.05"}},
    {"A", "dither", false, {"bits", "3"}},
};

enum { EFFECTS = sizeof stack / sizeof *stack, MAX_PASSES = 128 };
enum { LAMPS = 5, PILLARS = 14, STEPS = 3 };

static AgEffect effects[EFFECTS];
static AgNode nodes[LAMPS + 2 * PILLARS + STEPS + 2];
static AgMaterial ground, stone, marble, glows[LAMPS];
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
    *next = placed(ag_node(box, &ground), 0, 0, -0.5f, (float[]){90, 1, 90});
}

static AgStatus update(AgRenderer *renderer, const AgView *view, void *user) {
    (void)renderer, (void)user;
    float time = (float)view->time;
    for (int i = 0; i < LAMPS; i++) {
        float turn = (float)i / LAMPS, y = 1.3f + 0.6f * sinf(0.8f * time + 12.6f * turn);
        nodes[i] = placed(nodes[i], i % 2 ? 4.2f : 2.7f, 360 * turn + 18 * time + 80, y,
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
    ag_overlay_table(ag_window_overlay(window), AG_TOP_RIGHT, table);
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
    for (int i = 0; i < EFFECTS; i++) {
        effects[i] = ag_effect(stack[i].name);
        effects[i].enabled = stack[i].enabled;
        for (const char *const *setting = stack[i].settings; *setting; setting += 2)
            AG_TRY(ag_effect_parse(&effects[i], setting[0], setting[1], error));
        if (strcmp(stack[i].name, "lut") == 0)
            AG_TRY(ag_effect_set(&effects[i], "file", ag_sampler(*lut), error));
        if (strcmp(stack[i].name, "blend") == 0)
            AG_TRY(ag_effect_set(&effects[i], "layer", ag_sampler(layer), error));
        keys[i] = ag_toggle_key(stack[i].key, stack[i].name, &effects[i].enabled);
    }
    return AG_OK;
}

int main(int argc, char **argv) {
    AgGeometry box = {0}, ball = {0};
    AgKey keys[EFFECTS + 2];
    AgTexture lut = {0};
    AgError error;
    int status = 1;
    if (ag_box_geometry(&box, 1, 1, 1, &error) == AG_OK &&
        ag_sphere_geometry(&ball, 1, 64, &error) == AG_OK &&
        build_stack(keys, &lut, &error) == AG_OK) {
        build_temple(&box, &ball);
        AgScene scene = ag_scene(nodes, sizeof nodes / sizeof *nodes);
        scene.background = ag_hex(0x1c2748);
        camera = ag_perspective_camera(42, 0.3f, 80);
        memcpy(camera.position, (float[]){3.73f, 2, 5.45f}, sizeof camera.position);
        camera.look_at[1] = 1.25f;
        AgPicture picture = ag_scene_picture(&scene, &camera);
        picture.update = update;
        picture.chain = ag_chain(effects, EFFECTS);
        picture.chain.timed = true;

        keys[EFFECTS] = ag_toggle_key("F", "fuse passes", &picture.chain.fuse);
        keys[EFFECTS + 1] = ag_action_key("Tab", "next pass or layer", show_next);
        AgWindowOptions options = ag_window_options("Post stack");
        options.keys = keys;
        options.key_count = EFFECTS + 2;
        options.user = &picture;
        options.orbit =
            (AgOrbit){&camera, .spin = -2.3f, .distance = {2, 7}, .elevation = {-8, 80}};
        options.hud = show_passes;
        status = ag_window_main(options, &picture, argc, argv);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    ag_geometry_free(&box);
    ag_geometry_free(&ball);
    ag_image_free(&lut.image);
    return status;
}
