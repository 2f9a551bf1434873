/* EXRs as renderers save them, made by OpenImageIO. */
#include "image/load.h"
#include "image/tools.h"

#define FLAT "oiiotool --pattern constant:color="

static void assert_layer(const char *layer, AgImageUse use, const double *expected,
                         double tolerance) {
    AgImage image = open_image_with("a.exr", (AgLoadOptions){use, layer});
    for (int c = 0; c < (use == AG_USE_DEPTH ? 1 : 3); c++)
        ASSERT_NEAR(float_at(&image, 2, 1, c), expected[c], tolerance);
}

TEST_EACH(floats_keep_their_range_under_every_compression, 5) {
    static const char *const methods[] = {"b44", "b44a", "pxr24", "piz", "rle"};
    run_tool(FLAT "100000,0.5,3 9x7 3 -d float --compression %s -o a.exr", methods[run]);
    assert_layer(NULL, AG_USE_COLOR, (double[]){100000, 0.5, 3}, run == 2 ? 1 : 0);
}

TEST_EACH(blenders_layers_are_told_apart, 4) {
    static const char *const options[] = {"zip", "dwaa", "dwab --tile 16 16", "b44"};
    run_tool(
        FLAT
        "0.9,0.8,0.7,0.25,0.5,2,1,10,0.3,0,0.6,0.8,1,2,3,4,5,5,5,30 19x17 20 -d float --chnames "
        "Main.Albedo.R,Main.Albedo.G,Main.Albedo.B,Main.Combined.R,Main.Combined.G,Main.Combined.B,"
        "Main.Combined.A,"
        "Main.Depth.Z,Main.Mist.Z,Main.Normal.X,Main.Normal.Y,Main.Normal.Z,Main.Vector.X,Main."
        "Vector.Y,Main.Vector.Z,Main.Vector.W,"
        "Rear.Combined.R,Rear.Combined.G,Rear.Combined.B,Rear.Depth.Z --compression %s -o a.exr",
        options[run]);
    double lossy = run == 1 || run == 2 ? 0.03 : 1e-6;
    assert_layer(NULL, AG_USE_COLOR, (double[]){0.25, 0.5, 2}, lossy);
    assert_layer(NULL, AG_USE_DEPTH, (double[]){10}, 0);
    assert_layer(NULL, AG_USE_NORMALS, (double[]){0, 0.6, 0.8}, lossy);
    assert_layer(NULL, AG_USE_MOTION, (double[]){-1.0 / 19, -2.0 / 17, 0}, lossy / 10);
    assert_layer("Rear", AG_USE_COLOR, (double[]){5, 5, 5}, 3 * lossy);
    assert_layer("Rear", AG_USE_DEPTH, (double[]){30}, 0);
    assert_layer("Albedo", AG_USE_COLOR, (double[]){0.9, 0.8, 0.7}, lossy);
    assert_layer("Main.Albedo", AG_USE_DEPTH, (double[]){10}, 0);
    assert_layer("Main.Mist", AG_USE_COLOR, (double[]){0.3, 0.3, 0.3}, 1e-6);

    AgImage image;
    ASSERT_FAILS(
        ag_image_load_with(&image, "a.exr", &(AgLoadOptions){AG_USE_NORMALS, "Rear"}, &error),
        AG_ERROR_INVALID, "no layer of normals");
    ASSERT_FAILS(ag_image_load_with(&image, "a.exr", &(AgLoadOptions){.layer = "Mai"}, &error),
                 AG_ERROR_INVALID, "it has Main.Albedo, Main.Combined, Main.Depth");
}

