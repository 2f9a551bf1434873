/* Depth effects, derived layers and tiles under each kind of camera. The scene is one tilted plane,
 * and all that is expected comes from the points that a material saw on it. */
#include "support/stage.h"

#include <afterglow/plan.h>

enum { W = 59, H = 43 };
enum {
    PINHOLE,
    SHIFTED,
    SHIFTED_FLAT,
    SKEWED,
    FLIPPED,
    OBLIQUE,
    KEYSTONE,
    CABINET,
    LOGARITHMIC,
    MIRRORED,
    KINDS
};

/* Like TEST_EACH, but in one renderer, since compiling is most of the work. */
#define TEST_IN_TURN(name, runs)                  \
    static void name##_once(int run);             \
    TEST(name) {                                  \
        open_renderer();                          \
        for (int turn = 0; turn < (runs); turn++) \
            name##_once(turn);                    \
    }                                             \
    static void name##_once(int run)

static void choose_lens(AgCamera *camera, int kind) {
    static const float matrices[KINDS][16] = {
        [SKEWED] = {1.2f, 0.1f, 0, 0, 0.2f, 1.6f, 0, 0, 0.3f, -0.2f, -1.01f, -1, 0, 0, -1.005f, 0},
        [FLIPPED] = {2.4f, 0, 0, 0, 0, -3.2f, 0, 0, 0, 0, -2, -2, 0, 0, -2, 0},
        [OBLIQUE] = {1.2f, 0, 0.2f, 0, 0, 1.6f, -0.3f, 0, 0, 0, -0.9f, -1, 0, 0, -2, 0},
        [KEYSTONE] = {1.2f, 0, 0, 0.1f, 0, 1.6f, 0, -0.15f, 0, 0, -1, -1, 0.2f, 0, -1, 0.3f},
        [CABINET] = {0.3f, 0, 0.01f, 0, 0, 0.4f, 0.02f, 0, 0.05f, 0.04f, -0.1f, 0, 0.2f, 0.1f, -1,
                     1},
    };
    camera->fov = 60;
    camera->height = 5;
    camera->projection = kind == PINHOLE         ? AG_PINHOLE
                         : kind == SHIFTED_FLAT  ? AG_ORTHOGRAPHIC
                         : matrices[kind][0] > 0 ? AG_CUSTOM_PROJECTION
                                                 : AG_PERSPECTIVE;
    memcpy(camera->matrix, matrices[kind], sizeof camera->matrix);
    camera->intrinsics = (AgIntrinsics){50, 44, 39.3f, 12.6f, W, H};
    camera->shift[0] = kind == SHIFTED || kind == SHIFTED_FLAT ? 0.3f : 0;
    camera->shift[1] = -camera->shift[0] / 2;
    camera->log_depth = kind == LOGARITHMIC ? 1.5f : 0;
    camera->mirrored = kind == MIRRORED;
}

static const double NORMAL[] = {0, -0.342020143, 0.939692621}; /* 20 degrees about x */

static Stage *new_plane(int run, const AgEffect *effects, int count) {
    Stage *stage = new_stage(effects, count);
    ag_node_rotate(add_square(stage, 0xc8c8c8, 30, 6), 20, 1, 0, 0);
    choose_lens(&stage->camera, run % KINDS);
    stage->camera.reversed_depth = run >= KINDS;
    return stage;
}

/* Each pixel holds its point of the world. The camera is at the origin, and looks down -z. */
static AgImage seen_points(Stage *stage) {
    AgMaterial positions =
        ag_material((AgShader)AG_SHADER("in vec3 world_position; out vec4 result; void main() { "
                                        "result = vec4(world_position, 1); }"));
    AgScene scene = stage->scene;
    scene.override_material = &positions;
    scene.background.a = 0;
    AgRenderTarget target = ag_render_target(W, H);
    target.format = AG_FORMAT_RGBA32F;
    RENDERS(ag_render(renderer, &scene, &stage->camera, &target));
    return read_floats(&target);
}

static AgImage layer_of(const AgPicture *picture, const AgView *view, AgContent content) {
    return render_frame(picture, view,
                        (AgTiles){.format = AG_FORMAT_RGBA32F, .content = content, .side = 32});
}

