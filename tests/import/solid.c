/* Shadertoy's cube maps, cube pass and volumes. */
#include "import/support.h"

#include <stdio.h>

#define MAIN "void mainImage(out vec4 color, in vec2 at) "
/* Column x looks at face x % 6, and the row chooses one of its quarters. */
#define RAY                                                                                        \
    "int face = int(at.x) % 6, row = int(at.y) % 4; vec3 ray; ray[face / 2] = face % 2 == 0 ? 1. " \
    ": -1.;"                                                                                       \
    "ray[(face / 2 + 1) % 3] = float(row % 2) - .5; ray[(face / 2 + 2) % 3] = float(row / 2) - "   \
    ".5;"

static double ray_at(int x, int y, int axis) {
    int face = x % 6, row = y % 4, place = (axis - face / 2 + 3) % 3;
    return place == 0 ? 1 - 2 * (face % 2) : (place == 1 ? row % 2 : row >> 1) - 0.5;
}

/* `passes` is put after the Image pass. */
static AgEffect load_export(const char *type, const char *file, const char *flip, const char *code,
                            const char *passes) {
    char text[4096];
    snprintf(
        text, sizeof text,
        "{\"renderpass\": [{\"type\": \"image\", \"code\": \"%s\", \"inputs\": [{\"channel\": 1,"
        "\"type\": \"%s\", \"filepath\": \"/media/a/%s\", \"sampler\": {\"filter\": \"nearest\","
        "\"wrap\": \"repeat\", \"vflip\": \"%s\"}}]}%s]}",
        code, type, file, flip, passes);
    return load_text(text);
}

/* Each texel of the six 2x2 faces holds its own direction, by the table in GL's specification. */
static AgImage make_faces(void) {
    AgImage strip = new_image(2, 12, AG_FORMAT_SRGBA8);
    for (int i = 0; i < 24; i++) {
        double s = i % 2 - 0.5, t = (i >> 1) % 2 - 0.5;
        const double rays[6][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                   {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
        for (int c = 0; c < 4; c++)
            bytes_at(&strip, i % 2, i / 2)[c] = c < 3 ? (uint8_t)(128 + 100 * rays[i / 4][c]) : 255;
    }
    return strip;
}

static void save_faces(int count) {
    AgImage strip = make_faces();
    for (int face = 0; face < count; face++) {
        char path[32] = "sky.png";
        if (face)
            snprintf(path, sizeof path, "sky_%d.png", face);
        AgImage image = ag_image_crop(&strip, (AgRect){0, 2 * face, 2, 2});
        ASSERT_OK(ag_image_save(&image, path, &error));
    }
}

#define CODE(axis, sign) ((128 + 100 * (sign)*ray_at(x, y, axis)) / 255)

TEST_EACH(a_cube_map_is_six_files_and_flipping_turns_it_upside_down, 2) {
    open_assets();
    save_faces(6);
    AgEffect effect = load_export("cubemap", "sky.png", run ? "true" : "false",
                                  MAIN "{" RAY "color = texture(iChannel1, ray); }", "");
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_GENERATOR);
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, CODE(0, 1), CODE(1, run ? -1 : 1), CODE(2, 1), 1);
}

TEST(a_pasted_tab_takes_a_cube_map_where_it_reads_in_three_dimensions) {
    open_assets();
    AgEffect effect = load_text("#iChannel0::MinFilter \"Nearest\"\n" MAIN "{" RAY
                                "color = texture(iChannel0, ray); }");
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_GENERATOR);
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0, 0, 0, 1);
    save_faces(4);
    ASSERT_FAILS(ag_assets_load_param(assets, &effect, "iChannel0", "sky.png", &error),
                 AG_ERROR_FILE, "'sky_4.png' is missing");
    AgImage strip = make_faces(), odd = new_image(2, 3, AG_FORMAT_SRGBA8);
    ASSERT_OK(ag_image_save(&odd, "odd.png", &error));
    ASSERT_FAILS(ag_assets_load_param(assets, &effect, "iChannel0", "odd.png", &error),
                 AG_ERROR_MALFORMED, "is 2x3, but a cube map");
    ASSERT_OK(ag_image_save(&strip, "strip.png", &error));
    ASSERT_OK(ag_assets_load_param(assets, &effect, "iChannel0", "strip.png", &error));
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, CODE(0, 1), CODE(1, 1), CODE(2, 1), 1);
}

