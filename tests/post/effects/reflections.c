#include "support/depth.h"
#include "support/stage.h"

enum { WIDTH = 241, HEIGHT = 151 };

/* Two boxes, a thin post and a ball in the open. The camera is low, so it has the horizon in view.
 */
static World open_floor(int camera_kind) {
    static const Solid solids[] = {
        {{0, -1, 0}, {30, 1, 30}, {0.1f, 0.1f, 0.1f}},
        {{-1.2, 0.7, -2}, {0.9, 0.7, 0.5}, {0.8f, 0.7f, 0.3f}},
        {{1.7, 2.5, -3}, {0.5, 2.5, 0.5}, {0.2f, 0.9f, 0.6f}},
        {{-2.6, 0.6, 0.5}, {0.04, 0.6, 0.04}, {0.9f, 0.2f, 0.9f}},
        {{0.5, 0.5, 0}, {0.5}, {4, 0.3f, 0.2f}},
    };
    World world = {solids, AG_COUNT(solids), camera_of_kind(camera_kind), {0.3f, 0.5f, 0.9f, 1}};
    memcpy(world.camera.position, (float[]){1.3f, 1.4f, 7}, sizeof world.camera.position);
    world.camera.look_at[1] = 0.4f;
    return world;
}

static Reflection truths[HEIGHT][WIDTH];

static void trace_truths(const World *world, const AgImage *image) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            truths[y][x] = trace_reflection(world, image, x, y);
}

static bool is_plainly_visible(int x, int y, int pixels) {
    for (int row = y - pixels; row <= y + pixels; row++)
        for (int column = x - pixels; column <= x + pixels; column++)
            if (!truths[row][column].is_floor || !truths[row][column].is_visible ||
                truths[row][column].margin < 0.08)
                return false;
    return true;
}

/* Whether each channel lies between the least and the greatest of the true ones nearby. */
static bool matches_within(const float *pixel, int x, int y, int pixels) {
    for (int c = 0; c < 3; c++) {
        float least = INFINITY, greatest = 0;
        for (int row = y - pixels; row <= y + pixels; row++) {
            for (int column = x - pixels; column <= x + pixels; column++) {
                least = fminf(least, truths[row][column].color[c]);
                greatest = fmaxf(greatest, truths[row][column].color[c]);
            }
        }
        if (pixel[c] < 0.98f * least || pixel[c] > 1.02f * greatest)
            return false;
    }
    return true;
}

/* The last run has a ray for every 2 pixels each way, and is allowed two of those steps. */
TEST_EACH(a_mirror_floor_matches_the_mirrored_scene_within_a_pixel, CAMERA_KINDS + 1) {
    open_renderer();
    World world = open_floor(run % CAMERA_KINDS);
    int pixels = run < CAMERA_KINDS ? 1 : 4, checked = 0, wrong = 0;
    AgImage result = apply_to_world(pixels == 1 ? "reflections reflectance=1"
                                                : "reflections reflectance=1 quality=medium",
                                    &world, WIDTH, HEIGHT, false);
    trace_truths(&world, &result);
    for (int y = pixels; y < HEIGHT - pixels; y++) {
        for (int x = pixels; x < WIDTH - pixels; x++) {
            if (!is_plainly_visible(x, y, pixels))
                continue;
            checked++;
            wrong += !matches_within(floats_at(&result, x, y), x, y, pixels);
        }
    }
    ck_assert_int_gt(checked, 2000);
    /* Depth cannot tell a ray that passes just behind the ball from one that meets its far side. */
    ck_assert_msg(wrong <= checked / 1000, "%d of %d", wrong, checked);
}

/* The nearer the floor, the higher in the sky its reflection, until that leaves the frame. */
TEST(it_fades_to_the_floors_own_colour_as_the_reflection_leaves_the_frame) {
    open_renderer();
    World world = open_floor(0);
    world.count = 1;
    AgImage result = apply_to_world("reflections reflectance=1", &world, WIDTH, HEIGHT, false);
    int outside = 0, fading = 0;
    for (int y = HEIGHT / 2; y < HEIGHT; y++) {
        double t = fmin(fmax(trace_reflection(&world, &result, 100, y).margin / 0.08, 0), 1);
        ASSERT_NEAR(floats_at(&result, 100, y)[2], 0.1 + 0.8 * t * t * (3 - 2 * t), 0.05);
        outside += t == 0;
        fading += t > 0 && t < 1;
    }
    ck_assert(outside > 20 && fading > 8);
}

