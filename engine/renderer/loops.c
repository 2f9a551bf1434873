#include "renderer/loops.h"

#include "base/glsl.h"
#include "renderer/renderer.h"

#include "loop_check.frag.h"

/* A shader's own discards would be counted too. */
static bool loops_and_never_discards(const char *source) {
    bool loops = false;
    AgLexer lexer = {source};
    for (AgToken token; (token = ag_next_token(&lexer)).kind != AG_TOKEN_END;) {
        if (ag_token_is(token, "discard"))
            return false;
        loops |= ag_token_is(token, "for") || ag_token_is(token, "while");
    }
    return loops;
}

void ag_add_with_loop_check(AgRenderer *renderer, AgSource *source, const AgShader *shader) {
    /* GLES cannot count the pixels that a draw kept. */
    const AgDriverInfo *driver = &renderer->gl.driver;
    bool checks = strstr(driver->name, "llvmpipe") && !driver->gles &&
                  loops_and_never_discards(shader->source);
    if (checks)
        ag_text_add(&source->text, "#define main ag_checked_main");
    ag_source_add(source, shader);
    if (checks)
        ag_text_printf(&source->text, "#undef main\n%s", loop_check_frag.source);
}

bool ag_checks_loops(const AgRenderer *renderer, const AgProgram *program) {
    for (int i = 0; renderer->is_exporting && i < program->linked.uniform_count; i++)
        if (strcmp(program->linked.uniforms[i].name, "ag_checked_turns") == 0)
            return true;
    return false;
}

AgUniform ag_begin_loop_check(AgGl *gl, AgGlObject *query) {
    if (!query->name)
        *query = ag_gl_create(gl, AG_GL_QUERY);
    gl->api.BeginQuery(GL_SAMPLES_PASSED, query->name);
    return (AgUniform){"ag_checked_turns", ag_int(2)};
}

bool ag_end_loop_check(AgGl *gl, AgGlObject query, AgRect area) {
    GLuint kept = 0;
    gl->api.EndQuery(GL_SAMPLES_PASSED);
    gl->api.GetQueryObjectuiv(query.name, GL_QUERY_RESULT, &kept);
    return kept >= (GLuint)area.width * (GLuint)area.height;
}
