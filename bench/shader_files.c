/* Loaded shaders, against the same GLSL in a bare GL loop. */
#include "base/numbers.h"
#include "bench/bench.h"

#include <afterglow/assets.h>

#include <epoxy/gl.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define WAVES                                                                           \
    "void mainImage(out vec4 color, in vec2 at) { vec2 p = at / iResolution.y * 4.0;\n" \
    "for (float i = 1.0; i < 6.0; i++) p += sin(p.yx * i + iTime) / i;\n"               \
    "color = vec4(0.5 + 0.5 * cos(p.xyx + vec3(0.0, 2.0, 4.0)), 1.0); }\n"
#define FILTER "/*{\"INPUTS\": [{\"NAME\": \"image\", \"TYPE\": \"image\"}]}*/\n"

static const struct Case {
    const char *name, *text;
    bool feeds_back; /* `image` is its own last frame, and not the photograph */
} cases[] = {
    {"Shadertoy source", WAVES},
    {"ISF gradient",
     "/*{}*/ void main() { gl_FragColor = vec4(isf_FragNormCoord, fract(TIME), 1.0); }"},
    {"ISF invert", FILTER "void main() { vec4 c = IMG_THIS_PIXEL(image);\n"
                          "gl_FragColor = vec4(1.0 - c.rgb, c.a); }"},
    {"ISF edges",
     FILTER "void main() { vec2 p = gl_FragCoord.xy;\n"
            "vec4 x = IMG_PIXEL(image, p + vec2(1, 0)) - IMG_PIXEL(image, p - vec2(1, 0));\n"
            "vec4 y = IMG_PIXEL(image, p + vec2(0, 1)) - IMG_PIXEL(image, p - vec2(0, 1));\n"
            "gl_FragColor = vec4(sqrt(x * x + y * y).rgb, 1.0); }"},
    {"ISF feedback",
     "/*{\"PASSES\": [{\"TARGET\": \"image\", \"PERSISTENT\": true}]}*/\n"
     "void main() { gl_FragColor = mix(IMG_NORM_PIXEL(image, isf_FragNormCoord * 0.99),\n"
     "vec4(sin(isf_FragNormCoord * 9.0 + TIME), 0.5, 1.0), 0.1); }",
     true},
};

static const char bare_vertex[] =
    "out vec2 isf_FragNormCoord; void main() {\n"
    "isf_FragNormCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
    "gl_Position = vec4(isf_FragNormCoord * 2.0 - 1.0, 0.0, 1.0); }";
static const char bare_preamble[] =
    "in vec2 isf_FragNormCoord; out vec4 result; uniform sampler2D image;\n"
    "uniform vec3 iResolution; uniform float iTime;\n"
    "#define TIME iTime\n#define gl_FragColor result\n#define IMG_NORM_PIXEL texture\n"
    "#define IMG_THIS_PIXEL(i) texture(i, isf_FragNormCoord)\n"
    "#define IMG_PIXEL(i, p) texture(i, (p) / iResolution.xy)\n";

typedef struct Loop {
    const Bench *bench;
    bool feeds_back;
    GLuint textures[2], framebuffers[2], screen;
    GLint time_location;
    int frame;
} Loop;

static void attach(GLuint program, GLenum stage, const char *a, const char *b, const char *c) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, (const char *[]){"#version 330\n", a, b, c}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static GLuint new_framebuffer(const AgImage *photo, GLuint *texture) {
    GLuint framebuffer;
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, photo->width, photo->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, photo->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, *texture, 0);
    return framebuffer;
}

static void draw_bare(void *user) {
    Loop *loop = user;
    int read = loop->feeds_back ? loop->frame % 2 : 0;
    glBindFramebuffer(GL_FRAMEBUFFER, loop->feeds_back ? loop->framebuffers[!read] : loop->screen);
    glBindTexture(GL_TEXTURE_2D, loop->textures[read]);
    glUniform1f(loop->time_location, (float)loop->frame++ / 60);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    if (loop->feeds_back) {
        int width = loop->bench->width;
        int height = loop->bench->height;
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, loop->screen);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    glFinish();
}

static double bare_time(const Bench *bench, const struct Case *shader) {
    AgRenderer *context = open_peer_context(bench);
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, bare_vertex, "", "");
    attach(program, GL_FRAGMENT_SHADER, bare_preamble, shader->text,
           strstr(shader->text, "mainImage") ? "void main() { mainImage(result, gl_FragCoord.xy); }"
                                             : "");
    glLinkProgram(program);
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "iResolution"), (float)bench->width,
                (float)bench->height, 1);

    Loop loop = {bench, shader->feeds_back,
                 .time_location = glGetUniformLocation(program, "iTime")};
    GLuint corners;
    glGenVertexArrays(1, &corners);
    glBindVertexArray(corners);
    loop.screen = new_framebuffer(&bench->photo, &(GLuint){0});
    for (int i = 0; i < 2; i++)
        loop.framebuffers[i] = new_framebuffer(&bench->photo, &loop.textures[i]);
    glViewport(0, 0, bench->width, bench->height);
    double milliseconds = best_time(draw_bare, &loop);
    if (glGetError() != GL_NO_ERROR)
        die(shader->name, "the bare loop made a GL error");
    ag_renderer_destroy(context);
    return milliseconds;
}

static void save(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        die(path, "cannot be written");
}

typedef struct Session {
    const Bench *bench;
    AgAssets *assets;
    AgEffect effect;
    AgRenderTarget target;
} Session;

/* The text has never been seen before, so that no cache of the driver's has it. */
static void save_and_draw(void *user) {
    Session *session = user;
    AgRenderer *renderer = session->bench->renderer;
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    char text[512];
    snprintf(text, sizeof text, "#define iTime (iTime + 1.%09ld)\n" WAVES, now.tv_nsec);
    save("live.glsl", text);
    bool changed;
    MUST_RENDER(renderer, ag_assets_reload(renderer, session->assets, (AgLive){&session->effect, 1},
                                           &changed));
    if (!changed)
        die("live.glsl", "the save was missed");
    AgPicture picture = {.chain = ag_chain(&session->effect, 1)};
    MUST_RENDER(renderer, ag_render_picture(renderer, &picture, NULL, &session->target));
    ag_finish(renderer);
}

BENCH(shader_files) {
    Session session = {bench,
                       .target = ag_color_target(bench->width, bench->height, AG_FORMAT_RGBA16F)};
    MUST(ag_assets_create(&session.assets, &bench_error));
    AgPicture picture = ag_image_picture(ag_texture_from_image(bench->photo));
    picture.chain = ag_chain(&session.effect, 1);
    for (const struct Case *shader = cases; shader < cases + AG_COUNT(cases); shader++) {
        if (!wanted(shader->name))
            continue;
        save(shader->name, shader->text);
        MUST(ag_assets_load_effect(session.assets, shader->name, &session.effect, &bench_error));
        picture_row(bench, shader->name, &picture);
        if (bench->peers)
            peer("bare GL", bare_time(bench, shader));
    }
    if (wanted("save to frame")) {
        save("live.glsl", WAVES);
        MUST(ag_assets_load_effect(session.assets, "live.glsl", &session.effect, &bench_error));
        row("save to frame", best_time(save_and_draw, &session));
        note("the Shadertoy source: reload, compile and draw");
    }
    ag_assets_destroy(session.assets, bench->renderer);
}
