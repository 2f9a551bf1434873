#include "gl/program.h"

#include "base/fail.h"
#include "base/glsl.h"
#include "base/numbers.h"

#include "common.glsl.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SHADER_BYTES = 4 << 20 };

static const struct {
    GLenum gl;
    AgType type;
    const char *name;
    AgGlSampler sampler;
} types[] = {
    {GL_FLOAT, AG_TYPE_FLOAT, "float"},
    {GL_FLOAT_VEC2, AG_TYPE_VEC2, "vec2"},
    {GL_FLOAT_VEC3, AG_TYPE_VEC3, "vec3"},
    {GL_FLOAT_VEC4, AG_TYPE_VEC4, "vec4"},
    {GL_INT, AG_TYPE_INT, "int"},
    {GL_UNSIGNED_INT, AG_TYPE_UINT, "uint"},
    {GL_BOOL, AG_TYPE_BOOL, "bool"},
    {GL_FLOAT_MAT3, AG_TYPE_MAT3, "mat3"},
    {GL_FLOAT_MAT4, AG_TYPE_MAT4, "mat4"},
    {GL_SAMPLER_2D, AG_TYPE_TEXTURE, "sampler2D", {AG_SHAPE_2D}},
    {GL_SAMPLER_CUBE, AG_TYPE_TEXTURE, "samplerCube", {AG_SHAPE_CUBE}},
    {GL_SAMPLER_2D_ARRAY, AG_TYPE_TEXTURE, "sampler2DArray", {AG_SHAPE_ARRAY}},
    {GL_SAMPLER_3D, AG_TYPE_TEXTURE, "sampler3D", {AG_SHAPE_3D}},
    {GL_UNSIGNED_INT_SAMPLER_2D, AG_TYPE_TEXTURE, "usampler2D", {AG_SHAPE_2D, .ids = true}},
    {GL_UNSIGNED_INT_SAMPLER_CUBE, AG_TYPE_TEXTURE, "usamplerCube", {AG_SHAPE_CUBE, .ids = true}},
    {GL_UNSIGNED_INT_SAMPLER_2D_ARRAY,
     AG_TYPE_TEXTURE,
     "usampler2DArray",
     {AG_SHAPE_ARRAY, .ids = true}},
    {GL_UNSIGNED_INT_SAMPLER_3D, AG_TYPE_TEXTURE, "usampler3D", {AG_SHAPE_3D, .ids = true}},
    {GL_SAMPLER_2D_SHADOW, AG_TYPE_TEXTURE, "sampler2DShadow", {AG_SHAPE_2D, .compares = true}},
    {GL_SAMPLER_CUBE_SHADOW,
     AG_TYPE_TEXTURE,
     "samplerCubeShadow",
     {AG_SHAPE_CUBE, .compares = true}},
    {GL_SAMPLER_2D_ARRAY_SHADOW,
     AG_TYPE_TEXTURE,
     "sampler2DArrayShadow",
     {AG_SHAPE_ARRAY, .compares = true}},
    {GL_SAMPLER_2D_MULTISAMPLE, AG_TYPE_TEXTURE, "sampler2DMS", {AG_SHAPE_2D, .samples = true}},
    {GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE,
     AG_TYPE_TEXTURE,
     "usampler2DMS",
     {AG_SHAPE_2D, .ids = true, .samples = true}},
    {0, AG_TYPE_NONE, "type that no value can set"},
};

static int find_type(GLenum type) {
    int i = 0;
    while (types[i].gl && types[i].gl != type)
        i++;
    return i;
}

AgType ag_gl_value_type(GLenum type) {
    return types[find_type(type)].type;
}

const char *ag_gl_type_name(GLenum type) {
    return types[find_type(type)].name;
}

const char *ag_gl_sampler_name(AgGlSampler sampler) {
    int i = 0;
    while (types[i].gl &&
           (types[i].type != AG_TYPE_TEXTURE || !ag_gl_same_sampler(types[i].sampler, sampler)))
        i++;
    return types[i].name;
}

/* Copies the text without its #version, #line and #extension lines. The last go to the header,
 * since they must come before any code. */
