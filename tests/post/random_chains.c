/* Seeded random chains of every built-in effect, over HDR noise with transparency and depth.
 * `./run soak` tries 1,000 of them. */
#include "support/post.h"

#include "scene/values.h"

#include <afterglow/look.h>
#include <afterglow/lut.h>

#include <stdio.h>
#include <stdlib.h>

enum { MAX_EFFECTS = 12, BATCHES = 4, BRIGHTEST = 3 };

typedef struct Trial {
    AgEffect effects[MAX_EFFECTS];
    AgCamera camera;
    AgPicture picture;
    AgView view;
    char text[2048];
} Trial;

static int count_types(void) {
    int count = 0;
    while (ag_effect_types()[count])
        count++;
    return count;
}

static AgTexture random_lut(void) {
    float table[27][3];
    for (int i = 0; i < 27; i++)
        for (int c = 0, rest = i; c < 3; c++, rest /= 3)
            table[i][c] = (float)(rest % 3) * 0.4f + random_between(0, 0.2f);
    AgTexture lut;
    AgLutTable cube = ag_lut_table(3, &table[0][0]);
    ASSERT_OK(ag_lut_create(&lut, NULL, &cube, &error));
    after_test(free, lut.image.pixels);
    return lut;
}

/* Near the default, where people use it. What falls outside the range is refused, and so skipped.
 */
static AgValue vary(const AgParam *param, AgValue value) {
    if (param->type == AG_TYPE_TEXTURE)
        return ag_sampler(
            strcmp(param->name, "file") == 0
                ? random_lut()
                : ag_texture_from_image(noise_image(31, 23, AG_FORMAT_SRGBA8, 1, false)));
    int choices = 0;
    while (param->choices && param->choices[choices].name)
        choices++;
    if (choices)
        return ag_int(param->choices[random_below(choices)].value);
    float most = param->type == AG_TYPE_LENGTH ? 4 : 1.3f;
    for (int i = 0; param->type != AG_TYPE_COLOR && i < ag_float_count(param->type); i++)
        value.f[i] = value.f[i] * random_between(0.7f, most) +
                     (param->type == AG_TYPE_LENGTH ? 0 : random_between(-0.1f, 0.1f));
    return value;
}

static void add_effect(Trial *trial, const AgEffectType *type) {
    AgEffect *effect = &trial->effects[trial->picture.chain.count++];
    *effect = ag_custom_effect(type);
    size_t length = strlen(trial->text);
    snprintf(trial->text + length, sizeof trial->text - length, " %s", type->name);
    for (const AgParam *param = type->params; param && param->name; param++)
        (void)ag_effect_set(effect, param->name, vary(param, ag_effect_get(effect, param->name)),
                            NULL);
    /* A chain may change size only once. */
    for (const AgEffect *earlier = trial->effects; type->input_scale && earlier < effect; earlier++)
        effect->enabled &= !earlier->type->input_scale;
}

/* Blocks at different distances, over a tilted floor. */
static AgTexture random_depth(int width, int height) {
    AgImage depth = new_image(width, height, AG_FORMAT_R32F);
    for (int i = 0; i < width * height; i++) {
        int x = i % width, y = i / width;
        int block = (x / 29 * 7 + y / 23 * 3) % 5;
        float distance = block < 2 ? 3 + 2 * (float)block : 14 - 8 * (float)y / (float)height;
        ((float *)depth.pixels)[i] = (1 - 0.1f / distance) / 0.999f;
    }
    return ag_texture_from_image(depth);
}

static Trial *new_trial(void) {
    static Trial trial;
    trial = (Trial){.camera = ag_perspective_camera(50, 0.1f, 100),
                    .view = ag_view(131 + 2 * random_below(30), 71 + 2 * random_below(40))};
    int width = trial.view.width, height = trial.view.height;
    trial.picture = picture_of(noise_image(width, height, AG_FORMAT_RGBA32F, BRIGHTEST, false),
                               trial.effects, 0);
    trial.picture.depth = random_depth(width, height);
    trial.picture.camera = &trial.camera;
    trial.picture.chain.precise = true;
    return &trial;
}

