/* Pixel formats, colour tags and shape. The files hold codes that are worked out here. */
#include "video/support.h"

#include "support/gl.h"

#include <stdio.h>
#include <stdlib.h>

/* Encodes planes that hold one code each, with no conversion. */
static AgImage flat_frame(int width, const char *pixel_format, const int *codes, int planes,
                          int bits, int chroma_share, const char *tags) {
    FILE *file = fopen("planes", "wb");
    for (int plane = 0; plane < planes; plane++)
        for (int i = 0; i < width * 16 / (plane % 3 ? chroma_share : 1); i++)
            fwrite(&codes[plane], bits > 8 ? 2 : 1, 1, file);
    ck_assert_int_eq(fclose(file), 0);
    run_ffmpeg("-f rawvideo -pix_fmt %s -s %dx16 %s -i planes %s -c:v ffv1 a.mkv", pixel_format,
               width, tags, tags);
    return frame_of(open_footage("a.mkv", 0), 0);
}

static void assert_color(const AgImage *image, const double rgb[3], double tolerance) {
    double unit = image->format == AG_FORMAT_SRGBA16 ? 257 : 1;
    for (int c = 0; c < 3; c++)
        ASSERT_NEAR(sample_at(image, image->width - 1, 9, c) / unit, rgb[c], tolerance);
}

static void to_ycbcr(const double rgb[3], double red, double blue, int bits, bool full,
                     int codes[3]) {
    double luma = red * rgb[0] + (1 - red - blue) * rgb[1] + blue * rgb[2], unit = 1 << (bits - 8);
    double range = full ? 256 * unit - 1 : 224 * unit;
    codes[0] = (int)lround(full ? luma * range : (16 + 219 * luma) * unit);
    codes[1] = (int)lround(128 * unit + range * (rgb[2] - luma) / 2 / (1 - blue));
    codes[2] = (int)lround(128 * unit + range * (rgb[0] - luma) / 2 / (1 - red));
}

TEST_EACH(the_matrix_and_the_range_follow_the_tags, 11) {
    static const struct {
        int width;
        const char *format, *tags;
        double red, blue;
        int bits, share;
    } kinds[] = {
        {64, "yuv420p", "-colorspace bt709", 0.2126, 0.0722, 8, 4},
        {64, "yuv420p", "", 0.299, 0.114, 8, 4},
        {1280, "yuv420p", "", 0.2126, 0.0722, 8, 4},
        {1280, "yuv420p", "-colorspace smpte170m", 0.299, 0.114, 8, 4},
        {64, "yuv420p", "-colorspace bt709 -color_range pc", 0.2126, 0.0722, 8, 4},
        {64, "yuv420p10le", "-colorspace bt709", 0.2126, 0.0722, 10, 4},
        {64, "yuv422p10le", "-colorspace bt709 -color_range pc", 0.2126, 0.0722, 10, 2},
        {64, "yuv444p12le", "-colorspace bt2020nc -color_primaries bt709", 0.2627, 0.0593, 12, 1},
        {64, "yuv411p", "-colorspace smpte240m", 0.212, 0.087, 8, 4},
        {64, "yuv440p", "-colorspace fcc", 0.3, 0.11, 8, 2},
        {64, "yuv410p", "", 0.299, 0.114, 8, 16},
    };
    int codes[3], bits = kinds[run].bits;
    to_ycbcr((double[]){40 / 255.0, 90 / 255.0, 30 / 255.0}, kinds[run].red, kinds[run].blue, bits,
             strstr(kinds[run].tags, "pc"), codes);
    AgImage image = flat_frame(kinds[run].width, kinds[run].format, codes, 3, bits,
                               kinds[run].share, kinds[run].tags);
    ck_assert_int_eq(image.format, bits > 8 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8);
    assert_color(&image, (double[]){40, 90, 30}, bits > 8 ? 0.4 : 1);
    ck_assert_int_eq(sample_at(&image, 9, 9, 3), bits > 8 ? 65535 : 255);
}

