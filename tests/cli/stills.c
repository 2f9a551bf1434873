/* What a still keeps on its way through the command: metadata, bit depth and colour. */
#include "image/makers.h"
#include "image/tools.h"

#include <stdio.h>

static void make_tagged(const char *path) {
    make_source("in.png", 8, true, 0);
    run_tool("convert in.png -units pixelsperinch -density 600 %s; exiftool -overwrite_original "
             "-Copyright='© Ada' -DateTimeOriginal='2020:01:02 03:04:05' -GPSLatitude=51.5 "
             "-XMP:Title=Dusk %s",
             path, path);
}

#define TAGS "exiftool -n -T -Copyright -DateTimeOriginal -GPSLatitude -XMP:Title "

TEST(render_says_when_it_draws_on_the_cpu_unasked) {
    save_flat("a.png", 3, 2, 0x204080ff);
    SUCCEEDS("afterglow render a.png -o b.png; afterglow info");
    ck_assert_int_eq(said_it_draws_on_the_cpu, strstr(printed, "the CPU") != NULL);
    /* Mesa leaks its copy of that name. */
    SUCCEEDS("afterglow render a.png -o b.png --device 0; force_gl_renderer=GPU "
             "LSAN_OPTIONS=detect_leaks=0 afterglow render a.png -o b.png");
    ck_assert(!said_it_draws_on_the_cpu);
}

TEST(a_jpeg_that_is_written_over_itself_keeps_its_metadata) {
    make_tagged("a.jpg");
    SUCCEEDS("afterglow render a.jpg -e exposure stops=1 -o a.jpg; " TAGS "-XResolution a.jpg");
    ck_assert_str_eq(printed, "© Ada\t2020:01:02 03:04:05\t51.5\tDusk\t600\n");
    ck_assert_str_eq(complained, "");
}

TEST_EACH(metadata_passes_between_formats_unless_it_is_stripped, 5) {
    static const char *const kinds[] = {"jpg", "tif", "png", "webp", "avif"};
    char source[16];
    snprintf(source, sizeof source, "a.%s", kinds[run % 3]);
    make_tagged(source);
    const char *to = kinds[(run + 1) % 5];
    run_tool("afterglow render %s -o b.%s -o c.%s --strip; " TAGS "b.%s c.%s; exiftool -n -s3 "
             "-XResolution -PixelsPerUnitX b.%s | head -n 1",
             source, to, to, to, to, to);
    ASSERT_CONTAINS(printed, "© Ada\t2020:01:02 03:04:05\t51.5\tDusk\n-\t-\t-\t-\n");
    ck_assert(strstr(printed, "\n600\n") || strstr(printed, "\n23622\n"));
    ck_assert_str_eq(complained, "");
}

/* Canon's counts its offsets from the start of the EXIF block, and libexif would rewrite it. */
TEST_EACH(a_maker_note_stays_readable, 2) {
    uint8_t exif[160] = {'I',  'I',  '*', 0,   8,        [8] = 2,   0,    0x0f, 1,   2,
                         0,    6,    0,   0,   0,        38,        0,    0,    0, /* the make */
                         0x69, 0x87, 4,   0,   1,        0,         0,    0,    44,  [38] = 'C',
                         'a',  'n',  'o', 'n', [44] = 1, 0,         0x7c, 0x92, 7,   0,
                         26,   0,    0,   0,   120,      [120] = 1, 0, /* the note */
                         9,    0,    2,   0,   8,        0,         0,    0,    138, [138] = 'A',
                         'd',  'a',  ' ', 'L', '.'};
    make_jpeg("a.jpg", (Recipe){1, 1, 1, (uint8_t[]){9}, .exif = {exif, sizeof exif}});
    const char *kind = run ? "tif" : "jpg";
    run_tool("afterglow render a.jpg -o b.%s --dpi 300; exiftool -T -Make -Canon:OwnerName "
             "-Warning b.%s",
             kind, kind);
    ck_assert_str_eq(printed, "Canon\tAda L.\t-\n");
}

TEST(what_a_file_cannot_hold_is_named_once) {
    make_tagged("a.jpg");
    COMPLAINS(0, "afterglow render a.jpg --frames 3 -o %d.exr -o b.mp4 -o c.npy --strip",
              "'%d.exr' cannot hold the source's EXIF, XMP\n"
              "afterglow: 'b.mp4' cannot hold the source's EXIF, XMP\n");
    ck_assert_ptr_null(strstr(strstr(complained, "b.mp4"), "afterglow"));
}

TEST(a_tiffs_other_pages_are_named_but_not_its_previews) {
    COMPLAINS(0, "convert rose: rose: a.tif; afterglow render a.tif -o b.tif", "other pages");
    SUCCEEDS("tiffset -d 1 -s 254 1 a.tif; afterglow render a.tif -o b.tif");
    ck_assert_str_eq(complained, "");
}

