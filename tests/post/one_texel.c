/* Layers that an effect reads whole: reductions, picked texels and lookup textures. */
#include "support/post.h"

#include <afterglow/plan.h>

static const AgShader shows_other = AG_SHADER("vec4 effect(vec4 c, vec2 uv) { return other(uv); }");

static AgLayer show(AgPlan *plan, AgLayer layer) {
    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &shows_other});
    ag_plan_read(plan, "other", layer, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    return result;
}

static const AgParam reduce_params[] = {{"reduction", AG_TYPE_INT}, {"blur", AG_TYPE_BOOL}, {0}};

static AgLayer plan_reduce(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    static const AgShader halves = AG_SHADER("vec4 effect(vec2 uv) { return source(uv); }");
    if (effect->values[1].i)
        input = ag_plan_step(
            plan, (AgStep){"half", AG_KIND_GATHER, &halves, input, {AG_NEARBY, AG_NEARBY}, 2, 2});
    return show(plan, ag_plan_reduce(plan, input, (AgReduction)effect->values[0].i));
}

TEST_EACH(a_picture_reduces_to_its_mean_least_and_greatest, 4) {
    open_renderer();
    static const AgEffectType type = {"reduce", .params = reduce_params, .plan = plan_reduce};
    static const int sizes[][2] = {{1, 1}, {8, 9}, {203, 67}, {531, 3}};
    for (int i = 0; i < AG_COUNT(sizes); i++) {
        int width = sizes[i][0], height = sizes[i][1];
        AgImage image = noise_image(width, height, AG_FORMAT_RGBA32F, 1e5f, true);
        *floats_at(&image, 0, 0) = run == 3 ? 0 : NAN;
        double expected[] = {0, INFINITY, 0};
        for (int p = 0; p < width * height; p++) {
            double red = p ? *floats_at(&image, p % width, p / width) : 0;
            expected[AG_REDUCE_MEAN] += red / (width * height);
            expected[AG_REDUCE_MIN] = fmin(expected[AG_REDUCE_MIN], red);
            expected[AG_REDUCE_MAX] = fmax(expected[AG_REDUCE_MAX], red);
        }
        /* The last run takes the mean of a reduced layer, whose last texels are only partly inside.
         */
        AgEffect effect = ag_custom_effect(&type);
        effect.values[0] = ag_int(run % 3);
        effect.values[1] = ag_bool(run == 3);
        AgPicture picture = picture_of(image, &effect, 1);
        AgView view = ag_view(width, height);
        for (int side = 0; side <= 48; side += 48) {
            AgImage result =
                render_frame(&picture, &view, (AgTiles){.format = AG_FORMAT_RGBA32F, .side = side});
            ASSERT_NEAR(*floats_at(&result, 0, 0), expected[run % 3], 0.5);
            ASSERT_NEAR(*floats_at(&result, width - 1, height - 1), expected[run % 3], 0.5);
        }
    }
}

static AgLayer plan_pick(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    (void)effect;
    return show(plan, ag_plan_pick(plan, input, 0.26f, 0.9f));
}

static AgStatus draw_positions(AgRenderer *given, const AgView *view, const AgRenderTarget *target,
                               void *pixels) {
    static const AgShader shader =
        AG_SHADER("uniform vec4 ag_tile; out vec4 result;"
                  "void main() { result = vec4(floor(gl_FragCoord.xy) + ag_tile.xy, 0.0, 1.0); }");
    *(int *)pixels += target->width * target->height;
    AgMaterial material = ag_material(shader);
    return ag_render_pass(given, &material, view, target);
}

TEST(picking_a_texel_of_a_poster_draws_only_its_neighbourhood) {
    open_renderer();
    static const AgEffectType type = {"pick", .plan = plan_pick};
    AgEffect effect = ag_custom_effect(&type);
    int pixels = 0;
    AgPicture picture = ag_drawn_picture(draw_positions, &pixels);
    picture.chain = ag_chain(&effect, 1);
    AgView view = ag_view(40001, 30001);
    view.tile = (AgRect){39000, 20000, 5, 3};
    AgImage result = render_floats(&picture, &view);
    ASSERT_NEAR(floats_at(&result, 4, 2)[0], 10400, 0);
    ASSERT_NEAR(floats_at(&result, 4, 2)[1], 27000, 0);
    ck_assert_int_lt(pixels, 30);
}

static int fills;

static void fill_ramp(const AgImage *image, const void *slope) {
    fills++;
    for (int x = 0; x < image->width; x++)
        *floats_at(image, x, 0) = *(const float *)slope * (float)x;
}

static AgLayer plan_ramp(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    (void)input;
    return show(plan, ag_plan_lookup(plan, (AgLookup){4, 1, AG_FORMAT_R32F, fill_ramp,
                                                      effect->values[0].f, sizeof(float)}));
}

TEST(a_lookup_is_filled_only_for_new_arguments_and_holds_bounded_memory) {
    open_renderer();
    static const AgParam params[] = {{"slope", AG_TYPE_FLOAT}, {0}};
    static const AgEffectType type = {"ramp", .params = params, .plan = plan_ramp};
    AgEffect effect = ag_custom_effect(&type);
    AgPicture picture = picture_of(flat_image(4, 2, 0, 0, 0, 1), &effect, 1);
    AgView view = ag_view(4, 2);
    for (int slope = 1; slope <= 40; slope++) {
        effect.values[0] = ag_float((float)slope);
        RENDERS(ag_picture_keeps_history(renderer, &picture, &view, &(bool){false}));
        render_floats(&picture, &view);
        AgImage result = render_floats(&picture, &view);
        ASSERT_NEAR(*floats_at(&result, 3, 1), 3 * slope, 1e-4);
        ck_assert_int_eq(fills, slope);
    }
    ck_assert_int_lt(ag_renderer_stats(renderer).textures, 12);
}