TEST(a_missing_cube_map_is_named) {
    open_assets();
    AgEffect effect = load_export("cubemap", "sky.png", "false",
                                  MAIN "{ color = texture(iChannel1, at.xyx); }", "");
    REFUSES(try_to_draw(&effect, NULL, &(AgImage){0}), AG_ERROR_FILE,
            "a cube map: set iChannel1=FILE, or put sky.png");
}

TEST(the_cube_pass_is_given_its_rays_and_reads_its_last_frame_in_a_clone_too) {
    open_assets();
    AgEffect effect = load_export("cubemap", "cubemap00.png", "true",
                                  MAIN "{" RAY "color = .5 + texture(iChannel1, ray) / 8.; }",
                                  ", {\"type\": \"cubemap\", \"inputs\": [{\"channel\": 0, "
                                  "\"type\": \"cubemap\", \"filepath\":"
                                  "\"/media/previz/cubemap00.png\", \"sampler\": {\"filter\": "
                                  "\"nearest\"}}], \"code\": \"void "
                                  "mainCubemap(out vec4 color, vec2 at, vec3 from, vec3 ray) { "
                                  "color = texture(iChannel0, ray)"
                                  "+ vec4(ray, 0) * iResolution.x / 1024.; }\"}");
#define SUM(axis) (0.5 + frame * ray_at(x, y, axis) / sqrt(1.5) / 8)
    for (int frame = 1; frame < 3; frame++, ag_view_advance(&moment, 0.1)) {
        if (frame == 2)
            RENDERS(ag_chain_state_clone(renderer, NULL, &moment.state));
        ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, SUM(0), SUM(1), SUM(2), 1);
    }
    ag_chain_state_destroy(renderer, moment.state);
}

/* A volume of 3 by 2 by 4, in which the nth number is n. */
static void save_volume(int channels, bool floats, size_t missing) {
    uint8_t file[20 + sizeof(float[24][4])] = {'B', 'I', 'N', 0, 3, [8] = 2, [12] = 4};
    file[16] = (uint8_t)channels;
    file[18] = floats ? 10 : 0;
    size_t each = floats ? sizeof(float) : 1, count = 24 * (size_t)channels;
    for (size_t i = 0; i < count; i++)
        memcpy(file + 20 + i * each,
               floats ? (void *)&(float){(float)i / 255} : &(uint8_t){(uint8_t)i}, each);
    put_file("noise.bin", file, 20 + count * each - missing);
}

TEST_EACH(a_volume_has_its_texels_in_the_files_order, 3) {
    open_assets();
    int channels = (int[]){1, 4, 2}[run];
    save_volume(channels, run == 2, 0);
    AgEffect effect = load_export(
        "volume", "noise.bin", "true",
        MAIN "{ color = texture(iChannel1, vec3(at, at.x + 1.) / iChannelResolution[1]); }", "");
#define STORED(c) \
    ((c) < channels ? (((x + 1) % 4 * 6 + y % 2 * 3 + x % 3) * channels + (c)) / 255.0 : 0)
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, STORED(0), STORED(1), STORED(2), 1);
}

TEST(a_pasted_tab_takes_a_volume_but_not_a_damaged_one) {
    open_assets();
    AgEffect effect = load_text(MAIN "{ color = texelFetch(iChannel0, ivec3(1, 1, 2), 0); }");
    save_volume(1, false, 1);
    ASSERT_FAILS(ag_assets_load_param(assets, &effect, "iChannel0", "noise.bin", &error),
                 AG_ERROR_MALFORMED, "damaged volume");
    save_volume(1, false, 0);
    ASSERT_OK(ag_assets_load_param(assets, &effect, "iChannel0", "noise.bin", &error));
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 16 / 255.0, 0, 0, 1);
}
