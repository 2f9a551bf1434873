/* A shader file is untrusted. */
#include "base/text.h"
#include "import/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHOW "void main() { gl_FragColor = IMG_THIS_PIXEL(art); }"

static AgStatus load_repeated(const char *start, const char *middle, int count, const char *end) {
    AgText text = {0};
    ag_text_add(&text, start);
    for (int i = 0; i < count; i++)
        for (const char *c = middle; *c; c++)
            *c == '@' ? ag_text_printf(&text, "%d", i) : ag_text_append(&text, c, 1);
    ag_text_add(&text, end);
    AgEffect effect;
    AgStatus status = try_to_load(text.chars, &effect);
    free(text.chars);
    return status;
}

TEST(size_passes_and_inputs_are_limited) {
    open_assets();
    ASSERT_FAILS(load_repeated("/*{}*/", " ", AG_MAX_SHADER_BYTES, ""), AG_ERROR_LIMIT, "limit");
    ASSERT_OK(
        load_repeated("/*{\"PASSES\": [", "{},", AG_MAX_SHADER_PASSES, "]}*/ void main() {}"));
    ASSERT_FAILS(load_repeated("/*{\"PASSES\": [", "{},", AG_MAX_SHADER_PASSES + 1, "]}*/"),
                 AG_ERROR_LIMIT, "passes are past the limit of 32");
    ASSERT_FAILS(load_repeated("/*{\"PERSISTENT_BUFFERS\": [", "\"b@\",", 33, "]}*/"),
                 AG_ERROR_LIMIT, "buffers are past the limit of 32");
    ASSERT_FAILS(load_repeated("/*{\"INPUTS\": [", "{\"NAME\": \"n@\", \"TYPE\": \"bool\"},",
                               AG_MAX_PARAMS + 1, "]}*/"),
                 AG_ERROR_LIMIT, "inputs are past the limit");
}

TEST(code_that_multiplies_or_nests_is_stopped) {
    open_assets();
    ASSERT_FAILS(load_repeated("/*{}*/\n#define A(x) x x x x\n#define B(x) A(A(A(A(x))))\n", "B(",
                               4, ";))))"),
                 AG_ERROR_LIMIT, "macros expand past");
    ASSERT_FAILS(load_repeated("/*{}*/ float x = ", "(", 50000, ""), AG_ERROR_LIMIT, "nests");
    ASSERT_FAILS(load_repeated("/*{}*/ void main() ", "{", 50000, ""), AG_ERROR_LIMIT, "nests");
    ASSERT_FAILS(load_repeated("/*{}*/\n#if ", "(", 5000, "\n#endif"), AG_ERROR_SHADER, "#if");
}

TEST(buffer_memory_is_limited_before_any_is_taken) {
    open_assets();
    AgEffect effect =
        load_isf("\"PASSES\": [{\"TARGET\": \"big\", \"FLOAT\": true, \"PERSISTENT\": true,"
                 "\"WIDTH\": 9000, \"HEIGHT\": \"$HEIGHT * 1800\"}, {}]",
                 "void main() {}");
    AgImage output;
    REFUSES(try_to_draw(&effect, NULL, &output), AG_ERROR_LIMIT, "2472 MiB");
    ck_assert_uint_lt(ag_renderer_stats(renderer).bytes, 1 << 20);
}

static AgStatus import(const char *path, AgEffect *effect) {
    static int count;
    char shader[32];
    snprintf(shader, sizeof shader, "pack/%d.fs", count++);
    save_file(shader, "/*{\"IMPORTED\": [{\"NAME\": \"art\", \"PATH\": \"%s\"}]}*/" SHOW, path);
    return ag_assets_load_effect(assets, shader, effect, &error);
}

TEST(images_come_only_from_the_shaders_folder_or_below) {
    open_assets();
    ck_assert_int_eq(mkdir("pack", 0700) | mkdir("pack/art", 0700) | mkdir("pack2", 0700), 0);
    AgImage image = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    ASSERT_OK(ag_image_save(&image, "pack/art/in.png", &error));
    ASSERT_OK(ag_image_save(&image, "pack2/out.png", &error));
    ck_assert_int_eq(symlink("art/in.png", "pack/near.png") |
                         symlink("../pack2/out.png", "pack/far.png") |
                         symlink("../pack2", "pack/door") | mkfifo("pack/pipe.png", 0600),
                     0);

    AgEffect effect;
    ASSERT_FAILS(import("../pack2/out.png", &effect), AG_ERROR_FILE, "outside the shader's folder");
    ASSERT_FAILS(import("far.png", &effect), AG_ERROR_FILE, "outside the shader's folder");
    ASSERT_FAILS(import("door/out.png", &effect), AG_ERROR_FILE, "outside the shader's folder");
    ASSERT_FAILS(import("pipe.png", &effect), AG_ERROR_FILE, "not a plain file");
    ASSERT_FAILS(import("absent.png", &effect), AG_ERROR_FILE, "absent.png");
    ASSERT_OK(import("./art/../near.png", &effect));
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_GENERATOR);
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, code_at(&image, x, y, 0),
                  code_at(&image, x, y, 1), code_at(&image, x, y, 2), 1);

    save_file("pack/linked.fs", "/*{}*/ void main() {}");
    ck_assert_int_eq(symlink("../pack2/out.png", "pack/linked.vs"), 0);
    ASSERT_FAILS(ag_assets_load_effect(assets, "pack/linked.fs", &effect, &error), AG_ERROR_FILE,
                 "outside");
}

TEST(faulty_files_are_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {"", "no main(), mainImage() or transition()"},
        {"\xff\xfe/", "UTF-16"},
        {"{\"name\": 1}", "not a Shadertoy export"},
        {"/*{}", "never closes"},
        {"/*{}*/ float x;", "no main()"},
        {"#define mainImage(O, U) (O", ".fs: expected ')'"},
        {"/*{}*/\n#include \"other.glsl\"", ":2: cannot read './other.glsl'"},
        {"/*{}*/\n#ifdef A\nvoid main() {}", ":2: this condition has no #endif"},
        {"/*{\"INPUTS\": [{\"NAME\": \"a; float b\", \"TYPE\": \"float\"}]}*/",
         "cannot name a variable"},
        {"/*{\"INPUTS\": [{\"NAME\": \"a\", \"TYPE\": \"text\"}]}*/", "the TYPE \"text\""},
        {"/*{\"IMPORTED\": {\"sky\": {\"TYPE\": \"cube\"}}}*/", "\"sky\" is a cube map"},
        {"/*{\"PASSES\": [{\"TARGET\": \"a\", \"WIDTH\": \"$absent\"}]}*/",
         "\"$absent\" is not a formula"},
    };
    open_assets();
    for (int i = 0; i < AG_COUNT(cases); i++) {
        AgEffect effect;
        ck_assert_int_ne(try_to_load(cases[i][0], &effect), AG_OK);
        ASSERT_CONTAINS(error.message, cases[i][1]);
    }
}
