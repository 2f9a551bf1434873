#include "scene/lut.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#define SEVEN_ROWS "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n-0.25 1 1\n"
#define ROWS SEVEN_ROWS "1 1.5 0.125\n"

static AgTexture lut;
static AgLutLayout layout;

static AgStatus load_bytes(const char *bytes, size_t size) {
    put_file("look.CUBE", bytes, size);
    AgStatus status = ag_lut_load(&lut, "look.CUBE", &error);
    after_test(free, lut.image.pixels);
    ck_assert(ag_lut_layout(&lut, &layout) == (status == AG_OK));
    return status;
}

static AgStatus load(const char *text) {
    return load_bytes(text, strlen(text));
}

static void assert_entry(AgPackedTable table, int index, double r, double g, double b) {
    const float *entry = (const float *)lut.image.pixels + 4 * (table.first + index);
    ASSERT_NEAR(entry[0], r, 1e-6);
    ASSERT_NEAR(entry[1], g, 1e-6);
    ASSERT_NEAR(entry[2], b, 1e-6);
}

static void assert_domain(AgPackedTable table, int channel, double min, double max) {
    ASSERT_NEAR(table.min[channel], min, 1e-6);
    ASSERT_NEAR(table.scale[channel], (table.size - 1) / (max - min), 1e-6);
}

static const char *const same_cube[] = {
    "LUT_3D_SIZE 2\n" ROWS,
    "\xef\xbb\xbfLUT_3D_SIZE 2\n" ROWS "\n\n",
    "# made by hand\nTITLE \"Caf\xc3\xa9 #2\"\n\nLUT_3D_SIZE 2 # small\n" ROWS,
    "TITLE Caf\xe9 noir\n  lut_3d_size\t2  \nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1.0 1.0 1.0\n" ROWS,
    "LUT_3D_SIZE 2\r\n0 0 0\r\n1 0 0\r\n0 1 0\r\n1 1 0\r\n0 0 1\r\n1 0 1\r\n-.25 1 1\r\n1 1.5 .125",
    "LUT_3D_SIZE 2\r0 0 0\r1 0 0\r0 1 0\r1 1 0\r0 0 1\r1 0 1\r-.25 1 1\r1 1.5 .125\r",
    "LUT_3D_SIZE 2\n" SEVEN_ROWS "# white\n\n\t+1.\t15e-1\t1.25E-01 # last\n",
};

TEST_EACH(a_file_reads_the_same_however_it_was_saved, AG_COUNT(same_cube)) {
    ASSERT_OK(load(same_cube[run]));
    ck_assert_str_eq(lut.label, "look.CUBE");
    ck_assert(layout.curves.size == 0 && layout.cube.size == 2);
    assert_domain(layout.cube, 2, 0, 1);
    assert_entry(layout.cube, 1, 1, 0, 0);
    assert_entry(layout.cube, 6, -0.25, 1, 1);
    assert_entry(layout.cube, 7, 1, 1.5, 0.125);
}

TEST(adobes_domain_scales_inputs_only) {
    ASSERT_OK(load("LUT_1D_SIZE 3\nDOMAIN_MIN 2 -1 0\nDOMAIN_MAX 4 1 8\n0 0 0\n1 2 3\n4 5 6\n"));
    ck_assert(layout.curves.size == 3 && layout.cube.size == 0);
    assert_domain(layout.curves, 0, 2, 4);
    assert_domain(layout.curves, 1, -1, 1);
    assert_domain(layout.curves, 2, 0, 8);
    assert_entry(layout.curves, 1, 1, 2, 3);
}

TEST(resolves_shaper_comes_before_the_cube) {
    ASSERT_OK(load("LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\nLUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE -1 3\n"
                   "0.1 0.2 0.3\n2 2 2\n" ROWS));
    assert_domain(layout.curves, 1, -1, 3);
    assert_domain(layout.cube, 1, 0, 2);
    assert_entry(layout.curves, 0, 0.1, 0.2, 0.3);
    assert_entry(layout.cube, 7, 1, 1.5, 0.125);
}

TEST(video_levels_become_full_range) {
    ASSERT_OK(load("LUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n" ROWS));
    assert_domain(layout.cube, 0, -64.0 / 876, 959.0 / 876);
    assert_entry(layout.cube, 1, 959.0 / 876, -64.0 / 876, -64.0 / 876);
}

