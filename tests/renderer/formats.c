/* What each format stores, and the calls that put numbers into targets as they are. */
#include "support/gl.h"

#include <afterglow/ping_pong.h>

enum { W = 7, H = 5 };

static const struct {
    AgFormat format;
    int channels;
    float largest;
    double step[4], relative_step; /* between stored values */
} formats[] = {
    {AG_FORMAT_R8, 1, 1, {1 / 255.0}},
    {AG_FORMAT_RG8, 2, 1, {1 / 255.0, 1 / 255.0}},
    {AG_FORMAT_R16F, 1, 900, .relative_step = 0x1p-10},
    {AG_FORMAT_RG16F, 2, 900, .relative_step = 0x1p-10},
    {AG_FORMAT_R11G11B10F, 3, 900, .relative_step = 0x1p-5},
    {AG_FORMAT_RGB10A2, 4, 1, {1 / 1023.0, 1 / 1023.0, 1 / 1023.0, 1 / 3.0}},
};

TEST_EACH(each_format_holds_its_channels_to_its_precision, AG_COUNT(formats)) {
    open_renderer();
    AgImage source = noise_image(W, H, AG_FORMAT_RGBA32F, formats[run].largest, false);
    AgRenderTarget target = ag_color_target(W, H, formats[run].format);
    RENDERS(ag_copy(renderer, ag_texture_from_image(source), &target));
    AgImage stored = read_floats(&target);
    for (int i = 0; i < W * H * 4; i++) {
        int channel = i % 4;
        double given = ((float *)source.pixels)[i], read = ((float *)stored.pixels)[i];
        if (channel < formats[run].channels)
            ASSERT_NEAR(read, given,
                        formats[run].step[channel] + given * formats[run].relative_step);
        else
            ASSERT_NEAR(read, channel == 3, 0);
    }
}

TEST_EACH(narrow_images_upload_at_any_width, 2) {
    open_renderer();
    int channels = run + 1;
    AgImage image = new_image(W, H, run ? AG_FORMAT_RG8 : AG_FORMAT_R8);
    for (int i = 0; i < W * H * channels; i++)
        ((uint8_t *)image.pixels)[i] = (uint8_t)random_below(256);
    AgImage read = read_image(ag_texture_from_image(image), W, H, AG_FORMAT_RGBA8);
    for (int i = 0; i < W * H; i++)
        for (int c = 0; c < channels; c++)
            ck_assert_int_eq(bytes_at(&read, i % W, i / W)[c], bytes_at(&image, i % W, i / W)[c]);
}

TEST(a_copy_at_the_same_size_is_exact) {
    open_renderer();
    AgImage source = noise_image(301, 173, AG_FORMAT_RGBA32F, 100000, false);
    AgRenderTarget first = ag_color_target(301, 173, AG_FORMAT_RGBA32F);
    AgRenderTarget second = ag_target_clone(&first);
    RENDERS(ag_copy(renderer, ag_texture_from_image(source), &first));
    RENDERS(ag_copy(renderer, ag_target_color(&first), &second));
    AgImage copy = read_floats(&second);
    ASSERT_NEAR(worst_difference(&source, &copy), 0, 0);
}

static void assert_floats(AgTexture texture, int x, int y, const float expected[4]) {
    float read[4];
    RENDERS(ag_read(renderer, texture, x, y, &(AgImage){1, 1, AG_FORMAT_RGBA32F, read}));
    for (int c = 0; c < 4; c++)
        ASSERT_NEAR(read[c], expected[c], 0);
}

static uint32_t id_at(AgTexture texture, int x, int y) {
    uint32_t id;
    RENDERS(ag_read(renderer, texture, x, y, &(AgImage){1, 1, AG_FORMAT_ID, &id}));
    return id;
}

static AgRenderTarget three_attachments(int samples) {
    AgRenderTarget target = ag_color_target(W, H, AG_FORMAT_RGBA16F);
    target.extra[0] = AG_FORMAT_ID;
    target.extra[1] = AG_FORMAT_RG16F;
    target.samples = samples;
    return target;
}

TEST_EACH(a_fill_stores_its_numbers_in_one_attachment, 2) {
    open_renderer();
    AgRenderTarget target = three_attachments(run ? 4 : 1);
    RENDERS(ag_fill(renderer, 0, ag_vec4(1, 2, 3, 0), &target));
    RENDERS(ag_fill(renderer, 1, ag_uint(4000000001U), &target));
    RENDERS(ag_fill(renderer, 2, ag_vec2(-5, 6), &target));
    assert_floats(ag_target_color(&target), 3, 2, (float[]){1, 2, 3, 0});
    ck_assert_uint_eq(id_at(ag_target_attachment(&target, 1), 3, 2), 4000000001U);
    assert_floats(ag_target_attachment(&target, 2), 3, 2, (float[]){-5, 6, 0, 1});

    REFUSES(ag_fill(renderer, 3, ag_float(1), &target), AG_ERROR_INVALID, "no colour attachment 3");
    REFUSES(ag_fill(renderer, 1, ag_float(1), &target), AG_ERROR_INVALID, "ag_uint()");
    REFUSES(ag_fill(renderer, 0, ag_float(NAN), &target), AG_ERROR_NOT_FINITE, "not finite");
}

TEST(a_ping_pong_pass_keeps_the_samplers_wrap) {
    open_renderer();
    AgPingPong pair = ag_ping_pong(W, 1, AG_FORMAT_RGBA16F);
    paint(&pair.read, "result = vec4(floor(gl_FragCoord.x), 0, 0, 1);");
    AgMaterial roll = ag_material(
        (AgShader)AG_SHADER("uniform sampler2D last; in vec2 uv; out vec4 result;"
                            "void main() { result = texture(last, uv + vec2(1.0 / 7.0, 0)); }"));
    AgTexture last = ag_target_color(&pair.read);
    last.wrap = AG_WRAP_REPEAT;
    last.filter = AG_FILTER_NEAREST;
    ag_material_set_texture(&roll, "last", last);
    for (int pass = 0; pass < 3; pass++)
        RENDERS(ag_ping_pong_pass(renderer, &pair, &roll, "last", NULL));
    for (int x = 0; x < W; x++)
        assert_floats(ag_target_color(&pair.read), x, 0, (float[]){(float)((x + 3) % W), 0, 0, 1});
}

TEST(a_resized_pair_keeps_every_attachment) {
    open_renderer();
    AgPingPong pair = {three_attachments(1), three_attachments(1)};
    RENDERS(ag_fill(renderer, 0, ag_vec4(1, 2, 3, 0), &pair.read));
    RENDERS(ag_fill(renderer, 1, ag_uint(77), &pair.read));
    pair.read.viewport = (AgRect){0, 0, 3, H};
    RENDERS(ag_fill(renderer, 2, ag_vec2(-5, 6), &pair.read));
    pair.read.viewport = (AgRect){0};
    RENDERS(ag_ping_pong_resize(renderer, &pair, 2 * W, 3 * H));
    assert_floats(ag_target_color(&pair.read), 13, 14, (float[]){1, 2, 3, 0});
    ck_assert_uint_eq(id_at(ag_target_attachment(&pair.read, 1), 13, 14), 77);
    assert_floats(ag_target_attachment(&pair.read, 2), 4, 14, (float[]){-5, 6, 0, 1});
    assert_floats(ag_target_attachment(&pair.read, 2), 7, 14, (float[]){0, 0, 0, 1});
}
