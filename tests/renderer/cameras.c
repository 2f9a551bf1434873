/* Where each kind of camera draws a point, and what it cuts away. */
#include "support/stage.h"

enum { W = 63, H = 41 };

static const AgIntrinsics lens = {52.5f, 49.25f, 36.4f, 17.7f, W, H};

/* The square's pixels hold the point of the world that they show. */
static Stage *wall_of_positions(float distance) {
    Stage *stage = new_stage(NULL, 0);
    add_square(stage, 0, 12, distance)->id = 1;
    stage->materials[0] =
        ag_material((AgShader)AG_SHADER("in vec3 world_position; out vec4 result; void main() { "
                                        "result = vec4(world_position, 1); }"));
    stage->scene.background.a = 0;
    return stage;
}

static AgImage draw(const Stage *stage, const AgCamera *camera, int width, int height) {
    AgRenderTarget target = ag_render_target(width, height);
    target.format = AG_FORMAT_RGBA32F;
    RENDERS(ag_render(renderer, &stage->scene, camera, &target));
    return read_floats(&target);
}

static AgCamera posed_like(AgCamera camera, const AgCamera *pose) {
    memcpy(camera.position, pose->position, sizeof camera.position);
    memcpy(camera.look_at, pose->look_at, sizeof camera.look_at);
    return camera;
}

TEST_EACH(intrinsics_place_a_point_within_a_hundredth_of_a_pixel, 2) {
    open_renderer();
    Stage *stage = wall_of_positions(4);
    ag_node_rotate(&stage->nodes[0], 10, 1, 2, 0);
    AgCamera camera = posed_like(ag_pinhole_camera(lens, 0.1f, 50), &stage->camera);
    int scale = run + 1;
    double within = fmax(0.01, subpixel_step());
    AgImage image = draw(stage, &camera, scale * W, scale * H);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const float *point = floats_at(&image, x, y);
            ASSERT_NEAR((lens.fx * point[0] / -point[2] + lens.cx + 0.5) * scale - 0.5, x, within);
            ASSERT_NEAR((lens.fy * point[1] / point[2] + lens.cy + 0.5) * scale - 0.5, y, within);
        }
    }
}

TEST_EACH(a_shift_moves_the_frame_by_its_own_size, 2) {
    open_renderer();
    Stage *stage = wall_of_positions(2);
    AgCamera camera = stage->camera;
    camera.projection = run ? AG_ORTHOGRAPHIC : AG_PERSPECTIVE;
    camera.height = 4; /* as perspective shows of the wall */
    camera.shift[0] = 0.25f;
    camera.shift[1] = -0.125f;
    AgImage image = draw(stage, &camera, W, H);
    for (int i = 0; i < W * H; i++) {
        int x = i % W, y = i / W;
        ASSERT_NEAR(floats_at(&image, x, y)[0], (x + 0.5 - 0.25 * W) * 4 / H, 0.001);
        ASSERT_NEAR(floats_at(&image, x, y)[1], (0.375 * H - y - 0.5) * 4 / H, 0.001);
    }
}

TEST_EACH(a_matrix_is_used_as_it_is_and_front_faces_stay_front, 2) {
    open_renderer();
    Stage *stage = wall_of_positions(2);
    stage->materials[0].cull = AG_CULL_BACK;
    float flip = run ? -1 : 1;
    const float m[16] = {0.9f, 0.1f * flip,  0.05f, 0.02f, 0.2f, 1.3f * flip, 0.1f, -0.03f,
                         0.1f, -0.2f * flip, -1.1f, -1,    0.3f, 0,           -1,   0.1f};
    AgCamera camera = stage->camera;
    camera.projection = AG_CUSTOM_PROJECTION;
    memcpy(camera.matrix, m, sizeof m);
    double within = fmax(0.01, subpixel_step());
    AgImage image = draw(stage, &camera, W, H);
    for (int i = 0; i < W * H; i++) {
        int x = i % W, y = i / W;
        const float *point = floats_at(&image, x, y);
        double clip[4] = {0};
        for (int k = 0; k < 16; k++)
            clip[k % 4] += m[k] * point[k / 4];
        ASSERT_NEAR((clip[0] / clip[3] + 1) * W / 2, x + 0.5, within);
        ASSERT_NEAR((1 - clip[1] / clip[3]) * H / 2, y + 0.5, within);
    }
}