TEST(an_exr_keeps_its_timecode_and_other_numbers) {
    COMPLAINS(0,
              "oiiotool --create 8x8 3 --attrib:type=timecode smpte:TimeCode 01:02:03:04 "
              "--attrib:type=rational FramesPerSecond 24000/1001 --attrib focus 3.5 --attrib "
              "a_name_of_more_than_31_bytes_for_take "
              "-7 --attrib:type=matrix worldtocamera $(seq -s , 16) -d half -o a.exr; "
              "afterglow render a.exr -o b.exr -o b.png; oiiotool --info -v b.exr | grep -v oiio",
              "'b.png' cannot hold the source's EXR attributes\n");
    static const char *const kept[] = {"TimeCode: 01:02:03:04", "PerSecond: 24000/1001",
                                       "focus: 3.5", "take: -7", "Camera: 1, 2, 3, 4, 5, 6"};
    for (int i = 0; i < AG_COUNT(kept); i++)
        ASSERT_CONTAINS(printed, kept[i]);
}

TEST(an_exrs_other_layers_are_named_to_an_exr) {
    COMPLAINS(0,
              "oiiotool --create 8x8 4 --chnames R,G,B,Z -d half -o a.exr; afterglow render a.exr "
              "-o b.exr",
              "'b.exr' cannot hold the source's other layers");
    SUCCEEDS("afterglow render a.exr -o b.png; afterglow render b.exr -o c.exr");
    ck_assert_ptr_null(strstr(complained, "layers"));
}

TEST_EACH(what_follows_a_jpegs_picture_is_named, 2) {
    run_tool("convert rose: a.jpg; exiftool -overwrite_original %s a.jpg",
             run ? "-XMP-GCamera:MicroVideo=1" : "-XMP:Title=$(seq -s , 15000)");
    COMPLAINS(0, "afterglow render a.jpg -o b.jpg", run ? "motion photo video" : "extended XMP");
}

TEST(an_animated_avif_is_played_unless_it_is_transparent) {
    run_tool("convert -size 16x16 xc:red png32:a.png; convert -size 16x16 xc:#f008 png32:b.png; "
             "avifenc -s 10 a.png b.png a.avif; avifenc -s 10 b.png b.png b.avif");
    COMPLAINS(0, "afterglow render a.avif -o - | wc -c", "track of alpha");
    ck_assert_str_eq(printed, "2048\n");
    COMPLAINS(1, "afterglow render b.avif -o -", "transparent animated AVIF");
}

TEST_EACH(an_animation_follows_its_profile, 2) {
    run_tool("convert -size 16x16 xc:#c86432 -profile " ICC_FOLDER "a98.icc png24:1.png; "
             "convert 1.png -profile " ICC_FOLDER "srgb.icc -strip png24:true.png; %s; "
             "afterglow render moving --frames 1:2 -o second.png",
             run ? "avifenc -s 10 -l 1.png 1.png moving"
                 : "ffmpeg -v error -loop 1 -i 1.png -frames 2 -f apng moving");
    assert_files_match("second.png", "true.png", 1);
}

TEST(each_frame_of_a_sequence_keeps_its_own_metadata) {
    run_tool("convert -size 8x8 xc:red a.png; for i in $(seq 10 29); do convert a.png -set comment "
             "$i in$i.jpg; done; afterglow render in%%d.jpg -o out%%d.png -o last.jpg;"
             "identify -format %%c, out*.png last.jpg");
    ck_assert_str_eq(printed, "10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,29,");
}

TEST_EACH(sixteen_bits_stay_sixteen, 2) {
    make_source("a.png", 16, run, 300);
    SUCCEEDS("afterglow render a.png -o b.png -o b.tif --tile 32 -o b.avif --quality 100 "
             "-o c.png --bits 8 -o c.jpg");
    ck_assert_str_eq(complained,
                     "afterglow: 'c.jpg' cannot hold the source's bit depth: it has 8 bits\n");
    assert_files_match("b.png", "a.png", 1.5 / 257);
    assert_files_match("b.tif", "a.png", 1.5 / 257);
    assert_files_match("b.avif", "a.png", 10.0 / 257);
    ck_assert_int_eq(open_image("c.png").format, AG_FORMAT_SRGBA8);
}

TEST(radiance_keeps_its_light_above_white) {
    run_tool(
        "oiiotool --pattern constant:color=0.25 16x2 3 --fill:color=4,4,4 1x1+1+0 -o a.hdr;"
        "afterglow render a.hdr -o a.tif; afterglow render a.tif -e exposure stops=-3 -o b.png");
    AgImage kept = open_image("a.tif"), shown = open_image("b.png");
    ASSERT_NEAR(float_at(&kept, 1, 0, 0), 4, 0);
    ASSERT_NEAR(byte_at(&shown, 0, 0, 0), 49, 0.6);
    ASSERT_NEAR(byte_at(&shown, 1, 0, 0), 188, 0.6);
}

