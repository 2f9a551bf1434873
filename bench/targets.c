/* A shadow pass, a cube map and instances, each beside a loop with the least shaders for its job.
 */
#include "bench/bench.h"
#include "bench/by_hand.h"

#include "base/numbers.h"
#include "gl/headless.h"

enum { MESHES = 500, MATERIALS = 20, INSTANCES = 100000 };

#define CAMERA "uniform mat4 ag_view, ag_projection; in vec3 position, normal;"
static const char depth_vertex[] = CAMERA
    "uniform mat4 ag_model;"
    "void main() { gl_Position = ag_projection * (ag_view * (ag_model * vec4(position, 1))); }";
static const char lit_vertex[] =
    CAMERA "uniform mat4 ag_model; uniform mat3 ag_normal_matrix; out vec3 facing;"
           "void main() { facing = ag_normal_matrix * normal;"
           "gl_Position = ag_projection * (ag_view * (ag_model * vec4(position, 1))); }";
static const char instance_vertex[] =
    CAMERA "in vec3 instance_position; in vec4 color; out vec4 tint; void main() { tint = color;"
           "gl_Position = ag_projection * (ag_view * vec4(position + instance_position, 1)); }";
static const char lit_fragment[] =
    "uniform vec4 color; uniform vec3 ag_light_direction, ag_light_color; in vec3 facing;"
    "out vec4 result; void main() { float light = max(dot(normalize(facing), ag_light_direction), "
    "0.0);"
    "result = color * vec4(0.1 + ag_light_color * light, 1); }";
static const char tint_fragment[] = "in vec4 tint; out vec4 result; void main() { result = tint; }";

typedef struct Job {
    AgRenderer *renderer;
    AgGeometry shapes[3], instances;
    AgScene scene;
    AgCamera cameras[6];
    AgRenderTarget target;
    AgGl gl;
    GLuint program, framebuffer, vertex_arrays[3], instance_buffers[2];
    uint32_t cube;
} Job;

static void draw_with_engine(void *user) {
    Job *job = user;
    ag_geometry_changed(&job->instances);
    int faces = job->target.shape == AG_SHAPE_CUBE ? 6 : 1;
    for (AgRenderTarget face = job->target; face.layer < faces; face.layer++)
        MUST_RENDER(job->renderer,
                    ag_render(job->renderer, &job->scene, &job->cameras[face.layer], &face));
    ag_finish(job->renderer);
}

static void draw_shadows_by_hand(void *user) {
    Job *job = user;
    begin_by_hand(&job->gl, job->program, job->framebuffer, &job->target, &job->scene,
                  job->cameras);
    draw_by_hand(&job->gl, &job->program, 1, &job->scene, job->shapes, job->vertex_arrays);
    finish_by_hand(&job->gl);
}

/* All the faces share one depth buffer. */
static void draw_cube_by_hand(void *user) {
    Job *job = user;
    const GladGLContext *api = &job->gl.api;
    for (GLenum face = 0; face < 6; face++) {
        api->BindFramebuffer(GL_FRAMEBUFFER, job->framebuffer);
        api->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                  GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, job->cube, 0);
        begin_by_hand(&job->gl, job->program, job->framebuffer, &job->target, &job->scene,
                      &job->cameras[face]);
        draw_by_hand(&job->gl, &job->program, 1, &job->scene, job->shapes, job->vertex_arrays);
    }
    finish_by_hand(&job->gl);
}

static void draw_instances_by_hand(void *user) {
    Job *job = user;
    const GladGLContext *api = &job->gl.api;
    begin_by_hand(&job->gl, job->program, job->framebuffer, &job->target, &job->scene,
                  job->cameras);
    api->BindVertexArray(job->vertex_arrays[2]);
    for (GLuint i = 0; i < 2; i++) {
        const AgAttribute *attribute = &job->instances.attributes[i];
        api->BindBuffer(GL_ARRAY_BUFFER, job->instance_buffers[i]);
        api->BufferData(GL_ARRAY_BUFFER, INSTANCES * attribute->components * 4, attribute->data,
                        GL_DYNAMIC_DRAW);
        api->VertexAttribPointer(AT_COLOR + i, attribute->components, GL_FLOAT, GL_FALSE, 0, NULL);
        api->VertexAttribDivisor(AT_COLOR + i, 1);
        api->EnableVertexAttribArray(AT_COLOR + i);
    }
    api->DrawElementsInstanced(GL_TRIANGLES, job->shapes[2].index_count, GL_UNSIGNED_INT, NULL,
                               INSTANCES);
    finish_by_hand(&job->gl);
}

