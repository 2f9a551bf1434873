#include "support/post.h"

/* Red is the pixel centre's place across the image, and green its place down. */
static AgImage ramps(int width, int height) {
    AgImage image = flat_image(width, height, 0, 0, 0, 1);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            floats_at(&image, x, y)[0] = ((float)x + 0.5f) / (float)width;
            floats_at(&image, x, y)[1] = ((float)y + 0.5f) / (float)height;
        }
    }
    return image;
}

TEST_EACH(an_image_is_centred_with_its_shape_kept, 4) {
    open_renderer();
    AgPicture picture = picture_of(run / 2 ? ramps(120, 60) : ramps(20, 10), NULL, 0);
    bool covers = run % 2;
    picture.fit = covers ? AG_FIT_COVER : AG_FIT_CONTAIN;
    AgView view = ag_view(40, 40);
    AgImage result = render_floats(&picture, &view);
    const float *pixel = floats_at(&result, 13, 23);
    ASSERT_NEAR(pixel[0], covers ? 33.5 / 80 : 13.5 / 40, 1e-3);
    ASSERT_NEAR(pixel[1], covers ? 23.5 / 40 : 13.5 / 20, 1e-3);
    for (int y = 0; y < 40; y++)
        ASSERT_NEAR(floats_at(&result, 0, y)[3], covers || (y >= 10 && y < 30), 0);
}

TEST(reducing_averages_fine_detail_in_linear_light) {
    open_renderer();
    AgImage stripes = new_image(170, 34, AG_FORMAT_SRGBA8);
    for (int i = 0; i < 170 * 34 * 4; i++)
        ((uint8_t *)stripes.pixels)[i] = i % 4 == 3 || i / 4 % 2 ? 255 : 0;
    AgPicture picture = picture_of(stripes, NULL, 0);
    AgView view = ag_view(25, 5);
    AgImage result = render_bytes(&picture, &view);
    for (int x = 2; x < 23; x++)
        ASSERT_NEAR(*bytes_at(&result, x, 2), 188, 1);
}

TEST(a_source_may_be_wider_than_the_largest_texture) {
    open_renderer();
    int width = (ag_renderer_driver(renderer)->max_size / 8000 + 1) * 8000;
    AgPicture picture = picture_of(ramps(width, 40), NULL, 0);
    AgView view = ag_view(width / 8, 5);
    AgImage result = render_floats(&picture, &view);
    for (int x = 2; x < view.width - 2; x++) {
        ASSERT_NEAR(floats_at(&result, x, 2)[0], (x + 0.5) / view.width, 1e-5);
        ASSERT_NEAR(floats_at(&result, x, 2)[1], 0.5, 1e-5);
    }
    ck_assert_uint_lt(ag_renderer_stats(renderer).bytes, (uint64_t)width * 40 * 16);
}

static double catmull_rom(double distance) {
    double x = fabs(distance);
    return x < 1   ? 1.5 * x * x * x - 2.5 * x * x + 1
           : x < 2 ? -0.5 * x * x * x + 2.5 * x * x - 4 * x + 2
                   : 0;
}

TEST_EACH(the_filter_is_catmull_rom, 2) {
    open_renderer();
    int width = run ? 170 : 20;
    double ratio = width / 50.0, widening = fmax(ratio, 1);
    AgImage image = flat_image(width, width / 10, 0, 0, 0, 1);
    for (int i = 0; i < width * image.height; i++)
        *floats_at(&image, i % width, i / width) = (float)pow(1 + i % width / widening, 2);
    AgPicture picture = picture_of(image, NULL, 0);
    AgView view = ag_view(50, 5);
    AgImage result = render_floats(&picture, &view);
    for (int x = 5; x < 45; x++) {
        double sum = 0, total = 0;
        for (int i = 0; i < width; i++) {
            double weight = catmull_rom((i + 0.5 - (x + 0.5) * ratio) / widening);
            sum += weight * *floats_at(&image, i, 0);
            total += weight;
        }
        ASSERT_NEAR(*floats_at(&result, x, 2), sum / total, 0.02);
    }
}

