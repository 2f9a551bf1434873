/* A shader as another effect's layer or input. */
#include "import/support.h"

#define MAIN "void mainImage(out vec4 color, in vec2 at) "

static AgEffect blend_with(const char *path) {
    AgEffect blend = ag_effect("blend");
    ASSERT_OK(ag_assets_load_param(assets, &blend, "layer", path, &error));
    return blend;
}

TEST(a_layer_is_drawn_at_the_pictures_size_and_tiles) {
    open_assets();
    save_file("ramp.glsl", MAIN "{ color = vec4(at / iResolution.xy, iTime, 1); }");
    AgEffect blend = blend_with("ramp.glsl");
    ASSERT_OK(ag_effect_parse(&blend, "opacity", "0.5", &error));
    AgImage black = new_image(WIDE, TALL, AG_FORMAT_SRGBA8);
    for (int i = 0; i < WIDE * TALL; i++)
        bytes_at(&black, i % WIDE, i / WIDE)[3] = 255;
    moment.time = 0.5;
#define HALVED(code) to_srgb(to_linear(code) / 2)
    ASSERT_OUTPUT(output_of(&blend, &black), 2e-3, HALVED((x + 0.5) / WIDE),
                  HALVED((y + 0.5) / TALL), HALVED(0.5), 1);
    AgPicture picture = {.chain = ag_chain(&blend, 1)};
    AgImage whole = render_bytes(&picture, &moment), tiled = render_tiles(&picture, &moment, 2);
    ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 1);
}

TEST(an_input_may_filter_the_same_picture_and_keeps_its_own_history) {
    open_assets();
    save_file("sum.frag", "uniform sampler2D u_tex0, u_doubleBuffer0; varying vec2 v_texcoord;\n"
                          "void main() { gl_FragColor = texture2D(u_doubleBuffer0, v_texcoord);\n"
                          "#ifdef DOUBLE_BUFFER_0\n"
                          "gl_FragColor += texture2D(u_tex0, v_texcoord) / 4.;\n#endif\n}");
    AgEffect effect = load_text(MAIN "{ color.r = texelFetch(iChannel1, ivec2(at), 0).r;"
                                     "color.g = texelFetch(iChannel2, ivec2(at), 0).g; }");
    ASSERT_OK(ag_assets_load_param(assets, &effect, "iChannel1", "sum.frag", &error));
    ASSERT_OK(ag_assets_load_param(assets, &effect, "iChannel2", "sum.frag", &error));
    AgImage picture = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    for (int frame = 1; frame < 4; frame++, ag_view_advance(&moment, 0.1))
        ASSERT_OUTPUT(output_of(&effect, &picture), 0.005, code_at(&picture, x, y, 0) * frame / 4,
                      code_at(&picture, x, y, 1) * frame / 4, 0, 1);
}

TEST(a_layer_reloads_and_outlives_a_broken_save) {
    open_assets();
    save_file("flat.glsl", MAIN "{ color.r = .2; }");
    AgEffect blend = blend_with("flat.glsl");
    save_file("flat.glsl", MAIN "{ color.g = .75; }");
    RENDERS(ag_assets_reload(renderer, assets, (AgLive){&blend, 1}, NULL));
    save_file("flat.glsl", MAIN "{ color.g = lost + 1.; }");
    REFUSES(ag_assets_reload(renderer, assets, (AgLive){&blend, 1}, NULL), AG_ERROR_SHADER, "lost");
    ASSERT_OUTPUT(output_of(&blend, NULL), 2e-3, 0, 0.75, 0, 1);
}

TEST(an_effect_cannot_be_its_own_texture_or_a_materials) {
    open_assets();
    AgEffect blend = ag_effect("blend");
    ASSERT_OK(ag_effect_set(&blend, "layer", ag_sampler(ag_effect_texture(&blend)), &error));
    REFUSES(try_to_draw(&blend, NULL, &(AgImage){0}), AG_ERROR_LIMIT, "nest too deeply");
    AgRenderTarget target = ag_color_target(2, 2, AG_FORMAT_RGBA8);
    REFUSES(ag_copy(renderer, ag_effect_texture(&blend), &target), AG_ERROR_INVALID,
            "is an effect");
}
