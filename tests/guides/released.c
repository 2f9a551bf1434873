/* What the manual of release 0.1.0 showed must still work. The programs in 0.1.0/ are built as it
 * printed them; guides/scenes and guides/embedding run the other two. */
#include "support/desktop.h"
#include "support/gl.h"

#include <afterglow/afterglow.h>

#define RELEASED "'" BUILD_FOLDER "'/tests/guides/0.1.0/"

TEST(the_first_program_draws_an_amber_cube) {
    ck_assert_int_eq(shell(RELEASED "first --headless --size 96x54 --frames 1 --screenshot a.png"),
                     0);
    AgImage shot = open_image("a.png");
    const uint8_t *cube = bytes_at(&shot, 48, 27);
    ck_assert(cube[0] > 200 && cube[0] > cube[1] && cube[1] > cube[2]);
    ck_assert_int_lt(bytes_at(&shot, 0, 0)[0], 30);
}

TEST(the_dataset_program_saves_the_depth_and_id_of_its_ball) {
    ck_assert_int_eq(shell(RELEASED "views 1 >cameras.csv"), 0);
    AgImage depth = open_image("depth_0000.exr"), ids = open_image("ids_0000.exr");
    /* The camera is at (0, 1, 4), and looks at a ball of radius 0.5 at (0, 0.5, 0). */
    ASSERT_NEAR(floats_at(&depth, 320, 240)[0], hypot(4, 0.5) - 0.5, 0.002);
    ASSERT_NEAR(floats_at(&ids, 320, 240)[0], 2, 0);
}

/* That manual initialised these structs by position, so their first fields must not move. */
TEST(an_effect_type_and_an_export_can_be_initialised_by_position) {
    static const AgShader shader = AG_SHADER(
        "vec4 effect(vec4 color, vec2 uv) { return vec4(color.rgb * tint.rgb, color.a); }");
    static const AgParam params[] = {
        {"tint", AG_TYPE_COLOR, "#ffd0a0", .meaning = "multiplies the light"},
        {0},
    };
    static const AgEffectType tint = {"tint", "Colours the light", params, AG_KIND_POINT, &shader};
    AgEffect effects[] = {ag_effect("blur"), ag_custom_effect(&tint)};

    open_renderer();
    AgScene scene = ag_scene(NULL, 0);
    scene.background = ag_hex(0xffffff);
    AgCamera camera = ag_perspective_camera(45, 0.1f, 100);
    AgPicture picture = ag_scene_picture(&scene, &camera);
    picture.chain = ag_chain(effects, 2);
    AgView view = ag_view(9, 5);
    AgExport jobs[] = {{"color.png", view}, {"depth.exr", view, AG_CONTENT_DEPTH}};
    RENDERS(ag_export_all(renderer, &picture, jobs, 2));

    AgImage color = open_image("color.png"), depth = open_image("depth.exr");
    ck_assert_mem_eq(bytes_at(&color, 4, 2), ((uint8_t[]){0xff, 0xd0, 0xa0}), 3);
    ck_assert(isinf(floats_at(&depth, 4, 2)[0]));
}
