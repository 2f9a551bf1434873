/* What the specifications allow a driver, and Mesa's software ones do not do. */
#include "import/support.h"
#include "support/coarse_filter.h"
#include "support/imitation.h"

#include <afterglow/afterglow.h>

#include <stdio.h>
#include <stdlib.h>

static void GLAD_API_PTR list_samples(GLenum kind, GLenum format, GLenum name, GLsizei size,
                                      GLint *counts) {
    if (format == GL_RGBA16F)
        counts[0] = 2;
    else if (format != GL_RGBA32F)
        host.GetInternalformativ(kind, format, name, size, counts);
}

TEST(gles_may_give_float_formats_fewer_samples) {
    IMITATE(GetInternalformativ, list_samples);
    open_imitation(HOST_GLES);
    AgRenderTarget target = ag_render_target(5, 3);
    target.samples = 4;
    target.extra[0] = AG_FORMAT_R32F;
    RENDERS(ag_clear(renderer, (AgColor){0}, &target));
    target.format = AG_FORMAT_RGBA16F;
    REFUSES(ag_clear(renderer, (AgColor){0}, &target), AG_ERROR_LIMIT, "limit of 2 for RGBA16F");
    target.format = AG_FORMAT_RGBA32F;
    REFUSES(ag_clear(renderer, (AgColor){0}, &target), AG_ERROR_LIMIT, "limit of 1 for RGBA32F");
    target.samples = 1;
    RENDERS(ag_clear(renderer, (AgColor){0}, &target));
}

/* A clock that moves on by a millisecond at each reading. */
static int counter_bits = 32, flushes;
static uint64_t ticks;
static bool is_disjoint;

static void GLAD_API_PTR get_counter_bits(GLenum kind, GLenum name, GLint *bits) {
    ck_assert(kind == GL_TIMESTAMP && name == GL_QUERY_COUNTER_BITS);
    *bits = counter_bits;
}

static void GLAD_API_PTR get_stamp(GLuint query, GLenum name, GLuint64 *stamp) {
    (void)query, (void)name;
    *stamp = (ticks += 1000000) & UINT32_MAX;
}

static void GLAD_API_PTR get_integer(GLenum name, GLint *value) {
    if (name != GL_GPU_DISJOINT_EXT) {
        host.GetIntegerv(name, value);
        return;
    }
    *value = is_disjoint;
    is_disjoint = false;
}

static void GLAD_API_PTR count_flush(void) {
    flushes++;
}

/* The time of a frame's two passes, as the frame after it knows them. */
static double time_frame(void) {
    AgEffect blur = effect_of("blur sigma=1");
    AgPicture picture = picture_of(noise_image(9, 7, AG_FORMAT_SRGBA8, 1, true), &blur, 1);
    picture.chain.timed = true;
    AgRenderTarget target = ag_render_target(9, 7);
    RENDERS(ag_render_picture(renderer, &picture, NULL, &target));
    ag_finish(renderer);
    AgPassInfo passes[2];
    ck_assert_int_eq(ag_chain_passes(renderer, NULL, passes, 2), 2);
    return passes[0].milliseconds + passes[1].milliseconds;
}

TEST(a_counter_of_no_bits_times_nothing) {
    counter_bits = 0;
    IMITATE(GetQueryiv, get_counter_bits);
    open_imitation(HOST_CORE);
    ck_assert(!ag_renderer_driver(renderer)->timer_queries);
    time_frame();
    ASSERT_NEAR(time_frame(), -2, 0);
}

TEST(timers_survive_a_wrap_and_not_a_disjoint_clock) {
    IMITATE(GetQueryivEXT, get_counter_bits);
    IMITATE(GetQueryObjectui64vEXT, get_stamp);
    IMITATE(GetIntegerv, get_integer);
    IMITATE(Flush, count_flush);
    open_imitation(HOST_GLES);
    /* Reporting it once voids both passes. */
    is_disjoint = true;
    ASSERT_NEAR(time_frame(), -2, 0);
    ck_assert(!is_disjoint);
    ticks = UINT32_MAX - 1500000;
    ASSERT_NEAR(time_frame(), 2, 0);
    ck_assert_int_eq(flushes, 0);
}

static void GLAD_API_PTR number_each_string(GLuint shader, GLsizei count,
                                            const GLchar *const *strings, const GLint *lengths) {
    const char *spaced[16];
    ck_assert(count <= 8 && !lengths);
    for (size_t i = 0; i < (size_t)count; i++) {
        spaced[2 * i] = i ? "#line 1\n" : "";
        spaced[2 * i + 1] = strings[i];
    }
    host.ShaderSource(shader, 2 * count, spaced, NULL);
}

