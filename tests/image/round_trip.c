/* A seeded walk over format, depth, alpha, orientation and profile. Another program writes the file
 * that is loaded, and another reads the file that is saved. */
#include "image/tools.h"
#include "image/writer.h"

#include <stdio.h>

static const struct {
    const char *extension;
    bool deep, alpha;
    /* Commands from tagged.png to $1, with $2 for the orientation, and from $1 to back.png. */
    const char *write, *read;
    double tolerance;
} formats[] = {
    {"png", true, true, "cp tagged.png $1; exiftool -Orientation#=$2 $1", "convert $1 back.png"},
    {"tif", true, true,
     "convert tagged.png -define tiff:tile-geometry=16x16 $1; tiffset -s 274 $2 $1",
     "convert $1 back.png"},
    {"webp", false, true,
     "cwebp -lossless -exact -metadata icc tagged.png -o $1; exiftool -Orientation#=$2 $1",
     "dwebp $1 -o back.png"},
    {"avif", true, true,
     ("turns=('' '' '--imir 1' '--irot 2' '--imir 0' '--irot 1 --imir 0' '--irot 3' '--irot 3 "
      "--imir 0' '--irot 1');"
      "avifenc -s 10 -l ${turns[$2]} tagged.png $1"),
     "avifdec $1 back.png", 0.04},
    {"jpg", false, false,
     "convert tagged.png -quality 100 -sampling-factor 1x1 $1; exiftool -Orientation#=$2 $1",
     "convert $1 back.png", 4},
};

TEST_EACH(a_picture_survives_loading_and_saving, 30) {
    static const char *const turns[] = {"",           "-flop",      "-rotate 180", "-flip",
                                        "-transpose", "-rotate 90", "-transverse", "-rotate 270"};
    seed_random(7919 * (uint64_t)(run + 1));
    int from = run % AG_COUNT(formats), to = run / AG_COUNT(formats) % AG_COUNT(formats);
    int bits = formats[from].deep && random_below(2) ? 16 : 8, orientation = random_below(8);
    bool alpha = formats[from].alpha && formats[to].alpha && random_below(3);
    const char *profile = (const char *[]){NULL, "a98.icc", "rommrgb.icc"}[random_below(3)];

    /* Colours are kept off the gamut's edge, where a code in the profile is many in sRGB. */
    make_source("in.png", bits, !alpha, 3);
    run_tool("convert in.png -channel RGB +level 35%%,75%% +channel -depth %d -strip tagged.png",
             bits);
    if (profile)
        run_tool("convert tagged.png -profile " ICC_FOLDER "srgb.icc -profile " ICC_FOLDER
                 "%s tagged.png",
                 profile);
    run_tool("convert tagged.png -profile " ICC_FOLDER "srgb.icc %s +repage -strip upright.png",
             turns[orientation]);
    char source[16], saved[16];
    snprintf(source, sizeof source, "a.%s", formats[from].extension);
    snprintf(saved, sizeof saved, "b.%s", formats[to].extension);
    run_tool("set -- %s %d; %s", source, orientation + 1, formats[from].write);
    double tolerance = formats[from].tolerance;
    assert_files_match(source, "upright.png",
                       profile ? 4 * tolerance + (bits == 8 ? 1 : 0.3) : tolerance);

    AgMetadata *metadata;
    AgImage image = open_image_with(source, (AgLoadOptions){.metadata = &metadata});
    ck_assert_int_eq(image.format, bits == 16 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8);
    ASSERT_OK(ag_image_write(&image, saved, &(AgImageOptions){.quality = 100, .metadata = metadata},
                             &error));
    ag_metadata_free(metadata);
    run_tool("set -- %s; %s", saved, formats[to].read);
    tolerance = formats[to].tolerance + (bits == 16 && !formats[to].deep ? 0.5 : 0);
    assert_files_match("back.png", source, tolerance);
    assert_files_match(saved, source, tolerance);
}
