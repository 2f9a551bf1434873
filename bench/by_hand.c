#include "bench/by_hand.h"

#include "bench/bench.h"

#include <cglm/cglm.h>

GLuint link_by_hand(const AgGl *gl, const char *vertex, const char *fragment) {
    static const char *const inputs[] = {"position", "normal", "color", "instance_position"};
    const GladGLContext *api = &gl->api;
    GLuint program = api->CreateProgram();
    for (int i = 0; i < 2; i++) {
        const char *parts[] = {gl->driver.gles ? "#version 300 es\nprecision highp float;\n"
                                               : "#version 330\n",
                               i ? fragment : vertex};
        GLuint shader = api->CreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        api->ShaderSource(shader, 2, parts, NULL);
        api->CompileShader(shader);
        api->AttachShader(program, shader);
    }
    for (GLuint location = 0; location <= AT_INSTANCE_POSITION; location++)
        api->BindAttribLocation(program, location, inputs[location]);
    api->LinkProgram(program);
    return program;
}

GLuint upload_by_hand(const AgGl *gl, const AgGeometry *shape) {
    const GladGLContext *api = &gl->api;
    GLuint vertex_array, buffers[3];
    api->GenVertexArrays(1, &vertex_array);
    api->BindVertexArray(vertex_array);
    api->GenBuffers(3, buffers);
    for (GLuint i = AT_POSITION; i <= AT_NORMAL; i++) {
        api->BindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        api->BufferData(GL_ARRAY_BUFFER, shape->vertex_count * 12, shape->attributes[i].data,
                        GL_STATIC_DRAW);
        api->VertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, 0, NULL);
        api->EnableVertexAttribArray(i);
    }
    api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[2]);
    api->BufferData(GL_ELEMENT_ARRAY_BUFFER, shape->index_count * 4, shape->indices,
                    GL_STATIC_DRAW);
    return vertex_array;
}

void begin_by_hand(const AgGl *gl, GLuint program, GLuint framebuffer, const AgRenderTarget *target,
                   const AgScene *scene, const AgCamera *camera) {
    const GladGLContext *api = &gl->api;
    AgView view = ag_view(target->width, target->height);
    api->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    api->Viewport(0, 0, view.width, view.height);
    api->Enable(GL_DEPTH_TEST);
    api->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    api->UseProgram(program);
    api->VertexAttrib4f(AT_COLOR, 1, 1, 1, 1);
    float matrix[16];
    ag_camera_view_matrix(camera, matrix);
    api->UniformMatrix4fv(api->GetUniformLocation(program, "ag_view"), 1, GL_FALSE, matrix);
    ag_camera_projection_matrix(camera, &view, matrix);
    api->UniformMatrix4fv(api->GetUniformLocation(program, "ag_projection"), 1, GL_FALSE, matrix);
    api->Uniform3fv(api->GetUniformLocation(program, "ag_light_direction"), 1,
                    scene->light.direction);
    api->Uniform3f(api->GetUniformLocation(program, "ag_light_color"), 1, 1, 1);
}

void draw_by_hand(const AgGl *gl, const GLuint *programs, int program_count, const AgScene *scene,
                  const AgGeometry *shapes, const GLuint *vertex_arrays) {
    const GladGLContext *api = &gl->api;
    GLint model_at[2], normal_at[2], color_at[2];
    for (int i = 0; i < program_count; i++) {
        model_at[i] = api->GetUniformLocation(programs[i], "ag_model");
        normal_at[i] = api->GetUniformLocation(programs[i], "ag_normal_matrix");
        color_at[i] = api->GetUniformLocation(programs[i], "color");
    }
    AgMesh last = {0};
    for (int i = 0; i < scene->node_count; i++) {
        AgNode node = scene->nodes[i];
        versor rotation = {node.rotation[0], node.rotation[1], node.rotation[2], node.rotation[3]};
        mat4 model;
        mat3 normal;
        glm_translate_make(model, node.position);
        glm_quat_rotate(model, rotation, model);
        glm_scale(model, node.scale);
        glm_mat4_pick3(model, normal);
        int turn = i % program_count;
        if (program_count > 1)
            api->UseProgram(programs[turn]);
        api->UniformMatrix4fv(model_at[turn], 1, GL_FALSE, *model);
        if (normal_at[turn] >= 0)
            api->UniformMatrix3fv(normal_at[turn], 1, GL_FALSE, *normal);
        if (color_at[turn] >= 0 && node.mesh.material != last.material)
            api->Uniform4fv(color_at[turn], 1, node.mesh.material->uniforms[0].value.f);
        if (node.mesh.geometry != last.geometry)
            api->BindVertexArray(vertex_arrays[node.mesh.geometry - shapes]);
        api->DrawElements(GL_TRIANGLES, node.mesh.geometry->index_count, GL_UNSIGNED_INT, NULL);
        last = node.mesh;
    }
}

void finish_by_hand(const AgGl *gl) {
    gl->api.Finish();
    if (gl->api.GetError() != GL_NO_ERROR)
        die("the hand-written loop", "GL reports an error");
}

void scatter(AgNode *node, int index, float side) {
    for (int axis = 0; axis < 3; axis++)
        node->position[axis] =
            side * (float)(fmod(index * sqrt(2 + axis * (axis + 1) / 2.0), 1) - 0.5);
    ag_node_rotate(node, (float)index, 1, 2, 3);
}
