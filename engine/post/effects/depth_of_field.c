/* A thin lens draws a point at distance z as a circle of aperture * |1 - focus / z|. The picture is
 * reduced, and every texel in a circle is read, so there is no noise. */
#include <afterglow/plan.h>

#include "post/nearest.h"

#include "depth_of_field.glsl.h"
#include "depth_of_field_blur.glsl.h"
#include "depth_of_field_circle.glsl.h"
#include "depth_of_field_fill.glsl.h"
#include "depth_of_field_near.glsl.h"
#include "depth_of_field_reduce.glsl.h"

#include <cglm/util.h>
#include <cglm/vec3.h>

enum {
    MAX_RADIUS = 32, /* in reduced texels */
    TILE = 8,        /* likewise */
    MAX_SCALE = 128, /* llvmpipe ends a loop after 65535 turns */
    MAX_PIXELS = 8192,
    IRIS_RADIUS = MAX_PIXELS / MAX_SCALE + 1
};

static const float OVERLAP = 1.0f / 3; /* of a texel, onto each of its neighbours */

static const AgParam params[] = {
    {"focus", AG_TYPE_FLOAT, "0", 0, 1e9f,
     "the distance that is sharp; 0 is where a scene's camera looks, or else what is at the "
     "centre"},
    {"aperture", AG_TYPE_LENGTH, "2%", 0, 20,
     "the diameter of the circle that a very distant point becomes"},
    {"near_limit", AG_TYPE_FLOAT, "1.5", 0, 8,
     "the largest circle in front of the focus, in apertures"},
    {"blades", AG_TYPE_INT, "0", 0, 16,
     "of the iris; from 3 up, circles become polygons with that many sides"},
    {"rotation", AG_TYPE_FLOAT, "0", -360, 360,
     "turns the polygons anticlockwise, in degrees; at 0, distant ones have a corner at the top"},
    {0},
};