/* One effect in four is discontinuous, and half of the chains have half-float scratch targets. */
static Trial *random_trial(void) {
    Trial *trial = new_trial();
    trial->picture.chain.precise = random_below(2);
    for (int count = 1 + random_below(MAX_EFFECTS); count > 0; count--)
        add_effect(trial, random_below(4) ? ag_effect_types()[random_below(count_types())]
                                          : ag_effect(random_below(2) ? "fxaa" : "dither").type);
    return trial;
}

/* Premultiplied linear light. A side of 0 draws it whole. */
static AgImage render(const Trial *trial, int side) {
    AgImage image = new_image(trial->view.width, trial->view.height, AG_FORMAT_RGBA32F);
    AgTiles tiles = {read_tile, AG_FORMAT_RGBA16F, .side = side, .user = &image};
    RENDERS(ag_render_tiles(renderer, &trial->picture, &trial->view, &tiles));
    return image;
}

static double code_of(float premultiplied) {
    return 255 * to_srgb(fmin(fmax(premultiplied, 0), 1));
}

/* A tile's coordinates round differently. If the filter's weights have 8 bits, that can move a tap
 * by 1/256 of a texel each way. Such a filter takes a tap 1/1024 off a texel to be on it. */
static double tile_error(void) {
    AgImage ramp = new_image(2, 1, AG_FORMAT_RGBA32F);
    memcpy(ramp.pixels, (float[8]){0, 0, 0, 1, 1, 1, 1, 1}, sizeof(float[8]));
    AgMaterial tap = ag_material(
        (AgShader){"uniform sampler2D ramp; out vec4 result;"
                   "void main() { result = texture(ramp, vec2(0.25 + 0.5 / 1024.0, 0.5)); }"});
    ag_material_set_texture(&tap, "ramp", ag_texture_from_image(ramp));
    AgRenderTarget target = ag_color_target(1, 1, AG_FORMAT_RGBA16F);
    RENDERS(ag_render_pass(renderer, &tap, NULL, &target));
    AgImage result = read_floats(&target);
    return floats_at(&result, 0, 0)[0] > 0 ? 0 : 2 * BRIGHTEST / 256.0;
}

static void assert_agree(const Trial *trial, const char *how, const AgImage *a, const AgImage *b,
                         double error_allowed) {
    int pixels = a->width * a->height;
    int differing = 0;
    ck_assert_msg(ag_all_finite(a->pixels, pixels * 4), "not finite:%s", trial->text);
    for (int i = 0; i < pixels; i++) {
        const float *first = floats_at(a, i % a->width, i / a->width);
        const float *second = floats_at(b, i % a->width, i / a->width);
        bool differs = false;
        for (int c = 0; c < 4; c++)
            differs |= fabs(code_of(first[c]) - code_of(second[c])) > 1 &&
                       fabsf(first[c] - second[c]) > error_allowed;
        differing += differs;
    }
    ck_assert_msg(differing == 0, "%d of %d pixels differ %s:%s", differing, pixels, how,
                  trial->text);
}

TEST_EACH(tiled_and_whole_agree_and_so_do_fused_and_unfused, BATCHES) {
    open_renderer();
    double error_in_tiles = tile_error();
    seed_random(100 + (uint64_t)run);
    for (int i = 0; i < short_or_long(4, 1000 / BATCHES); i++) {
        Trial *trial = random_trial();
        AgImage whole = render(trial, 0);
        int passes = pass_count();
        AgImage tiled = render(trial, 24 + random_below(80));
        assert_agree(trial, "in tiles", &whole, &tiled, error_in_tiles);
        trial->picture.chain.fuse = false;
        AgImage unfused = render(trial, 0);
        assert_agree(trial, "unfused", &whole, &unfused, 0);
        ck_assert_int_le(passes, pass_count());
    }
}

