/* What a translation tells its caller about the uniforms that were declared. */
#include "import/glsl/parser.h"

#include <stdio.h>

enum { MAX_UNIFORMS = 512 };

bool ag_is_set_as_floats(AgGlslType type) {
    return ag_is_basic(type) && type.base != AG_BASE_FLOAT && type.rows > 1;
}

static AgType value_type(AgGlslType type) {
    static const AgType scalars[] = {[AG_BASE_OPAQUE] = AG_TYPE_TEXTURE,
                                     [AG_BASE_BOOL] = AG_TYPE_BOOL,
                                     [AG_BASE_INT] = AG_TYPE_INT,
                                     [AG_BASE_UINT] = AG_TYPE_UINT,
                                     [AG_BASE_FLOAT] = AG_TYPE_FLOAT};
    if (type.array || type.columns > 1)
        return AG_TYPE_NONE;
    return type.rows > 1 ? (AgType)(AG_TYPE_VEC2 + type.rows - 2) : scalars[type.base];
}

/* Empty if the name is not written on its line, as when a macro made it. */
static const char *text_after(const AgShader *shader, AgWord name) {
    AgLexer lexer = {ag_skip_lines(shader->source, name.line - shader->line)};
    const char *end = ag_skip_lines(lexer.cursor, 1);
    for (AgToken token; (token = ag_next_token(&lexer)).start < end;)
        if (ag_token_is(token, ag_text_of(name)))
            return lexer.cursor;
    return "";
}

int ag_list_uniform(AgParser *parser, const AgSymbol *symbol, AgWord type_name) {
    AgTranslation *result = parser->result;
    if (result->uniforms.count == MAX_UNIFORMS)
        ag_fail_at(parser->unit, symbol->name, AG_ERROR_LIMIT, "uniforms are past the limit of %d",
                   MAX_UNIFORMS);
    if (parser->unit->status != AG_OK)
        return 0;
    const AgPiece *piece = ag_piece_of(parser->unit, symbol->name);
    AgDeclared uniform = {
        .author = piece->author,
        .type = value_type(symbol->type),
        .shape = ag_word_is(type_name, "samplerCube") ? AG_SHAPE_CUBE
                 : ag_word_is(type_name, "sampler3D") ? AG_SHAPE_3D
                                                      : AG_SHAPE_2D,
        .rest = piece->author == AG_AUTHOR_USER ? text_after(&piece->shader, symbol->name) : "",
    };
    if (snprintf(uniform.name, sizeof uniform.name, "%s", ag_text_of(symbol->name)) >
        AG_MAX_GLSL_NAME)
        uniform.type = AG_TYPE_NONE;
    return ag_allocated(parser->unit, AG_PUSH(result->uniforms, uniform)) ? result->uniforms.count
                                                                          : 0;
}

AgDeclared *ag_find_uniform(const AgParser *parser, AgWord name) {
    const AgSymbol *symbol = ag_find_symbol(parser, name);
    return symbol && symbol->uniform ? &parser->result->uniforms.items[symbol->uniform - 1] : NULL;
}
