#include "renderer/built_ins.h"

#include "renderer/renderer.h"
#include "renderer/uniforms.h"
#include "scene/check.h"

#include <cglm/cglm.h>

/* The plane in clip space serves vertex shaders that give nothing but gl_Position. */
static void add_clip_plane(AgBuiltIns *built_ins, const float plane[4],
                           const float projection[16]) {
    AgMatrix clip_to_world;
    ag_matrix_invert(
        ag_matrix_product(ag_matrix_from(projection), ag_matrix_from(built_ins->view_matrix)),
        &clip_to_world);
    AgValue projected = {AG_TYPE_VEC4};
    for (int column = 0; column < 4; column++) {
        double sum = 0;
        for (int row = 0; row < 4; row++)
            sum += (double)plane[row] * clip_to_world.m[4 * column + row];
        projected.f[column] = (float)sum;
    }
    built_ins->features |= AG_CLIP_PLANE;
    ag_add_built_in(built_ins, "ag_world_clip_plane",
                    ag_vec4(plane[0], plane[1], plane[2], plane[3]));
    ag_add_built_in(built_ins, "ag_projected_clip_plane", projected);
}

/* From -1..1 to the 0..1 that reversed depth is clipped to. */
static void clip_from_zero(const AgCamera *camera, float projection[16]) {
    for (int i = 0; i < 16; i += 4)
        projection[i + 2] = (projection[i + 2] + projection[i + 3]) / 2;
    /* Under perspective one of those sums cancels, and would lose the precision that was gained. */
    if (projection[11] != 0 && camera->projection != AG_CUSTOM_PROJECTION)
        projection[10] = projection[14] / camera->far_plane;
}

static void add_camera(AgBuiltIns *built_ins, const AgGl *gl, const AgCamera *camera,
                       const AgView *view) {
    float projection[16];
    ag_camera_view_matrix(camera, built_ins->view_matrix);
    ag_camera_projection_matrix(camera, view, projection);
    if (camera->reversed_depth && gl->api.ClipControl)
        clip_from_zero(camera, projection);
    built_ins->mirrored = camera->mirrored != ag_projection_flips(projection);
    const float *position = camera->position, *plane = camera->clip_plane;
    ag_add_built_in(built_ins, "ag_view", ag_mat4(built_ins->view_matrix));
    ag_add_built_in(built_ins, "ag_projection", ag_mat4(projection));
    ag_add_built_in(built_ins, "ag_camera_position",
                    ag_vec3(position[0], position[1], position[2]));
    if (plane[0] != 0 || plane[1] != 0 || plane[2] != 0)
        add_clip_plane(built_ins, plane, projection);
    if (camera->log_depth > 0) {
        float scale = 1 / log2f(1 + camera->log_depth * camera->far_plane);
        built_ins->features |= AG_LOG_DEPTH;
        ag_add_built_in(built_ins, "ag_log_depth",
                        ag_vec3(camera->log_depth, camera->reversed_depth ? -scale : scale,
                                camera->reversed_depth));
    }
}

static AgStatus check_shadows(AgRenderer *renderer, const AgLight *light, AgTextureInfo *map) {
    AgError *error = &renderer->error;
    if (!light->shadow_camera || light->shadow_map.kind != AG_TEXTURE_DEPTH ||
        light->shadow_camera->log_depth > 0)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "shadows need both the light's shadow_map, from ag_target_depth(), and its "
                       "shadow_camera, without log_depth");
    AgStatus status = ag_camera_check(light->shadow_camera, error);
    if (status == AG_OK)
        status = ag_describe_texture(renderer, &light->shadow_map, map);
    return status == AG_OK ? AG_OK
                           : AG_FAIL(error, status, "the light's shadows: %s", error->message);
}

static void add_shadows(AgBuiltIns *built_ins, const AgLight *light, AgTextureInfo info) {
    const AgCamera *camera = light->shadow_camera;
    AgView view = ag_view(info.width, info.height);
    mat4 matrix, projection, to_map;
    ag_camera_view_matrix(camera, (float *)matrix);
    ag_camera_projection_matrix(camera, &view, (float *)projection);
    AgValue axis = ag_vec3(matrix[0][2], matrix[1][2], matrix[2][2]);
    glm_translate_make(to_map, (vec3){0.5f, 0.5f, 0.5f});
    glm_scale_uni(to_map, 0.5f);
    glm_mat4_mul(projection, matrix, matrix);
    glm_mat4_mul(to_map, matrix, matrix);

    float width = (float)info.width, height = (float)info.height;
    float texel = 2 / fminf(width * glm_vec2_norm((vec2){projection[0][0], projection[1][0]}),
                            height * glm_vec2_norm((vec2){projection[0][1], projection[1][1]}));
    AgTexture map = light->shadow_map;
    map.filter = AG_FILTER_LINEAR;
    map.compare = camera->reversed_depth ? AG_COMPARE_GREATER_EQUAL : AG_COMPARE_LESS_EQUAL;
    built_ins->features |= AG_SHADOWS;
    ag_add_built_in(built_ins, "ag_shadow_map", ag_sampler(map));
    ag_add_built_in(built_ins, "ag_shadow_matrix", ag_mat4((const float *)matrix));
    ag_add_built_in(built_ins, "ag_shadow_axis", axis);
    ag_add_built_in(built_ins, "ag_shadow_texel", ag_vec3(1 / width, 1 / height, texel));
}

static AgValue rgb_of(AgColor color) {
    return ag_vec3(color.r, color.g, color.b);
}

AgStatus ag_scene_built_ins(AgRenderer *renderer, const AgLight *light, const AgCamera *camera,
                            const AgView *view, const AgRenderTarget *target,
                            AgBuiltIns *built_ins) {
    ag_view_uniforms(view, target, built_ins->uniforms);
    built_ins->count = AG_VIEW_UNIFORMS;
    built_ins->features = AG_MESH;
    add_camera(built_ins, &renderer->gl, camera, view);
    AgValue direction = ag_vec3(light->direction[0], light->direction[1], light->direction[2]);
    glm_vec3_normalize(direction.f);
    ag_add_built_in(built_ins, "ag_light_direction", direction);
    ag_add_built_in(built_ins, "ag_light_color", rgb_of(light->color));
    ag_add_built_in(built_ins, "ag_ambient_color", rgb_of(light->ambient));

    if ((!light->shadow_map.id && !light->shadow_camera) || light->shadow_map.id == target->id)
        return AG_OK;
    AgTextureInfo map;
    AG_TRY(check_shadows(renderer, light, &map));
    if (!map.blank)
        add_shadows(built_ins, light, map);
    return AG_OK;
}