static AgLayer add_circles(AgPlan *plan, const AgEffect *effect, float far_radius, float overlap) {
    AgCamera camera = *ag_plan_camera(plan);
    float focus = ag_effect_get(effect, "focus").f[0];
    if (focus == 0 && ag_plan_scene(plan))
        focus = glm_vec3_distance(camera.position, camera.look_at);
    AgLayer depth = ag_plan_depth(plan);
    AgLayer centre = ag_plan_pick(plan, depth, 0.5f, 0.5f);

    AgLayer circles = ag_plan_step(plan, (AgStep){"circle", .shader = &depth_of_field_circle_glsl});
    ag_plan_read(plan, "depth", depth, (AgReach){0});
    ag_plan_read_nearest(plan, "centre", centre, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    ag_plan_set(plan, "focus", ag_float(focus));
    ag_plan_set(plan, "overlap", ag_float(overlap));
    ag_plan_set(plan, "far_radius", ag_float(far_radius));
    ag_plan_set(plan, "near_limit", ag_effect_get(effect, "near_limit"));
    return circles;
}

/* The work is the texels times those in a circle. This keeps it the same at any aperture and size,
 * with half size for the defaults at 1080p. */
static int scale_for(float radius, float height) {
    float scale = fmaxf(roundf(sqrtf(radius * height) / 64), ceilf(radius / MAX_RADIUS));
    return (int)fminf(fmaxf(scale, 2), MAX_SCALE);
}

static AgStep reduced(const char *label, const AgShader *shader, AgLayer input, int scale,
                      float reach) {
    return (AgStep){label, AG_KIND_GATHER, shader, input, {reach + AG_NEARBY, reach}, scale, scale};
}

/* From cells of one size to those of another, both in reduced texels, as is the reach. */
static AgLayer add_near(AgPlan *plan, AgLayer input, int scale, int from, int to, float reach) {
    float cells = ceilf(reach / (float)from);
    AgStep step = reduced("near", &depth_of_field_near_glsl, input, scale * to, cells);
    AgLayer layer = ag_plan_step(plan, step);
    ag_plan_set(plan, "cell", ag_float((float)from));
    ag_plan_set(plan, "tile", ag_int(to / from));
    ag_plan_set(plan, "reach", ag_int((int)cells));
    return layer;
}

/* A texel gathers its own pixels and fades out over its neighbours'. With a hard border, a bright
 * edge would move a whole texel at a time. This gives the offsets of its last pixel and its border.
 */
static AgValue window_of(int scale) {
    float half = (float)scale / 2;
    return ag_vec2(half - 0.5f + ceilf(OVERLAP * (float)scale - 0.5f), half);
}

typedef struct Iris {
    float blades, turn;
} Iris;

/* For each offset, the radius of the polygon whose edge passes through it, and through its
 * opposite. */
static void fill_iris(const AgImage *image, const void *arguments) {
    const Iris *iris = arguments;
    float side = 2 * GLM_PIf / iris->blades;
    for (int y = 0; y < image->height; y++) {
        float(*row)[4] = ag_image_row(image, y);
        for (int x = 0; x < image->width; x++) {
            float left = (float)(IRIS_RADIUS - x), up = (float)(IRIS_RADIUS - y);
            for (int i = 0; i < 4; i++) {
                float angle = atan2f(left, up) - iris->turn + GLM_PIf * (float)i;
                row[x][i] =
                    hypotf(left, up) * cosf(remainderf(angle - side / 2, side)) / cosf(side / 2);
            }
        }
    }
}

static AgLayer add_blur(AgPlan *plan, const AgEffect *effect, AgStep step, AgLayer near,
                        bool is_mask) {
    Iris iris = {(float)ag_effect_get(effect, "blades").i,
                 glm_rad(ag_effect_get(effect, "rotation").f[0])};
    bool has_blades = iris.blades >= 3;
    AgLookup table = {2 * IRIS_RADIUS + 1, 2 * IRIS_RADIUS + 1, AG_FORMAT_RGBA32F, fill_iris, &iris,
                      sizeof iris};
    AgLayer gaps = has_blades ? ag_plan_lookup(plan, table) : near;

    AgLayer layer = ag_plan_step(plan, step);
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_read(plan, "near", near, (AgReach){0});
    float reach = has_blades ? AG_ANYWHERE : 0;
    ag_plan_read_nearest(plan, "iris", gaps, (AgReach){reach, reach});
    ag_plan_define(plan, "has_blades", has_blades);
    float area = has_blades ? iris.blades * sinf(2 * GLM_PIf / iris.blades) / 2 : GLM_PIf;
    ag_plan_set(plan, "unit_area", ag_float(area));
    ag_plan_set(plan, "tile", ag_float(TILE));
    ag_plan_set(plan, "is_mask", ag_bool(is_mask));
    return layer;
}

static AgLayer plan_depth_of_field(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    float near_limit = ag_effect_get(effect, "near_limit").f[0];
    float far_radius = ag_plan_length(plan, effect, "aperture") / 2;
    float largest = far_radius * fmaxf(near_limit, 1);
    if (largest > MAX_PIXELS)
        return ag_plan_fail(
            plan, AG_ERROR_LIMIT,
            "its circles are past the limit of 16384 pixels across; use a smaller aperture");
    int scale = scale_for(largest, (float)ag_plan_view(plan)->height);
    float reach = ceilf(largest / (float)scale), overlap = OVERLAP * (float)scale;

    AgLayer circles = add_circles(plan, effect, far_radius / (float)scale, overlap);
    AgStep step = reduced("reduce", &depth_of_field_reduce_glsl, input, scale, overlap);
    step.format = AG_FORMAT_RGBA32F;
    AgLayer small = ag_plan_step(plan, step);
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_read_nearest(plan, "circle", circles, (AgReach){overlap, overlap});
    ag_plan_set(plan, "window", window_of(scale));

    step = reduced("fill", &depth_of_field_fill_glsl, small, scale, reach);
    step.format = AG_FORMAT_RGBA32F;
    small = ag_plan_step(plan, step);
    ag_plan_read_nearest(plan, "picture", input, (AgReach){overlap, overlap});
    ag_plan_read_nearest(plan, "circle", circles, (AgReach){overlap, overlap});
    ag_plan_set(plan, "window", window_of(scale));

    AgLayer near = add_near(plan, small, scale, 1, TILE / 2, 0);
    near = add_near(plan, near, scale, TILE / 2, TILE, reach);

    step = reduced("blur", &depth_of_field_blur_glsl, small, scale, reach);
    AgLayer blurred = add_blur(plan, effect, step, near, false);
    step.label = "mask";
    AgLayer mask = add_blur(plan, effect, step, near, true);

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &depth_of_field_glsl, .input = input});
    ag_plan_read_nearest(plan, "circle", circles, (AgReach){0});
    ag_plan_read(plan, "blurred", blurred, (AgReach){0});
    ag_plan_read(plan, "mask", mask, (AgReach){0});
    return result;
}

const AgEffectType ag_depth_of_field_effect = {"depth-of-field",
                                               "Blurs what is out of focus, as a lens does",
                                               params,
                                               .uses_depth = true,
                                               .plan = plan_depth_of_field,
                                               .at_source_size = true};