TEST_EACH(a_clip_plane_cuts_any_material, 4) {
    open_renderer();
    Stage *stage = wall_of_positions(2);
    if (run % 2)
        stage->materials[0].vertex = (AgShader)AG_SHADER(
            "in vec3 position; uniform mat4 ag_model, ag_view, ag_projection; out vec3 "
            "world_position;"
            "void main() { world_position = (ag_model * vec4(position, 1)).xyz;"
            "gl_Position = ag_projection * ag_view * vec4(world_position, 1); }");
    AgCamera camera = stage->camera;
    camera.reversed_depth = run / 2;
    memcpy(camera.clip_plane, (float[]){1, 2, 0.5f, 1.33f}, sizeof camera.clip_plane);
    AgImage image = draw(stage, &camera, W, H);
    for (int i = 0; i < W * H; i++) {
        int x = i % W, y = i / W;
        double clearance = (x + 0.5 - W / 2.0 + 2 * (H / 2.0 - y - 0.5)) * 4 / H - 1 + 1.33;
        ASSERT_NEAR(floats_at(&image, x, y)[3], clearance > 0, 0);
    }
    /* The next draw has no plane. */
    image = draw(stage, &stage->camera, W, H);
    ASSERT_NEAR(floats_at(&image, 0, H - 1)[3], 1, 0);
}

/* The mirror is the floor y = -1. A ray that meets it goes on with its y turned round. */
TEST_EACH(a_mirror_camera_sees_the_reflection_pixel_for_pixel, 2) {
    open_renderer();
    Stage *stage = wall_of_positions(4);
    stage->materials[0].cull = AG_CULL_BACK;
    stage->camera.shift[0] = 1.0f / W;
    float sign = run ? -2 : 1;
    AgCamera mirror = ag_mirror_camera(&stage->camera, (float[]){0, sign, 0, sign});
    AgImage image = draw(stage, &mirror, W, H);
    for (int y = 0; y < H; y++) {
        for (int x = 2; x < W - 3; x++) {
            const float *point = floats_at(&image, x, y);
            double through = (H / 2.0 - y - 0.5) * 8 / H;
            ASSERT_NEAR(point[3], through < -1, 0);
            ASSERT_NEAR(point[0], point[3] * (x + 1.5 - W / 2.0) * 8 / H, 0.002);
            ASSERT_NEAR(point[1], point[3] * (-2 - through), 0.002);
        }
    }
}

TEST_EACH(logarithmic_depth_parts_far_surfaces, 2) {
    open_renderer();
    Stage *stage = new_stage(NULL, 0);
    add_square(stage, 0xff0000, 1e7f, 1.001e6f);
    add_square(stage, 0x00ff00, 1e6f, 1e6f);
    add_square(stage, 0x0000ff, 1e7f, 1.002e6f);
    stage->camera.near_plane = 0.01f;
    stage->camera.far_plane = 1e8f;
    stage->camera.log_depth = 2;
    stage->camera.reversed_depth = run;
    AgRenderTarget target = ag_render_target(W, H);
    target.depth = AG_DEPTH_TEXTURE;
    RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &target));
    ASSERT_PIXEL(&target, 31, 20, 0, 255, 0, 255);
    ASSERT_PIXEL(&target, 1, 1, 255, 0, 0, 255);
    AgImage depth = read_image(ag_target_depth(&target), W, H, AG_FORMAT_R32F);
    ASSERT_NEAR(*floats_at(&depth, 31, 20), fabs(run - log(1 + 2e6) / log(1 + 2e8)), 1e-5);
}

TEST(picking_follows_a_pinhole_camera) {
    open_renderer();
    Stage *stage = new_stage(NULL, 0);
    AgNode *dot = add_square(stage, 0xffffff, 0.1f, 4);
    dot->id = 8;
    dot->position[0] = (11 - lens.cx) * 4 / lens.fx;
    dot->position[1] = (lens.cy - 30) * 4 / lens.fy;
    AgCamera camera = posed_like(ag_pinhole_camera(lens, 0.1f, 50), &stage->camera);
    AgRenderTarget target = ag_render_target(W, H);
    target.extra[0] = AG_FORMAT_ID;
    RENDERS(ag_render(renderer, &stage->scene, &camera, &target));
    for (int i = 0; i < 9; i++) {
        const AgNode *node;
        RENDERS(ag_pick(renderer, &stage->scene, &target, 10 + i % 3, 29 + i / 3, &node));
        ck_assert_ptr_eq(node, i == 4 ? dot : NULL);
    }
}

TEST(cameras_that_cannot_be_say_why) {
    open_renderer();
    Stage *stage = new_stage(NULL, 0);
    AgRenderTarget target = ag_render_target(W, H);
    AgCamera camera = ag_pinhole_camera((AgIntrinsics){50, 50, 10, 10}, 0.1f, 10);
    REFUSES(ag_render(renderer, &stage->scene, &camera, &target), AG_ERROR_INVALID,
            "width and height");
    camera.projection = AG_CUSTOM_PROJECTION;
    REFUSES(ag_render(renderer, &stage->scene, &camera, &target), AG_ERROR_INVALID,
            "have an inverse");
    camera = ag_orthographic_camera(1, 1, 2);
    camera.log_depth = 1;
    REFUSES(ag_render(renderer, &stage->scene, &camera, &target), AG_ERROR_INVALID,
            "needs perspective");
    camera = ag_mirror_camera(&stage->camera, (float[4]){0});
    REFUSES(ag_render(renderer, &stage->scene, &camera, &target), AG_ERROR_NOT_FINITE,
            "not finite");
}