TEST(a_huge_image_is_uploaded_a_part_at_a_time) {
    open_renderer();
    enum { SIDE = 8200 };
    AgImage huge = new_image(SIDE, SIDE, AG_FORMAT_SRGBA8);
    for (int y = 0; y < SIDE; y++)
        memset(bytes_at(&huge, 0, y), 255, (size_t)SIDE * 4);
    for (int i = 0; i < 100; i++)
        *bytes_at(&huge, 7045 + i % 10, 6045 + i / 10) = 0;
    AgPicture picture = picture_of(huge, NULL, 0);
    picture.image.filter = AG_FILTER_NEAREST;
    AgView view = ag_view(82, 82);
    AgImage result = render_bytes(&picture, &view);
    for (int i = 0; i < 82 * 82; i++)
        ck_assert_int_eq(*bytes_at(&result, i % 82, i / 82), i == 60 * 82 + 70 ? 0 : 255);
    ck_assert_uint_lt(ag_renderer_stats(renderer).bytes, (uint64_t)SIDE * SIDE / 10);

    /* A wide blur must not make each part ask for all of the image. */
    AgEffect blur = effect_of("blur sigma=10%");
    picture.chain = ag_chain(&blur, 1);
    view = ag_view(410, 410);
    uint64_t passes = ag_renderer_stats(renderer).passes;
    result = render_bytes(&picture, &view);
    ck_assert_int_eq(*bytes_at(&result, 5, 5), 255);
    /* A driver with smaller textures needs more parts. */
    uint64_t most = ag_renderer_driver(renderer)->max_size < SIDE ? 80 : 40;
    ck_assert_uint_lt(ag_renderer_stats(renderer).passes - passes, most);
}

/* A software driver leaves 8-bit images to the CPU, and floats to the shader. */
TEST_EACH(bytes_are_reduced_just_as_the_same_light_in_floats, 4) {
    open_renderer();
    AgImage whole = noise_image(211, 97, AG_FORMAT_SRGBA8, 1, run % 2);
    AgImage bytes = ag_image_crop(&whole, (AgRect){3, 0, 203, 97});
    AgImage floats = new_image(203, 97, AG_FORMAT_RGBA32F);
    AgView view = run / 2 ? ag_view(13, 29) : ag_view(131, 50);
    AgPicture picture = picture_of(bytes, NULL, 0), twin = picture_of(floats, NULL, 0);
    picture.fit = twin.fit = run % 2 ? AG_FIT_COVER : AG_FIT_CONTAIN;
    for (int change = 0; change < 2; change++) {
        for (int i = 0; i < 203 * 97 * 4; i++) {
            uint8_t *codes = bytes_at(&bytes, i / 4 % 203, i / 4 / 203);
            codes[i % 4] ^= change && i % 4 == 1 ? 0x80 : 0;
            ((float *)floats.pixels)[i] =
                (float)((i % 4 < 3 ? to_linear(codes[i % 4] / 255.0) : 1) * codes[3] / 255);
        }
        ag_texture_changed(&picture.image);
        ag_texture_changed(&twin.image);
        AgImage result = render_floats(&picture, &view), expected = render_floats(&twin, &view);
        ASSERT_NEAR(worst_difference(&result, &expected), 0,
                    ag_renderer_driver(renderer)->software ? 1e-4 : 5e-3);
    }
}

TEST(reducing_a_video_holds_no_old_frames) {
    open_renderer();
    AgPicture picture = picture_of(noise_image(400, 300, AG_FORMAT_SRGBA8, 1, true), NULL, 0);
    AgRenderTarget target = ag_render_target(320, 240);
    uint64_t bytes = 0;
    for (int frame = 0; frame < 4; frame++) {
        ag_texture_changed(&picture.image);
        RENDERS(ag_render_picture(renderer, &picture, NULL, &target));
        bytes = frame ? bytes : ag_renderer_stats(renderer).bytes;
    }
    ck_assert_uint_eq(ag_renderer_stats(renderer).bytes, bytes);
}