TEST(an_opaque_still_has_one_layout_whole_and_in_tiles) {
    make_source("a.png", 8, true, 9);
    SUCCEEDS("afterglow render a.png -o 1.png -o 2.png --tile 16 -o 1.tif -o 2.tif --tile 16;"
             "identify -format %[channels], 1.png 2.png 1.tif 2.tif");
    ck_assert_str_eq(printed, "srgb,srgb,srgb,srgb,");
}

TEST(an_image_goes_to_standard_output) {
    make_source("a.png", 8, false, 9);
    SUCCEEDS("afterglow render a.png -o b.png -o b.jpg && afterglow render a.png -o -.png | cmp - "
             "b.png && afterglow render a.png -o -.jpg | cmp - b.jpg && cat b.png b.png b.png >3 &&"
             "afterglow render a.png --frames 3 -o -.png | cmp - 3 && ! ls ./-*");
    COMPLAINS(2, "afterglow render a.png -o -.tif >out", "cannot go to standard output");
}

TEST(a_webp_of_one_frame_is_a_still) {
    make_source("a.png", 8, false, 9);
    SUCCEEDS("PATH=$(dirname \"$(command -v afterglow)\") afterglow render a.png -o b.webp "
             "--quality 100 && dwebp b.webp -o b.png && afterglow render a.png -e grain --frames 3 "
             "-o c.webp && grep -c ANMF c.webp");
    assert_files_match("b.png", "a.png", 0);
}

TEST(an_animation_plays_as_a_layer) {
    run_tool("convert -size 8x8 -delay 10 xc:red xc:blue a.gif; convert -size 8x8 xc:black a.png;"
             "afterglow render a.png -e blend layer=a.gif --fps 10 --frames 2 -o %%d.png");
    AgImage first = open_image("0.png"), second = open_image("1.png");
    assert_rgba_at(&first, 4, 4, 0xff0000ff, 0);
    assert_rgba_at(&second, 4, 4, 0x0000ffff, 0);
}

TEST_EACH(a_mask_is_data, 4) {
    static const char *const masks[] = {"m.png", "g.png", "m%d.png", "m.mkv"};
    run_tool(
        "convert -size 8x8 xc:black a.png; convert -size 8x8 xc:white b.png; convert -size 8x8 "
        "xc:#404040 -strip png24:m.png; convert m.png -set gamma 1 png24:g.png; cp g.png m1.png;"
        "ffmpeg -v error -i m.png -c ffv1 m.mkv;"
        "afterglow render a.png -e blend layer=b.png mask=%s -o c.exr",
        masks[run]);
    AgImage image = open_image("c.exr");
    ASSERT_NEAR(float_at(&image, 4, 4, 1), 64 / 255.0, 1e-3);
}

TEST(a_shader_saved_as_text_is_no_picture) {
    SUCCEEDS(
        "for i in $(seq 99); do echo 'void main() { gl_FragColor = vec4(1.0); }'; done >a.txt");
    COMPLAINS(1, "afterglow render a.txt -o a.png", "is text, not a picture");
}

TEST_EACH(stills_that_ffmpeg_reads_are_right, 7) {
    static const char *const commands[] = {
        "convert a.png -profile " ICC_FOLDER "srgb.icc -profile " ICC_FOLDER
        "a98.icc -compress none b.psd",
        "convert a.png -define dds:compression=none b.dds",
        "convert a.png b.dpx",
        "convert a.png b.ppm",
        "convert a.png b.sgi",
        "convert a.png -monochrome a.png; convert a.png b.xbm",
        /* ImageMagick's JPEG 2000 has no profile, so one takes the place of its colour box. */
        "convert a.png -profile " ICC_FOLDER "srgb.icc -profile " ICC_FOLDER
        "a98.icc -strip c.jp2; " PYTHON
        " -c 'b = open(\"c.jp2\", \"rb\").read(); p = open(\"" ICC_FOLDER
        "a98.icc\", \"rb\").read(); "
        "box = lambda x: (len(x) + 4).to_bytes(4, \"big\") + x; i = b.index(b\"jp2h\"); j = "
        "b.index(b\"colr\"); "
        "open(\"b.jp2\", \"wb\").write(b[:i - 4] + box(b[i:j - 4] + box(b\"colr\\2\\0\\0\" + p)) + "
        "b[j + 11:])'",
    };
    make_source("a.png", 8, true, 0);
    run_tool("convert a.png +level 35%%,75%% a.png; %s; afterglow render b.* -o out.png",
             commands[run]);
    assert_files_match("out.png", "a.png", run == 0 || run == 6 ? 2 : 0.3);
}

TEST(a_photoshop_file_that_ffmpeg_would_misread_is_refused) {
    make_source("a.png", 8, false, 0);
    COMPLAINS(1, "convert a.png a.psd; afterglow render a.psd -o b.png", "other than opaque RGB");
}