TEST_EACH(packed_rgb_and_grey_video_reads_as_it_was_made, 10) {
    static const char *const kinds[] = {"uyvy422 -c:v rawvideo a.avi",
                                        "nv12 -c:v rawvideo a.avi",
                                        "yuvj422p -c:v mjpeg -q:v 1 a.avi",
                                        "rgb24 -c:v qtrle a.mov",
                                        "argb -c:v qtrle a.mov",
                                        "rgb48be -c:v png a.mov",
                                        "gbrp10le -c:v ffv1 a.mkv",
                                        "rgb24 -c:v libx264rgb -qp 0 a.mp4",
                                        "gray -c:v ffv1 a.mkv",
                                        "gray16le -c:v ffv1 a.mkv"};
    bool grey = run >= 8;
    run_ffmpeg("-f lavfi -i color=%s:s=34x16:d=0.1,format=rgb24 -sws_flags "
               "accurate_rnd+full_chroma_int -pix_fmt %s",
               grey ? "0x282828" : "0xc86e46", kinds[run]);
    AgImage image = frame_of(open_footage(strrchr(kinds[run], ' ') + 1, 0), 1);
    assert_color(&image, grey ? (double[]){40, 40, 40} : (double[]){200, 110, 70}, run < 3 ? 2 : 1);
}

/* Cb rises by 8 codes a sample, across in one file and down in the other. */
TEST_EACH(chroma_lies_where_the_tag_says, 6) {
    static const char *const sites[] = {"left", "center", "topleft"};
    int site = run / 2, down = run % 2;
    uint16_t planes[16 * 16 * 3 / 2];
    for (int i = 0; i < AG_COUNT(planes); i++)
        planes[i] = (uint16_t)(i < 256   ? 502
                               : i < 320 ? 512 + 8 * (down ? i % 64 / 8 : i % 8)
                                         : 512);
    put_file("planes", planes, sizeof planes);
    run_ffmpeg("-f rawvideo -pix_fmt yuv420p10le -s 16x16 -i planes -c:v libx264 -qp 0 "
               "-x264-params colormatrix=bt709:chromaloc=%d a.mp4",
               site);
    ck_assert_str_eq(probed("a.mp4", "v", "stream=chroma_location"), sites[site]);
    AgImage image = frame_of(open_footage("a.mp4", 0), 0);
    double sample = (7 - (site == 1 || (site == 0 && down) ? 0.5 : 0)) / 2;
    ASSERT_NEAR(sample_at(&image, 7, 7, 2), 65535 * (0.5 + 1.8556 * 8 * sample / 896), 2);
}

static double pq_code(double nits) {
    double power = pow(nits / 10000, 0.1593017578125);
    return pow((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power), 78.84375);
}

static void to_hlg(double nits[3]) {
    double luminance = (0.2627 * nits[0] + 0.678 * nits[1] + 0.0593 * nits[2]) / 1000;
    for (int c = 0; c < 3; c++) {
        double scene = nits[c] / 1000 * pow(luminance, -0.2 / 1.2);
        nits[c] = scene <= 1.0 / 12 ? sqrt(3 * scene)
                                    : 0.17883277 * log(12 * scene - 0.28466892) + 0.55991073;
    }
}

/* The matrices are BT.2087's and the well-known one to Display P3. The colour is too dark for tone
 * mapping to touch. */
TEST_EACH(wide_gamuts_and_hdr_come_out_in_srgb, 5) {
    static const double from_srgb[2][3][3] = {
        {{0.6274, 0.3293, 0.0433}, {0.0691, 0.9195, 0.0114}, {0.0164, 0.0880, 0.8956}},
        {{0.8225, 0.1775, 0}, {0.0332, 0.9668, 0}, {0.0171, 0.0724, 0.9105}}};
    static const char *const tags[] = {
        "-colorspace bt2020nc -color_primaries bt2020 -color_trc smpte2084", "-color_trc smpte2084",
        "-colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67",
        "-colorspace bt2020nc -color_primaries bt2020 -color_trc bt2020-10",
        "-colorspace bt709 -color_primaries smpte432"};
    const double srgb[] = {140, 90, 50};
    bool p3 = run == 4;
    double own[3] = {0};
    for (int i = 0; i < 9; i++)
        own[i / 3] += from_srgb[p3][i / 3][i % 3] * to_linear(srgb[i % 3] / 255);
    for (int c = 0; c < 3; c++)
        own[c] = run < 2 ? pq_code(203 * own[c]) : run == 2 ? 203 * own[c] : to_srgb(own[c]);
    if (run == 2)
        to_hlg(own);
    int codes[] = {0, 0, 0, 0x6666};
    to_ycbcr(own, p3 ? 0.2126 : 0.2627, p3 ? 0.0722 : 0.0593, 16, false, codes);
    AgImage image = flat_frame(17, "yuva444p16le", codes, 4, 16, 1, tags[run]);
    assert_color(&image, srgb, 0.1);
    ck_assert_int_eq(sample_at(&image, 16, 15, 3), 0x6666);
}

