#include "gl/gl.h"

#include "base/fail.h"

int ag_gl_integer(AgGl *gl, GLenum name) {
    GLint value = 0;
    gl->api.GetIntegerv(name, &value);
    return value;
}

void ag_gl_enable(AgGl *gl, GLenum capability, bool enabled) {
    (enabled ? gl->api.Enable : gl->api.Disable)(capability);
}

static void count(AgStats *stats, AgGlKind kind, int change) {
    int *counters[] = {
        [AG_GL_FRAMEBUFFER] = &stats->framebuffers,   [AG_GL_RENDERBUFFER] = &stats->renderbuffers,
        [AG_GL_TEXTURE] = &stats->textures,           [AG_GL_BUFFER] = &stats->buffers,
        [AG_GL_VERTEX_ARRAY] = &stats->other_objects, [AG_GL_QUERY] = &stats->other_objects,
        [AG_GL_PROGRAM] = &stats->programs,
    };
    *counters[kind] += change;
}

AgGlObject ag_gl_create(AgGl *gl, AgGlKind kind) {
    const GladGLContext *api = &gl->api;
    const PFNGLGENBUFFERSPROC generate[] = {api->GenFramebuffers, api->GenRenderbuffers,
                                            api->GenTextures,     api->GenBuffers,
                                            api->GenVertexArrays, api->GenQueries};
    AgGlObject object = {.kind = kind};
    if (kind == AG_GL_PROGRAM)
        object.name = api->CreateProgram();
    else
        generate[kind](1, &object.name);
    count(&gl->stats, kind, object.name != 0);
    gl->stats.objects_created++;
    return object;
}

void ag_gl_set_bytes(AgGl *gl, AgGlObject *object, uint64_t bytes) {
    gl->stats.bytes += bytes - object->bytes;
    object->bytes = bytes;
}

void ag_gl_delete(AgGl *gl, AgGlObject *object) {
    const GladGLContext *api = &gl->api;
    const PFNGLDELETEBUFFERSPROC destroy[] = {api->DeleteFramebuffers, api->DeleteRenderbuffers,
                                              api->DeleteTextures,     api->DeleteBuffers,
                                              api->DeleteVertexArrays, api->DeleteQueries};
    if (!object->name)
        return;
    if (object->kind == AG_GL_PROGRAM)
        api->DeleteProgram(object->name);
    else
        destroy[object->kind](1, &object->name);
    gl->saved.may_be_deleted = true;
    count(&gl->stats, object->kind, -1);
    ag_gl_set_bytes(gl, object, 0);
    object->name = 0;
}

void ag_gl_forget_errors(AgGl *gl) {
    /* Bounded, because a lost context may report its error for ever. */
    for (int i = 0; i < 8 && gl->api.GetError() != GL_NO_ERROR; i++)
        continue;
}

AgStatus ag_gl_check_storage(AgGl *gl, const char *kind, const char *label, AgError *error) {
    GLenum code = gl->api.GetError();
    if (code == GL_NO_ERROR)
        return AG_OK;
    if (code == GL_OUT_OF_MEMORY)
        return AG_FAIL(error, AG_ERROR_MEMORY,
                       "%s \"%s\": the driver has no memory for it; make it smaller", kind,
                       ag_label(label));
    return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                   "%s \"%s\": the driver refuses its storage (GL error 0x%04x)", kind,
                   ag_label(label), code);
}
