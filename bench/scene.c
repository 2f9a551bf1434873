/* Many small meshes, beside the loop that one would write by hand; and each target format. */
#include "bench/bench.h"
#include "bench/by_hand.h"

#include "base/numbers.h"
#include "gl/headless.h"

#include "lit.frag.h"
#include "standard.vert.h"
#include "unlit.frag.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Crowd {
    AgRenderer *renderer;
    AgGeometry box;
    AgScene scene;
    AgCamera camera;
    AgRenderTarget target;
    /* For the loop, which has the same shaders, context and framebuffer. */
    AgGl gl;
    GLuint programs[2], framebuffer, vertex_array;
    int program_count;
} Crowd;

static void draw_with_engine(void *user) {
    Crowd *crowd = user;
    MUST_RENDER(crowd->renderer,
                ag_render(crowd->renderer, &crowd->scene, &crowd->camera, &crowd->target));
    ag_finish(crowd->renderer);
}

static void draw_with_loop(void *user) {
    Crowd *crowd = user;
    for (int i = 0; i < crowd->program_count; i++)
        begin_by_hand(&crowd->gl, crowd->programs[i], crowd->framebuffer, &crowd->target,
                      &crowd->scene, &crowd->camera);
    draw_by_hand(&crowd->gl, crowd->programs, crowd->program_count, &crowd->scene, &crowd->box,
                 &crowd->vertex_array);
    finish_by_hand(&crowd->gl);
}

/* A vertex shader of one's own keeps the engine from merging draws. */
typedef enum Mix { MERGED, OWN_VERTEX_SHADER, TWO_SHADERS } Mix;

static void time_crowd(const Bench *bench, Crowd *crowd, int count, int material_count, Mix mix) {
    static const char *const mixes[] = {"", ", a draw each", ", two shaders in turn"};
    char name[64];
    snprintf(name, sizeof name, "%d meshes, %d material%s%s", count, material_count,
             material_count > 1 ? "s" : "", mixes[mix]);
    if (!wanted(name))
        return;
    AgNode *nodes = calloc((size_t)count, sizeof *nodes);
    AgMaterial *materials = calloc((size_t)material_count, sizeof *materials);
    if (!nodes || !materials)
        die(name, "out of memory");
    crowd->program_count = mix == TWO_SHADERS ? 2 : 1;
    for (int i = 0; i < material_count; i++) {
        materials[i] = (i % crowd->program_count ? ag_unlit_material : ag_lit_material)(
            ag_hex((uint32_t)i * 2654435761U));
        materials[i].vertex.source = mix == MERGED ? NULL : standard_vert.source;
    }
    for (int i = 0; i < count; i++) {
        nodes[i] = ag_node(&crowd->box, &materials[i % material_count]);
        scatter(&nodes[i], i, 3);
    }
    crowd->scene = ag_scene(nodes, count);
    double times[2];
    best_times(draw_with_engine, bench->peers ? draw_with_loop : NULL, crowd, times);
    row(name, times[0]);
    note("%.2f microseconds a mesh", 1000 * times[0] / count);
    if (bench->peers)
        peer("hand-written loop", times[1]);
    free(nodes);
    free(materials);
}

BENCH(scenes) {
    Crowd crowd = {.renderer = bench->renderer,
                   .camera = ag_perspective_camera(45, 0.1f, 100),
                   .target = ag_render_target(bench->width, bench->height)};
    MUST(ag_box_geometry(&crowd.box, 0.01f, 0.01f, 0.01f, &bench_error));
    MUST(ag_gl_load(&crowd.gl, ag_headless_loader, &bench_error));
    MUST_RENDER(crowd.renderer,
                ag_target_gl_framebuffer(crowd.renderer, &crowd.target, &crowd.framebuffer));
    crowd.programs[0] = link_by_hand(&crowd.gl, standard_vert.source, lit_frag.source);
    crowd.programs[1] = link_by_hand(&crowd.gl, standard_vert.source, unlit_frag.source);
    crowd.vertex_array = upload_by_hand(&crowd.gl, &crowd.box);
    for (int count = 10000; count <= 100000; count *= 10) {
        time_crowd(bench, &crowd, count, 1, MERGED);
        time_crowd(bench, &crowd, count, 100, MERGED);
        time_crowd(bench, &crowd, count, 100, OWN_VERTEX_SHADER);
        time_crowd(bench, &crowd, count, 100, TWO_SHADERS);
    }
    ag_geometry_free(&crowd.box);
}

typedef struct Filling {
    AgRenderer *renderer;
    AgMaterial material;
    AgRenderTarget target;
} Filling;

static void fill_and_resolve(void *user) {
    Filling *filling = user;
    AgRenderer *renderer = filling->renderer;
    uint32_t name;
    MUST_RENDER(renderer, ag_render_pass(renderer, &filling->material, NULL, &filling->target));
    MUST_RENDER(renderer, ag_texture_gl_name(renderer, ag_target_color(&filling->target), &name));
    ag_finish(renderer);
}

BENCH(target_formats) {
    static const AgRenderTarget kinds[] = {
        {.label = "", .format = AG_FORMAT_SRGBA8},
        {.label = "", .format = AG_FORMAT_RGBA8},
        {.label = "", .format = AG_FORMAT_RGBA16F},
        {.label = "", .format = AG_FORMAT_RGBA32F},
        {.label = "", .format = AG_FORMAT_R32F},
        {.label = "", .format = AG_FORMAT_ID},
        {.label = ", 4 samples", .format = AG_FORMAT_SRGBA8, .samples = 4},
        {.label = ", 4 samples", .format = AG_FORMAT_RGBA16F, .samples = 4},
        {.label = ", 4 samples, HDR resolve",
         .format = AG_FORMAT_RGBA16F,
         .samples = 4,
         .hdr_resolve = true},
    };
    Filling filling = {
        bench->renderer,
        ag_material((AgShader)AG_SHADER(
            "uniform sampler2D photo; out vec4 color; out uint id; void main() {"
            "color = texelFetch(photo, ivec2(gl_FragCoord.xy), 0); id = uint(color.r * 255.0); }")),
        ag_render_target(0, 0)};
    ag_material_set_texture(&filling.material, "photo", ag_texture_from_image(bench->photo));
    for (const AgRenderTarget *kind = kinds; kind < kinds + AG_COUNT(kinds); kind++) {
        char name[64];
        snprintf(name, sizeof name, "pass into %s%s", ag_format_name(kind->format), kind->label);
        if (!wanted(name) || (kind->hdr_resolve && ag_renderer_driver(bench->renderer)->gles))
            continue;
        ag_release(bench->renderer, filling.target.id);
        filling.target = ag_target_clone(kind);
        filling.target.width = bench->width;
        filling.target.height = bench->height;
        row(name, best_time(fill_and_resolve, &filling));
    }
}
