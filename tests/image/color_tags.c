#include "image/makers.h"
#include "image/tools.h"

#define CMS_NO_REGISTER_KEYWORD 1
#include <lcms2.h>
#include <stdlib.h>

static const struct {
    double xy[8], gamma; /* 0 for the sRGB curve */
    double to_srgb[3][3];
} spaces[] = {
    {{0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06},
     0, /* Display P3 */
     {{1.22494, -0.22494, 0}, {-0.042057, 1.042057, 0}, {-0.019638, -0.078636, 1.098274}}},
    {{0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06},
     563.0 / 256, /* Adobe RGB */
     {{1.398356, -0.398356, 0}, {0, 1, 0}, {0, -0.042929, 1.042929}}},
};

static Blob bytes_of(cmsHPROFILE profile) {
    static uint8_t bytes[1 << 16];
    cmsUInt32Number size = 0;
    ck_assert(cmsSaveProfileToMem(profile, NULL, &size) && size <= sizeof bytes);
    ck_assert(cmsSaveProfileToMem(profile, bytes, &size));
    cmsCloseProfile(profile);
    return (Blob){bytes, size};
}

static Blob rgb_profile(const double *xy, double gamma) {
    cmsToneCurve *curve =
        gamma > 0 ? cmsBuildGamma(NULL, gamma)
                  : cmsBuildParametricToneCurve(
                        NULL, 4, (double[]){2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045});
    cmsHPROFILE profile = cmsCreateRGBProfile(
        &(cmsCIExyY){xy[0], xy[1], 1},
        &(cmsCIExyYTRIPLE){{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}},
        (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return bytes_of(profile);
}

static double in_srgb(int space, const double encoded[3], int channel) {
    double light = 0, gamma = spaces[space].gamma;
    for (int c = 0; c < 3; c++)
        light += spaces[space].to_srgb[channel][c] *
                 (gamma > 0 ? pow(encoded[c], gamma) : ag_srgb_to_linear((float)encoded[c]));
    return ag_linear_to_srgb((float)fmin(fmax(light, 0), 1));
}

TEST_EACH(wide_gamut_pictures_come_out_in_their_true_colours, 7) {
    int space = run % 2;
    bool jpeg = run / 2 == 1, deep = run / 2 == 2;
    const uint8_t shallow[] = {200, 110, 70, 99}, doubled[] = {200, 200, 110, 110, 70, 70, 99, 99};
    Recipe recipe = {1, 1, jpeg ? 3 : 4, deep ? doubled : shallow, .bits = deep ? 16 : 8};
    if (run == 6)
        recipe.chromaticities = spaces[space].xy;
    else
        recipe.profile = rgb_profile(spaces[space].xy, spaces[space].gamma);
    (jpeg ? make_jpeg : make_png)("a", recipe);
    AgImage image = load_picture("a");
    int most = deep ? 65535 : 255;
    for (int c = 0; c < 3; c++)
        ASSERT_NEAR(sample_at(&image, 0, 0, c),
                    most * in_srgb(space, (double[]){200 / 255.0, 110 / 255.0, 70 / 255.0}, c),
                    deep   ? 16
                    : jpeg ? 2
                           : 1);
    ck_assert_int_eq(sample_at(&image, 0, 0, 3), jpeg ? 255 : 99 * most / 255);
    ag_image_free(&image);
}

/* All 256 greys, each with another alpha. */
static void assert_grey_ramp_has_gamma(Recipe recipe, double gamma) {
    uint8_t samples[256][4];
    for (int i = 0; i < 256 * recipe.channels; i++)
        ((uint8_t *)samples)[i] = (uint8_t)(i / recipe.channels);
    recipe.width = 256;
    recipe.height = 1;
    recipe.samples = (uint8_t *)samples;
    make_png("a", recipe);
    AgImage image = load_picture("a");
    for (int x = 0; x < 256; x++)
        for (int c = 0; c < 4; c++) {
            bool same = gamma == 0 || c == 3;
            ASSERT_NEAR(sample_at(&image, x, 0, c),
                        same ? (float)x : 255 * ag_linear_to_srgb((float)pow(x / 255.0, gamma)),
                        same ? 0 : 1);
        }
    ag_image_free(&image);
}

TEST(srgb_in_any_guise_changes_no_code) {
    assert_grey_ramp_has_gamma(
        (Recipe){.channels = 4, .profile = bytes_of(cmsCreate_sRGBProfile())}, 0);
    assert_grey_ramp_has_gamma((Recipe){.channels = 4, .srgb = true}, 0);
    assert_grey_ramp_has_gamma((Recipe){.channels = 4, .gamma = 0.45455}, 0);
}

TEST(gammas_and_grey_profiles_are_followed) {
    assert_grey_ramp_has_gamma((Recipe){.channels = 4, .gamma = 1}, 1);
    assert_grey_ramp_has_gamma((Recipe){.channels = 2, .gamma = 1 / 1.8}, 1.8);
    cmsToneCurve *curve = cmsBuildGamma(NULL, 1.5);
    Blob profile = bytes_of(cmsCreateGrayProfile(cmsD50_xyY(), curve));
    assert_grey_ramp_has_gamma((Recipe){.channels = 2, .profile = profile}, 1.5);
    cmsFreeToneCurve(curve);
}

/* A press on which only cyan prints, and prints a grey of lightness 0 at full strength. */
static int print(const cmsUInt16Number inks[], cmsUInt16Number lab[], void *unused) {
    (void)unused;
    cmsFloat2LabEncoded(lab, &(cmsCIELab){100 - inks[0] / 655.35, 0, 0});
    return true;
}

TEST(a_cmyk_profile_is_followed) {
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(profile, 4.3);
    cmsSetDeviceClass(profile, cmsSigInputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsPipeline *pipeline = cmsPipelineAlloc(NULL, 4, 3);
    cmsStage *table = cmsStageAllocCLut16bit(NULL, 2, 4, 3, NULL);
    cmsStageSampleCLut16bit(table, print, NULL, 0);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 4, NULL));
    cmsPipelineInsertStage(pipeline, cmsAT_END, table);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    cmsWriteTag(profile, cmsSigAToB0Tag, pipeline);
    cmsPipelineFree(pipeline);
    make_jpeg("a", (Recipe){1, 1, 4, (uint8_t[]){191, 0, 255, 9}, .profile = bytes_of(profile)});
    AgImage image = load_picture("a");
    assert_rgba_at(&image, 0, 0, 0xb8b8b8ff, 2); /* lightness 74.9 */
    ag_image_free(&image);
}

TEST(a_profile_for_another_model_is_ignored_and_a_broken_one_named) {
    Recipe recipe = {1, 1, 4, (uint8_t[]){255, 0, 0, 255}, .profile = rgb_profile(spaces[0].xy, 1)};
    make_jpeg("a", recipe);
    AgImage image = load_picture("a");
    assert_rgba_at(&image, 0, 0, 0xff0000ff, 1);
    ag_image_free(&image);
    recipe.profile.size = 100;
    make_jpeg("a", recipe);
    ASSERT_FAILS(ag_image_load(&image, "a", &error), AG_ERROR_MALFORMED, "colour profile in 'a'");
}

static void assert_true_colour(const char *path, int space, double tolerance) {
    AgImage image = open_image(path);
    for (int c = 0; c < 3; c++)
        ASSERT_NEAR(byte_at(&image, 0, 0, c),
                    255 * in_srgb(space, (double[]){200 / 255.0, 110 / 255.0, 70 / 255.0}, c),
                    tolerance);
}

TEST_EACH(every_format_follows_its_profile, 10) {
    static const char *const commands[] = {
        "cwebp -lossless -metadata icc in.png -o a",
        "convert in.png tiff:a",
        "convert in.png -depth 16 -type truecolor tiff:a",
        "avifenc -s 10 -l in.png a.avif; mv a.avif a",
        "convert in.png -scale 64x64 png24:big.png; heif-enc -q 100 big.png -o a",
    };
    make_png("in.png", (Recipe){1, 1, 3, (uint8_t[]){200, 110, 70},
                                .profile = rgb_profile(spaces[run % 2].xy, spaces[run % 2].gamma)});
    run_tool("%s", commands[run / 2]);
    assert_true_colour("a", run % 2, run / 2 == 4 ? 2.5 : 1);
}

TEST_EACH(code_points_are_followed_and_outrank_a_profile, 3) {
    Recipe recipe = {1, 1, 3, (uint8_t[]){200, 110, 70},
                     .cicp = run ? (uint8_t[]){12, 13, 0, 1} : NULL};
    if (run == 2)
        recipe.profile = rgb_profile(spaces[1].xy, spaces[1].gamma);
    make_png("a.png", recipe);
    if (run == 0)
        run_tool("avifenc -s 10 -l --cicp 12/13/0 a.png a.avif");
    assert_true_colour(run ? "a.png" : "a.avif", 0, 1);
}

/* A grey of 20 nits, below the knee of tone mapping, is 0.357 in PQ and 0.339 in HLG. */
TEST_EACH(hdr_stills_are_shown_against_a_white_of_203_nits, 4) {
    int code = (int)lround(65535 * (run % 2 ? 0.33933 : 0.35701)), transfer = run % 2 ? 18 : 16;
    make_png("a.png",
             (Recipe){1, 1, 1, (uint8_t[]){(uint8_t)(code >> 8), (uint8_t)code}, .bits = 16,
                      .cicp = run / 2 ? NULL : (uint8_t[]){9, (uint8_t)transfer, 0, 1}});
    if (run / 2)
        run_tool("avifenc -s 10 --min 0 --max 0 -d 10 --cicp 9/%d/9 a.png a.avif", transfer);
    AgImage image = open_image(run / 2 ? "a.avif" : "a.png");
    ASSERT_NEAR(byte_at(&image, 0, 0, 1), 255 * ag_linear_to_srgb(20.0f / 203), 0.5);
}

TEST_EACH(a_jpeg_is_adobe_rgb_if_its_exif_says_so, 4) {
    static const char *const tags[] = {
        "-ColorSpace#=65535 -InteropIndex#=R03", "-ColorSpace#=2",
        ("-ColorSpace#=65535 -WhitePoint='.313 .329' -ExifIFD:Gamma=2.2 "
         "-PrimaryChromaticities='.64 .33 .21 .71 .15 .06'"),
        "-ColorSpace#=65535"};
    make_jpeg("a.jpg", (Recipe){1, 1, 3, (uint8_t[]){200, 110, 70}});
    run_tool("exiftool %s a.jpg", tags[run]);
    AgImage image = open_image("a.jpg");
    if (run == 3)
        assert_rgba_at(&image, 0, 0, 0xc86e46ff, 1);
    else
        assert_true_colour("a.jpg", 1, 2);
}