/* The scene as a host would hand it over: colour and depth, and the camera. */
static AgPicture as_image(const Stage *stage) {
    AgRenderTarget target = ag_render_target(W, H);
    target.depth = AG_DEPTH_TEXTURE;
    RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &target));
    AgPicture picture = ag_image_picture(ag_target_color(&target));
    picture.depth = ag_target_depth(&target);
    picture.camera = &stage->camera;
    picture.chain = stage->picture.chain;
    return picture;
}

static AgLayer plan_positions(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    static const AgShader shader =
        AG_SHADER("vec4 effect(vec4 color, vec2 uv) { float raw = depth(uv).r;"
                  "return ag_is_background(raw) ? vec4(0) : vec4(ag_view_position(uv, raw), 1); }");
    (void)effect;
    AgLayer depth = ag_plan_depth(plan);
    AgLayer result = ag_plan_step(plan, (AgStep){"positions", .shader = &shader, .input = input});
    ag_plan_read(plan, "depth", depth, (AgReach){0});
    return result;
}

TEST_IN_TURN(depth_gives_back_each_point_and_its_normal, 2 * KINDS) {
    static const AgEffectType type = {"positions", .plan = plan_positions};
    AgEffect effect = ag_custom_effect(&type);
    Stage *stage = new_plane(run, &effect, 1);
    stage->nodes[0].scale[0] = 5.03f; /* so that there is background too */
    AgView view = ag_view(W, H);
    AgPicture image = as_image(stage);
    AgImage points = seen_points(stage), found = layer_of(&image, &view, AG_CONTENT_COLOR);
    AgImage distances = layer_of(&stage->picture, &view, AG_CONTENT_DEPTH);
    AgImage normals[] = {layer_of(&stage->picture, &view, AG_CONTENT_NORMALS),
                         layer_of(&image, &view, AG_CONTENT_NORMALS)};
    int covered = 0, snapped_over = 0;
    for (int i = 0; i < W * H; i++) {
        int x = i % W, y = i / W;
        float *point = floats_at(&points, x, y);
        point[0] *= stage->camera.mirrored ? -1 : 1;
        covered += point[3] > 0;
        /* Tiles clip the plane, so its edges snap differently, and may cross a pixel's centre. */
        if ((point[3] > 0) != (*floats_at(&distances, x, y) < INFINITY)) {
            snapped_over++;
            continue;
        }
        /* The view is about as high as it is far. */
        double snap = subpixel_step() * fabsf(point[2]) / H;
        for (int c = 0; c < 4; c++)
            ASSERT_NEAR(floats_at(&found, x, y)[c], point[c], fmax(0.002, snap));
        ASSERT_NEAR(1 / *floats_at(&distances, x, y), point[3] > 0 ? -1 / point[2] : 0,
                    2e-5 * 256 * subpixel_step());
        bool is_inside = x > 0 && x < W - 1 && point[3] * point[-1] * point[7] > 0;
        for (int k = 0; k < (is_inside ? 6 : 0); k++)
            ASSERT_NEAR(floats_at(&normals[k / 3], x, y)[k % 3], NORMAL[k % 3], 0.01);
    }
    ck_assert(covered > W * H / 5 && covered < W * H);
    ck_assert_int_le(snapped_over, (int)(2 * H * subpixel_step()));
}

TEST_IN_TURN(a_plane_gets_no_outline_and_no_occlusion, KINDS) {
    AgEffect effects[] = {effect_of("outline"), effect_of("ssao")};
    Stage *stage = new_plane(run, effects, 2);
    AgPicture image = as_image(stage);
    stage->picture.samples = 4;
    for (int i = 0; i < 2; i++) {
        AgView view = ag_view(W * (i + 1), H * (i + 1));
        AgImage drawn = render_bytes(i ? &image : &stage->picture, &view);
        for (int y = 0; y < view.height; y++)
            for (int x = 0; x < view.width; x++)
                ASSERT_NEAR(*bytes_at(&drawn, x, y), 200, 1);
    }
}