/* Saturation subtracts one channel from another, and gamma steepens what is left near black. */
TEST(fused_and_unfused_agree_where_a_grade_would_magnify_the_rounding_of_half_floats) {
    static const char *const names[] = {"chromatic-aberration", "dither", "sharpen", "grain"};
    open_renderer();
    for (int i = 0; i < short_or_long(2, 50); i++) {
        Trial *trial = new_trial();
        trial->picture.chain.precise = false;
        for (int j = 0; j < AG_COUNT(names); j++)
            add_effect(trial, ag_effect(names[j]).type);
        trial->effects[trial->picture.chain.count++] = effect_of("grade saturation=1.4 gamma=1.4");
        AgImage fused = render(trial, 0);
        trial->picture.chain.fuse = false;
        AgImage unfused = render(trial, 0);
        assert_agree(trial, "unfused", &fused, &unfused, 0);
    }
}

/* A texture's "file" is where its value is in the trial. */
static AgStatus find_texture(void *trial, AgEffect *effect, const char *key, const char *path,
                             AgError *failure) {
    long place = strtol(path, NULL, 10);
    const AgEffect *original = &((Trial *)trial)->effects[place / AG_MAX_PARAMS];
    return ag_effect_set(effect, key, original->values[place % AG_MAX_PARAMS], failure);
}

TEST(a_chain_that_is_saved_as_a_look_and_loaded_gives_the_same_picture) {
    static char labels[MAX_EFFECTS * AG_MAX_PARAMS][8];
    open_renderer();
    seed_random(14);
    for (int i = 0; i < short_or_long(6, 300); i++) {
        Trial *trial = random_trial();
        AgLook *look;
        ASSERT_OK(ag_look_create(&look, (AgLookLoader){.load_texture = find_texture, .user = trial},
                                 &error));
        for (int j = 0; j < trial->picture.chain.count; j++) {
            AgEffect *effect = &trial->effects[j];
            effect->mix = random_below(2) ? 1 : fmaxf(random_between(-0.2f, 1), 0);
            effect->enabled &= random_below(8) > 0;
            for (int k = 0, place = j * AG_MAX_PARAMS; k < AG_MAX_PARAMS; k++, place++) {
                snprintf(labels[place], sizeof labels[place], "%d", place);
                if (effect->values[k].type == AG_TYPE_TEXTURE)
                    effect->values[k].texture.label = labels[place];
                if (effect->values[k].type == AG_TYPE_COLOR)
                    effect->values[k].color.g = ag_srgb_to_linear((float)random_below(90) / 64);
            }
            ASSERT_OK(ag_look_add_effect(look, effect, &error));
        }
        AgImage before = render(trial, 0);
        char *text;
        ASSERT_OK(ag_look_to_text(look, &text, &error));
        ASSERT_OK(ag_look_parse(look, text, &error));
        trial->picture.chain.effects = ag_look_chain(look).effects;
        trial->picture.chain.count = ag_look_count(look);
        ag_chain_state_reset(renderer, NULL);
        AgImage after = render(trial, 0);
        assert_agree(trial, text, &before, &after, 0);
        free(text);
        ag_look_destroy(look);
    }
}

TEST(every_effect_tiles_and_compiles_nothing_for_new_numbers) {
    open_renderer();
    double error_in_tiles = tile_error();
    for (int i = 0; i < count_types(); i++) {
        Trial *trial = new_trial();
        add_effect(trial, ag_effect_types()[i]);
        AgImage whole = render(trial, 0);
        AgImage tiled = render(trial, 64);
        assert_agree(trial, "in tiles", &whole, &tiled, error_in_tiles);

        uint64_t compiled = ag_renderer_stats(renderer).programs_compiled;
        AgEffect defaults = ag_custom_effect(ag_effect_types()[i]);
        for (int change = 0; change < 4; change++) {
            AgEffect *effect = trial->effects;
            for (const AgParam *param = effect->type->params; param && param->name; param++)
                if (!param->choices)
                    (void)ag_effect_set(effect, param->name,
                                        vary(param, ag_effect_get(&defaults, param->name)), NULL);
            render(trial, 0);
        }
        ck_assert_msg(ag_renderer_stats(renderer).programs_compiled == compiled, "%s", trial->text);
    }
}
