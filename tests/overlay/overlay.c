#include <afterglow/overlay.h>

#include "support/gl.h"

#include <stdio.h>

static const AgColor white = {1, 1, 1, 1};
static AgOverlay *overlay;
static AgRenderTarget target;

static void destroy(void *made) {
    ag_overlay_destroy(made);
}

static void begin(int width, int height, float scale) {
    if (!overlay) {
        open_renderer();
        RENDERS(ag_overlay_create(renderer, &overlay));
        after_test(destroy, overlay);
        target = ag_render_target(width, height);
    }
    target.width = width;
    target.height = height;
    RENDERS(ag_clear(renderer, (AgColor){0, 0, 0, 1}, &target));
    ag_overlay_begin(overlay, width, height, scale);
}

static AgImage finish(void) {
    RENDERS(ag_overlay_draw(overlay, NULL, &target));
    return read_bytes(&target);
}

static int count_red(const AgImage *image, AgRect rect, int least, int most) {
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            count += bytes_at(image, x, y)[0] >= least && bytes_at(image, x, y)[0] <= most;
    return count;
}

TEST(a_box_blends_where_it_was_put) {
    begin(41, 33, 1);
    ag_overlay_box(overlay, (AgRect){3, 2, 30, 20}, (AgColor){1, 0.36f, 0, 0.5f});
    finish();
    ASSERT_PIXEL(&target, 3, 12, 188, 118, 0, 255);
    ASSERT_PIXEL(&target, 16, 21, 188, 118, 0, 255);
    ASSERT_PIXEL(&target, 2, 12, 0, 0, 0, 255);
    ASSERT_PIXEL(&target, 16, 22, 0, 0, 0, 255);
    ASSERT_PIXEL(&target, 3, 2, 0, 0, 0, 255);

    target.format = AG_FORMAT_RGBA8;
    target.encoding = AG_ENCODING_SRGB;
    begin(41, 33, 1);
    ag_overlay_box(overlay, (AgRect){3, 2, 30, 20}, ag_hex(0xe09a10));
    finish();
    ASSERT_PIXEL(&target, 16, 12, 0xe0, 0x9a, 0x10, 255);
}

TEST(letters_are_upright_and_their_stems_crisp_at_any_scale) {
    const float scales[] = {1, 1.25f, 1.5f, 2, 3.3f};
    for (int i = 0; i < AG_COUNT(scales); i++) {
        begin(51, 71, scales[i]);
        AgRect cell = ag_overlay_text(overlay, 5, 3, white, "L");
        AgImage image = finish();
        AgRect across = {cell.x, cell.y + cell.height / 2, cell.width / 2, 1};
        AgRect down = {cell.x + cell.width / 2, cell.y + cell.height / 2, 1, cell.height / 2};
        int stem = count_red(&image, across, 255, 255);
        ck_assert_int_gt(stem, 0);
        ck_assert_int_eq(count_red(&image, down, 255, 255), stem);
        ck_assert_int_eq(count_red(&image, across, 1, 254) + count_red(&image, down, 1, 254), 0);
    }
}

TEST(every_character_looks_like_no_other) {
    char text[128] = "";
    for (int c = ' '; c <= '~'; c++)
        text[c - ' '] = (char)c;
    memcpy(text + 95, "\xe2\x82\xac", 4);
    begin(801, 19, 1);
    AgRect line = ag_overlay_text(overlay, 0, 0, white, text);
    ck_assert_int_eq(line.width, 96 * 8);
    AgImage image = finish();
    for (int a = 0; a < 96; a++) {
        for (int b = 0; b < a; b++) {
            AgImage first = ag_image_crop(&image, (AgRect){8 * a, 0, 8, line.height});
            AgImage second = ag_image_crop(&image, (AgRect){8 * b, 0, 8, line.height});
            ASSERT_NEAR(worst_difference(&first, &second), 255, 127);
        }
    }
}

TEST(panels_wrap_stack_and_stay_inside) {
    begin(141, 201, 1);
    AgRect one = ag_overlay_panel(overlay, AG_BOTTOM_RIGHT, white, "100%s\r\n");
    AgRect two = ag_overlay_panel(overlay, AG_BOTTOM_RIGHT, white, "twelve wide wrapping");
    ck_assert(one.x + one.width == 131 && one.y + one.height == 191 && one.width == 5 * 8 + 20);
    ck_assert(two.y + two.height < one.y && two.height == one.height + 18);
    static char endless[100000];
    memset(endless, 'x', sizeof endless - 1);
    AgRect cut = ag_overlay_panel(overlay, AG_TOP_LEFT, white, endless);
    ck_assert(cut.x + cut.width <= 141 && cut.y + cut.height < two.y && cut.height > 60);
    ck_assert_int_eq(ag_overlay_panel(overlay, AG_TOP_LEFT, white, "no room").width, 0);
    finish();
}

static bool overlap(AgRect a, AgRect b) {
    return ag_max(a.x, b.x) < ag_min(a.x + a.width, b.x + b.width) &&
           ag_max(a.y, b.y) < ag_min(a.y + a.height, b.y + b.height);
}

