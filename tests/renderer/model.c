/* Random operations on targets, against a model of what the headers promise. */
#include "support/gl.h"

#include <stdlib.h>

enum { HANDLES = 8, MAX_WIDTH = 9, MAX_HEIGHT = 6, MAX_LAYERS = 3 };

/* The storage behind an id. Each channel is 0 or 1, which every format holds exactly. */
typedef struct Storage {
    AgId id;
    bool built;
    AgRenderTarget fields;
    int pixels[MAX_LAYERS][MAX_HEIGHT][MAX_WIDTH];  /* one bit a channel; the bottom row first */
    bool marked[MAX_LAYERS][MAX_HEIGHT][MAX_WIDTH]; /* in the stencil */
} Storage;

static AgRenderTarget handles[HANDLES];
static Storage storages[HANDLES + 1];
static AgMaterial fill, sample;

static bool has_handle(AgId id) {
    for (int i = 0; i < HANDLES; i++)
        if (handles[i].id == id)
            return true;
    return false;
}

static Storage *storage_of(AgId id) {
    Storage *unused = storages;
    for (int i = 0; i < AG_COUNT(storages); i++) {
        if (storages[i].id == id)
            return &storages[i];
        if (!has_handle(storages[i].id))
            unused = &storages[i];
    }
    *unused = (Storage){id};
    return unused;
}

static Storage *draw_into(const AgRenderTarget *target) {
    Storage *storage = storage_of(target->id);
    const AgRenderTarget *old = &storage->fields;
    if (!storage->built || old->width != target->width || old->height != target->height ||
        old->format != target->format || old->depth != target->depth ||
        old->samples != target->samples || old->extra[0] != target->extra[0] ||
        old->stencil != target->stencil || old->layers != target->layers)
        *storage = (Storage){target->id, true, *target};
    return storage;
}

static void replace(AgRenderTarget *target, AgRenderTarget with) {
    AgId old = target->id;
    *target = with;
    if (!has_handle(old))
        ag_release(renderer, old);
}

static void create(AgRenderTarget *target) {
    replace(target, ag_render_target(1 + random_below(MAX_WIDTH), 1 + random_below(MAX_HEIGHT)));
}

static void copy(AgRenderTarget *target) {
    const AgRenderTarget *other = &handles[random_below(HANDLES)];
    replace(target, random_below(3) ? *other : ag_target_clone(other));
}

static void resize(AgRenderTarget *target) {
    if (random_below(2))
        target->width = 1 + random_below(MAX_WIDTH);
    else
        target->height = 1 + random_below(MAX_HEIGHT);
}

static void change(AgRenderTarget *target) {
    static const AgFormat formats[] = {AG_FORMAT_SRGBA8, AG_FORMAT_RGBA8, AG_FORMAT_RGBA16F,
                                       AG_FORMAT_RGBA32F, AG_FORMAT_RGB10A2};
    int field = random_below(6);
    if (field == 0)
        target->format = formats[random_below(AG_COUNT(formats))];
    else if (field == 1)
        target->depth = (AgDepth)random_below(3);
    else if (field == 2)
        target->samples =
            random_below(2) ? 1 : ag_min(4, ag_renderer_driver(renderer)->max_samples);
    else if (field == 3)
        target->extra[0] = random_below(2) ? AG_FORMAT_NONE : AG_FORMAT_ID;
    else if (field == 4)
        target->stencil = !target->stencil;
    else
        target->layers = random_below(MAX_LAYERS + 1);
    target->layers = target->samples > 1 ? 0 : target->layers;
    target->shape = target->layers ? AG_SHAPE_ARRAY : AG_SHAPE_2D;
    target->layer = 0;
}

static void choose_layer(AgRenderTarget *target) {
    target->layer = random_below(ag_max(target->layers, 1));
}

/* The pixels are those of the last draw, which may have had fewer layers. */
static bool lacks_layer(const AgRenderTarget *target) {
    const Storage *storage = storage_of(target->id);
    return storage->built && target->layer >= ag_max(storage->fields.layers, 1);
}

static void release(AgRenderTarget *target) {
    ag_release(renderer, target->id);
    *storage_of(target->id) = (Storage){target->id};
}

/* Fills everything above and to the right of a corner of a viewport. With a stencil, it may also
 * toggle the mark there, or keep to what is marked. */