static void split_directives(const char *text, AgText *header, AgText *body) {
    AgLexer lexer = {text};
    for (AgToken token; (token = ag_next_token(&lexer)).kind != AG_TOKEN_END;) {
        AgToken word = ag_token_is(token, "#") ? ag_peek_token(lexer) : (AgToken){0};
        bool is_line = ag_token_is(word, "line");
        if (!is_line && !ag_token_is(word, "version") && !ag_token_is(word, "extension"))
            continue;
        ag_text_append(body, text, (size_t)(token.start - text));
        text = lexer.cursor = token.start + strcspn(token.start, is_line ? "\r\n" : "/\r\n");
        if (ag_token_is(word, "extension"))
            ag_text_printf(header, "%.*s\n", (int)(text - token.start), token.start);
    }
    ag_text_add(body, text);
}

static int count_lines(const char *text) {
    int lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

static AgStatus compile(AgGl *gl, GLuint program, GLenum stage, const AgSource *source,
                        const char *label, AgError *error) {
    if (source->text.failed)
        return AG_OUT_OF_MEMORY(error);
    if (source->text.length > MAX_SHADER_BYTES)
        return AG_FAIL(error, AG_ERROR_LIMIT, "a shader of \"%s\" is past the limit of %d MiB",
                       label, MAX_SHADER_BYTES >> 20);
    AgText header = {0};
    AgText body = {0};
    ag_text_add(&header, gl->driver.gles ? "#version 300 es\n" : "#version 330 core\n");
    split_directives(source->text.chars, &header, &body);
    /* Warnings would push the errors out of the message. Other compilers ignore this pragma. */
    ag_text_add(&header, "#pragma warning(off)\n");
    ag_text_add(&header, common_glsl.source);

    /* It goes as one string, since drivers differ on whether lines are counted across several. */
    AgText whole = {0};
    if (!header.failed && !body.failed) {
        ag_text_add(&whole, header.chars);
        ag_text_add(&whole, body.chars);
    }

    AgStatus status = !whole.chars || whole.failed ? AG_OUT_OF_MEMORY(error) : AG_OK;
    if (status == AG_OK) {
        const GladGLContext *api = &gl->api;
        GLuint shader = api->CreateShader(stage);
        GLint compiled = 0;
        api->ShaderSource(shader, 1, (const char *[]){whole.chars}, NULL);
        api->CompileShader(shader);
        api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            char log[16384] = "";
            api->GetShaderInfoLog(shader, sizeof log, NULL, log);
            status = AG_FAIL(error, AG_ERROR_SHADER, "the %s shader of \"%s\" does not compile:",
                             stage == GL_VERTEX_SHADER ? "vertex" : "fragment", label);
            ag_source_explain_braces(source, error);
            ag_source_explain(source, count_lines(header.chars), log, error);
        }
        api->AttachShader(program, shader);
        api->DeleteShader(shader);
    }
    free(header.chars);
    free(body.chars);
    free(whole.chars);
    return status;
}

static AgStatus link(AgGl *gl, GLuint program, const char *label, AgError *error) {
    GLint linked = 0;
    gl->api.LinkProgram(program);
    gl->api.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return AG_OK;
    char log[4096] = "";
    gl->api.GetProgramInfoLog(program, sizeof log, NULL, log);
    ag_set_error(error, AG_ERROR_SHADER, "the shaders of \"%s\" do not link:", label);
    ag_source_explain(&(AgSource){0}, 0, log, error);
    return AG_ERROR_SHADER;
}

/* Lists uniforms or inputs, leaving out GL's own. NULL if memory runs out. */
static AgGlVariable *list_variables(AgGl *gl, GLuint program, bool uniforms, int *count) {
    const GladGLContext *api = &gl->api;
    GLint active = 0;
    api->GetProgramiv(program, uniforms ? GL_ACTIVE_UNIFORMS : GL_ACTIVE_ATTRIBUTES, &active);
    AgGlVariable *variables = calloc((size_t)active + 1, sizeof *variables);
    for (GLint i = 0; variables && i < active; i++) {
        AgGlVariable *variable = &variables[*count];
        char name[sizeof variable->name] = "";
        (uniforms ? api->GetActiveUniform : api->GetActiveAttrib)(
            program, (GLuint)i, sizeof name, NULL, &variable->count, &variable->type, name);
        variable->location =
            (uniforms ? api->GetUniformLocation : api->GetAttribLocation)(program, name);
        size_t length = strlen(name);
        if (length > 3 && strcmp(name + length - 3, "[0]") == 0)
            name[length - 3] = '\0';
        const char *unscoped = ag_unscoped_name(name, &variable->scope);
        memcpy(variable->name, unscoped, strlen(unscoped) + 1);
        *count += variable->location >= 0;
    }
    return variables;
}

