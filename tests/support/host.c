#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "support/host.h"

#include <stdlib.h>

GladGLContext host;
static HostKind host_kind;
static int host_version;
static EGLDisplay display;
static EGLContext context;
static EGLSurface window;

AgGlFunction host_loader(const char *name) {
    return eglGetProcAddress(name);
}

void close_host(void) {
    if (!context)
        return;
    eglMakeCurrent(display, NULL, NULL, NULL);
    eglDestroySurface(display, window);
    eglDestroyContext(display, context);
    context = NULL;
}

static void close_at_end(void *unused) {
    (void)unused;
    close_host();
}

void open_host(HostKind kind, bool srgb_window) {
    static const EGLint wanted[] = {EGL_SURFACE_TYPE,
                                    EGL_PBUFFER_BIT,
                                    EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT | EGL_OPENGL_ES3_BIT,
                                    EGL_RED_SIZE,
                                    8,
                                    EGL_ALPHA_SIZE,
                                    8,
                                    EGL_NONE};
    static const EGLint versions[][5] = {
        [HOST_CORE] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE},
        [HOST_COMPATIBILITY] = {EGL_NONE},
        [HOST_GLES] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE},
    };
    const EGLint size[] = {
        EGL_WIDTH,         HOST_WIDTH,
        EGL_HEIGHT,        HOST_HEIGHT,
        EGL_GL_COLORSPACE, srgb_window ? EGL_GL_COLORSPACE_SRGB : EGL_GL_COLORSPACE_LINEAR,
        EGL_NONE};
    if (!display)
        after_test(close_at_end, NULL);
    close_host();
    EGLConfig config;
    EGLint count;
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    ck_assert(eglInitialize(display, NULL, NULL));
    ck_assert(eglChooseConfig(display, wanted, &config, 1, &count) && count);
    eglBindAPI(kind == HOST_GLES ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    context = eglCreateContext(display, config, NULL, versions[kind]);
    window = eglCreatePbufferSurface(display, config, size);
    ck_assert(context && window && eglMakeCurrent(display, window, window, context));
    AgGl gl = {0};
    ASSERT_OK(ag_gl_load(&gl, host_loader, &error));
    host = gl.api;
    host_kind = kind;
    host_version = gl.version;
}

static void close_hosted_renderer(void *given) {
    ag_renderer_destroy(given);
}

void open_hosted_renderer(AgGlLoader loader, bool exclusive) {
    AgRendererOptions options = {.loader = loader, .exclusive = exclusive};
    ASSERT_OK(ag_renderer_create(&renderer, &options, &error));
    after_test(close_hosted_renderer, renderer);
}

static void bind_decoys(void) {
    static const char *const sources[] = {"#version 300 es\nvoid main() { gl_Position = vec4(0); }",
                                          "#version 300 es\nvoid main() {}"};
    GLuint name = host.CreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = host.CreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        host.ShaderSource(shader, 1, &sources[i], NULL);
        host.CompileShader(shader);
        host.AttachShader(name, shader);
    }
    host.LinkProgram(name);
    host.UseProgram(name);
    host.GenVertexArrays(1, &name);
    host.BindVertexArray(name);
    static const GLenum buffers[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
                                     GL_PIXEL_UNPACK_BUFFER};
    for (int i = 0; i < AG_COUNT(buffers); i++) {
        host.GenBuffers(1, &name);
        host.BindBuffer(buffers[i], name);
    }
    if (host.ARB_query_buffer_object) {
        host.GenBuffers(1, &name);
        host.BindBuffer(GL_QUERY_BUFFER, name);
    }
    for (int i = 0; i < 2; i++) {
        host.GenFramebuffers(1, &name);
        host.BindFramebuffer(i ? GL_READ_FRAMEBUFFER : GL_DRAW_FRAMEBUFFER, name);
    }
    host.GenRenderbuffers(1, &name);
    host.BindRenderbuffer(GL_RENDERBUFFER, name);
    for (GLuint unit = 0; unit < 6; unit++) {
        host.VertexAttrib4f(unit + 1, 9, 8, 7, 6);
        host.ActiveTexture(GL_TEXTURE0 + unit);
        host.GenTextures(1, &name);
        host.BindTexture(GL_TEXTURE_2D, name);
        host.GenSamplers(1, &name);
        host.SamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        host.BindSampler(unit, name);
        host.GenTextures(1, &name);
        host.BindTexture(host_kind == HOST_GLES ? GL_TEXTURE_3D : GL_TEXTURE_2D_MULTISAMPLE, name);
        host.GenTextures(1, &name);
        host.BindTexture(unit % 2 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_CUBE_MAP, name);
    }
}

static void spoil_desktop_state(void) {
    static const GLenum switches[] = {
        GL_COLOR_LOGIC_OP,    GL_CLIP_DISTANCE0,      GL_CLIP_DISTANCE7, GL_DEPTH_CLAMP,
        GL_PRIMITIVE_RESTART, GL_SAMPLE_ALPHA_TO_ONE, GL_POLYGON_SMOOTH, GL_FRAMEBUFFER_SRGB};
    for (int i = 0; i < AG_COUNT(switches); i++)
        host.Enable(switches[i]);
    host.Disable(GL_MULTISAMPLE);
    host.LogicOp(GL_INVERT);
    host.DepthRange(0.7, 0.2);
    host.PolygonMode(host_kind == HOST_CORE ? GL_FRONT_AND_BACK : GL_FRONT, GL_LINE);
    host.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    host.ClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    host.PixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
    host.PixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    if (host_kind == HOST_COMPATIBILITY) {
        host.Enable(0x0BC0); /* GL_ALPHA_TEST */
        ((void (*)(GLenum, float))host_loader("glAlphaFunc"))(GL_NEVER, 0);
    }
}

