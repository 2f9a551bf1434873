#include "post/shrink.h"

#include "base/numbers.h"
#include "renderer/services.h"

/* The result is held whole, in floats. */
enum { MAX_PIXELS = 1 << 23 };

typedef float Light __attribute__((vector_size(16), aligned(4), may_alias));

typedef struct Tap {
    int texel;
    float weight;
} Tap;

typedef struct Axis {
    int texels, pixels;
    float ratio, offset;
    float low, high; /* what is shown */
} Axis;

/* It is hashed, so it has no padding. */
typedef struct Job {
    AgId id;
    uint64_t version;
    int64_t stride;
    union {
        const uint8_t *pixels;
        uint64_t wide;
    };
    Axis axes[2];
} Job;

/* Each pixel's taps, from starts[pixel] to starts[pixel + 1]. */
typedef struct Filter {
    Tap *taps;
    int *starts;
} Filter;

typedef struct Work {
    Job job;
    Filter filters[2];
    Light *line; /* one row of the image */
    Light *ring; /* the latest rows, reduced across */
    int ring_size;
} Work;

static float catmull_rom(float distance) {
    float x = fminf(fabsf(distance), 2);
    return x < 1 ? (1.5f * x - 2.5f) * x * x + 1 : ((-0.5f * x + 2.5f) * x - 4) * x + 2;
}

static int most_taps(const Axis *axis) {
    return (int)(4 * axis->ratio) + 3;
}

/* These are just the shader's taps, because the result is held within them. */
static int add_taps(Tap *taps, const Axis *axis, int pixel) {
    float place = (float)pixel + 0.5f, centre = place * axis->ratio + axis->offset, total = 0;
    if (!(axis->low < place && place < axis->high))
        return 0;
    int count = 0;
    for (int at = (int)floorf(centre - 2 * axis->ratio + 0.5f);
         (float)at + 0.5f < centre + 2 * axis->ratio; at++) {
        float weight = catmull_rom(((float)at + 0.5f - centre) / axis->ratio);
        taps[count++] = (Tap){ag_max(ag_min(at, axis->texels - 1), 0), weight};
        total += weight;
    }
    for (int i = 0; i < count; i++)
        taps[i].weight /= total;
    return count;
}

static void make_filter(const Filter *filter, const Axis *axis) {
    filter->starts[0] = 0;
    for (int i = 0; i < axis->pixels; i++)
        filter->starts[i + 1] =
            filter->starts[i] + add_taps(filter->taps + filter->starts[i], axis, i);
}

/* Written lane by lane, these would turn into branches at some levels of optimisation. */
#ifdef __SSE__
#define LESSER(a, b) __builtin_ia32_minps(a, b)
#define GREATER(a, b) __builtin_ia32_maxps(a, b)
#else
typedef int32_t Mask __attribute__((vector_size(16)));
#define CHOOSE(mask, yes, no) (Light)(((mask) & (Mask)(yes)) | (~(mask) & (Mask)(no)))
#define LESSER(a, b) CHOOSE((a) < (b), a, b)
#define GREATER(a, b) CHOOSE((a) > (b), a, b)
#endif

/* Texel i is at texels[i * step]. */
static inline Light filtered(const Tap *tap, const Tap *end, const Light *texels, size_t step) {
    Light sum = {0}, most = {0}, least = {1, 1, 1, 1};
    for (; tap < end; tap++) {
        Light color = texels[(size_t)tap->texel * step];
        sum += color * tap->weight;
        least = LESSER(least, color);
        most = GREATER(most, color);
    }
    return LESSER(GREATER(sum, least), most);
}

static void reduce_across(const Work *work, const float linear[256], int row) {
    const Axis *axes = work->job.axes;
    const uint8_t *codes = work->job.pixels + (axes[1].texels - 1 - row) * work->job.stride;
    for (Light *texel = work->line; texel < work->line + axes[0].texels; texel++, codes += 4) {
        *texel = (Light){linear[codes[0]], linear[codes[1]], linear[codes[2]], 1};
        if (codes[3] != 255)
            *texel *= (float)codes[3] / 255;
    }
    const Filter filter = work->filters[0];
    Light *reduced = work->ring + (size_t)(row % work->ring_size) * (size_t)axes[0].pixels;
    for (int x = 0; x < axes[0].pixels; x++)
        reduced[x] = filtered(filter.taps + filter.starts[x], filter.taps + filter.starts[x + 1],
                              work->line, 1);
}

