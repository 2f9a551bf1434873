#include "support/depth.h"
#include "support/stage.h"

enum { WIDTH = 81, HEIGHT = 51 };

static double tilted(Ray ray) {
    return plane_distance(ray, 9, 0.4, 1.5);
}

static double card(Ray ray) {
    bool inside = ray.x >= 20 && ray.x < 50 && ray.y >= 10 && ray.y < 30;
    return inside ? 4 : ray.y < 20 ? INFINITY : 9;
}

/* It turns by 60 degrees at the middle column. */
static double ridge(Ray ray) {
    return fmax(plane_distance(ray, 9, 0.57735, 0), plane_distance(ray, 9, -0.57735, 0));
}

static double ink_in_row(const AgImage *image, int y, int from, int to) {
    double sum = 0;
    for (int x = from; x < to; x++)
        sum += floats_at(image, x, y)[3];
    return sum;
}

TEST(draws_silhouettes_and_sharp_creases_but_not_planes) {
    open_renderer();
    AgImage clear = flat_image(WIDTH, HEIGHT, 0, 0, 0, 0);
    for (int kind = 0; kind < CAMERA_KINDS; kind++) {
        AgCamera camera = camera_of_kind(kind);
        AgImage result = apply_with_depth("outline width=5 angle=2", clear, &camera, tilted);
        ASSERT_NEAR(worst_difference(&result, &clear), 0, 0);

        result = apply_with_depth("outline width=4", clear, &camera, card);
        for (int x = 0; x < WIDTH; x++) {
            bool is_line = (x >= 18 && x < 22) || (x >= 48 && x < 52);
            ASSERT_NEAR(floats_at(&result, x, 15)[3], is_line, 0);
            ASSERT_NEAR(floats_at(&result, x, 25)[3], is_line, 0);
        }
        for (int y = 0; y < HEIGHT; y++)
            ASSERT_NEAR(floats_at(&result, 30, y)[3], (y >= 8 && y < 12) || (y >= 28 && y < 32), 0);

        result = apply_with_depth("outline width=2 angle=58", clear, &camera, ridge);
        ASSERT_NEAR(ink_in_row(&result, 20, 0, WIDTH), 1, 0);
        ASSERT_NEAR(floats_at(&result, WIDTH / 2, 20)[3], 1, 0);
        result = apply_with_depth("outline width=2 angle=77", clear, &camera, ridge);
        ASSERT_NEAR(worst_difference(&result, &clear), 0, 0);
    }
}

TEST(a_line_has_its_width_and_lies_over_the_picture) {
    open_renderer();
    AgCamera camera = camera_of_kind(0);
    const char *const effects[] = {"outline width=0", "outline width=0.5", "outline width=3",
                                   "outline width=7"};
    const double widths[] = {0, 0.5, 3, 7};
    for (int i = 0; i < AG_COUNT(effects); i++) {
        AgImage result =
            apply_with_depth(effects[i], flat_image(WIDTH, HEIGHT, 0, 0, 0, 0), &camera, card);
        ASSERT_NEAR(ink_in_row(&result, 15, 0, 35), widths[i], 1e-6);
    }
    AgImage result = apply_with_depth("outline width=2 color=#ff000033",
                                      flat_image(WIDTH, HEIGHT, 0, 5, 0, 0.5f), &camera, card);
    const double expected[] = {0.2, 4, 0, 0.6};
    for (int c = 0; c < 4; c++)
        ASSERT_NEAR(floats_at(&result, 20, 15)[c], expected[c], 1e-5);
}

/* Three squares of 12 pixels in a row, flush with each other. */
static Stage *squares_in_a_row(const AgEffect *effect) {
    static const uint32_t ids[] = {7, AG_LARGEST_CHOSEN_ID, 0};
    Stage *stage = new_stage(effect, 1);
    stage->scene.background = (AgColor){0};
    for (int i = 0; i < AG_COUNT(ids); i++) {
        AgNode *square = add_square(stage, 0, 2, 4);
        square->position[0] = 2 * (float)(i - 1);
        square->id = ids[i];
    }
    return stage;
}

TEST(only_chosen_ids_get_lines) {
    open_renderer();
    static const struct {
        const char *ids;
        bool edges[4];
    } cases[] = {{"all", {1, 0, 0, 1}},
                 {"none", {0}},
                 {"0", {0}},
                 {"7", {1, 1, 0, 0}},
                 {"16777215", {0, 1, 1, 0}},
                 {"1,2,3,4,5,6,8,9,10,11,12,13,14,15,16777215,7", {1, 1, 1, 0}}};
    AgEffect effect = effect_of("outline width=2 color=#ffffff");
    Stage *stage = squares_in_a_row(&effect);
    AgView view = ag_view(60, 48);
    for (int i = 0; i < 2 * AG_COUNT(cases); i++) {
        ASSERT_OK(ag_effect_parse(&effect, "ids", cases[i / 2].ids, &error));
        stage->picture.samples = i % 2 ? 4 : 1;
        AgImage result = render_tiles(&stage->picture, &view, 25);
        for (int x = 0; x < view.width; x++) {
            int edge = (x + 1) / 12 - 1;
            bool is_line = (x + 1) % 12 < 2 && edge >= 0 && edge < 4 && cases[i / 2].edges[edge];
            ASSERT_NEAR(bytes_at(&result, x, 24)[0], 255 * is_line, 0);
        }
    }
}

TEST(ids_are_set_typed_and_written_within_their_limits) {
    AgEffect effect = ag_effect("outline");
    const uint32_t ids[] = {3, 0, 70000, 1 << 24};
    const char *const texts[] = {"none", "3", "3", "3,70000"};
    for (int count = 0; count < AG_COUNT(texts); count++) {
        char text[64];
        ASSERT_OK(ag_effect_set(&effect, "ids", ag_ids(ids, count), &error));
        ag_value_to_text(ag_find_param(effect.type, "ids", NULL), ag_effect_get(&effect, "ids"),
                         text, sizeof text);
        ck_assert_str_eq(text, texts[count]);
    }
    ASSERT_FAILS(ag_effect_set(&effect, "ids", ag_ids(ids, 4), &error), AG_ERROR_INVALID, "below");
    ASSERT_FAILS(ag_effect_set(&effect, "ids", ag_ids((uint32_t[17]){1}, 17), &error),
                 AG_ERROR_INVALID, "up to 16");
    const char *const wrong[] = {"",     "1.5",      "-1",
                                 "3,,4", "16777216", "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17"};
    for (int i = 0; i < AG_COUNT(wrong); i++)
        ASSERT_FAILS(ag_effect_parse(&effect, "ids", wrong[i], &error), AG_ERROR_INVALID, "as in");
}

TEST(choosing_ids_in_a_picture_that_has_none_says_so) {
    open_renderer();
    AgEffect effect = effect_of("outline ids=3");
    AgPicture picture = picture_of(flat_image(3, 3, 0, 0, 0, 1), &effect, 1);
    picture.depth = ag_texture_from_image(flat_image(3, 3, 2, 2, 2, 1));
    AgRenderTarget target = ag_render_target(3, 3);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID, "needs ids");
}
