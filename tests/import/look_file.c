#include "support.h"

#include <afterglow/look_file.h>

#include <stdlib.h>
#include <sys/stat.h>

static const char identity_lut[] = "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n";
static const char filter[] = "/*{\"INPUTS\":[{\"NAME\":\"inputImage\",\"TYPE\":\"image\"}]}*/\n"
                             "void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage)%s }";

static AgPicture picture;

static void destroy(void *look) {
    ag_look_destroy(look);
}

static AgLook *new_look(void) {
    AgLook *look;
    ASSERT_OK(ag_look_create(&look, ag_assets_loader(assets), &error));
    after_test(destroy, look);
    picture = picture_of(flat_image(WIDE, TALL, 0.125f, 0.125f, 0.125f, 1), NULL, 0);
    return look;
}

static AgStatus reload(AgLook *look) {
    return ag_look_reload(renderer, look, assets, &picture, NULL);
}

static float red(void) {
    AgImage result = render_floats(&picture, &moment);
    return *floats_at(&result, 3, 2);
}

static const char *text_of(const AgLook *look) {
    char *text;
    ASSERT_OK(ag_look_to_text(look, &text, &error));
    after_test(free, text);
    return text;
}

TEST(paths_follow_a_look_to_another_folder) {
    open_assets();
    ck_assert(mkdir("a", 0777) == 0 && mkdir("a/luts", 0777) == 0 && mkdir("ab", 0777) == 0);
    save_text("a/luts/film 1.cube", identity_lut);
    save_file("a/same.fs", filter, ";");
    save_text("a/one.look", "lut file=\"luts/film 1.cube\"\nsame.fs mix=0..1");
    AgLook *look = new_look();
    ASSERT_OK(ag_look_load(look, "a/one.look", &error));
    AgEffect own;
    ASSERT_OK(ag_assets_load_effect(assets, "a/same.fs", &own, &error));
    ASSERT_OK(ag_look_add_effect(look, &own, &error));
    ASSERT_OK(ag_look_save(look, "ab/two.look", &error));

    AgLook *copy = new_look();
    ASSERT_OK(ag_look_load(copy, "ab/two.look", &error));
    ck_assert_str_eq(text_of(copy), "version 1\nlut file=\"ab/../a/luts/film 1.cube\"\n"
                                    "ab/../a/same.fs mix=0..1\nab/../a/same.fs\n");
    ag_look_effect(copy, 0)->values[0] = ag_sampler(ag_texture(2, 2, AG_FORMAT_RGBA8));
    ag_look_effect(copy, 0)->values[0].texture.label = "made in memory";
    ASSERT_FAILS(ag_look_save(copy, "ab/two.look", &error), AG_ERROR_INVALID, "not from a file");
    ASSERT_OK(ag_look_load(copy, "ab/two.look", &error));
}

TEST(each_file_reloads_in_its_own_place) {
    open_assets();
    save_text("a.look", "");
    save_text("b.look", "exposure stops=1");
    AgLook *look = new_look();
    ASSERT_OK(ag_look_load(look, "a.look", &error));
    ASSERT_OK(ag_look_add(look, "exposure", &error));
    ASSERT_OK(ag_look_load(look, "b.look", &error));
    ASSERT_OK(ag_look_add(look, "grade", &error));
    bool changed = true;
    RENDERS(ag_look_reload(renderer, look, assets, &picture, &changed));
    ck_assert(!changed);
    ASSERT_NEAR(red(), 0.25, 1e-3);

    save_text("a.look", "blur\nexposure stops=2");
    save_text("b.look", "exposure stops=-1\nsharpen");
    RENDERS(ag_look_reload(renderer, look, assets, &picture, &changed));
    ck_assert(changed);
    ck_assert_str_eq(text_of(look), "version 1\nblur\nexposure stops=2\nexposure\n"
                                    "exposure stops=-1\nsharpen\ngrade\n");
    save_text("a.look", "");
    RENDERS(reload(look));
    ASSERT_NEAR(red(), 0.25, 1e-3);
    RENDERS(reload(look));
    ASSERT_NEAR(red(), 0.0625, 1e-3);
}

TEST(the_last_good_look_runs_on_until_the_fault_is_mended) {
    static const char *const faults[][2] = {
        {"exposure\nexposure stops=", "a.look:2: effect \"exposure\": \"stops\" takes"},
        {"\n\nlut", "a.look:3: effect \"lut\": set `file`"},
        {"fog", "a.look:1: effect \"fog\""},
        {"lut file=absent.cube", "a.look:1: cannot read 'absent.cube'"},
        {"grain mix=0\nbroken.fs mix=0", "a.look:2: "},
    };
    open_assets();
    save_text("a.look", "exposure stops=1");
    save_file("broken.fs", filter, " + ;");
    AgLook *look = new_look();
    ASSERT_OK(ag_look_load(look, "a.look", &error));
    for (int i = 0; i < AG_COUNT(faults); i++) {
        save_text("a.look", faults[i][0]);
        for (int frame = 0; frame < 2; frame++) {
            ck_assert_int_ne(reload(look), AG_OK);
            ASSERT_CONTAINS(ag_renderer_error(renderer), faults[i][1]);
            ASSERT_NEAR(red(), 0.25, 1e-3);
        }
    }
    save_file("broken.fs", filter, ";");
    RENDERS(reload(look));
    ASSERT_NEAR(red(), 0.125, 1e-3);

    put_file("a.look",
             "\xff\xfe"
             "b\0l\0u\0r\0",
             10);
    REFUSES(reload(look), AG_ERROR_MALFORMED, "save it as UTF-8");
}

TEST(a_transition_runs_over_the_duration_unless_it_is_held) {
    open_assets();
    save_text("fade.fs",
              "/*{\"INPUTS\":[{\"NAME\":\"startImage\",\"TYPE\":\"image\"},"
              "{\"NAME\":\"endImage\",\"TYPE\":\"image\"},"
              "{\"NAME\":\"progress\",\"TYPE\":\"float\",\"DEFAULT\":0.5}]}*/ void main() {}");
    AgLook *look = new_look();
    ASSERT_OK(ag_look_parse(look, "fade.fs\nfade.fs progress=0.5", &error));
    ck_assert(!ag_look_needs(look).duration);
    ag_look_update(look, (AgMoment){.time = 1});
    ASSERT_NEAR(ag_effect_get(ag_look_effect(look, 0), "progress").f[0], 0.5, 0);
    ck_assert_str_eq(text_of(look), "version 1\nfade.fs\nfade.fs progress=0.5\n");
    ag_look_update(look, (AgMoment){.time = 1, .duration = 4});
    ASSERT_NEAR(ag_effect_get(ag_look_effect(look, 0), "progress").f[0], 0.25, 0);
    ASSERT_NEAR(ag_effect_get(ag_look_effect(look, 1), "progress").f[0], 0.5, 0);
    ck_assert_str_eq(text_of(look), "version 1\nfade.fs\nfade.fs progress=0.5\n");
}
