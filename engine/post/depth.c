#include "post/depth.h"

#include "base/numbers.h"
#include "post/resample.h"
#include "renderer/services.h"
#include "scene/check.h"

#include "enlarge_depth.glsl.h"

/* Renderers write 1e10 or infinity where they saw nothing, and sensors write 0. */
static const float FARTHEST = 1e9f;

const AgCamera *ag_plan_camera(const AgPlan *plan) {
    return &plan->camera;
}

bool ag_depth_is_distance(const AgPicture *picture) {
    return !picture->draw && !picture->scene &&
           (picture->depth_range[0] != 0 || picture->depth_range[1] != 0 ||
            (!picture->camera && picture->depth.kind == AG_TEXTURE_IMAGE));
}

static AgDepthPrecision precision_of(const AgPlan *plan) {
    const AgPicture *picture = plan->picture;
    AgTextureInfo info;
    if (picture->depth_precision || picture->draw || picture->scene ||
        ag_describe_texture(plan->renderer, &picture->depth, &info) != AG_OK)
        return picture->depth_precision;
    if (info.format == AG_FORMAT_SRGBA8 || info.format == AG_FORMAT_RGBA8)
        return AG_PRECISION_8_BITS;
    if (info.depth_bits == 16 || picture->depth.image.format == AG_FORMAT_SRGBA16)
        return AG_PRECISION_16_BITS;
    if (info.format == AG_FORMAT_RGBA16F)
        return AG_PRECISION_HALF_FLOAT;
    return info.depth_bits == 24 ? AG_PRECISION_24_BITS : AG_PRECISION_OF_TEXTURE;
}

void ag_plan_describe_depth(AgPlan *plan) {
    static const float fixed_steps[] = {0, 1.0f / 0xff, 1.0f / 0xffff, 1.0f / 0xffffff, 0};
    AgDepthPrecision precision = precision_of(plan);
    if ((unsigned)precision >= AG_COUNT(fixed_steps) ||
        !ag_all_finite(plan->picture->depth_range, 2))
        ag_plan_fail(plan, AG_ERROR_INVALID,
                     "the picture's depth_range or depth_precision is out of range");
    if (!ag_plan_try(plan, ag_camera_check(&plan->camera, ag_error_of(plan->renderer))))
        return;
    plan->source.has_depth = true;
    plan->source.depth_steps[0] = fixed_steps[precision];
    /* A rasteriser's interpolation loses a float's last bits. */
    plan->source.depth_steps[1] = precision == AG_PRECISION_HALF_FLOAT ? 0x1p-10f : 0x1p-22f;
}

AgLayer ag_plan_depth(AgPlan *plan) {
    AgLayer depth = ag_plan_source(plan, AG_CONTENT_DEPTH);
    if (!depth || plan->source.pixel_depth)
        return plan->source.pixel_depth;
    const double *texels = ag_layer(plan, depth)->grid.extent;
    if (texels[0] >= plan->view->width && texels[1] >= plan->view->height)
        return plan->source.pixel_depth = ag_plan_resample(plan, depth, true);
    depth = ag_plan_step(plan, (AgStep){"enlarge depth",
                                        AG_KIND_GATHER,
                                        &enlarge_depth_glsl,
                                        depth,
                                        {1, 1},
                                        .format = AG_FORMAT_R32F});
    if (depth)
        ag_layer(plan, depth)->is_data = true;
    return plan->source.pixel_depth = depth;
}

/* Distance is (x * raw + y) / (z * raw + w). */
static AgValue distance_terms(const AgCamera *camera) {
    float near_plane = camera->near_plane;
    float span = camera->far_plane - near_plane;
    float ratio = near_plane / camera->far_plane;
    if (camera->projection == AG_ORTHOGRAPHIC)
        return camera->reversed_depth ? ag_vec4(-span, camera->far_plane, 0, 1)
                                      : ag_vec4(span, near_plane, 0, 1);
    return camera->reversed_depth ? ag_vec4(0, near_plane, 1 - ratio, ratio)
                                  : ag_vec4(0, near_plane, ratio - 1, 1);
}

void ag_depth_uniforms(const AgPlan *plan, const AgView *view,
                       AgUniform uniforms[AG_DEPTH_UNIFORMS]) {
    /* The picture's camera is checked only where an effect reads depth. */
    AgCamera any = ag_perspective_camera(45, 1, 2);
    const AgCamera *camera = plan->source.has_depth ? &plan->camera : &any;
    AgView whole = ag_view(view->width, view->height);
    float projection[16];
    ag_camera_projection_matrix(camera, &whole, projection);
    AgValue terms = distance_terms(camera);
    AgValue drawn = camera->reversed_depth ? ag_vec2(0, 2) : ag_vec2(-1, 1);
    if (ag_depth_is_distance(plan->picture)) {
        const float *range = plan->picture->depth_range;
        float span = range[0] != 0 || range[1] != 0 ? range[1] - range[0] : 1;
        float nearest = -range[0] / span, farthest = (FARTHEST - range[0]) / span;
        terms = ag_vec4(span, range[0], 0, 1);
        drawn = ag_vec2(fminf(nearest, farthest), fmaxf(nearest, farthest));
    }
    uniforms[0] = (AgUniform){"ag_depth_terms", terms};
    uniforms[1] = (AgUniform){"ag_depth_drawn", drawn};
    uniforms[2] = (AgUniform){"ag_depth_steps",
                              ag_vec2(plan->source.depth_steps[0], plan->source.depth_steps[1])};
    uniforms[3] = (AgUniform){"ag_lens", ag_vec3(1 / projection[0], 1 / projection[5],
                                                 camera->projection == AG_PERSPECTIVE)};
}