TEST_IN_TURN(a_crease_is_darkened_and_tiles_equal_the_whole, KINDS) {
    AgEffect effects[] = {effect_of("ssao"), effect_of("fog density=0.01"),
                          effect_of("depth-of-field focus=5")};
    Stage *stage = new_plane(run, effects, 1);
    ag_node_rotate(add_square(stage, 0xc8c8c8, 20, 6), -40, 1, 0, 0);
    AgView view = ag_view(2 * W, 2 * H);
    AgImage whole = render_bytes(&stage->picture, &view);
    int darkest = 255;
    for (int y = 0; y < view.height; y++)
        darkest = ag_min(darkest, *bytes_at(&whole, W, y));
    /* The planes cross, and the nearer halves form a valley. */
    ck_assert_int_lt(darkest, 196);

    stage->picture.chain.count = 3;
    whole = render_bytes(&stage->picture, &view);
    AgImage tiled =
        render_frame(&stage->picture, &view, (AgTiles){.format = AG_FORMAT_RGBA8, .side = 64});
    ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 1);
}

/* A red card stands on a black floor. Its twin is drawn with no floor, where the mirror puts it. */
TEST_IN_TURN(a_reflection_lies_where_its_twin_is_drawn, KINDS) {
    AgEffect effect = effect_of("reflections reflectance=1 tilt=180 ids=1 thickness=0.1");
    Stage *stage = new_plane(run, &effect, 1);
    stage->materials[0] = ag_unlit_material(ag_hex(0));
    stage->nodes[0] = ag_node(&stage->square, &stage->materials[0]);
    AgNode *floor = &stage->nodes[0], *card = add_square(stage, 0xff0000, 1, 0);
    memcpy(floor->scale, (float[]){30, 30, 1}, sizeof floor->scale);
    ag_node_rotate(floor, -90, 1, 0, 0);
    floor->id = 1;
    card->position[1] = 0.5f;
    memcpy(stage->camera.position, (float[]){0.5f, 2.6f, 5}, sizeof stage->camera.position);
    memcpy(stage->camera.look_at, (float[]){0, 0.3f, 0}, sizeof stage->camera.look_at);
    AgView view = ag_view(2 * W, 2 * H);
    AgImage result = render_bytes(&stage->picture, &view);

    stage->picture.chain.count = 0;
    *floor = *card;
    floor->position[1] = -0.5f;
    AgImage twin = render_bytes(&stage->picture, &view);
    int red = 0, wrong = 0;
    for (int i = 0; i < (view.width - 2) * (view.height - 2); i++) {
        int x = i % (view.width - 2), y = i / (view.width - 2), sum = 0;
        for (int k = 0; k < 9; k++)
            sum += *bytes_at(&twin, x + k % 3, y + k / 3);
        red += sum == 9 * 255;
        if (sum == 0 || sum == 9 * 255)
            wrong += (*bytes_at(&result, x + 1, y + 1) > 225) != (sum > 0);
    }
    ck_assert_int_gt(red, 100);
    /* Rays are straight in nearness only if the picture is square to the camera's axis. */
    ck_assert_int_le(wrong, run == KEYSTONE ? red / 10 : 0);
}

TEST_IN_TURN(fog_thickens_along_the_true_line_of_sight, 3) {
    AgEffect fog = effect_of("fog density=0.1 start=0 color=#000000");
    Stage *stage = new_plane((int[]){PINHOLE, OBLIQUE, LOGARITHMIC}[run], &fog, 1);
    AgView view = ag_view(W, H);
    AgImage points = seen_points(stage), fogged = render_floats(&stage->picture, &view);
    for (int i = 0; i < W * H; i++) {
        const float *point = floats_at(&points, i % W, i / W);
        double length = hypotf(hypotf(point[0], point[1]), point[2]);
        ASSERT_NEAR(*floats_at(&fogged, i % W, i / W), to_linear(200 / 255.0) * exp(-0.1 * length),
                    1e-3);
    }
}

static void project(const AgCamera *camera, const float world[4], double uv[2]) {
    AgView view = ag_view(W, H);
    float matrices[2][16];
    ag_camera_view_matrix(camera, matrices[0]);
    ag_camera_projection_matrix(camera, &view, matrices[1]);
    double eye[4] = {0}, clip[4] = {0};
    for (int k = 0; k < 16; k++)
        eye[k % 4] += matrices[0][k] * world[k / 4];
    for (int k = 0; k < 16; k++)
        clip[k % 4] += matrices[1][k] * eye[k / 4];
    for (int axis = 0; axis < 2; axis++)
        uv[axis] = 0.5 + 0.5 * clip[axis] / clip[3];
}

