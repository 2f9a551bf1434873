#include "renderer/geometry.h"

#include "renderer/renderer.h"
#include "scene/check.h"
#include "scene/geometry.h"

/* A geometry keeps a few, so that programs can take turns with it. */
enum { VERTEX_ARRAYS = 4 };

typedef struct VertexArray {
    AgGlObject object;
    uint64_t wired_for; /* the input layout of the programs that it feeds, or 0 */
    uint32_t enabled;   /* the locations of those inputs */
} VertexArray;

struct AgGeometryStorage {
    AgEntry entry;
    AgGlBuffer vertices, indices;
    AgGeometry description; /* compared, never read through */
    VertexArray arrays[VERTEX_ARRAYS];
    unsigned rewirings;
};

static void release_entry(AgGl *gl, AgEntry *entry) {
    AgGeometryStorage *storage = (AgGeometryStorage *)entry;
    for (int i = 0; i < VERTEX_ARRAYS; i++)
        ag_gl_delete(gl, &storage->arrays[i].object);
    ag_gl_delete(gl, &storage->vertices.object);
    ag_gl_delete(gl, &storage->indices.object);
}

static const AgEntryKind geometry_kind = {sizeof(AgGeometryStorage), release_entry};

static bool same_arrays(const AgGeometry *a, const AgGeometry *b) {
    if (a->version != b->version || a->primitive != b->primitive ||
        a->vertex_count != b->vertex_count || a->indices != b->indices ||
        a->index_count != b->index_count || a->attribute_count != b->attribute_count)
        return false;
    for (int i = 0; i < a->attribute_count; i++) {
        const AgAttribute *x = &a->attributes[i];
        const AgAttribute *y = &b->attributes[i];
        if (x->name != y->name || x->components != y->components || x->data != y->data)
            return false;
    }
    return true;
}

/* What inputs with no attribute read. GL's own constants belong to the context, so to the host. */
static const float defaults[2][4] = {{0, 0, 0, 1}, {1, 1, 1, 1}};

/* The defaults and the attributes lie one after another in a single buffer. */
static size_t offset_of(const AgGeometry *geometry, int attribute) {
    size_t floats = 0;
    for (int i = 0; i < attribute; i++)
        floats += (size_t)geometry->attributes[i].components;
    return sizeof defaults + floats * (size_t)geometry->vertex_count * sizeof(float);
}

AgStatus ag_fill_buffer(AgGl *gl, AgGlBuffer *buffer, GLenum binding, size_t size, const void *data,
                        const char *label, AgError *error) {
    bool is_new = !buffer->object.name, grows = is_new || size > buffer->largest;
    if (is_new)
        buffer->object = ag_gl_create(gl, AG_GL_BUFFER);
    if (grows)
        ag_gl_forget_errors(gl);
    gl->api.BindBuffer(binding, buffer->object.name);
    gl->api.BufferData(binding, (GLsizeiptr)size, data, is_new ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW);
    ag_gl_set_bytes(gl, &buffer->object, size);
    if (grows) {
        AG_TRY(ag_gl_check_storage(gl, "geometry", label, error));
        buffer->largest = size;
    }
    return AG_OK;
}

static void bind_array(AgGl *gl, VertexArray *array) {
    if (!array->object.name)
        array->object = ag_gl_create(gl, AG_GL_VERTEX_ARRAY);
    gl->api.BindVertexArray(array->object.name);
}

static AgStatus upload(AgGl *gl, AgGeometryStorage *storage, const AgGeometry *geometry,
                       AgError *error) {
    bind_array(gl, &storage->arrays[0]);
    if (geometry->indices)
        AG_TRY(ag_fill_buffer(gl, &storage->indices, GL_ELEMENT_ARRAY_BUFFER,
                              (size_t)geometry->index_count * sizeof(uint32_t), geometry->indices,
                              geometry->label, error));
    AG_TRY(ag_fill_buffer(gl, &storage->vertices, GL_ARRAY_BUFFER,
                          offset_of(geometry, geometry->attribute_count), NULL, geometry->label,
                          error));
    gl->api.BufferSubData(GL_ARRAY_BUFFER, 0, sizeof defaults, defaults);
    for (int i = 0; i < geometry->attribute_count; i++) {
        size_t start = offset_of(geometry, i);
        gl->api.BufferSubData(GL_ARRAY_BUFFER, (GLintptr)start,
                              (GLsizeiptr)(offset_of(geometry, i + 1) - start),
                              geometry->attributes[i].data);
    }
    storage->description = *geometry;
    for (int i = 0; i < VERTEX_ARRAYS; i++)
        storage->arrays[i].wired_for = 0;
    return AG_OK;
}