TEST(hdr_highlights_roll_off_and_never_turn_back) {
    const double nits[] = {60, 203, 1000, 2030, 10000};
    uint16_t codes[16 * 16];
    for (int i = 0; i < AG_COUNT(codes); i++)
        codes[i] = (uint16_t)lround(65535 * pq_code(nits[i % 16 % 5]));
    put_file("planes", codes, sizeof codes);
    run_ffmpeg("-f rawvideo -pix_fmt gray16le -s 16x16 -color_trc smpte2084 -i planes "
               "-color_trc smpte2084 -c:v ffv1 a.mkv");
    AgImage image = frame_of(open_footage("a.mkv", 0), 0);
    const double expected[] = {148, 213, 249, 255, 255};
    for (int i = 0; i < AG_COUNT(nits); i++)
        ASSERT_NEAR(sample_at(&image, i, 0, 1) / 257.0, expected[i], 1);
}

TEST(colours_that_cannot_be_shown_right_are_refused_by_name) {
    run_ffmpeg("-f lavfi -i color=s=16x16:d=0.1 -x264-params colormatrix=bt2020c a.mp4");
    run_ffmpeg("-f lavfi -i color=s=16x16:d=0.1 -x264-params transfer=log100 b.mp4");
    AgFootage *footage;
    ASSERT_FAILS(ag_footage_open(&footage, "a.mp4", 0, &error), AG_ERROR_UNSUPPORTED,
                 "matrix bt2020c");
    ASSERT_FAILS(ag_footage_open(&footage, "b.mp4", 0, &error), AG_ERROR_UNSUPPORTED,
                 "curve log100");
}

TEST(nearly_square_pixels_are_left_alone) {
    run_ffmpeg("-f lavfi -i color=s=854x8:d=0.1,setsar=1280/1281:max=2000 a.mp4");
    ck_assert_int_eq(frame_of(open_footage("a.mp4", 0), 0).width, 854);
}

/* The stored picture has wide pixels, and a red mark near its top left corner. */
TEST_EACH(a_turned_or_mirrored_video_comes_out_upright_and_square, 8) {
    run_ffmpeg("-f lavfi -i color=blue:s=32x16:d=0.1,drawbox=w=8:h=8:c=red:t=fill,setsar=2 "
               "-crf 1 plain.mp4");
    bool turned = run & 4;
    int along = run & 1 ? -1 : 1, down = run & 2 ? -1 : 1;
    size_t size, at = 0;
    uint8_t *bytes = file_bytes("plain.mp4", &size);
    while (memcmp(bytes + at, "tkhd", 4) != 0)
        ck_assert(++at + 80 < size);
    /* The track's matrix has three numbers to a row, with 16 bits of each before the point. */
    uint8_t *matrix = memset(bytes + at + 44, 0, 20);
    memcpy(matrix + 4 * turned, (uint8_t[]){along < 0 ? 255 : 0, (uint8_t)along}, 2);
    memcpy(matrix + 12 + 4 * !turned, (uint8_t[]){down < 0 ? 255 : 0, (uint8_t)down}, 2);
    put_file("turned.mp4", bytes, size);
    free(bytes);
    AgFootage *footage = open_footage("turned.mp4", 0);
    for (int frame = 0; frame < 2; frame++) {
        AgImage image = frame_of(footage, frame);
        ck_assert(image.width == (turned ? 16 : 64) && image.height == (turned ? 64 : 16));
        int x = along < 0 ? 59 : 4, y = down < 0 ? 12 : 3;
        assert_rgba_at(&image, turned ? y : x, turned ? x : y, 0xff0000ff, 4);
        assert_rgba_at(&image, turned ? y : 63 - x, turned ? 63 - x : y, 0x0000ffff, 4);
    }
}
