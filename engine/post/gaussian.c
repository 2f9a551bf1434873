/* A Gaussian blur: reduce until sigma is a few texels, blur there, and scale up once. What reducing
 * and scaling up add to the variance is taken off that blur. Every step runs the same shader, so no
 * change of sigma compiles anything. */
#include "post/gaussian.h"

#include "blur.glsl.h"

#include <math.h>

enum { MAX_REDUCTION = 8 };

/* With less than this at the lowest resolution, the coarse grid shows. */
static const float MIN_LOW_SIGMA = 2;
static const float MAX_SIGMA = 1 << 22;

typedef struct Blur {
    AgPlan *plan;
    AgLayer layer;
    int scale;
    AgFormat format;
} Blur;

/* The uniforms of blur.glsl, with distances in the input's texels. */
typedef struct Taps {
    int count, columns; /* columns are a power of two */
    float start[2], next_tap[2], next_row[2], lean[2];
    float weights[2], ratios[2], decay;
} Taps;

static void set_distance(const Blur *blur, const char *name, const float texels[2]) {
    const AgView *view = ag_plan_view(blur->plan);
    ag_plan_set(blur->plan, name,
                ag_vec2(texels[0] * (float)blur->scale / (float)view->width,
                        texels[1] * (float)blur->scale / (float)view->height));
}

static void apply(Blur *blur, const char *label, int scale, Taps taps) {
    AgPlan *plan = blur->plan;
    AgStep step = {label,
                   AG_KIND_GATHER,
                   &blur_glsl,
                   blur->layer,
                   {AG_NEARBY, AG_NEARBY},
                   .scale_x = scale,
                   .scale_y = scale,
                   .format = blur->format};
    /* A reduction stays within the texels that it covers. */
    if (scale <= blur->scale && (taps.start[0] < 0 || taps.start[1] < 0))
        step.reach = (AgReach){ceilf(fabsf(taps.start[0])), ceilf(fabsf(taps.start[1]))};
    blur->layer = ag_plan_step(plan, step);
    ag_plan_set(plan, "count", ag_int(taps.count));
    ag_plan_set(plan, "columns", ag_int(taps.columns));
    set_distance(blur, "start", taps.start);
    set_distance(blur, "next_tap", taps.next_tap);
    set_distance(blur, "next_row", taps.next_row);
    set_distance(blur, "lean", taps.lean);
    ag_plan_set(plan, "first_weights", ag_vec2(taps.weights[0], taps.weights[1]));
    ag_plan_set(plan, "first_ratios", ag_vec2(taps.ratios[0], taps.ratios[1]));
    ag_plan_set(plan, "decay", ag_float(taps.decay));
    blur->scale = scale;
}

/* A square of equal taps about the centre. */
static Taps square(int side, float spacing) {
    float span = (float)(side - 1) * spacing;
    return (Taps){side * side,
                  side,
                  {-span / 2, -span / 2},
                  {spacing, 0},
                  {-span, spacing},
                  .weights = {1 / (float)(side * side), 0},
                  .ratios = {1, 1},
                  .decay = 1};
}

/* Four taps that mix in the neighbours, for a variance below 1. */
static Taps with_neighbours(float variance) {
    return square(2, 2 * variance);
}

/* Two taps on a diagonal, which rises if `slope` is 1 and falls if it is -1. They add this variance
 * along each axis, and a slant that the other diagonal cancels. */
static Taps diagonal(float variance, float slope) {
    return (Taps){2,
                  1,
                  {-variance, -variance * slope},
                  .next_row = {2 * variance, 2 * variance * slope},
                  .weights = {0.5f, 0},
                  .ratios = {1, 1},
                  .decay = 1};
}

/* The curve's samples from -radius to radius + 1. */
static Taps gaussian(float sigma, int radius, int axis) {
    double k = -1 / (2.0 * sigma * sigma);
    double total = 0;
    for (int i = -radius; i <= radius + 1; i++)
        total += exp(k * i * i);
    Taps taps = {radius + 1, 1, .decay = (float)exp(8 * k)};
    taps.start[axis] = (float)-radius;
    taps.next_row[axis] = 2;
    taps.lean[axis] = 1;
    for (int i = 0; i < 2; i++) {
        double at = i - radius;
        taps.weights[i] = (float)(exp(k * at * at) / total);
        taps.ratios[i] = (float)exp(k * (4 * at + 4));
    }
    return taps;
}

/* The same from -radius to radius, with a tap for each texel. A GPU's filter weighs in steps of
 * 1/256, which would lose a faint neighbour on one side only. */