static void draw(AgRenderTarget *target) {
    enum { PLAIN, TOGGLES, TESTS };
    static const AgStencil stencils[] = {{0}, {.pass = AG_STENCIL_INVERT}, {AG_COMPARE_EQUAL, 255}};
    AgRenderTarget part = *target;
    AgRect *area = &part.viewport;
    *area = (AgRect){random_below(2) * random_below(target->width),
                     random_below(2) * random_below(target->height)};
    area->width = 1 + random_below(target->width - area->x);
    area->height = 1 + random_below(target->height - area->y);
    int left = random_below(area->width), bottom = random_below(area->height);
    int bits = random_below(16), mode = target->stencil ? random_below(3) : PLAIN;
    ag_material_set(&fill, "corner", ag_vec2((float)left, (float)bottom));
    ag_material_set(&fill, "bits", ag_int(bits));
    fill.stencil = stencils[mode];
    RENDERS(ag_render_pass(renderer, &fill, NULL, &part));
    Storage *storage = draw_into(target);
    int top = target->height - area->y;
    for (int y = top - area->height + bottom; y < top; y++) {
        for (int x = area->x + left; x < area->x + area->width; x++) {
            if (mode != TESTS || storage->marked[target->layer][y][x])
                storage->pixels[target->layer][y][x] = bits;
            storage->marked[target->layer][y][x] ^= mode == TOGGLES;
        }
    }
}

/* Repeats another target's pixels across this one. */
static void draw_sampled(AgRenderTarget *target) {
    const AgRenderTarget *other = &handles[random_below(HANDLES)];
    ag_material_set_texture(&sample, "image", ag_target_color(other));
    if (other->id == target->id) {
        if (other->layer == target->layer)
            REFUSES(ag_render_pass(renderer, &sample, NULL, target), AG_ERROR_SELF_SAMPLING,
                    "image");
        return;
    }
    if (lacks_layer(other)) {
        REFUSES(ag_render_pass(renderer, &sample, NULL, target), AG_ERROR_INVALID, "no layer");
        return;
    }
    RENDERS(ag_render_pass(renderer, &sample, NULL, target));
    const Storage *source = storage_of(other->id);
    Storage *storage = draw_into(target);
    for (int y = 0; y < target->height; y++)
        for (int x = 0; x < target->width; x++)
            storage->pixels[target->layer][y][x] =
                source->built ? source->pixels[other->layer][y % source->fields.height]
                                              [x % source->fields.width]
                              : 0;
}

static void draw_too_large(AgRenderTarget *target) {
    AgRenderTarget huge = *target;
    huge.width = 1 << 20;
    REFUSES(ag_clear(renderer, (AgColor){0}, &huge), AG_ERROR_LIMIT, "limit");
}

static void read_back(AgRenderTarget *target) {
    const Storage *storage = storage_of(target->id);
    uint8_t pixels[MAX_HEIGHT][MAX_WIDTH][4];
    AgImage image = {storage->fields.width, storage->fields.height, AG_FORMAT_RGBA8, pixels,
                     sizeof *pixels};
    if (!storage->built || lacks_layer(target)) {
        REFUSES(ag_read(renderer, ag_target_color(target), 0, 0, &image), AG_ERROR_INVALID,
                storage->built ? "no layer" : "nothing has been drawn");
        return;
    }
    RENDERS(ag_read(renderer, ag_target_color(target), 0, 0, &image));
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            for (int c = 0; c < 4; c++)
                ASSERT_NEAR(pixels[image.height - 1 - y][x][c],
                            255 * (storage->pixels[target->layer][y][x] >> c & 1), 0);
}

TEST(targets_agree_with_the_model) {
    static void (*const operations[])(AgRenderTarget *) = {
        create,       copy,           resize,    change,    change,   release,
        choose_layer, draw_too_large, draw,      draw,      draw,     draw,
        draw_sampled, draw_sampled,   read_back, read_back, read_back};
    open_renderer();
    seed_random(6);
    fill = ag_material(
        (AgShader)AG_SHADER("uniform vec2 corner; uniform int bits; out vec4 result; void main() {"
                            "if (any(lessThan(gl_FragCoord.xy, corner))) discard;"
                            "result = vec4((ivec4(bits) >> ivec4(0, 1, 2, 3)) & 1); }"));
    sample = ag_material((AgShader)AG_SHADER(
        "uniform sampler2D image; out vec4 result; void main() {"
        "result = texelFetch(image, ivec2(gl_FragCoord.xy) % textureSize(image, 0), 0); }"));
    for (int i = 0; i < HANDLES; i++)
        create(&handles[i]);
    for (int left = short_or_long(4000, 100000); left > 0; left--)
        operations[random_below(AG_COUNT(operations))](&handles[random_below(HANDLES)]);

    for (int i = 0; i < HANDLES; i++)
        release(&handles[i]);
    /* What is left belongs to reading, to copying a layer, and to sampling a blank target. */
    AgStats stats = ag_renderer_stats(renderer);
    ck_assert_int_eq(stats.framebuffers, 2);
    ck_assert_int_eq(stats.textures, 2);
    ck_assert_int_eq(stats.renderbuffers, 0);
}