TEST_IN_TURN(velocity_follows_the_camera, KINDS) {
    Stage *stage = new_plane(run, NULL, 0);
    AgCamera now = stage->camera;
    stage->camera.position[0] = 0.3f;
    stage->camera.position[2] = 0.2f;
    AgCamera before = stage->camera;
    AgView view = ag_view(W, H);
    layer_of(&stage->picture, &view, AG_CONTENT_VELOCITY);
    stage->camera = now;
    ag_view_advance(&view, 1);
    AgImage velocity = layer_of(&stage->picture, &view, AG_CONTENT_VELOCITY),
            points = seen_points(stage);
    for (int i = 0; i < W * H; i += 7) {
        double from[2], to[2];
        project(&before, floats_at(&points, i % W, i / W), from);
        project(&now, floats_at(&points, i % W, i / W), to);
        for (int axis = 0; axis < 2; axis++)
            ASSERT_NEAR(floats_at(&velocity, i % W, i / W)[axis], to[axis] - from[axis], 1e-4);
    }
}

/* Here the depth comes from the formula, in 16 bits, and spans five powers of ten. */
TEST(a_hosts_logarithmic_depth_gives_distances_and_no_false_outline) {
    open_renderer();
    AgCamera camera = ag_perspective_camera(60, 0.1f, 1e6f);
    camera.log_depth = 1;
    AgImage depth = new_image(W, H, AG_FORMAT_R32F);
    AgEffect outline = effect_of("outline");
    AgPicture picture = picture_of(flat_image(W, H, 1, 1, 1, 1), &outline, 1);
    picture.depth = ag_texture_from_image(depth);
    picture.depth_precision = AG_PRECISION_16_BITS;
    picture.camera = &camera;
    AgView view = ag_view(W, H);
    for (int power = 0; power <= 5; power++) {
        double distances[H];
        for (int i = 0; i < W * H; i++) {
            int y = i / W;
            distances[y] = pow(10, power) / (0.5 + (double)y / H);
            *floats_at(&depth, i % W, y) =
                (float)(round(log1p(distances[y]) / log1p(1e6) * 65535) / 65535);
        }
        ag_texture_changed(&picture.depth);
        AgImage found = layer_of(&picture, &view, AG_CONTENT_DEPTH),
                drawn = render_floats(&picture, &view);
        for (int y = 0; y < H; y++) {
            ASSERT_NEAR(*floats_at(&found, 9, y) / distances[y], 1, 5e-4);
            ASSERT_NEAR(*floats_at(&drawn, 9, y), 1, 1e-3);
        }
    }
}

/* Each of these cameras sees what the plain one does, and stores other depth. */
TEST_IN_TURN(no_depth_effect_minds_how_depth_is_stored, 2) {
    AgEffect effect = {0};
    Stage *stage = new_plane(LOGARITHMIC, &effect, 1);
    ag_node_rotate(add_square(stage, 0x4080ff, 3.1f, 5.5f), -50, 1, 0.4f, 0);
    AgView view = ag_view(W, H);
    AgCamera other = stage->camera;
    stage->camera.log_depth = 0;
    if (run) {
        other = stage->camera;
        ag_camera_projection_matrix(&stage->camera, &view, other.matrix);
        other.projection = AG_CUSTOM_PROJECTION;
        other.matrix[2] = 0.03f;
        other.matrix[6] = -0.04f;
    }
    AgPicture twin = stage->picture;
    twin.camera = &other;
    for (const AgEffectType *const *type = ag_effect_types(); *type; type++) {
        if (!(*type)->uses_depth && !(*type)->uses_normals && !(*type)->uses_velocity)
            continue;
        effect = ag_custom_effect(*type);
        AgImage expected = render_bytes(&stage->picture, &view);
        effect = ag_custom_effect(*type);
        AgImage drawn = render_bytes(&twin, &view);
        double worst = worst_difference(&drawn, &expected);
        ck_assert_msg(worst <= 1, "%s is %g codes off", (*type)->name, worst);
    }
}