TEST(random_panels_never_overlap) {
    seed_random(14);
    int placed = 0;
    for (int trial = 0; trial < 100; trial++) {
        int width = 200 + random_below(1400), height = 200 + random_below(900);
        begin(width, height, random_between(1, 2));
        AgRect rects[10];
        for (int i = 0; i < AG_COUNT(rects); i++) {
            char text[200] = "";
            for (int length = random_below(sizeof text); length-- > 0;)
                text[length] = "xxxxxxxxxxxxxxxx  \t\n"[random_below(20)];
            AgCorner corner = (AgCorner)random_below(4);
            AgRect rect = rects[i] =
                i % 3 == 0   ? ag_overlay_panel(overlay, corner, white, text)
                : i % 3 == 1 ? ag_overlay_table(overlay, corner, text)
                             : ag_overlay_blank_panel(overlay, corner, random_below(400), 50);
            ck_assert(rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= width &&
                      rect.y + rect.height <= height);
            for (int j = 0; j < i; j++)
                ck_assert(!overlap(rect, rects[j]));
            placed += rect.width > 0;
        }
    }
    ck_assert_int_gt(placed, 500);
}

TEST(text_wraps_to_fit_beside_a_tall_panel) {
    begin(480, 270, 1);
    AgRect tall = ag_overlay_blank_panel(overlay, AG_TOP_LEFT, 340, 1000);
    AgRect text = ag_overlay_panel(overlay, AG_BOTTOM_RIGHT, white, "three shortish lines");
    ck_assert(tall.width == 340 && tall.height == 250);
    ck_assert(text.x > tall.x + tall.width && text.height == 3 * 18 + 12);
}

TEST(accents_show_whether_they_are_composed_or_not) {
    enum { LETTERS = 20 };
    begin(8 * LETTERS, 44, 1);
    AgRect line = ag_overlay_text(overlay, 0, 2, white, "eéèêëÉEïiñnçcÅAøßłč€");
    ag_overlay_text(
        overlay, 0, 24, white,
        "ee\u0301e\u0300e\u0302e\u0308E\u0301Ei\u0308in\u0303nc\u0327cA\u030aAøßłc\u030c€");
    ck_assert_int_eq(line.width, 8 * LETTERS);
    AgImage image = finish();
    for (int a = 0; a < LETTERS; a++) {
        AgImage first = ag_image_crop(&image, (AgRect){8 * a, 0, 8, 22});
        AgImage decomposed = ag_image_crop(&image, (AgRect){8 * a, 22, 8, 22});
        ASSERT_NEAR(worst_difference(&first, &decomposed), 0, 0);
        for (int b = 0; b < a; b++) {
            AgImage second = ag_image_crop(&image, (AgRect){8 * b, 0, 8, 22});
            ASSERT_NEAR(worst_difference(&first, &second), 255, 127);
        }
    }
}

TEST(a_tables_columns_line_up) {
    begin(201, 81, 1);
    ag_overlay_table(overlay, AG_TOP_LEFT, "a\tX\nlonger\tX\n");
    AgImage image = finish();
    AgImage upper = ag_image_crop(&image, (AgRect){20 + 8 * 8, 16, 8, 18});
    AgImage lower = ag_image_crop(&image, (AgRect){20 + 8 * 8, 34, 8, 18});
    ck_assert_int_gt(count_red(&upper, (AgRect){0, 0, 8, 18}, 128, 255), 10);
    ASSERT_NEAR(worst_difference(&upper, &lower), 0, 0);
}

TEST(a_steady_frame_is_one_draw_and_makes_no_object) {
    AgStats before = {0};
    for (int frame = 0; frame < 20; frame++) {
        char text[32];
        snprintf(text, sizeof text, "frame\t%02d", frame);
        begin(201, 81, 1);
        before = ag_renderer_stats(renderer);
        ag_overlay_table(overlay, AG_TOP_RIGHT, text);
        RENDERS(ag_overlay_draw(overlay, NULL, &target));
    }
    ck_assert_uint_eq(ag_renderer_stats(renderer).draws, before.draws + 1);
    ck_assert_uint_eq(ag_renderer_stats(renderer).objects_created, before.objects_created);
}

TEST(a_tile_matches_the_whole) {
    begin(101, 61, 1);
    ag_overlay_panel(overlay, AG_BOTTOM_RIGHT, ag_hex(0xffa020), "Tiles\nalike");
    AgImage whole = finish();

    AgView view = ag_view(101, 61);
    view.tile = (AgRect){47, 13, 41, 23};
    AgRenderTarget tile = ag_render_target(41, 23);
    RENDERS(ag_clear(renderer, (AgColor){0, 0, 0, 1}, &tile));
    RENDERS(ag_overlay_draw(overlay, &view, &tile));
    AgImage part = read_bytes(&tile), wanted = ag_image_crop(&whole, view.tile);
    ck_assert_int_gt(count_red(&part, (AgRect){0, 0, 41, 23}, 128, 255), 20);
    ASSERT_NEAR(worst_difference(&part, &wanted), 0, 1);
}