static void read_initial_value(AgGl *gl, GLuint program, AgGlVariable *uniform) {
    AgType type = ag_gl_value_type(uniform->type);
    void *initial = uniform->initial;
    if (type == AG_TYPE_INT || type == AG_TYPE_BOOL)
        gl->api.GetUniformiv(program, uniform->location, initial);
    else if (type == AG_TYPE_UINT)
        gl->api.GetUniformuiv(program, uniform->location, initial);
    else if (type != AG_TYPE_NONE)
        gl->api.GetUniformfv(program, uniform->location, initial);
    memcpy(uniform->held, initial, sizeof uniform->held);
}

/* Left unset, these would read whatever a host has bound, or make GL drop the draw. */
static bool is_other_sampler(GLenum type) {
    return (type >= GL_SAMPLER_1D && type <= GL_SAMPLER_2D_RECT_SHADOW) ||
           (type >= GL_SAMPLER_1D_ARRAY && type <= GL_SAMPLER_CUBE_SHADOW) ||
           (type >= GL_INT_SAMPLER_1D && type <= GL_UNSIGNED_INT_SAMPLER_BUFFER) ||
           (type >= GL_SAMPLER_2D_MULTISAMPLE &&
            type <= GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY);
}

static AgStatus reflect(AgGl *gl, AgGlProgram *program, const char *label, AgError *error) {
    GLuint name = program->object.name;
    program->uniforms = list_variables(gl, name, true, &program->uniform_count);
    program->inputs = list_variables(gl, name, false, &program->input_count);
    if (!program->uniforms || !program->inputs)
        return AG_OUT_OF_MEMORY(error);

    GLint blocks = 0;
    gl->api.GetProgramiv(name, GL_ACTIVE_UNIFORM_BLOCKS, &blocks);
    if (blocks)
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "\"%s\" has a uniform block; declare plain uniforms", label);

    gl->api.UseProgram(name);
    int units = 0;
    for (int i = 0; i < program->uniform_count; i++) {
        AgGlVariable *uniform = &program->uniforms[i];
        uniform->unit = -1;
        read_initial_value(gl, name, uniform);
        bool is_texture = ag_gl_value_type(uniform->type) == AG_TYPE_TEXTURE;
        if (!is_texture && is_other_sampler(uniform->type))
            return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                           "\"%s\": the sampler \"%s\" is of a kind that no texture has; use a "
                           "sampler2D or its 3D, cube, array, unsigned or shadow form",
                           label, uniform->name);
        if (!is_texture)
            continue;
        if (uniform->count > 1)
            return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                           "\"%s\": the sampler \"%s\" is an array; declare each one by itself",
                           label, uniform->name);
        if (units == gl->driver.max_samplers)
            return AG_FAIL(error, AG_ERROR_LIMIT, "\"%s\" has more samplers than the limit of %d",
                           label, units);
        uniform->sampler = types[find_type(uniform->type)].sampler;
        uniform->unit = units++;
        gl->api.Uniform1i(uniform->location, uniform->unit);
    }
    return AG_OK;
}

AgStatus ag_gl_link(AgGl *gl, AgGlProgram *program, const char *label, const AgSource *vertex,
                    const AgSource *fragment, AgError *error) {
    *program = (AgGlProgram){ag_gl_create(gl, AG_GL_PROGRAM)};
    GLuint name = program->object.name;
    gl->stats.programs_compiled++;
    AgStatus status = compile(gl, name, GL_VERTEX_SHADER, vertex, label, error);
    if (status == AG_OK)
        status = compile(gl, name, GL_FRAGMENT_SHADER, fragment, label, error);
    if (status == AG_OK)
        status = link(gl, name, label, error);
    if (status == AG_OK)
        status = reflect(gl, program, label, error);
    if (status != AG_OK)
        ag_gl_free_program(gl, program);
    return status;
}

void ag_gl_free_program(AgGl *gl, AgGlProgram *program) {
    /* GL would keep a program that is in use. */
    gl->api.UseProgram(0);
    ag_gl_delete(gl, &program->object);
    free(program->uniforms);
    free(program->inputs);
    *program = (AgGlProgram){0};
}