TEST_EACH(depth_is_z_wherever_that_is, 5) {
    static const char *const commands[] = {
        FLAT "0.25,0,0,10 9x7 4 --chnames R,G,B,Z",
        FLAT "0.25,0,0,10 9x7 4 --chnames R,G,B,depth.Z",
        FLAT "0.25,0,0,10 9x7 4 --chnames "
             "Composite.Combined.R,Composite.Combined.G,Composite.Combined.B,ViewLayer.Depth.Z",
        FLAT "0.25,0,0 9x7 3 --attrib oiio:subimagename rgba --pattern constant:color=10 9x7 1 "
             "--chnames Z "
             "--attrib oiio:subimagename far --siappend",
        FLAT "10 9x7 3", /* a file of nothing but depth */
    };
    run_tool("%s -d float -o a.exr", commands[run]);
    assert_layer(NULL, AG_USE_DEPTH, (double[]){10}, 0);
    AgImage image;
    AgFileTraits traits;
    ASSERT_OK(ag_load_image(&image, "a.exr", NULL, &traits, &error));
    ASSERT_NEAR(float_at(&image, 0, 0, 0), run == 4 ? 10 : 0.25, 0);
    ck_assert_uint_eq(traits.passes, run == 4 ? 0 : 1U << AG_USE_DEPTH);
    ag_image_free(&image);
}

TEST_EACH(the_background_is_infinitely_far, 3) {
    run_tool(FLAT "%s 9x7 1 --chnames Z --fill:color=5000 1x1 -d %s -o a.exr",
             (const char *[]){"1e10", "1e30", "65504"}[run], run == 2 ? "half" : "float");
    AgImage image = open_image_with("a.exr", (AgLoadOptions){AG_USE_DEPTH});
    ck_assert(float_at(&image, 0, 0, 0) == 5000 && isinf(float_at(&image, 1, 0, 0)));
}

TEST_EACH(light_with_no_alpha_anywhere_is_opaque, 4) {
    static const char *const pictures[] = {"0.5,0,0,0 9x7 4", "0,0,0,0 9x7 4",
                                           "0.5,0,0,0 9x7 4 --fill:color=1,1,1,1 1x1+8+6"};
    run_tool(FLAT "%s -d half -o a.exr", pictures[run % 3]);
    AgImage image =
        open_image_with("a.exr", (AgLoadOptions){run == 3 ? AG_USE_DATA : AG_USE_COLOR});
    ASSERT_NEAR(float_at(&image, 0, 0, 0), run == 1 ? 0 : 0.5, 0);
    ASSERT_NEAR(float_at(&image, 0, 0, 3), run == 0, 0);
}

TEST_EACH(pixels_are_made_square, 2) {
    run_tool(FLAT "0,0,0,10 8x8 4 --chnames R,G,B,Z --fill:color=1,1,1,2 4x4 -d float "
                  "--attrib:type=float PixelAspectRatio %s -o a.exr",
             run ? "0.5" : "2");
    AgImage image = open_image("a.exr"),
            depth = open_image_with("a.exr", (AgLoadOptions){AG_USE_DEPTH});
    ck_assert(image.width == (run ? 8 : 16) && image.height == (run ? 16 : 8));
    for (int i = 6; i < 10; i++) {
        ASSERT_NEAR(float_at(&image, run ? 0 : i, run ? i : 0, 0),
                    ((double[]){1, 0.75, 0.25, 0})[i - 6], 1e-6);
        ASSERT_NEAR(float_at(&depth, run ? 0 : i, run ? i : 0, 0), i < 8 ? 2 : 10, 0);
    }
}

/* Linear sRGB (0.8, 0.3, 0.1), by the matrices of IEC 61966-2-1 and of the Academy. */
TEST_EACH(other_primaries_give_the_colours_of_the_rec_709_twin, 2) {
    static const char *const files[][2] = {
        {"0.45524,0.39188,0.14625", "1,0,0,1,0,0,0.333333,0.333333"},
        {"0.59707,0.33242,0.13634", "0.713,0.293,0.165,0.83,0.128,0.044,0.32168,0.33767"}};
    run_tool(FLAT "%s 9x7 3 -d float --attrib:type=float[8] chromaticities %s -o a.exr",
             files[run][0], files[run][1]);
    assert_layer(NULL, AG_USE_COLOR, (double[]){0.8, 0.3, 0.1}, 0.001);
}