static const struct {
    const char *text, *message;
} malformed[] = {
    {"", ":1: there is no LUT_3D_SIZE"},
    {ROWS, ":1: expected LUT_3D_SIZE"},
    {"LUT_3D_SIZE 2\n" SEVEN_ROWS, "look.CUBE:8: the file ends after 7 of its 8 rows"},
    {"LUT_3D_SIZE 256\n" ROWS, ":9: the file ends after 8 of its 16777216 rows"},
    {"LUT_3D_SIZE 2\n" ROWS "1 1 1\n", ":10: more rows than the 8"},
    {"LUT_3D_SIZE 2\r\n\r\n0 0\r\n0\r\n", ":3: expected 3 numbers, but found 2"},
    {"LUT_3D_SIZE 2\n0 0 0 1\n", ":2: expected 3 numbers, but found 4"},
    {"LUT_3D_SIZE 2\n0 nan 0\n", ":2: 'nan' is not a finite number"},
    {"LUT_3D_SIZE 2\ninf 0 0\n", ":2: 'inf' is neither"},
    {"LUT_3D_SIZE 2\n0 1e39 0\n", ":2: '1e39' is not a finite number"},
    {"LUT_3D_SIZE 2\n0 1.#INF 0\n", ":2: '1.#INF' is not a finite number"},
    {"LUT_3D_SIZE 2\n0 0 1.#INF\n", ":2: '1.#INF' is not a finite number"},
    {"LUT_3D_SIZE 2\n0,5 0,5 0,5\n", ":2: '0,5' is not a finite number; write decimals with"},
    {"LUT_3D_SIZE 1\n0 0 0\n", ":1: the size must be a whole number from 2 to 256"},
    {"LUT_3D_SIZE 2.5\n", ":1: the size must be a whole number"},
    {"LUT_3D_SIZE 2\nLUT_3D_SIZE 3\n", ":2: the size was already given"},
    {"LUT_3D_SIZE 2\nDOMAIN_MAX 1 0 1\n" ROWS, ":2: the domain is empty"},
    {"LUT_3D_SIZE 2\n\nLUT_3D_INPUT_RANGE 1 0\n" ROWS, ":3: the domain is empty"},
    {"LUT_2D_SIZE 2\n", ":1: 'LUT_2D_SIZE' is neither a .cube keyword"},
};

TEST_EACH(a_fault_is_named_with_its_line, AG_COUNT(malformed)) {
    ASSERT_FAILS(load(malformed[run].text), AG_ERROR_MALFORMED, malformed[run].message);
}

TEST(other_files_and_sizes_past_the_limits_are_refused) {
    ASSERT_FAILS(load("LUT_3D_SIZE 257\n"), AG_ERROR_LIMIT, "limit of 256");
    ASSERT_FAILS(load("LUT_1D_SIZE 65537\n"), AG_ERROR_LIMIT, "limit of 65536");
    ASSERT_FAILS(load_bytes("\xff\xfeL\0U\0T\0", 8), AG_ERROR_MALFORMED, "UTF-16");
    ASSERT_FAILS(ag_lut_load(&lut, "missing.cube", &error), AG_ERROR_FILE, "missing.cube");
}

TEST(tables_from_memory_are_checked) {
    float rgb[6] = {0, 0, 0, 1, 1, NAN};
    AgLutTable table = ag_lut_table(2, rgb);
    ASSERT_FAILS(ag_lut_create(&lut, NULL, NULL, &error), AG_ERROR_INVALID, "needs curves");
    ASSERT_FAILS(ag_lut_create(&lut, &table, NULL, &error), AG_ERROR_NOT_FINITE, "curves");
    table.max[1] = 0;
    ASSERT_FAILS(ag_lut_create(&lut, &table, NULL, &error), AG_ERROR_INVALID, "domain");
    table.size = 257;
    ASSERT_FAILS(ag_lut_create(&lut, NULL, &table, &error), AG_ERROR_LIMIT, "limit is 256");
    table.size = 1;
    ASSERT_FAILS(ag_lut_create(&lut, NULL, &table, &error), AG_ERROR_INVALID, "at least 2");
}

static AgStatus load_3dl(const char *text) {
    save_text("look.3DL", text);
    AgStatus status = ag_lut_load(&lut, "look.3DL", &error);
    after_test(free, lut.image.pixels);
    ck_assert(ag_lut_layout(&lut, &layout) == (status == AG_OK));
    return status;
}

#define SEVEN_CODES "0 0 0\n0 0 819\n0 819 0\n0 819 819\n1638 0 0\n1638 0 819\n1638 819 0\n"

TEST(a_3dl_file_has_blue_fastest_and_its_depth_from_its_header_or_its_largest_code) {
    static const char *const files[] = {
        "# Flame\r\n0 1023\r\n\r\n" SEVEN_CODES "4095 4095 4095",
        "3DMESH\nMesh 0 12\n0 1024\n" SEVEN_CODES "1638 819 819\n\nLUT8\ngamma 1.0\n",
        SEVEN_CODES "4095 4095 4095\n",
        "0 1\n0 0 0\n0 0 .2\n0 .2 0\n0 .2 .2\n.4 0 0\n.4 0 .2\n.4 .2 0\n1 1 1\n",
    };
    for (int i = 0; i < AG_COUNT(files); i++) {
        ASSERT_OK(load_3dl(files[i]));
        ck_assert(layout.curves.size == 0 && layout.cube.size == 2);
        assert_entry(layout.cube, 1, 0.4, 0, 0);
        assert_entry(layout.cube, 6, 0, 0.2, 0.2);
    }
    ASSERT_OK(load_3dl("0 800\n" SEVEN_CODES "1638 819 819"));
    assert_entry(layout.curves, 1, 800 / 1023.0, 800 / 1023.0, 800 / 1023.0);
    assert_entry(layout.cube, 4, 0, 0, 819 / 1023.0);

    ASSERT_FAILS(load_3dl("0 1023\n" SEVEN_CODES), AG_ERROR_MALFORMED, "ends after 7 rows");
    ASSERT_FAILS(load_3dl("0 341 682 1023\n" SEVEN_CODES "1 1 1"), AG_ERROR_MALFORMED, "8 rows");
    ASSERT_FAILS(load_3dl("0 1023\n0 0\n"), AG_ERROR_MALFORMED, "look.3DL:2: expected 3");
    ASSERT_FAILS(load_3dl(""), AG_ERROR_MALFORMED, "0 rows");
}
