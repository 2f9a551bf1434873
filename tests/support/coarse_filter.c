#include "support/coarse_filter.h"

#include "renderer/renderer.h"
#include "support/gl.h"

#include <stdio.h>

/* Defining texture() anew takes all of its forms. */
static const char lookups[] =
    "vec2 test_coarse(sampler2D s, vec2 at) {\n"
    "    vec2 steps = vec2(textureSize(s, 0)) * 256.0;\n"
    "    return floor(at * steps + 0.5) / steps;\n"
    "}\n"
    "vec4 coarse_texture(sampler2D s, vec2 at) {\n"
    "    return textureGrad(s, test_coarse(s, at), dFdx(at), dFdy(at));\n"
    "}\n"
    "vec4 coarse_lod(sampler2D s, vec2 at, float l) { return textureLod(s, test_coarse(s, at), l); "
    "}\n"
    "#define PLAIN(R, S, P) R coarse_texture(S s, P at) { return texture(s, at); }\n"
    "#define BIAS(R, S, P) R coarse_texture(S s, P at, float b) { return texture(s, at, b); }\n"
    "#define LOD(R, S, P) R coarse_lod(S s, P at, float l) { return textureLod(s, at, l); }\n"
    "#define ALL(R, S, P) PLAIN(R, S, P) BIAS(R, S, P) LOD(R, S, P)\n"
    "BIAS(vec4, sampler2D, vec2) ALL(uvec4, usampler2D, vec2) ALL(float, sampler2DShadow, vec3)\n"
    "ALL(ivec4, isampler2D, vec2)\n"
    "ALL(vec4, sampler3D, vec3) ALL(vec4, samplerCube, vec3) ALL(vec4, sampler2DArray, vec3)\n"
    "ALL(uvec4, usampler3D, vec3) ALL(uvec4, usamplerCube, vec3) ALL(uvec4, usampler2DArray, "
    "vec3)\n"
    "PLAIN(float, samplerCubeShadow, vec4) PLAIN(float, sampler2DArrayShadow, vec4)\n"
    "#undef PLAIN\n#undef BIAS\n#undef LOD\n#undef ALL\n"
    "#define texture coarse_texture\n"
    "#define textureLod coarse_lod\n";

static GladGLContext real;

static void GLAD_API_PTR set_source(GLuint shader, GLsizei count, const GLchar *const *strings,
                                    const GLint *lengths) {
    GLint stage;
    real.GetShaderiv(shader, GL_SHADER_TYPE, &stage);
    ck_assert(count == 1 && !lengths);
    const char *text = strings[0], *code = strstr(text, "#pragma");
    int line = 1;
    for (const char *c = text; c < code; c++)
        line += *c == '\n';
    char directive[32];
    snprintf(directive, sizeof directive, "#line %d\n", line);
    AgText whole = {0};
    ag_text_append(&whole, text, (size_t)(code - text));
    ag_text_add(&whole, stage == GL_FRAGMENT_SHADER ? lookups : "");
    ag_text_add(&whole, directive);
    ag_text_add(&whole, code);
    real.ShaderSource(shader, 1, (const char *[]){whole.chars}, NULL);
    free(whole.chars);
}

void imitate_coarse_filter(void) {
    if (renderer->gl.driver.gles || renderer->gl.api.ShaderSource == set_source)
        return;
    real = renderer->gl.api;
    renderer->gl.api.ShaderSource = set_source;
}

__attribute__((constructor)) static void follow_profile(void) {
    if (getenv("TEST_COARSE_FILTER"))
        after_opening = imitate_coarse_filter;
}