TEST(the_share_is_schlicks_and_transparency_is_kept) {
    open_renderer();
    World world = open_floor(0);
    world.count = 1;
    AgImage result = apply_to_world("reflections reflectance=0.3", &world, WIDTH, HEIGHT, false);
    trace_truths(&world, &result);
    int checked = 0;
    for (int y = 1; y < HEIGHT - 1; y++) {
        if (!is_plainly_visible(100, y, 1))
            continue;
        double share = 0.3 + 0.7 * pow(1 - truths[y][100].cosine, 5);
        ASSERT_NEAR(floats_at(&result, 100, y)[2], 0.1 + 0.8 * share, 0.005);
        checked++;
    }
    ck_assert_int_gt(checked, 20);

    memset(world.sky, 0, sizeof world.sky);
    result = apply_to_world("reflections", &world, WIDTH, HEIGHT, false);
    AgImage plain = apply_to_world("exposure", &world, WIDTH, HEIGHT, false);
    ASSERT_NEAR(worst_difference(&result, &plain), 0, 0);
}

static double right_slope, up_slope;

static double tilted(Ray ray) {
    return plane_distance(ray, 9, right_slope, up_slope);
}

TEST(a_plane_does_not_reflect_itself) {
    open_renderer();
    AgImage image = noise_image(97, 71, AG_FORMAT_RGBA32F, 4, false);
    for (int trial = 0; trial < 4 * CAMERA_KINDS; trial++) {
        AgCamera camera = camera_of_kind(trial % CAMERA_KINDS);
        right_slope = random_between(-0.6f, 0.6f);
        up_slope = random_between(-1.6f, 1.6f);
        AgImage result =
            apply_with_depth("reflections reflectance=1 tilt=180", image, &camera, tilted);
        ASSERT_NEAR(worst_difference(&result, &image), 0, 0);
    }
}

/* A red card stands on a black floor, whose id is 5, under a black sky. */
static Stage *card_on_floor(const AgEffect *effect) {
    Stage *stage = new_stage(effect, 1);
    AgNode *floor = add_square(stage, 0, 40, 0), *card = add_square(stage, 0xff0000, 2, 4);
    ag_node_rotate(floor, -90, 1, 0, 0);
    floor->position[1] = -1;
    floor->id = 5;
    card->position[0] = 0.4f;
    return stage;
}

TEST_EACH(a_scenes_reflection_is_that_of_its_mirrored_twin, 2) {
    open_renderer();
    AgEffect effect = effect_of("reflections reflectance=1 ids=5 thickness=0.1");
    Stage *stage = card_on_floor(&effect);
    stage->picture.samples = run ? 4 : 1;
    AgView view = ag_view(121, 96);
    AgImage result = render_bytes(&stage->picture, &view);
    AgImage tiled = render_tiles(&stage->picture, &view, 50);
    ASSERT_NEAR(worst_difference(&result, &tiled), 0, 1);

    stage->picture.chain.count = 0;
    stage->nodes[0] = stage->nodes[1];
    stage->nodes[0].position[1] = -2;
    AgImage twin = render_bytes(&stage->picture, &view);
    for (int y = 1; y < view.height - 1; y++) {
        for (int x = 1; x < view.width - 1; x++) {
            int sum = 0;
            for (int i = 0; i < 9; i++)
                sum += *bytes_at(&twin, x + i % 3 - 1, y + i / 3 - 1);
            if (sum == 0 || sum == 9 * 255)
                ck_assert_msg(fabs(*bytes_at(&result, x, y) - sum / 9.0) <= 1, "%d at %d, %d",
                              *bytes_at(&result, x, y), x, y);
        }
    }
}

TEST(only_chosen_surfaces_that_face_up_reflect) {
    open_renderer();
    static const struct {
        const char *effect;
        float roll; /* of the camera's `up` */
        bool reflects;
    } cases[] = {{"reflections ids=4,5", 0, true},
                 {"reflections ids=4", 0, false},
                 {"reflections tilt=3", 0.2f, false},
                 {"reflections tilt=12", 0.2f, true}};
    for (int i = 0; i < AG_COUNT(cases); i++) {
        AgEffect effect = effect_of(cases[i].effect);
        Stage *stage = card_on_floor(&effect);
        stage->camera.up[0] = cases[i].roll;
        AgView view = ag_view(121, 96);
        AgImage result = render_bytes(&stage->picture, &view);
        ck_assert_int_eq(*bytes_at(&result, 66, 70) > 0, cases[i].reflects);
    }
}

TEST(a_picture_too_wide_to_hold_is_traced_smaller) {
    open_renderer();
    AgEffect effect = effect_of("reflections reflectance=1");
    Stage *stage = card_on_floor(&effect);
    AgView view = ag_view(17000, 48);
    AgImage result = render_frame(&stage->picture, &view, (AgTiles){.format = AG_FORMAT_RGBA8});
    ck_assert(*bytes_at(&result, 8502, 35) > 100 && *bytes_at(&result, 8540, 35) == 0);
}
