/* Many small meshes, beside the loop that one would write by hand; and each target format. */
#include "bench/bench.h"

#include "base/numbers.h"
#include "gl/gl.h"
#include "gl/headless.h"

#include <afterglow/host.h>

#include "lit.frag.h"
#include "standard.vert.h"

#include <cglm/cglm.h>
#include <stdio.h>

typedef struct Crowd {
    AgRenderer *renderer;
    AgGeometry box;
    AgScene scene;
    AgCamera camera;
    AgRenderTarget target;
    /* For the loop, which has the same shaders, context and framebuffer. */
    AgGl gl;
    GLuint program, vertex_array;
} Crowd;

static void draw_with_engine(void *user) {
    Crowd *crowd = user;
    MUST_RENDER(crowd->renderer,
                ag_render(crowd->renderer, &crowd->scene, &crowd->camera, &crowd->target));
    ag_finish(crowd->renderer);
}

static void prepare_loop(Crowd *crowd) {
    MUST(ag_gl_load(&crowd->gl, ag_headless_loader, &bench_error));
    const GladGLContext *gl = &crowd->gl.api;
    GLuint program = crowd->program = gl->CreateProgram();
    for (int i = 0; i < 2; i++) {
        const char *parts[] = {crowd->gl.driver.gles ? "#version 300 es\nprecision highp float;\n"
                                                     : "#version 330\n",
                               i ? lit_frag.source : standard_vert.source};
        GLuint shader = gl->CreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        gl->ShaderSource(shader, 2, parts, NULL);
        gl->CompileShader(shader);
        gl->AttachShader(program, shader);
    }
    gl->BindAttribLocation(program, 0, "position");
    gl->BindAttribLocation(program, 1, "normal");
    gl->BindAttribLocation(program, 2, "color");
    gl->LinkProgram(program);
    gl->VertexAttrib4f(2, 1, 1, 1, 1);

    const AgGeometry *box = &crowd->box;
    GLuint buffers[3];
    gl->GenVertexArrays(1, &crowd->vertex_array);
    gl->BindVertexArray(crowd->vertex_array);
    gl->GenBuffers(3, buffers);
    for (GLuint i = 0; i < 2; i++) {
        gl->BindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        gl->BufferData(GL_ARRAY_BUFFER, box->vertex_count * 12, box->attributes[i].data,
                       GL_STATIC_DRAW);
        gl->VertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, 0, NULL);
        gl->EnableVertexAttribArray(i);
    }
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[2]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, box->index_count * 4, box->indices, GL_STATIC_DRAW);
}

static void begin_loop(Crowd *crowd) {
    const GladGLContext *gl = &crowd->gl.api;
    GLuint program = crowd->program, framebuffer;
    AgView view = ag_view(crowd->target.width, crowd->target.height);
    MUST_RENDER(crowd->renderer,
                ag_target_gl_framebuffer(crowd->renderer, &crowd->target, &framebuffer));
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->Viewport(0, 0, view.width, view.height);
    gl->Enable(GL_DEPTH_TEST);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    gl->UseProgram(program);
    gl->BindVertexArray(crowd->vertex_array);
    float matrix[16];
    ag_camera_view_matrix(&crowd->camera, matrix);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "ag_view"), 1, GL_FALSE, matrix);
    ag_camera_projection_matrix(&crowd->camera, &view, matrix);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "ag_projection"), 1, GL_FALSE, matrix);
    gl->Uniform3fv(gl->GetUniformLocation(program, "ag_light_direction"), 1,
                   crowd->scene.light.direction);
    gl->Uniform3f(gl->GetUniformLocation(program, "ag_light_color"), 1, 1, 1);
}

static void draw_by_hand(void *user) {
    Crowd *crowd = user;
    const GladGLContext *gl = &crowd->gl.api;
    begin_loop(crowd);
    GLint model_at = gl->GetUniformLocation(crowd->program, "ag_model");
    GLint normal_at = gl->GetUniformLocation(crowd->program, "ag_normal_matrix");
    GLint color_at = gl->GetUniformLocation(crowd->program, "color");
    for (int i = 0; i < crowd->scene.node_count; i++) {
        AgNode node = crowd->scene.nodes[i];
        mat4 model;
        mat3 normal;
        glm_translate_make(model, node.position);
        glm_quat_rotate(
            model, (versor){node.rotation[0], node.rotation[1], node.rotation[2], node.rotation[3]},
            model);
        glm_scale(model, node.scale);
        glm_mat4_pick3(model, normal);
        gl->UniformMatrix4fv(model_at, 1, GL_FALSE, *model);
        gl->UniformMatrix3fv(normal_at, 1, GL_FALSE, *normal);
        if (i == 0 || node.mesh.material != crowd->scene.nodes[i - 1].mesh.material)
            gl->Uniform4fv(color_at, 1, node.mesh.material->uniforms[0].value.f);
        gl->DrawElements(GL_TRIANGLES, crowd->box.index_count, GL_UNSIGNED_INT, NULL);
    }
    gl->Finish();
    if (gl->GetError() != GL_NO_ERROR)
        die("the hand-written loop", "GL reports an error");
}

/* A vertex shader of one's own keeps the engine from merging draws. */
static void time_crowd(const Bench *bench, Crowd *crowd, int count, int material_count,
                       bool merges) {
    char name[64];
    snprintf(name, sizeof name, "%d meshes, %d material%s%s", count, material_count,
             material_count > 1 ? "s" : "", merges ? "" : ", a draw each");
    if (!wanted(name))
        return;
    AgNode *nodes = calloc((size_t)count, sizeof *nodes);
    AgMaterial *materials = calloc((size_t)material_count, sizeof *materials);
    if (!nodes || !materials)
        die(name, "out of memory");
    for (int i = 0; i < material_count; i++) {
        materials[i] = ag_lit_material(ag_hex((uint32_t)i * 2654435761U));
        materials[i].vertex.source = merges ? NULL : standard_vert.source;
    }
    for (int i = 0; i < count; i++) {
        nodes[i] = ag_node(&crowd->box, &materials[i % material_count]);
        for (int axis = 0; axis < 3; axis++)
            nodes[i].position[axis] =
                (float)(3 * fmod(i * sqrt(2 + axis * (axis + 1) / 2.0), 1) - 1.5);
        ag_node_rotate(&nodes[i], (float)i, 1, 2, 3);
    }
    crowd->scene = ag_scene(nodes, count);
    double time = best_time(draw_with_engine, crowd);
    row(name, time);
    note("%.2f microseconds a mesh", 1000 * time / count);
    if (bench->peers)
        peer("hand-written loop", best_time(draw_by_hand, crowd));
    free(nodes);
    free(materials);
}

BENCH(scenes) {
    Crowd crowd = {.renderer = bench->renderer,
                   .camera = ag_perspective_camera(45, 0.1f, 100),
                   .target = ag_render_target(bench->width, bench->height)};
    MUST(ag_box_geometry(&crowd.box, 0.01f, 0.01f, 0.01f, &bench_error));
    prepare_loop(&crowd);
    for (int count = 10000; count <= 100000; count *= 10) {
        time_crowd(bench, &crowd, count, 1, true);
        time_crowd(bench, &crowd, count, 100, true);
        time_crowd(bench, &crowd, count, 100, false);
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