static void time_job(const Bench *bench, Job *job, const char *name, void (*by_hand)(void *)) {
    if (!wanted(name))
        return;
    double times[2];
    best_times(draw_with_engine, bench->peers ? by_hand : NULL, job, times);
    row(name, times[0]);
    if (bench->peers)
        peer("hand-written loop", times[1]);
}

/* The loop draws into a twin of the job's target. */
static void prepare_loop(Job *job, const char *vertex, const char *fragment) {
    AgRenderTarget twin = ag_target_clone(&job->target);
    twin.shape = AG_SHAPE_2D;
    MUST_RENDER(job->renderer, ag_target_gl_framebuffer(job->renderer, &twin, &job->framebuffer));
    job->program = link_by_hand(&job->gl, vertex, fragment);
}

static void time_shadows(const Bench *bench, Job *job) {
    job->cameras[0] = ag_orthographic_camera(4, 1, 10);
    job->target = ag_color_target(bench->height, bench->height, AG_FORMAT_NONE);
    job->target.depth = AG_DEPTH_TEXTURE;
    prepare_loop(job, depth_vertex, "void main() {}");
    time_job(bench, job, "shadow pass of 500 meshes", draw_shadows_by_hand);
}

static void time_cube(const Bench *bench, Job *job) {
    for (int face = 0; face < 6; face++)
        job->cameras[face] = ag_cube_camera((float[3]){0}, face, 0.1f, 10);
    job->target = ag_render_target(bench->height / 2, bench->height / 2);
    job->target.shape = AG_SHAPE_CUBE;
    job->target.format = AG_FORMAT_RGBA16F;
    AgRenderTarget twin = ag_target_clone(&job->target);
    MUST_RENDER(job->renderer, ag_clear(job->renderer, (AgColor){0}, &twin));
    MUST_RENDER(job->renderer,
                ag_texture_gl_name(job->renderer, ag_target_color(&twin), &job->cube));
    prepare_loop(job, lit_vertex, lit_fragment);
    time_job(bench, job, "cube map of 500 meshes", draw_cube_by_hand);
}

static void time_instances(const Bench *bench, Job *job) {
    static float positions[INSTANCES][3], colors[INSTANCES][4];
    AgMaterial white = ag_unlit_material(ag_hex(0xffffff));
    AgNode node = ag_node(&job->shapes[2], &white), spot;
    for (int i = 0; i < INSTANCES; i++) {
        scatter(&spot, i, 3);
        for (int c = 0; c < 3; c++) {
            positions[i][c] = spot.position[c];
            colors[i][c] = 0.5f + spot.position[c] / 3;
        }
        colors[i][3] = 1;
    }
    job->instances = ag_geometry(AG_POINTS, INSTANCES);
    ag_geometry_set_attribute(&job->instances, "color", 4, *colors);
    ag_geometry_set_attribute(&job->instances, "instance_position", 3, *positions);
    node.instances = &job->instances;
    job->scene = ag_scene(&node, 1);
    job->cameras[0] = ag_perspective_camera(45, 0.1f, 100);
    job->target = ag_render_target(bench->width, bench->height);
    job->gl.api.GenBuffers(2, job->instance_buffers);
    prepare_loop(job, instance_vertex, tint_fragment);
    time_job(bench, job, "100000 instances, uploaded each frame", draw_instances_by_hand);
}

BENCH(render_targets) {
    Job job = {bench->renderer};
    MUST(ag_gl_load(&job.gl, ag_headless_loader, &bench_error));
    MUST(ag_box_geometry(&job.shapes[0], 0.2f, 0.2f, 0.2f, &bench_error));
    MUST(ag_sphere_geometry(&job.shapes[1], 0.12f, 16, &bench_error));
    MUST(ag_plane_geometry(&job.shapes[2], 0.01f, 0.01f, &bench_error));
    for (int i = 0; i < AG_COUNT(job.shapes); i++)
        job.vertex_arrays[i] = upload_by_hand(&job.gl, &job.shapes[i]);
    static AgMaterial materials[MATERIALS];
    static AgNode nodes[MESHES];
    /* Boxes and balls take turns, so that no draws can be merged. */
    for (int i = 0; i < MESHES; i++) {
        materials[i % MATERIALS] = ag_lit_material(ag_hex((uint32_t)i * 2654435761U));
        nodes[i] = ag_node(&job.shapes[i % 2], &materials[i % MATERIALS]);
        scatter(&nodes[i], i, 4);
    }
    job.scene = ag_scene(nodes, MESHES);
    time_shadows(bench, &job);
    time_cube(bench, &job);
    time_instances(bench, &job);
    for (int i = 0; i < AG_COUNT(job.shapes); i++)
        ag_geometry_free(&job.shapes[i]);
}