AgStatus ag_geometry_prepare(AgRenderer *renderer, const AgGeometry *geometry,
                             AgGeometryStorage **storage) {
    *storage = ag_cache_find(&renderer->objects, geometry->id, &geometry_kind);
    if (*storage && same_arrays(&(*storage)->description, geometry))
        return AG_OK;
    AG_TRY(ag_geometry_check(geometry, &renderer->error));
    *storage = ag_cache_get(&renderer->objects, &renderer->gl, geometry->id, &geometry_kind);
    if (!*storage)
        return AG_OUT_OF_MEMORY(&renderer->error);
    AgStatus status = upload(&renderer->gl, *storage, geometry, &renderer->error);
    if (status != AG_OK)
        ag_cache_remove(&renderer->objects, &renderer->gl, geometry->id);
    return status;
}

bool ag_geometry_is_stored(const AgGeometryStorage *storage, const AgGeometry *geometry) {
    return same_arrays(&storage->description, geometry);
}

/* It moves on after every `divisor` instances, or with 0, after every vertex. */
static void feed(AgGl *gl, GLuint location, int components, int stride, size_t offset,
                 GLuint divisor) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer */
    const void *start = (const void *)offset;
    gl->api.VertexAttribPointer(location, components, GL_FLOAT, GL_FALSE, stride, start);
    gl->api.VertexAttribDivisor(location, divisor);
    gl->api.EnableVertexAttribArray(location);
}

void ag_feed_merged(AgGl *gl, const AgProgram *program, AgGlObject buffer, int first) {
    gl->api.BindBuffer(GL_ARRAY_BUFFER, buffer.name);
    size_t start = (size_t)first * sizeof(AgPlace);
    for (GLuint column = 0; column < 4; column++)
        feed(gl, (GLuint)program->merged_world + column, 4, sizeof(AgPlace),
             start + column * sizeof(float[4]), 1);
    if (program->merged_color >= 0)
        feed(gl, (GLuint)program->merged_color, 4, sizeof(AgPlace),
             start + offsetof(AgPlace, color), 1);
}

/* Feeds one location: an input, or a column of one that is a matrix. */
static void wire_column(AgGl *gl, AgBuffers vertices, AgBuffers instances,
                        const AgGlVariable *input, int column) {
    GLuint location = (GLuint)(input->location + column);
    const AgAttribute *attribute = ag_find_attribute(instances.geometry, input->name);
    bool per_instance = attribute != NULL;
    AgBuffers from = per_instance ? instances : vertices;
    if (!per_instance)
        attribute = ag_find_attribute(vertices.geometry, input->name);
    gl->api.BindBuffer(GL_ARRAY_BUFFER, from.storage->vertices.object.name);
    if (attribute && 4 * column < attribute->components)
        feed(gl, location, ag_min(attribute->components, 4),
             attribute->components * (int)sizeof(float),
             offset_of(from.geometry, (int)(attribute - from.geometry->attributes)) +
                 (size_t)column * sizeof(float[4]),
             per_instance);
    else
        feed(gl, location, 4, 0, strcmp(input->name, "color") == 0 ? sizeof *defaults : 0,
             AG_MAX_VERTICES);
}

/* The one that is wired for this layout, or else one that is free, or else each in turn. */
static VertexArray *choose_array(AgGeometryStorage *storage, uint64_t layout) {
    VertexArray *unused = NULL;
    for (int i = 0; i < VERTEX_ARRAYS; i++) {
        if (storage->arrays[i].wired_for == layout)
            return &storage->arrays[i];
        if (!unused && !storage->arrays[i].wired_for)
            unused = &storage->arrays[i];
    }
    return unused ? unused : &storage->arrays[storage->rewirings++ % VERTEX_ARRAYS];
}

void ag_geometry_bind(AgGl *gl, AgBuffers vertices, AgBuffers instances, const AgProgram *program) {
    /* The buffers of instances may change unseen, so their wiring is never kept. */
    uint64_t layout = instances.geometry ? 0 : program->input_layout;
    VertexArray *array = choose_array(vertices.storage, layout);
    bind_array(gl, array);
    if (layout && array->wired_for == layout)
        return;
    gl->api.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, vertices.storage->indices.object.name);
    for (GLuint location = 0; location < 32; location++)
        if (array->enabled >> location & 1)
            gl->api.DisableVertexAttribArray(location);
    array->enabled = 0;
    for (int i = 0; i < program->linked.input_count; i++) {
        const AgGlVariable *input = &program->linked.inputs[i];
        for (int column = 0; column < (input->type == GL_FLOAT_MAT4 ? 4 : 1); column++) {
            wire_column(gl, vertices, instances, input, column);
            array->enabled |= 1U << (input->location + column);
        }
    }
    array->wired_for = layout;
}

void ag_geometry_draw(AgGl *gl, const AgGeometry *geometry, int instances) {
    static const GLenum modes[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP,
                                   GL_POINTS};
    GLenum mode = modes[geometry->primitive];
    if (geometry->indices)
        gl->api.DrawElementsInstanced(mode, geometry->index_count, GL_UNSIGNED_INT, NULL,
                                      instances);
    else
        gl->api.DrawArraysInstanced(mode, 0, geometry->vertex_count, instances);
    gl->stats.draws++;
}
