#include "gl/webgl.h"

#include "base/fail.h"
#include "webgl_functions.h"

#include <emscripten.h>
#include <stdlib.h>

enum { UNMASKED_RENDERER = 0x9246, OBJECT_BINDINGS = 14 };

/* clang-format off */

/* Emscripten reports an object that the page's own scripts made as 0, so restoring it would unbind
 * it. This lends it a temporary name, from a ring that is larger than one call can use. */
EM_JS(GLuint, ag_webgl_bound_name, (GLenum binding), {
    const object = GLctx.getParameter(binding);
    if (!object)
        return 0;
    const table = object instanceof WebGLTexture ? GL.textures
        : object instanceof WebGLBuffer ? GL.buffers
        : object instanceof WebGLFramebuffer ? GL.framebuffers
        : object instanceof WebGLRenderbuffer ? GL.renderbuffers
        : object instanceof WebGLSampler ? GL.samplers
        : object instanceof WebGLProgram ? GL.programs : GL.vaos;
    if (table[object.name] === object)
        return object.name;
    GL.agNames = GL.agNames || Array.from({length: 256}, () => GL.getNewId(table));
    GL.agNextName = ((GL.agNextName | 0) + 1) % GL.agNames.length;
    const name = GL.agNames[GL.agNextName];
    table[name] = object;
    return name;
})

EM_JS(GLint, ag_webgl_attached_name, (GLenum target, GLenum point, GLenum setting), {
    const object = GLctx.getFramebufferAttachmentParameter(target, point, setting);
    const table = object instanceof WebGLTexture ? GL.textures : GL.renderbuffers;
    return object ? object.name || Math.max(table.lastIndexOf(object), 0) : 0;
})

EM_JS(GLboolean, ag_webgl_is_texture, (GLuint name), { return !!GL.textures[name]; })
EM_JS(GLboolean, ag_webgl_is_framebuffer, (GLuint name), { return !!GL.framebuffers[name]; })
EM_JS(GLboolean, ag_webgl_is_renderbuffer, (GLuint name), { return !!GL.renderbuffers[name]; })
EM_JS(GLboolean, ag_webgl_is_program, (GLuint name), { return !!GL.programs[name]; })

EM_JS(bool, ag_webgl_is_current, (void), { return GLctx instanceof WebGL2RenderingContext && !GLctx.isContextLost(); })

EM_JS(bool, ag_webgl_enable, (const char *name), { return !!GLctx.getExtension(UTF8ToString(name)); })

/* WebGL signals a fence only after a return to the event loop, even after glFinish. Names only
 * increase, so a fence named before the last glFinish is known to have passed. */
EM_JS(void, ag_webgl_finish, (void), {
    GLctx.finish();
    GL.agFinished = GL.counter;
})

EM_JS(bool, ag_webgl_has_passed, (GLsync fence), {
    return fence < GL.agFinished ||
        GLctx.getSyncParameter(GL.syncs[fence], GLctx.SYNC_STATUS) !== GLctx.UNSIGNALED;
})

EM_JS(void, ag_webgl_read_buffer, (GLenum point, GLintptr offset, GLsizeiptr size, void *bytes), {
    GLctx.getBufferSubData(point, offset, HEAPU8.subarray(bytes, bytes + size));
})

/* clang-format on */

static void *mapped;

static void get_integers(GLenum name, GLint *values) {
    static const GLenum bindings[OBJECT_BINDINGS] = {
        GL_CURRENT_PROGRAM,           GL_VERTEX_ARRAY_BINDING,
        GL_ARRAY_BUFFER_BINDING,      GL_ELEMENT_ARRAY_BUFFER_BINDING,
        GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
        GL_DRAW_FRAMEBUFFER_BINDING,  GL_READ_FRAMEBUFFER_BINDING,
        GL_RENDERBUFFER_BINDING,      GL_SAMPLER_BINDING,
        GL_TEXTURE_BINDING_2D,        GL_TEXTURE_BINDING_CUBE_MAP,
        GL_TEXTURE_BINDING_2D_ARRAY,  GL_TEXTURE_BINDING_3D,
    };
    for (int i = 0; i < OBJECT_BINDINGS; i++) {
        if (name == bindings[i]) {
            *values = (GLint)ag_webgl_bound_name(name);
            return;
        }
    }
    original.GetIntegerv(name, values);
}

/* Emscripten does not know the names that the page has given to its own textures. */
static void get_attachment(GLenum target, GLenum point, GLenum setting, GLint *value) {
    if (setting == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
        *value = ag_webgl_attached_name(target, point, setting);
    else
        original.GetFramebufferAttachmentParameteriv(target, point, setting, value);
}

static const GLubyte *get_string(GLenum name) {
    return original.GetString(name == GL_RENDERER && ag_webgl_enable("WEBGL_debug_renderer_info")
                                  ? UNMASKED_RENDERER
                                  : name);
}

/* WebGL cannot wait for a fence. The read that follows a wait blocks by itself. */
static GLenum wait_for_fence(GLsync fence, GLbitfield flags, GLuint64 nanoseconds) {
    (void)flags;
    return nanoseconds || ag_webgl_has_passed(fence) ? GL_CONDITION_SATISFIED : GL_TIMEOUT_EXPIRED;
}

/* The engine maps one buffer at a time, and only to read it. */
static void *map_buffer(GLenum point, GLintptr offset, GLsizeiptr size, GLbitfield access) {
    (void)access;
    mapped = malloc((size_t)size);
    if (mapped)
        ag_webgl_read_buffer(point, offset, size, mapped);
    return mapped;
}

static GLboolean unmap_buffer(GLenum point) {
    (void)point;
    free(mapped);
    return GL_TRUE;
}

static void update_buffer(GLenum point, GLintptr offset, GLsizeiptr size, const void *bytes) {
    /* WebGL takes a size of 0 to mean all the rest of memory. */
    if (size)
        original.BufferSubData(point, offset, size, bytes);
}

AgStatus ag_load_webgl(GladGLContext *api, AgError *error) {
    if (!ag_webgl_is_current())
        return AG_FAIL(error, AG_ERROR_CONTEXT, "no WebGL 2 context is current, or it is lost");
    *api = original;
    api->EXT_color_buffer_float = ag_webgl_enable("EXT_color_buffer_float");
    api->EXT_color_buffer_half_float = ag_webgl_enable("EXT_color_buffer_half_float");
    api->EXT_float_blend = ag_webgl_enable("EXT_float_blend");
    api->EXT_texture_filter_anisotropic = ag_webgl_enable("EXT_texture_filter_anisotropic");
    api->OES_texture_float_linear = ag_webgl_enable("OES_texture_float_linear");
    api->Finish = ag_webgl_finish;
    api->GetIntegerv = get_integers;
    api->GetFramebufferAttachmentParameteriv = get_attachment;
    api->GetString = get_string;
    api->ClientWaitSync = wait_for_fence;
    api->MapBufferRange = map_buffer;
    api->UnmapBuffer = unmap_buffer;
    api->BufferSubData = update_buffer;
    api->IsTexture = ag_webgl_is_texture;
    api->IsFramebuffer = ag_webgl_is_framebuffer;
    api->IsRenderbuffer = ag_webgl_is_renderbuffer;
    api->IsProgram = ag_webgl_is_program;
    return AG_OK;
}
