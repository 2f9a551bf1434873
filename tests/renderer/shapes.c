/* Cube, array and 3D textures and targets, mip levels, and the samplers that read them. */
#include "support/post.h"

#include <stdio.h>

enum { SIDE = 8 };

/* One value from a shader that has `image`, of this sampler type, and `vec4 at`. */
static float *sample(const char *sampler, const char *expression, AgTexture texture, AgValue at) {
    char source[512];
    snprintf(
        source, sizeof source,
        "uniform %s image; uniform vec4 at; out vec4 result; void main() { result = vec4(%s); }",
        sampler, expression);
    AgMaterial material = ag_material((AgShader){source});
    ag_material_set_texture(&material, "image", texture);
    ag_material_set(&material, "at", at);
    AgRenderTarget target = ag_color_target(1, 1, AG_FORMAT_RGBA32F);
    RENDERS(ag_render_pass(renderer, &material, NULL, &target));
    AgImage image = read_floats(&target);
    ag_release(renderer, target.id);
    return image.pixels;
}

/* The direction through a texel's centre, from the table of cube faces in the GL specification. */
static AgValue direction_of(int face, int column, int row) {
    float s = (2 * (float)column + 1) / SIDE - 1, t = (2 * (float)row + 1) / SIDE - 1;
    const float table[6][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                               {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
    return ag_vec4(table[face][0], table[face][1], table[face][2], 0);
}

TEST(a_cubes_faces_lie_as_in_skybox_files) {
    open_renderer();
    AgImage faces = noise_image(SIDE, 6 * SIDE, AG_FORMAT_RGBA8, 1, true);
    AgTexture sky = ag_texture_from_image(faces);
    sky.shape = AG_SHAPE_CUBE;
    sky.filter = AG_FILTER_NEAREST;
    for (int i = 0; i < 24; i++) {
        int face = i % 6, column = random_below(SIDE), row = random_below(SIDE);
        float *read =
            sample("samplerCube", "texture(image, at.xyz)", sky, direction_of(face, column, row));
        for (int c = 0; c < 3; c++)
            ASSERT_NEAR(255 * read[c], bytes_at(&faces, column, face * SIDE + row)[c], 0.01);
    }
}

/* A room round the camera, whose walls show their own offset from it. */
TEST_EACH(a_cube_target_shows_in_each_direction_what_lies_there, 2) {
    open_renderer();
    const float centre[] = {3, -2, 5};
    AgGeometry box;
    ASSERT_OK(ag_box_geometry(&box, 2, 2, 2, &error));
    AgMaterial walls = ag_material((AgShader)AG_SHADER(
        "in vec3 world_position; uniform vec3 ag_camera_position; out vec4 result;"
        "void main() { result = vec4(world_position - ag_camera_position, 1); }"));
    walls.cull = AG_CULL_FRONT;
    AgNode room = ag_node(&box, &walls);
    memcpy(room.position, centre, sizeof centre);
    AgScene scene = ag_scene(&room, 1);
    AgRenderTarget cube = ag_render_target(SIDE, SIDE);
    cube.format = AG_FORMAT_RGBA16F;
    cube.shape = AG_SHAPE_CUBE;
    for (cube.layer = 0; cube.layer < 6; cube.layer++) {
        AgCamera camera = ag_cube_camera(centre, cube.layer, 0.1f, 10);
        AgPicture picture = ag_scene_picture(&scene, &camera);
        RENDERS(run ? ag_render_picture(renderer, &picture, NULL, &cube)
                    : ag_render(renderer, &scene, &camera, &cube));
    }
    cube.layer = 0;
    for (int i = 0; i < 24; i++) {
        AgValue at = direction_of(i % 6, random_below(SIDE), random_below(SIDE));
        float *seen = sample("samplerCube", "texture(image, at.xyz)", ag_target_color(&cube), at);
        for (int c = 0; c < 3; c++)
            ASSERT_NEAR(seen[c], at.f[c], 0.005);
    }
    ag_geometry_free(&box);
}

TEST_EACH(layers_of_an_image_are_upright_and_only_3d_blends_them, 2) {
    open_renderer();
    AgImage layers = noise_image(5, 3 * 4, AG_FORMAT_RGBA8, 1, true);
    AgTexture texture = ag_texture_from_image(layers);
    texture.shape = run ? AG_SHAPE_3D : AG_SHAPE_ARRAY;
    texture.layers = 4;
    for (int layer = 0; layer < 3; layer++) {
        float z = (float)layer + 0.25f;
        float *read = sample(run ? "sampler3D" : "sampler2DArray", "texture(image, at.xyz)",
                             texture, ag_vec4(1.5f / 5, 0.5f / 3, run ? (z + 0.5f) / 4 : z, 0));
        double own = bytes_at(&layers, 1, 3 * layer + 2)[0],
               next = bytes_at(&layers, 1, 3 * layer + 5)[0];
        ASSERT_NEAR(255 * read[0], run ? 0.75 * own + 0.25 * next : own, 1);
    }
}

static AgRenderTarget target_of(AgShape shape, int levels) {
    AgRenderTarget target = ag_color_target(SIDE, SIDE, AG_FORMAT_RGBA16F);
    target.shape = shape;
    target.layers = 4;
    target.levels = levels;
    return target;
}

static int layers_at(const AgRenderTarget *target) {
    return (int[]){1, 6, 4, 4 >> target->level}[target->shape];
}

static const char *const samplers[] = {"sampler2D", "samplerCube", "sampler2DArray", "sampler3D"};

/* The middle of the target's layer, at its level. */
static float *sample_middle(const AgRenderTarget *target, AgTexture texture) {
    AgValue at = ag_vec4(0.5f, 0.5f, (float)target->layer, (float)target->level);
    if (target->shape == AG_SHAPE_3D)
        at.f[2] = (at.f[2] + 0.5f) / (float)layers_at(target);
    for (int axis = 0; target->shape == AG_SHAPE_CUBE && axis < 3; axis++)
        at.f[axis] = axis != target->layer / 2 ? 0 : target->layer % 2 ? -1 : 1;
    return sample(samplers[target->shape],
                  target->shape ? "textureLod(image, at.xyz, at.w)"
                                : "textureLod(image, at.xy, at.w)",
                  texture, at);
}

TEST_EACH(every_layer_and_level_has_pixels_of_its_own, 4) {
    open_renderer();
    AgRenderTarget target = target_of((AgShape)run, 3);
    AgMaterial mark = ag_material((AgShader)AG_SHADER(
        "uniform vec2 place, ag_resolution; out vec4 result;"
        "void main() { result = vec4(place, ag_resolution.x, floor(gl_FragCoord.y)); }"));
    for (int reading = 0; reading < 2; reading++) {
        for (target.level = 0; target.level < 3; target.level++) {
            for (target.layer = 0; target.layer < layers_at(&target); target.layer++) {
                ag_material_set(&mark, "place", ag_vec2((float)target.layer, (float)target.level));
                if (!reading) {
                    RENDERS(ag_render_pass(renderer, &mark, NULL, &target));
                    continue;
                }
                int side = SIDE >> target.level;
                AgTexture texture = ag_target_color(&target);
                AgImage slice = read_image(texture, side, side, AG_FORMAT_RGBA32F);
                ASSERT_NEAR(floats_at(&slice, 0, 0)[3], side - 1, 0);
                texture.mipmaps = true;
                const float *both[] = {slice.pixels, sample_middle(&target, texture)};
                for (int i = 0; i < 2; i++) {
                    ASSERT_NEAR(both[i][0], target.layer, 0.01);
                    ASSERT_NEAR(both[i][1], target.level, 0.01);
                    ASSERT_NEAR(both[i][2], side, 0.01);
                }
            }
        }
    }
}

TEST_EACH(mipmaps_are_made_for_every_shape, 3) {
    open_renderer();
    AgRenderTarget target = target_of((AgShape)(run + 1), 1);
    for (int gain = 1; gain < 3; gain++) {
        target.level = 0;
        for (target.layer = 0; target.layer < layers_at(&target); target.layer++)
            paint(&target, gain == 1 ? "result = vec4(int(gl_FragCoord.x) % 2);"
                                     : "result = vec4(int(gl_FragCoord.x) % 2 * 2);");
        target.layer = 0;
        AgTexture texture = ag_target_color(&target);
        texture.mipmaps = true;
        texture.filter = AG_FILTER_NEAREST;
        target.level = 1;
        ASSERT_NEAR(sample_middle(&target, texture)[0], 0.5 * gain, 0.01);
    }
}

TEST(a_level_or_layer_may_be_drawn_from_another_of_the_same_target) {
    open_renderer();
    AgRenderTarget target = target_of(AG_SHAPE_ARRAY, 2);
    for (int gain = 1; gain < 3; gain++) {
        target.layer = target.level = 0;
        RENDERS(ag_fill(renderer, 0, ag_float((float)gain), &target));
        AgTexture first = ag_target_color(&target);
        REFUSES(ag_copy(renderer, first, &target), AG_ERROR_SELF_SAMPLING, "being drawn into");
        target.layer = 2;
        target.level = 1;
        RENDERS(ag_copy(renderer, first, &target));
        AgImage copy = read_image(ag_target_color(&target), 4, 4, AG_FORMAT_RGBA32F);
        ASSERT_NEAR(*floats_at(&copy, 3, 1), gain, 0);
    }
    /* A chain sees one layer too. */
    AgEffect brighter = effect_of("exposure stops=1");
    AgPicture picture = ag_image_picture(ag_target_color(&target));
    picture.chain = ag_chain(&brighter, 1);
    AgImage result = render_floats(&picture, &(AgView){4, 4, .pixel_ratio = 1});
    ASSERT_NEAR(*floats_at(&result, 3, 1), 4, 1e-3);
}

/* Draws depth alone: a sheet at this depth, over the left half of the target's layer. */
static void draw_depth(const AgRenderTarget *target, float depth) {
    AgGeometry plane;
    ASSERT_OK(ag_plane_geometry(&plane, 2, 4, &error));
    AgMaterial material = ag_unlit_material(ag_hex(0));
    AgNode node = ag_node(&plane, &material);
    node.position[0] = -1;
    node.position[2] = 5 - depth;
    AgScene scene = ag_scene(&node, 1);
    AgCamera camera = ag_orthographic_camera(2, 0, 1);
    RENDERS(ag_render(renderer, &scene, &camera, target));
    ag_geometry_free(&plane);
}

TEST(a_shadow_sampler_compares_and_then_filters) {
    open_renderer();
    AgRenderTarget target = ag_color_target(SIDE, SIDE, AG_FORMAT_NONE);
    target.depth = AG_DEPTH_TEXTURE;
    draw_depth(&target, 0.5f);
    AgTexture depth = ag_target_depth(&target);
    /* For each AgCompare, whether a nearer, an equal and a further reference pass. */
    static const char *const passes[] = {"110", "100", "010", "110", "001", "101", "011"};
    for (depth.compare = 0; depth.compare <= AG_COMPARE_GREATER_EQUAL; depth.compare++)
        for (int i = 0; i < 3; i++)
            ASSERT_NEAR(*sample("sampler2DShadow", "texture(image, at.xyz)", depth,
                                ag_vec4(0.2f, 0.5f, 0.25f * (float)(i + 1), 0)),
                        passes[depth.compare][i] - '0', 0);
    depth.compare = AG_COMPARE_LESS;
    depth.filter = AG_FILTER_LINEAR;
    ASSERT_NEAR(*sample("sampler2DShadow", "texture(image, at.xyz)", depth,
                        ag_vec4(3.75f / SIDE, 0.5f, 0.75f, 0)),
                0.25, 0.01);
    ASSERT_NEAR(*sample("sampler2D", "texture(image, at.xy)", depth, ag_vec4(0.2f, 0.5f, 0, 0)),
                0.5, 0);
}

TEST_EACH(each_face_and_layer_has_depth_of_its_own, 2) {
    open_renderer();
    AgRenderTarget target = target_of(run ? AG_SHAPE_CUBE : AG_SHAPE_ARRAY, 1);
    target.depth = AG_DEPTH_TEXTURE;
    for (target.layer = 0; target.layer < 4; target.layer++)
        draw_depth(&target, 0.125f * (float)(target.layer + 1));
    for (target.layer = 0; target.layer < 4; target.layer++) {
        float stored = 0.125f * (float)(target.layer + 1);
        AgImage slice = read_image(ag_target_depth(&target), SIDE, SIDE, AG_FORMAT_R32F);
        ASSERT_NEAR(*floats_at(&slice, 1, 4), stored, 1e-6);
        AgValue at =
            run ? direction_of(target.layer, 1, 4) : ag_vec4(0.2f, 0.5f, (float)target.layer, 0);
        for (int behind = 0; behind < 2; behind++) {
            at.f[3] = stored + (behind ? 0.01f : -0.01f);
            ASSERT_NEAR(*sample(run ? "samplerCubeShadow" : "sampler2DArrayShadow",
                                "texture(image, at)", ag_target_depth(&target), at),
                        !behind, 0);
        }
    }
}

/* Stripes that run along a surface, which is squeezed 8 times along them. */
TEST(anisotropy_keeps_a_slanted_surface_sharp) {
    open_renderer();
    AgImage stripes = new_image(64, 64, AG_FORMAT_RGBA8);
    for (int i = 0; i < 64 * 64; i++)
        bytes_at(&stripes, i % 64, i / 64)[0] = i % 8 < 4 ? 255 : 0;
    AgTexture texture = ag_texture_from_image(stripes);
    texture.mipmaps = true;
    AgRenderTarget target = ag_color_target(64, 8, AG_FORMAT_RGBA8);
    RENDERS(ag_copy(renderer, texture, &target));
    AgImage blurred = read_floats(&target);
    ASSERT_NEAR(*floats_at(&blurred, 18, 4), 0.5, 0.02);

    texture.anisotropy = 1000;
    RENDERS(ag_copy(renderer, texture, &target));
    AgImage sharp = read_floats(&target);
    bool is_offered = ag_renderer_driver(renderer)->max_anisotropy >= 8;
    ASSERT_NEAR(*floats_at(&sharp, 18, 4) - *floats_at(&sharp, 22, 4), is_offered, 0.2);
}

TEST_EACH(a_sampler_with_no_texture_reads_zeros, 3) {
    open_renderer();
    AgRenderTarget never_drawn = target_of((AgShape)(run + 1), 1);
    ASSERT_NEAR(sample_middle(&never_drawn, ag_target_color(&never_drawn))[3], 0, 0);
}

TEST(shapes_that_cannot_be_say_why) {
    open_renderer();
    AgColor black = {0};
    AgRenderTarget cube = target_of(AG_SHAPE_CUBE, 1), flat = ag_render_target(3, 2);
    cube.height = 4;
    REFUSES(ag_clear(renderer, black, &cube), AG_ERROR_INVALID, "must be square, not 8x4");
    cube = target_of(AG_SHAPE_CUBE, 5);
    REFUSES(ag_clear(renderer, black, &cube), AG_ERROR_INVALID, "halves into only 4");
    cube.levels = 2;
    cube.layer = 6;
    REFUSES(ag_clear(renderer, black, &cube), AG_ERROR_INVALID, "no face 6");
    cube.layer = 0;
    cube.level = 2;
    REFUSES(ag_clear(renderer, black, &cube), AG_ERROR_INVALID, "no level 2");
    cube.level = 0;
    cube.samples = 4;
    REFUSES(ag_clear(renderer, black, &cube), AG_ERROR_INVALID, "can have samples");
    AgRenderTarget array = target_of(AG_SHAPE_ARRAY, 1);
    array.layers = 0;
    REFUSES(ag_clear(renderer, black, &array), AG_ERROR_INVALID, "has 0 layers");
    array.layers = 1 << 20;
    REFUSES(ag_clear(renderer, black, &array), AG_ERROR_LIMIT, "driver's limit");

    AgTexture sky = ag_texture(4, 25, AG_FORMAT_SRGBA8);
    sky.shape = AG_SHAPE_CUBE;
    REFUSES(ag_copy(renderer, sky, &flat), AG_ERROR_INVALID, "cannot hold 6 layers");
    sky.image.height = 24;
    REFUSES(ag_copy(renderer, sky, &flat), AG_ERROR_UNIFORM,
            "needs a samplerCube, not a sampler2D");
}