TEST(errors_have_the_right_line_where_each_source_string_starts_at_1) {
    IMITATE(ShaderSource, number_each_string);
    open_imitation(HOST_CORE);
    AgMaterial broken =
        ag_material((AgShader){"out vec4 result;\nvoid main() {\nresult = oops;\n}", "a.frag", 1});
    AgRenderTarget target = ag_render_target(5, 3);
    REFUSES(ag_render_pass(renderer, &broken, NULL, &target), AG_ERROR_SHADER, "a.frag:3: ");
}

TEST_EACH(shader_files_pack_numbers_with_or_without_the_extension, 2) {
    /* Each row is a value, then its half float, signed short and unsigned short. */
    static const double rows[][4] = {
        {0.25, 0x3400, 0x2000, 0x4000},  {-2, 0xc000, 0x8001, 0}, {-0.125, 0xb000, 0xf000, 0},
        {65504, 0x7bff, 0x7fff, 0xffff}, {0x1p-24, 1, 0, 0},      {0x3ffp-24, 0x3ff, 2, 4},
        {0x1p-14, 0x400, 2, 4},
    };
    if (run)
        setenv("MESA_EXTENSION_OVERRIDE", "-GL_ARB_shading_language_packing", 1);
    open_assets();
    for (int i = 0; i < AG_COUNT(rows); i++) {
        const double *row = rows[i];
        char text[1024];
        snprintf(
            text, sizeof text,
            "void mainImage(out vec4 color, vec2 at) {\n"
            "vec2 v = vec2(%.9e, 1.0) + iTime;\n"
            "uint h = packHalf2x16(v), s = packSnorm2x16(v), u = packUnorm2x16(v);\n"
            "color.r = float(uvec3(h, s, u) == uvec3(0x3c00%04xu, 0x7fff%04xu, 0xffff%04xu));\n"
            "color.g = float(unpackHalf2x16(h) == v);\n"
            "color.b = float(distance(unpackSnorm2x16(s), clamp(v, -1.0, 1.0)) < 2e-5 &&\n"
            "                distance(unpackUnorm2x16(u), clamp(v, 0.0, 1.0)) < 1e-5); }",
            row[0], (unsigned)row[1], (unsigned)row[2], (unsigned)row[3]);
        AgEffect effect = load_text(text);
        ASSERT_OUTPUT(output_of(&effect, NULL), 1e-4, 1, 1, 1, 1);
    }
}

TEST(a_narrow_blur_is_symmetric_under_8_bit_filter_weights) {
    open_renderer();
    imitate_coarse_filter();
    AgImage dot = flat_image(7, 7, 0, 0, 0, 1);
    floats_at(&dot, 3, 3)[0] = 1;
    for (int hundredths = 20; hundredths < 50; hundredths += 4) {
        double sigma = hundredths / 100.0;
        AgEffect blur = ag_effect("blur");
        ASSERT_OK(ag_effect_set(&blur, "sigma", ag_pixels((float)sigma), &error));
        AgImage blurred = apply(blur, dot);
        double expected = floats_at(&blurred, 3, 3)[0] * exp(-0.5 / (sigma * sigma));
        for (int side = -1; side < 2; side += 2) {
            ASSERT_NEAR(floats_at(&blurred, 3 + side, 3)[0], expected, expected * 1e-3);
            ASSERT_NEAR(floats_at(&blurred, 3, 3 + side)[0], expected, expected * 1e-3);
        }
    }
}

/* Only the top right pixel loops for long. */
TEST_EACH(an_export_is_right_or_says_that_loops_were_cut_short, 2) {
    open_assets();
    char text[512];
    int side = run ? 400 : 200;
    snprintf(text, sizeof text,
             "void mainImage(out vec4 color, vec2 at) {\n"
             "int side = at.x > 6.0 && at.y > 4.0 ? %d : 1; float sum = 0.0;\n"
             "for (int y = 0; y < side; y++) for (int x = 0; x < side; x++) sum += 1.0;\n"
             "color = vec4(sum == float(side * side)); }",
             side);
    AgEffect effect = load_text(text);
    AgPicture picture = {.chain = ag_chain(&effect, 1)};
    AgExport job = ag_export_to("loops.png", WIDE, TALL);
    bool is_cut = texel((AgImage[]){output_of(&effect, NULL)}, WIDE - 1, TALL - 1)[0] < 0.5;
    ck_assert(run || !is_cut);
    if (is_cut) {
        REFUSES(ag_export(renderer, &picture, &job), AG_ERROR_LIMIT, "cuts loops short");
        return;
    }
    RENDERS(ag_export(renderer, &picture, &job));
    AgImage saved = open_image("loops.png");
    ck_assert_int_eq(bytes_at(&saved, WIDE - 1, 0)[0], 255);
}
