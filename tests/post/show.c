/* Seeing a pass or a layer in place of the result. */
#include "support/stage.h"

TEST(each_pass_and_each_layer_is_shown_in_turn) {
    open_renderer();
    const AgEffect effects[] = {effect_of("exposure stops=-1"), effect_of("blur sigma=8"),
                                effect_of("exposure stops=-9")};
    Stage *stage = new_stage(effects, 3);
    add_square(stage, 0xffffff, 6, 4)->id = 3;
    AgPicture *picture = &stage->picture;
    AgView view = ag_view(121, 90);
    render_floats(picture, &view);
    AgPassInfo passes[16], shown;
    int count = ag_chain_passes(renderer, NULL, passes, AG_COUNT(passes));
    ck_assert_int_eq(count, 6);

    for (int i = 0; i < count - 1; i++) {
        RENDERS(ag_picture_show_next(renderer, picture, &view, &shown));
        ck_assert_str_eq(shown.label, passes[i].label);
        ck_assert(shown.width == passes[i].width && picture->chain.show_pass == i + 1);
        AgImage whole = render_bytes(picture, &view), tiled = render_tiles(picture, &view, 50);
        ASSERT_NEAR(bytes_at(&whole, 60, 45)[0], i ? 188 : 255, 1);
        ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 1);
    }
    static const struct {
        const char *name;
        int inside[3], outside[3];
    } layers[] = {{"depth", {128, 128, 128}, {0, 0, 0}},
                  {"ids", {144, 54, 183}, {0, 0, 0}},
                  {"normals", {128, 128, 255}, {128, 128, 128}},
                  {"velocity", {128, 128, 128}, {128, 128, 128}},
                  {"result", {3, 3, 3}, {0, 0, 0}}};
    for (int i = 0; i < AG_COUNT(layers); i++) {
        RENDERS(ag_picture_show_next(renderer, picture, &view, &shown));
        ck_assert_str_eq(shown.label, layers[i].name);
        AgImage image = render_bytes(picture, &view);
        for (int c = 0; c < 3; c++) {
            ASSERT_NEAR(bytes_at(&image, 60, 45)[c], layers[i].inside[c], 1);
            ASSERT_NEAR(bytes_at(&image, 1, 1)[c], layers[i].outside[c], 1);
        }
    }
    ck_assert(!picture->chain.show_pass && !picture->chain.show_layer);
}

TEST(layers_that_an_image_lacks_are_passed_over) {
    open_renderer();
    AgPicture picture = picture_of(flat_image(3, 3, 0, 0, 0, 1), NULL, 0);
    picture.ids = ag_texture(3, 3, AG_FORMAT_ID);
    AgView view = ag_view(3, 3);
    AgPassInfo shown;
    RENDERS(ag_picture_show_next(renderer, &picture, &view, &shown));
    ck_assert_str_eq(shown.label, "ids");
    RENDERS(ag_picture_show_next(renderer, &picture, &view, &shown));
    ck_assert_str_eq(shown.label, "result");
}

TEST(history_goes_on_while_a_pass_is_shown) {
    open_renderer();
    const AgEffect effects[] = {effect_of("blur sigma=1"),
                                effect_of("feedback mode=add half_life=3600 blur=0")};
    AgPicture picture = picture_of(flat_image(3, 3, 1, 1, 1, 1), effects, 2);
    for (AgView view = ag_view(3, 3); view.frame < 4; view.frame++) {
        picture.chain.show_pass = view.frame < 3;
        AgImage image = render_floats(&picture, &view);
        ASSERT_NEAR(*floats_at(&image, 1, 1), view.frame < 3 ? 1 : 4, 1e-3);
    }
}
