/* WebP, GIF, Radiance, PFM and NumPy; loading from memory and as data; kinds that are not read. */
#include "image/load.h"
#include "image/makers.h"
#include "image/tools.h"

#include <stdlib.h>

TEST_EACH(webp_and_gif_load_as_their_own_tools_read_them, 8) {
    static const char *const commands[] = {
        "cwebp in.png -o a; dwebp a -o true.png",
        "cwebp -lossless in.png -o a; dwebp a -o true.png",
        "cwebp -noalpha -q 20 in.png -o a; dwebp a -o true.png",
        ("cwebp -lossless in.png -o a.webp; exiftool -Orientation#=8 a.webp; mv a.webp a; convert "
         "in.png -rotate 270 true.png"),
        "convert in.png gif:a; convert gif:a true.png",
        "convert in.png -alpha off -interlace gif gif:a; convert gif:a true.png",
        "convert in.png -repage 80x60+5+9 gif:a; convert gif:a -background none -flatten true.png",
        "convert in.png -alpha off -colors 2 gif87:a; convert gif:a true.png",
    };
    make_source("in.png", 8, false, 9);
    run_tool("%s", commands[run]);
    assert_files_match("a", "true.png", 0);
    assert_cut_files_are_refused("a", run < 4 ? 0 : 2); /* a GIF's picture ends before the file */
}

TEST_EACH(an_animation_gives_its_first_frame_and_says_that_it_moves, 4) {
    static const char *const commands[] = {
        "convert red.png blue.png gif:a", "img2webp red.png blue.png -o a",
        "avifenc -s 10 -l red.png blue.png a.avif; mv a.avif a",
        "ffmpeg -v error -pattern_type glob -i '*.png' -vf reverse -f apng a"};
    run_tool("convert -size 8x6 xc:red png24:red.png; convert -size 8x6 xc:blue png24:blue.png; %s",
             commands[run]);
    AgImage image;
    AgFileTraits traits;
    ASSERT_OK(ag_load_image(&image, "a", NULL, &traits, &error));
    ck_assert(traits.animated);
    assert_rgba_at(&image, 7, 5, 0xff0000ff, 0);
    ag_image_free(&image);
}

TEST_EACH(float_formats_keep_their_light, 6) {
    static const char *const commands[] = {
        "oiiotool in.exr -o a.hdr; mv a.hdr a",
        "oiiotool in.exr --cut 5x4 -o a.hdr; mv a.hdr a", /* too narrow for runs */
        "oiiotool in.exr --flip -o a.hdr; sed 's/^-Y/+Y/; s/^FORMAT/EXPOSURE=2\\nFORMAT/' a.hdr >a",
        "oiiotool in.exr --transpose -o a.hdr; sed 's/^-Y 20 +X 4/+X 20 -Y 4/' a.hdr >a",
        "oiiotool in.exr -o b.hdr; " PYTHON
        " -c 'import cv2; cv2.imwrite(\"a.pfm\", cv2.imread(\"b.hdr\", -1))'; mv a.pfm a",
        PYTHON " -c 'import numpy; a = numpy.full((4, 20, 3), .25, \">f8\"); a[0, 1] = 4, 2, 1; "
               "numpy.save(\"a\", a)'; mv a.npy a",
    };
    run_tool(
        "oiiotool --pattern constant:color=0.25 20x4 3 --fill:color=4,2,1 1x1+1+0 -o in.exr; %s",
        commands[run]);
    AgImage image = open_image("a");
    ck_assert(image.format == AG_FORMAT_RGBA32F && image.height == 4);
    for (int c = 0; c < 4; c++) {
        ASSERT_NEAR(float_at(&image, 1, 0, c), c == 3 ? 1 : 4 >> c, 0);
        ASSERT_NEAR(float_at(&image, 1, 3, c), c == 3 ? 1 : 0.25, 0);
    }
    assert_cut_files_are_refused("a", 0);
}

TEST_EACH(arrays_of_every_type_keep_their_values, 6) {
    static const char *const arrays[] = {"astype(\"f2\")",  "astype(\"f4\")[..., None]",
                                         "astype(\"i8\")",  "astype(\"u4\")",
                                         "astype(\">i2\")", "astype(\"f4\", order=\"F\")"};
    run_tool(PYTHON
             " -c 'import numpy; numpy.save(\"a\", numpy.arange(1000, 1006).reshape(2, 3).%s)'",
             arrays[run]);
    AgImage image = open_image_with("a.npy", (AgLoadOptions){AG_USE_DEPTH});
    ck_assert(image.format == AG_FORMAT_R32F && image.width == 3 && image.height == 2);
    for (int i = 0; i < 6; i++)
        ASSERT_NEAR(float_at(&image, i % 3, i / 3, 0), 1000 + i, 0);
}