void spoil_host_state(void) {
    static const GLenum switches[] = {GL_BLEND,
                                      GL_CULL_FACE,
                                      GL_DEPTH_TEST,
                                      GL_SCISSOR_TEST,
                                      GL_STENCIL_TEST,
                                      GL_RASTERIZER_DISCARD,
                                      GL_POLYGON_OFFSET_FILL,
                                      GL_SAMPLE_COVERAGE,
                                      GL_SAMPLE_ALPHA_TO_COVERAGE};
    static const GLenum packing[] = {
        GL_PACK_ALIGNMENT,      GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,   GL_PACK_SKIP_PIXELS,
        GL_UNPACK_ALIGNMENT,    GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
        GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};
    for (int i = 0; i < AG_COUNT(switches); i++)
        host.Enable(switches[i]);
    for (int i = 0; i < AG_COUNT(packing); i++)
        host.PixelStorei(packing[i], 8);
    host.Viewport(1, 2, 3, 4);
    host.Scissor(2, 1, 1, 1);
    host.BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_DST_ALPHA, GL_ZERO);
    host.BlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MIN);
    host.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    host.CullFace(GL_FRONT_AND_BACK);
    host.FrontFace(GL_CW);
    host.DepthFunc(GL_NEVER);
    host.DepthMask(GL_FALSE);
    host.StencilFuncSeparate(GL_FRONT, GL_NEVER, 5, 0);
    host.StencilFuncSeparate(GL_BACK, GL_LESS, 6, 0x70);
    host.StencilMaskSeparate(GL_FRONT, 0);
    host.StencilOpSeparate(GL_BACK, GL_ZERO, GL_INCR, GL_INVERT);
    host.PolygonOffset(0, 1e6f);
    host.SampleCoverage(0.25f, GL_FALSE);
    host.LineWidth(3);
    if (host.Enablei) {
        host.Disablei(GL_BLEND, 2);
        host.ColorMaski(5, GL_TRUE, GL_FALSE, GL_FALSE, GL_TRUE);
    }
    if (host.BlendFuncSeparateiARB)
        host.BlendFuncSeparateiARB(1, GL_ONE, GL_ONE, GL_SRC_ALPHA, GL_ONE);
    if (host.ClipControl)
        host.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    if (host.MESA_pack_invert)
        host.PixelStorei(GL_PACK_INVERT_MESA, GL_TRUE);
    if (host.ANGLE_pack_reverse_row_order)
        host.PixelStorei(GL_PACK_REVERSE_ROW_ORDER_ANGLE, GL_TRUE);
    if (host_version >= 31) {
        host.Enable(GL_SAMPLE_MASK);
        ((PFNGLSAMPLEMASKIPROC)host_loader("glSampleMaski"))(0, 1);
    }
    if (host_kind == HOST_GLES)
        host.DepthRangef(0.7f, 0.2f);
    else
        spoil_desktop_state();
    bind_decoys();
    ck_assert_uint_eq(host.GetError(), GL_NO_ERROR);
}

enum { QUERIES = 0x9400, SLOTS = 8, VALUES = 4 };

struct HostState {
    float plain[QUERIES][VALUES];
    int slots[SLOTS][12][VALUES];
};

static void query_slot(GLuint slot, int answers[][VALUES]) {
    static const GLenum by_unit[] = {GL_TEXTURE_BINDING_2D,       GL_TEXTURE_BINDING_2D_MULTISAMPLE,
                                     GL_TEXTURE_BINDING_CUBE_MAP, GL_TEXTURE_BINDING_2D_ARRAY,
                                     GL_TEXTURE_BINDING_3D,       GL_SAMPLER_BINDING};
    static const GLenum by_index[] = {GL_BLEND, GL_COLOR_WRITEMASK, GL_BLEND_SRC_RGB,
                                      GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_ALPHA};
    host.ActiveTexture(GL_TEXTURE0 + slot);
    for (int i = 0; i < AG_COUNT(by_unit); i++)
        host.GetIntegerv(by_unit[i], *answers++);
    for (int i = 0; i < AG_COUNT(by_index); i++)
        host.GetIntegeri_v(by_index[i], slot, *answers++);
    host.GetVertexAttribiv(slot, GL_CURRENT_VERTEX_ATTRIB, *answers);
}

/* Every number is tried as a name, so that this shares no list with the engine. */
HostState *query_host_state(void) {
    static float answer[4096];
    ck_assert_uint_eq(host.GetError(), GL_NO_ERROR);
    HostState *state = calloc(1, sizeof *state);
    after_test(free, state);
    for (GLenum name = 0; name < QUERIES; name++) {
        /* Free memory comes and goes, like time. */
        if (name == GL_TIMESTAMP || (name >= 0x87FB && name <= 0x87FD) ||
            (name >= 0x9047 && name <= 0x904B))
            continue;
        memset(answer, 0, sizeof state->plain[name]);
        host.GetFloatv(name, answer);
        memcpy(state->plain[name], answer, sizeof state->plain[name]);
    }
    for (GLuint slot = 0; slot < SLOTS; slot++)
        query_slot(slot, state->slots[slot]);
    host.ActiveTexture((GLenum)state->plain[GL_ACTIVE_TEXTURE][0]);
    host.GetError();
    return state;
}

void assert_host_state(const HostState *expected) {
    const HostState *actual = query_host_state();
    for (int name = 0; name < QUERIES; name++)
        if (memcmp(actual->plain[name], expected->plain[name], sizeof actual->plain[name]) != 0)
            ck_abort_msg("state 0x%04X went from %g to %g", name, expected->plain[name][0],
                         actual->plain[name][0]);
    ck_assert_mem_eq(actual->slots, expected->slots, sizeof actual->slots);
}