static Taps narrow_gaussian(float sigma, int radius, int axis) {
    double k = -1 / (2.0 * sigma * sigma);
    double total = 0;
    for (int i = -radius; i <= radius; i++)
        total += exp(k * i * i);
    Taps taps = {2 * radius + 1, 1, .weights = {(float)(exp(k * radius * radius) / total)},
                 .ratios = {(float)exp(k * (1 - 2 * radius))}, .decay = (float)exp(2 * k)};
    taps.start[axis] = (float)-radius;
    taps.next_row[axis] = 1;
    return taps;
}

static void blur_both_ways(Blur *blur, float sigma) {
    /* Any narrower is the same as none, and its weights would underflow. */
    sigma = fmaxf(sigma, 0.16f);
    int radius = (int)ceilf(3.6f * sigma);
    Taps (*curve)(float, int, int) = sigma < 0.5f ? narrow_gaussian : gaussian;
    apply(blur, "across", blur->scale, curve(sigma, radius, 0));
    apply(blur, "down", blur->scale, curve(sigma, radius, 1));
}

/* Sigma from 2 to 4 leaves too little at half size for a box and a tent, but enough for these
 * smoother filters, which add variances of 0.75 and 1.25. */
static void blur_at_half_size(Blur *blur, float sigma) {
    apply(blur, "reduce", 2, square(2, 1.5f));
    blur_both_ways(blur, sqrtf(sigma * sigma - 2) / 2);
    apply(blur, "enlarge", 1, square(2, 0.75f));
}

/* A box adds a variance of 1/12 of a texel squared, and a tent 1/6. */
static void blur_reduced(Blur *blur, float sigma) {
    while (sigma >= 2 * MIN_LOW_SIGMA * (float)blur->scale) {
        int factor = 2;
        while (factor < MAX_REDUCTION && sigma >= 2 * MIN_LOW_SIGMA * (float)(blur->scale * factor))
            factor *= 2;
        apply(blur, "reduce", blur->scale * factor, square(factor / 2, 2));
    }
    float low = sigma / (float)blur->scale;
    blur_both_ways(blur, sqrtf(low * low - 0.25f));
    apply(blur, "enlarge", 1, square(1, 0));
}

static AgLayer blur_by(Blur blur, float sigma) {
    if (!(sigma >= MIN_LOW_SIGMA))
        blur_both_ways(&blur, sigma);
    else if (sigma < 2 * MIN_LOW_SIGMA)
        blur_at_half_size(&blur, sigma);
    else
        blur_reduced(&blur, fminf(sigma, MAX_SIGMA));
    return blur.layer;
}

AgLayer ag_plan_blur(AgPlan *plan, AgLayer layer, float sigma) {
    return blur_by((Blur){plan, layer, 1}, sigma);
}

AgLayer ag_plan_quick_blur(AgPlan *plan, AgLayer layer, float sigma) {
    Blur blur = {plan, layer, 1};
    float variance = sigma * sigma;
    if (variance < 1.4f) {
        apply(&blur, "rising", 1, diagonal(variance / 2, 1));
        apply(&blur, "falling", 1, diagonal(variance / 2, -1));
    } else if (variance < 1.67f) {
        /* This is too wide for two taps, and too narrow to hide the grid of half size. */
        apply(&blur, "across", 1, gaussian(sigma, 3, 0));
        apply(&blur, "down", 1, gaussian(sigma, 3, 1));
    } else if (variance < 4) {
        /* Reducing and enlarging together add a variance equal to this spacing. */
        float spacing = fminf(variance, 1.7f);
        apply(&blur, "reduce", 2, square(2, spacing));
        apply(&blur, "spread", 2, with_neighbours((variance - spacing) / 4));
        apply(&blur, "enlarge", 1, square(1, 0));
    } else {
        return ag_plan_blur(plan, layer, sigma);
    }
    return blur.layer;
}

AgLayer ag_plan_diffuse(AgPlan *plan, AgLayer layer, float sigma) {
    Blur blur = {plan, layer, 1, AG_FORMAT_RGBA32F};
    /* Repeating any kernel makes a Gaussian, so only its variance has to be right, and that of a
     * narrow sampled curve is not. */
    if (sigma * sigma > 0.75f)
        return blur_by(blur, sigma);
    apply(&blur, "spread", 1, sigma > 0 ? with_neighbours(sigma * sigma) : square(1, 0));
    return blur.layer;
}
