/* Stencil, and depth that targets share. */
#include "support/stage.h"

enum { W = 41, H = 30 };

static AgRenderTarget stencilled(int width, int height) {
    AgRenderTarget target = ag_render_target(width, height);
    target.stencil = true;
    return target;
}

static void run_pass(const AgRenderTarget *target, AgStencil stencil, float value) {
    AgMaterial material = ag_material((AgShader)AG_SHADER(
        "uniform float value; out vec4 result; void main() { result = vec4(value, 0, 0, 1); }"));
    ag_material_set(&material, "value", ag_float(value));
    material.stencil = stencil;
    RENDERS(ag_render_pass(renderer, &material, NULL, target));
}

static float red_at(const AgRenderTarget *target, int x, int y) {
    AgImage image = read_floats(target);
    return floats_at(&image, x, y)[0];
}

/* GL cannot sample a stencil, so this tests it bit by bit. */
static int stored_value(const AgRenderTarget *target) {
    int value = 0;
    for (int bit = 1; bit < 256; bit *= 2) {
        run_pass(target, (AgStencil){0}, 0);
        run_pass(target, (AgStencil){AG_COMPARE_EQUAL, 255, .read_mask = bit}, 1);
        value += bit * (int)red_at(target, 0, 0);
    }
    return value;
}

static bool compare(AgCompare test, int a, int b) {
    return (bool[]){true, a<b, a == b, a <= b, a> b, a != b, a >= b}[test];
}

static int operate(AgStencilOp operation, int stored, int reference) {
    return (int[]){stored,
                   0,
                   reference,
                   ag_min(stored + 1, 255),
                   ag_max(stored - 1, 0),
                   255 - stored,
                   (stored + 1) % 256,
                   (stored + 255) % 256}[operation];
}

TEST_EACH(every_test_and_operation_follows_arithmetic, 2) {
    open_renderer();
    seed_random(3);
    AgRenderTarget target = stencilled(1, 1);
    target.depth = run ? AG_DEPTH_NONE : AG_DEPTH_TEXTURE;
    for (int round = 0, stored = 0; round < 150; round++) {
        const int references[] = {0, 255, stored, random_below(256)};
        AgStencil stencil = {(AgCompare)random_below(7),
                             references[random_below(4)],
                             (AgStencilOp)random_below(8),
                             (AgStencilOp)random_below(8),
                             .read_mask = random_below(2) * random_below(256),
                             .write_mask = random_below(2) * random_below(256)};
        int read = stencil.read_mask ? stencil.read_mask : 255;
        int write = stencil.write_mask ? stencil.write_mask : 255;
        bool passes = compare(stencil.test, stencil.reference & read, stored & read);
        run_pass(&target, (AgStencil){0}, 0);
        run_pass(&target, stencil, 1);
        ASSERT_NEAR(red_at(&target, 0, 0), passes, 0);
        int result = operate(passes ? stencil.pass : stencil.fail, stored, stencil.reference);
        stored = (result & write) | (stored & ~write);
        ck_assert_int_eq(stored_value(&target), stored);
    }
    RENDERS(ag_clear(renderer, (AgColor){0}, &target));
    ck_assert_int_eq(stored_value(&target), 0);
}

/* An unseen square marks the stencil, and a white wall behind it shows only there. The square's
 * edges fall between pixels: it covers x from 8 to 20 and y from 6 to 18. */
static Stage *masked_wall(void) {
    Stage *stage = new_stage(NULL, 0);
    AgNode *mask = add_square(stage, 0xff0000, 12, 15);
    mask->position[0] = -6.5f;
    mask->position[1] = 3;
    stage->materials[0].skip_color = true;
    stage->materials[0].depth_write = false;
    stage->materials[0].stencil = (AgStencil){.reference = 7, .pass = AG_STENCIL_REPLACE};
    add_square(stage, 0xffffff, 200, 20)->id = 9;
    stage->scene.stencil = (AgStencil){AG_COMPARE_EQUAL, 7};
    return stage;
}

static void assert_masked(const AgImage *image) {
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++)
            for (int c = 0; c < 3; c++)
                ASSERT_NEAR(bytes_at(image, x, y)[c], 255 * (x >= 8 && x < 20 && y >= 6 && y < 18),
                            0);
}

TEST_EACH(a_mask_confines_a_scene, 3) {
    open_renderer();
    Stage *stage = masked_wall();
    AgRenderTarget target = stencilled(W, H);
    target.samples = run ? 4 : 1;
    target.multisample_data = run == 2;
    target.extra[0] = AG_FORMAT_ID;
    RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &target));
    AgImage image = read_bytes(&target);
    assert_masked(&image);
    AgImage ids = read_image(ag_target_attachment(&target, 1), W, H, AG_FORMAT_ID);
    ck_assert_uint_eq(*(uint32_t *)(void *)bytes_at(&ids, 8, 6), 9);
    ck_assert_uint_eq(*(uint32_t *)(void *)bytes_at(&ids, 7, 6), 0);
}