TEST_EACH(every_format_loads_from_memory, 11) {
    static const char *const kinds[] = {"png", "jpg", "tif", "webp", "avif", "heic",
                                        "gif", "bmp", "tga", "exr",  "hdr"};
    make_source("in.png", 8, true, 9);
    run_tool("convert in.png a.%s; mv a.%s a", kinds[run], kinds[run]);
    size_t size;
    uint8_t *bytes = file_bytes("a", &size);
    AgImage from_file = open_image("a"),
            image = open_image_with(NULL, (AgLoadOptions){.bytes = bytes, .size = size});
    ck_assert(image.width == 67 && image.height == 45 && image.format == from_file.format);
    ck_assert_mem_eq(image.pixels, from_file.pixels, ag_format_size(image.format) * 67 * 45);
    ASSERT_FAILS(ag_image_load_with(&image, "name",
                                    &(AgLoadOptions){.bytes = bytes, .size = size / 2}, &error),
                 AG_ERROR_MALFORMED, "'name' is cut short");
    ASSERT_FAILS(ag_image_load_with(&image, NULL, &(AgLoadOptions){.bytes = bytes}, &error),
                 AG_ERROR_MALFORMED, "empty");
    free(bytes);
}

TEST_EACH(data_ignores_gamma_and_profiles, 3) {
    bool deep = run == 1;
    Recipe recipe = {1,
                     1,
                     2,
                     deep ? (uint8_t[]){64, 64, 51, 51} : (uint8_t[]){64, 51},
                     .bits = deep ? 16 : 8,
                     .gamma = 1};
    make_png("a.png", recipe);
    if (run == 2)
        run_tool("convert a.png -strip -set colorspace srgb png32:b.png; convert b.png "
                 "-profile " ICC_FOLDER "rommrgb.icc png32:a.png");
    AgImage depth = open_image_with("a.png", (AgLoadOptions){AG_USE_DEPTH});
    AgImage data = open_image_with("a.png", (AgLoadOptions){AG_USE_DATA});
    AgImage mask = open_image_with("a.png", (AgLoadOptions){AG_USE_MASK});
    AgImage color = open_image("a.png");
    ck_assert(byte_at(&depth, 0, 0, 0) == 64 && byte_at(&color, 0, 0, 0) > 70);
    ck_assert(data.format == (deep ? AG_FORMAT_RGBA32F : AG_FORMAT_RGBA8) &&
              mask.format == data.format);
    ASSERT_NEAR(deep ? 255 * float_at(&data, 0, 0, 1) : byte_at(&data, 0, 0, 1), 64, 1e-4);
    ASSERT_NEAR(deep ? 255 * float_at(&mask, 0, 0, 1) : byte_at(&mask, 0, 0, 1), deep ? 12.8 : 13,
                1e-4);
}

/* With the standard tables, as cameras use, zeros decode as pixels without complaint. */
TEST_EACH(a_jpeg_with_a_hole_is_refused_and_one_with_padding_is_not, 4) {
    static const char *const changes[] = {
        "dd if=/dev/zero of=b.jpg bs=2k seek=3 count=1 conv=notrunc",
        "(head -c -2 a.jpg; head -c 5000 /dev/zero; tail -c 2 a.jpg) >b.jpg",
        "(head -c -2 a.jpg; seq 9; tail -c 2 a.jpg) >b.jpg",
        "(head -c -2 a.jpg; seq 900; printf '\\377\\2 a trailer') >b.jpg"};
    run_tool("convert -size 128x128 -seed 1 xc: +noise random -quality 97 -define "
             "jpeg:optimize-coding=false a.jpg; cp a.jpg b.jpg; %s",
             changes[run]);
    if (run)
        assert_files_match("b.jpg", "a.jpg", 0);
    else
        ASSERT_FAILS(ag_image_load(&(AgImage){0}, "b.jpg", &error), AG_ERROR_MALFORMED,
                     "pixels end before their data");
}

TEST_EACH(a_kind_that_is_not_read_is_named, 10) {
    static const char *const kinds[][2] = {
        {"convert rose: psd:a.png", "Photoshop document"},
        {"convert rose: ico:a.png", "Windows icon"},
        {"convert rose: jp2:a.png", "JPEG 2000"},
        {"convert rose: ppm:a.png", "Netpbm"},
        {"convert rose: dds:a.png", "DDS texture"},
        {"echo '<?xml version=\"1.0\"?><svg/>' >a.png", "SVG drawing"},
        {"ffmpeg -v error -f lavfi -i color -frames 1 -c jpegls -f image2 a.png", "JPEG-LS"},
        {"ffmpeg -v error -f lavfi -i color -frames 1 -c ljpeg -pix_fmt bgr24 -f image2 a.png",
         "lossless"},
        {"oiiotool --pattern constant 4x4 2 --chnames A,Z -d float --deepen -o a.exr; mv a.exr "
         "a.png",
         "deep EXR"},
        {PYTHON " -c 'import numpy; numpy.save(\"a\", numpy.zeros((2, 3, 5)))'; mv a.npy a.png",
         "shape"},
    };
    run_tool("%s", kinds[run][0]);
    ASSERT_FAILS(ag_image_load(&(AgImage){0}, "a.png", &error), AG_ERROR_UNSUPPORTED,
                 kinds[run][1]);
    ck_assert_ptr_null(strstr(error.message, "damaged"));
}
