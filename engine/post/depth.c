/* Effects rely on two things: a depth value alone gives a distance, and depth changes evenly across
 * a plane on the screen. An oblique projection breaks the first, and logarithmic depth the second.
 * So those are converted as they are read, to standard depth: 1 / distance under perspective, and
 * otherwise -distance. */
#include "post/depth.h"

#include "base/numbers.h"
#include "post/resample.h"
#include "post/source.h"
#include "renderer/services.h"
#include "scene/check.h"
#include "scene/matrix.h"

#include "enlarge_depth.glsl.h"

/* Renderers write 1e10 or infinity where they saw nothing, and sensors write 0. */
static const float FARTHEST = 1e9f;
/* A rasteriser's interpolation loses a float's last bits. */
static const float FLOAT_GAP = 0x1p-22f;

const AgCamera *ag_plan_camera(const AgPlan *plan) {
    return &plan->camera;
}

bool ag_depth_is_distance(const AgPicture *picture) {
    return !ag_is_drawn(picture) && (picture->depth_range[0] != 0 || picture->depth_range[1] != 0 ||
                                     (!picture->camera && picture->depth.kind == AG_TEXTURE_IMAGE));
}

static AgDepthPrecision precision_of(const AgPlan *plan) {
    const AgPicture *picture = plan->picture;
    AgTextureInfo info;
    if (picture->depth_precision || ag_is_drawn(picture) ||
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

static bool needs_conversion(const AgPlan *plan) {
    const float *m = plan->camera.matrix;
    bool is_oblique = plan->camera.projection == AG_CUSTOM_PROJECTION &&
                      (m[2] != 0 || m[6] != 0 || m[3] != 0 || m[7] != 0);
    return (is_oblique || plan->camera.log_depth > 0) && !ag_depth_is_distance(plan->picture);
}

bool ag_has_unusual_lens(const AgPlan *plan) {
    const AgCamera *camera = &plan->camera;
    return plan->source.has_depth &&
           (camera->projection > AG_ORTHOGRAPHIC || camera->log_depth > 0 ||
            camera->shift[0] != 0 || camera->shift[1] != 0);
}

void ag_plan_describe_depth(AgPlan *plan, AgLayer depth) {
    static const float fixed_steps[] = {0, 1.0f / 0xff, 1.0f / 0xffff, 1.0f / 0xffffff, 0};
    AgDepthPrecision precision = precision_of(plan);
    if ((unsigned)precision >= AG_COUNT(fixed_steps) ||
        !ag_all_finite(plan->picture->depth_range, 2))
        ag_plan_fail(plan, AG_ERROR_INVALID,
                     "the picture's depth_range or depth_precision is out of range");
    if (plan->status != AG_OK ||
        !ag_plan_try(plan, ag_camera_check(&plan->camera, ag_error_of(plan->renderer))))
        return;
    ag_layer(plan, depth)->converts_depth = needs_conversion(plan);
    plan->source.has_depth = true;
    plan->source.depth_steps[0] = fixed_steps[precision];
    plan->source.depth_steps[1] = precision == AG_PRECISION_HALF_FLOAT ? 0x1p-10f : FLOAT_GAP;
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

/* The values of prelude.glsl that say what depth means. */
typedef struct Meaning {
    AgValue terms, drawn, steps;
    AgValue top, bottom, stored; /* for the conversion */
} Meaning;

/* Distance is dot(top, n) / dot(bottom, n), where n is (u, v, raw, 1). */
static void unproject(const float projection[16], float top[4], float bottom[4]) {
    static const AgMatrix to_clip = {{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, -1, -1, -1, 1}};
    AgMatrix inverse = {{0}};
    ag_matrix_invert(ag_matrix_from(projection), &inverse);
    inverse = ag_matrix_product(inverse, to_clip);
    for (int column = 0; column < 4; column++) {
        top[column] = (float)-inverse.m[4 * column + 2];
        bottom[column] = (float)inverse.m[4 * column + 3];
    }
}

/* Distance is (x * raw + y) / (z * raw + w). */
static AgValue distance_terms(const AgCamera *camera, const float projection[16]) {
    if (camera->projection == AG_CUSTOM_PROJECTION) {
        float top[4], bottom[4];
        unproject(projection, top, bottom);
        /* The shader keeps the divisor above a small number, so this gives it a known scale. */
        float scale = 1 / (bottom[2] / 2 + bottom[3]);
        return ag_vec4(scale * top[2], scale * top[3], scale * bottom[2], scale * bottom[3]);
    }
    float near_plane = camera->near_plane;
    float span = camera->far_plane - near_plane;
    float ratio = near_plane / camera->far_plane;
    if (camera->projection == AG_ORTHOGRAPHIC)
        return camera->reversed_depth ? ag_vec4(-span, camera->far_plane, 0, 1)
                                      : ag_vec4(span, near_plane, 0, 1);
    return camera->reversed_depth ? ag_vec4(0, near_plane, 1 - ratio, ratio)
                                  : ag_vec4(0, near_plane, ratio - 1, 1);
}

static void describe_distances(Meaning *meaning, const float range[2]) {
    float span = range[0] != 0 || range[1] != 0 ? range[1] - range[0] : 1;
    float nearest = -range[0] / span, farthest = (FARTHEST - range[0]) / span;
    meaning->terms = ag_vec4(span, range[0], 0, 1);
    meaning->drawn = ag_vec2(fminf(nearest, farthest), fmaxf(nearest, farthest));
}

/* `gap` is that between stored values. */
static void convert_logarithm(Meaning *meaning, const AgCamera *camera, float gap) {
    float c = camera->log_depth, octaves = log2f(1 + c * camera->far_plane);
    float relative_gap = gap * octaves * logf(2);
    meaning->stored.f[2] = camera->reversed_depth ? -octaves : octaves;
    meaning->stored.f[3] = camera->reversed_depth ? octaves : 0;
    meaning->top = ag_vec4(0, 0, 0, c);
    meaning->bottom = ag_vec4(0, 0, 1, -1);
    meaning->drawn.f[0] = 1 / camera->far_plane;
    meaning->steps = ag_vec3(0, relative_gap, relative_gap / c);
}

static void convert_oblique(Meaning *meaning, const float projection[16], float gap) {
    float *top = meaning->top.f, *bottom = meaning->bottom.f;
    if (projection[11] != 0) {
        unproject(projection, bottom, top);
    } else {
        unproject(projection, top, bottom);
        for (int i = 0; i < 4; i++)
            top[i] = -top[i];
        meaning->terms = ag_vec4(-1, 0, 0, 1);
        meaning->drawn.f[0] = -FARTHEST;
    }
    /* The slope of the conversion, in the middle of the picture and of the range. */
    float above = (top[0] + top[1] + top[2]) / 2 + top[3];
    float below = (bottom[0] + bottom[1] + bottom[2]) / 2 + bottom[3];
    float slope = fabsf(top[2] * below - bottom[2] * above) / (below * below);
    meaning->steps = ag_vec3(gap * slope, FLOAT_GAP, 0);
}

static Meaning meaning_of(const AgPlan *plan, const AgCamera *camera, const float projection[16]) {
    const float *steps = plan->source.depth_steps;
    AgValue drawn = camera->reversed_depth ? ag_vec2(0, 2) : ag_vec2(-1, 1);
    Meaning meaning = {distance_terms(camera, projection),
                       drawn,
                       ag_vec3(steps[0], steps[1], 0),
                       {AG_TYPE_VEC4},
                       {AG_TYPE_VEC4},
                       ag_vec4(drawn.f[0], drawn.f[1], 0, 0)};
    if (ag_depth_is_distance(plan->picture))
        describe_distances(&meaning, plan->picture->depth_range);
    if (!plan->source.has_depth || !needs_conversion(plan))
        return meaning;
    meaning.terms = ag_vec4(0, 1, 1, 0);
    meaning.drawn = ag_vec2(0, FARTHEST);
    /* The conversion rounds too. */
    float gap = fmaxf(steps[0], steps[1]) + FLOAT_GAP;
    if (camera->log_depth > 0)
        convert_logarithm(&meaning, camera, gap);
    else
        convert_oblique(&meaning, projection, gap);
    return meaning;
}

static AgValue row_of(const float m[16], int row) {
    return ag_vec4(m[row], m[4 + row], m[8 + row], m[12 + row]);
}

int ag_depth_uniforms(const AgPlan *plan, const AgView *view,
                      AgUniform uniforms[AG_DEPTH_UNIFORMS]) {
    /* The picture's camera is checked only where an effect reads depth. */
    AgCamera any = ag_perspective_camera(45, 1, 2);
    const AgCamera *camera = plan->source.has_depth ? &plan->camera : &any;
    AgView whole = ag_view(view->width, view->height);
    float m[16];
    ag_camera_projection_matrix(camera, &whole, m);
    Meaning meaning = meaning_of(plan, camera, m);
    float w = m[11] != 0 ? fabsf(m[11]) : m[15];
    int count = 0;
    uniforms[count++] = (AgUniform){"ag_depth_terms", meaning.terms};
    uniforms[count++] = (AgUniform){"ag_depth_drawn", meaning.drawn};
    uniforms[count++] = (AgUniform){"ag_depth_steps", meaning.steps};
    uniforms[count++] =
        (AgUniform){"ag_lens", ag_vec3(w / hypotf(m[0], m[4]), w / hypotf(m[1], m[5]), m[11] != 0)};
    if (!ag_has_unusual_lens(plan))
        return count;
    uniforms[count++] = (AgUniform){"ag_lens_x", row_of(m, 0)};
    uniforms[count++] = (AgUniform){"ag_lens_y", row_of(m, 1)};
    uniforms[count++] = (AgUniform){"ag_lens_w", row_of(m, 3)};
    uniforms[count++] = (AgUniform){"ag_handedness", ag_float(ag_projection_flips(m) ? -1 : 1)};
    uniforms[count++] = (AgUniform){"ag_depth_top", meaning.top};
    uniforms[count++] = (AgUniform){"ag_depth_bottom", meaning.bottom};
    uniforms[count++] = (AgUniform){"ag_depth_stored", meaning.stored};
    return count;
}
