#include "import/support.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void make_folders(void) {
    open_assets();
    ck_assert(mkdir("pack", 0777) == 0 && mkdir("pack/lib", 0777) == 0);
}

static AgStatus load_with(const char *include, AgEffect *effect) {
    static int count;
    char path[32];
    snprintf(path, sizeof path, "pack/main%d.frag", ++count);
    save_file(path, "\n#include %s\nvoid main() { gl_FragColor = vec4(level(), 0, 0, 1); }",
              include);
    return ag_assets_load_effect(assets, path, effect, &error);
}

TEST(files_are_found_from_the_one_that_names_them_and_come_in_once) {
    make_folders();
    save_file("pack/base.glsl", "\xef\xbb\xbf#include \"lib/a b.glsl\"\r\nconst float tenth = .1;");
    save_file("pack/lib/a b.glsl",
              "#include \"../base.glsl\"\n#include \".\\..\\lib/../base.glsl\"\n"
              "#ifdef NEVER\n#include \"absent\"\n#endif\n"
              "float level() { return 3. * tenth; }");
    AgEffect effect;
    ASSERT_OK(load_with("<lib/a b.glsl> // a remark", &effect));
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.3, 0, 0, 1);
}

TEST(an_error_gives_the_included_file_and_its_line) {
    make_folders();
    save_file("pack/lib/bad.glsl", "\n\nfloat level() { return lost; }");
    AgEffect effect;
    ASSERT_OK(load_with("\"lib/bad.glsl\"", &effect));
    REFUSES(try_to_draw(&effect, NULL, &(AgImage){0}), AG_ERROR_SHADER, "pack/lib/bad.glsl:3: ");
    save_file("pack/open.glsl", "#if 1\n");
    ASSERT_FAILS(load_with("\"open.glsl\"", &effect), AG_ERROR_SHADER,
                 "open.glsl:1: this condition");
    ASSERT_FAILS(load_with("\"absent.glsl\"", &effect), AG_ERROR_FILE,
                 ".frag:2: cannot read 'pack/absent.glsl'");
    ASSERT_FAILS(load_with("absent", &effect), AG_ERROR_SHADER, "in quotes");
    ASSERT_FAILS(load_with("\"lib\"", &effect), AG_ERROR_FILE, "not a plain file");
}

TEST(nothing_outside_the_folder_is_read) {
    make_folders();
    save_file("outside.glsl", "float level() { return 1.; }");
    ck_assert_int_eq(symlink("../outside.glsl", "pack/link.glsl"), 0);
    char folder[512], absolute[600];
    snprintf(absolute, sizeof absolute, "\"%s/outside.glsl\"", getcwd(folder, sizeof folder));
    const char *const names[] = {"\"../outside.glsl\"", "\"lib/../../outside.glsl\"",
                                 "\"..\\outside.glsl\"", "\"link.glsl\"", absolute};
    AgEffect effect;
    for (int i = 0; i < AG_COUNT(names); i++)
        ASSERT_FAILS(load_with(names[i], &effect), AG_ERROR_FILE, "outside the shader's folder");
}

TEST(includes_that_nest_without_end_are_refused) {
    make_folders();
    for (int i = 0; i < 70; i++) {
        char path[32];
        snprintf(path, sizeof path, "pack/%d", i);
        save_file(path, "#include \"%d\"", i + 1);
    }
    AgEffect effect;
    ASSERT_FAILS(load_with("\"0\"", &effect), AG_ERROR_LIMIT, "nest past the limit of 64");
}

TEST(saving_an_included_file_reloads_and_so_does_making_a_missing_one) {
    make_folders();
    save_file("pack/level.glsl", "float level() { return .1; }");
    AgEffect effect;
    ASSERT_OK(load_with("\"level.glsl\"", &effect));
    AgLive live = {&effect, 1};
    save_file("pack/level.glsl", "#include \"lib/new.glsl\"");
    REFUSES(ag_assets_reload(renderer, assets, live, NULL), AG_ERROR_FILE, "new.glsl");
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.1, 0, 0, 1);
    save_file("pack/lib/new.glsl", "float level() { return .6; }");
    for (int frame = 0; frame < 2; frame++) {
        bool changed;
        RENDERS(ag_assets_reload(renderer, assets, live, &changed));
        ck_assert_int_eq(changed, frame == 0);
    }
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.6, 0, 0, 1);
}