/* The arguments are the job at the start of the work. Rows count from the bottom, as in shaders. */
static void fill(const AgImage *result, const void *arguments) {
    const Work *work = arguments;
    float linear[256];
    for (int code = 0; code < 256; code++)
        linear[code] = ag_srgb_to_linear((float)code / 255);
    for (int axis = 0; axis < 2; axis++)
        make_filter(&work->filters[axis], &work->job.axes[axis]);
    const Filter *filter = &work->filters[1];
    for (int y = 0, next_row = 0; y < result->height; y++) {
        Tap *taps = filter->taps + filter->starts[y], *end = filter->taps + filter->starts[y + 1];
        for (Tap *tap = taps; tap < end; tap++) {
            for (next_row = ag_max(next_row, tap->texel); next_row <= tap->texel; next_row++)
                reduce_across(work, linear, next_row);
            tap->texel %= work->ring_size;
        }
        Light *row = ag_image_row(result, result->height - 1 - y);
        for (int x = 0; x < result->width; x++)
            row[x] = filtered(taps, end, work->ring + x, (size_t)result->width);
    }
}

static const AgLayerSpec *original_of(const AgPlan *plan, AgLayer placed) {
    const AgLayerSpec *spec = ag_layer(plan, placed);
    return spec->origin == AG_FROM_ALIAS ? ag_layer(plan, spec->step.input) : spec;
}

bool ag_can_shrink_in_memory(const AgPlan *plan, AgLayer placed) {
    const AgDriverInfo *driver = ag_renderer_driver(plan->renderer);
    const AgLayerSpec *original = original_of(plan, placed);
    const AgTexture *texture = &original->texture;
    const double *extent = ag_layer(plan, placed)->grid.extent;
    int width = plan->view->width, height = plan->view->height;
    return driver->software && original->origin == AG_FROM_TEXTURE && texture->image.pixels &&
           texture->kind == AG_TEXTURE_IMAGE && texture->image.format == AG_FORMAT_SRGBA8 &&
           texture->encoding == AG_ENCODING_LINEAR && extent[0] > width && extent[1] > height &&
           (int64_t)width * height <= MAX_PIXELS && ag_max(width, height) <= driver->max_size;
}

/* Shares out the plan's workspace, which it keeps, so that a steady frame allocates nothing. */
static bool find_room(AgPlan *plan, Work *work) {
    const Axis *across = &work->job.axes[0], *down = &work->job.axes[1];
    work->ring_size = ag_min(most_taps(down), down->texels);
    size_t lights = (size_t)across->texels + (size_t)work->ring_size * (size_t)across->pixels;
    size_t taps_across = (size_t)most_taps(across) * (size_t)across->pixels;
    size_t taps = taps_across + (size_t)most_taps(down) * (size_t)down->pixels;
    size_t starts = (size_t)across->pixels + (size_t)down->pixels + 2;
    if (!AG_RESERVE(plan->workspace,
                    lights * sizeof(Light) + taps * sizeof(Tap) + starts * sizeof(int)))
        return false;
    work->line = (void *)plan->workspace.items;
    work->ring = work->line + across->texels;
    Tap *first_tap = (void *)(work->line + lights);
    int *first_start = (void *)(first_tap + taps);
    work->filters[0] = (Filter){first_tap, first_start};
    work->filters[1] = (Filter){first_tap + taps_across, first_start + across->pixels + 1};
    return true;
}

AgLayer ag_shrink_in_memory(AgPlan *plan, AgLayer placed, const float shown[4]) {
    const AgTexture *texture = &original_of(plan, placed)->texture;
    const AgImage *image = &texture->image;
    const AgGrid *grid = &ag_layer(plan, placed)->grid;
    const int texels[] = {image->width, image->height},
              pixels[] = {plan->view->width, plan->view->height};
    Work work = {{texture->id,
                  texture->version,
                  image->stride ? image->stride : 4 * (int64_t)image->width,
                  {.wide = 0}}};
    work.job.pixels = image->pixels;
    for (int i = 0; i < 2; i++)
        work.job.axes[i] = (Axis){
            texels[i], pixels[i],   (float)(grid->extent[i] / pixels[i]), (float)grid->offset[i],
            shown[i],  shown[2 + i]};
    if (!ag_plan_got_memory(plan, find_room(plan, &work)))
        return 0;
    return ag_plan_lookup(
        plan, (AgLookup){pixels[0], pixels[1], AG_FORMAT_RGBA32F, fill, &work, sizeof work.job});
}