TEST(a_picture_has_a_stencil_if_it_asks_for_one) {
    open_renderer();
    Stage *stage = masked_wall();
    AgView view = ag_view(W, H);
    AgRenderTarget target = ag_render_target(W, H);
    REFUSES(ag_render_picture(renderer, &stage->picture, NULL, &target), AG_ERROR_INVALID,
            "on the picture");
    stage->picture.stencil = true;
    AgImage image =
        render_frame(&stage->picture, &view, (AgTiles){.format = AG_FORMAT_RGBA8, .side = 16});
    assert_masked(&image);
    /* This target could take the scene directly, but for its lack of a stencil. */
    target.format = AG_FORMAT_RGBA16F;
    RENDERS(ag_render_picture(renderer, &stage->picture, NULL, &target));
    image = read_bytes(&target);
    assert_masked(&image);
}

TEST(what_fails_only_the_depth_test_has_its_own_operation) {
    open_renderer();
    Stage *stage = new_stage(NULL, 0);
    add_square(stage, 0, 100, 2);
    add_square(stage, 0, 100, 3);
    add_square(stage, 0, 100, 4);
    add_square(stage, 0, 100, 1);
    stage->scene.stencil = (AgStencil){.depth_fail = AG_STENCIL_INCREMENT};
    AgRenderTarget target = stencilled(1, 1);
    RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &target));
    ck_assert_int_eq(stored_value(&target), 2);

    stage->scene.clear = false;
    stage->scene.clear_depth = true;
    RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &target));
    ck_assert_int_eq(stored_value(&target), 4);

    stage->scene.stencil.reference = 256;
    REFUSES(ag_render(renderer, &stage->scene, &stage->camera, &target), AG_ERROR_INVALID,
            "0 to 255");
}

TEST_EACH(a_second_target_tests_and_writes_the_depth_of_the_first, 2) {
    open_renderer();
    AgRenderTarget solid = stencilled(W, H), glow = ag_color_target(W, H, AG_FORMAT_RGBA16F);
    solid.depth = AG_DEPTH_TEXTURE;
    solid.samples = glow.samples = run ? 4 : 1;
    glow.depth_from = solid.id;
    for (int round = 0; round < 2; round++, solid.width = ++glow.width) {
        Stage *stage = new_stage(NULL, 0);
        add_square(stage, 0xff0000, 2, 2);
        RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &solid));
        stage = new_stage(NULL, 0);
        add_square(stage, 0x00ff00, 100, 4);
        RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &glow));
        ASSERT_PIXEL(&glow, 20, 15, 0, 0, 0, 255);
        ASSERT_PIXEL(&glow, 2, 15, 0, 255, 0, 255);
        ASSERT_PIXEL(&solid, 20, 15, 255, 0, 0, 255);
        AgImage depth = read_image(ag_target_depth(&glow), W, H, AG_FORMAT_R32F);
        ASSERT_NEAR(*floats_at(&depth, 20, 15), (1 - 0.5 / 2) / (1 - 0.5 / 200), 1e-6);
        ASSERT_NEAR(*floats_at(&depth, 2, 15), (1 - 0.5 / 4) / (1 - 0.5 / 200), 1e-6);
    }
}

TEST(a_second_target_shares_the_stencil_too) {
    open_renderer();
    AgRenderTarget owner = stencilled(1, 1), other = ag_color_target(1, 1, AG_FORMAT_RGBA8);
    other.depth_from = owner.id;
    run_pass(&owner, (AgStencil){.reference = 90, .pass = AG_STENCIL_REPLACE}, 0);
    RENDERS(ag_clear(renderer, (AgColor){0}, &other));
    ck_assert_int_eq(stored_value(&other), 90);
}

TEST(depth_that_cannot_be_shared_says_why) {
    open_renderer();
    AgColor black = {0};
    AgRenderTarget owner = ag_render_target(W, H), other = ag_render_target(W, H + 1);
    owner.depth = AG_DEPTH_TEXTURE;
    other.depth_from = owner.id;
    REFUSES(ag_clear(renderer, black, &other), AG_ERROR_INVALID, "draw into that one first");
    RENDERS(ag_clear(renderer, black, &owner));
    REFUSES(ag_clear(renderer, black, &other), AG_ERROR_INVALID, "another size");
    other.height = H;
    other.samples = 4;
    REFUSES(ag_clear(renderer, black, &other), AG_ERROR_INVALID, "another number of samples");
    other.samples = 1;

    Stage *stage = new_stage(NULL, 0);
    add_square(stage, 0, 1, 1);
    stage->materials[0] = ag_image_material(ag_target_depth(&owner));
    REFUSES(ag_render(renderer, &stage->scene, &stage->camera, &other), AG_ERROR_SELF_SAMPLING,
            "image");
    stage->materials[0].depth_write = false;
    RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &other));
    stage->scene.stencil.test = AG_COMPARE_LESS;
    REFUSES(ag_render(renderer, &stage->scene, &stage->camera, &other), AG_ERROR_INVALID,
            "has none");
    ag_release(renderer, owner.id);
    REFUSES(ag_clear(renderer, black, &other), AG_ERROR_INVALID, "draw into that one first");
}
