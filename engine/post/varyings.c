/* llvmpipe checks bounds for every uniform that a fragment reads, which costs five times what a
 * flat varying does. On such drivers, uniforms become varyings that the vertex shader fills. */
#include "post/varyings.h"

#include "base/glsl.h"
#include "base/numbers.h"
#include "post/scope.h"
#include "scene/values.h"

#include "varyings.vert.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RESERVED_COMPONENTS = 12, /* for the position, uv and packing */
    MAX_CANDIDATES = 256,
    MAX_NAME = 100,
};

typedef struct Rewrite {
    char *fragment;
    AgText vertex, copies;
    int free_components, candidates;
} Rewrite;

/* AG_TYPE_NONE for what cannot be a varying. */
static AgType type_named(AgToken token) {
    for (AgType type = AG_TYPE_FLOAT; type <= AG_TYPE_MAT4; type++)
        if (type != AG_TYPE_BOOL && ag_token_is(token, ag_type_name(type)))
            return type;
    return AG_TYPE_NONE;
}

static void make_varying(AgDeclaration declaration, void *user) {
    Rewrite *rewrite = user;
    AgLexer lexer = {declaration.statement};
    AgToken storage = ag_next_token(&lexer);
    AgType type = type_named(ag_next_token(&lexer));
    AgToken token = ag_next_token(&lexer);
    int components = ag_max(ag_float_count(type), 1);
    if (!ag_token_is(storage, "uniform") || !type || !ag_token_is(ag_next_token(&lexer), ";") ||
        token.length > MAX_NAME || components > rewrite->free_components ||
        rewrite->candidates++ >= MAX_CANDIDATES)
        return;
    char name[MAX_NAME + 1] = "";
    memcpy(name, token.start, (size_t)token.length);
    /* Leading zeros give the uniform a name of its own in the same scope. */
    int scope;
    const char *unscoped = ag_unscoped_name(name, &scope);
    char uniform[MAX_NAME + 16];
    snprintf(uniform, sizeof uniform, "ag%05d%c%s", scope, ag_scope_separator(unscoped), unscoped);
    /* A second declaration is a macro or lies under an #if, and either may change its meaning. */
    if (!ag_has_token(lexer.cursor, token) || ag_count_declarations(rewrite->fragment, name) > 1 ||
        ag_count_declarations(varyings_vert.source, name) ||
        (rewrite->vertex.chars && ag_count_declarations(rewrite->vertex.chars, uniform)))
        return;

    rewrite->free_components -= components;
    memcpy(rewrite->fragment + (storage.start - rewrite->fragment), "flat in",
           (size_t)storage.length);
    ag_text_printf(&rewrite->vertex, "uniform %s %s;\nflat out %s %s;\n", ag_type_name(type),
                   uniform, ag_type_name(type), name);
    ag_text_printf(&rewrite->copies, "%s = %s; ", name, uniform);
}

AgStatus ag_build_with_varyings(AgRenderer *renderer, uint64_t key, const char *label,
                                AgSource *fragment, AgProgram **program) {
    Rewrite rewrite = {fragment->text.chars,
                       .free_components =
                           ag_max_varying_components(renderer) - RESERVED_COMPONENTS};
    if (ag_renderer_driver(renderer)->software && !fragment->text.failed)
        ag_visit_declarations(rewrite.fragment, make_varying, &rewrite);
    if (rewrite.copies.chars)
        ag_text_printf(&rewrite.vertex, "#define COPY_UNIFORMS %s\n%s", rewrite.copies.chars,
                       varyings_vert.source);
    fragment->text.failed |= rewrite.vertex.failed || rewrite.copies.failed;
    bool has_varyings = rewrite.copies.chars && !fragment->text.failed;
    AgStatus status = ag_build_program(renderer, key, label,
                                       has_varyings ? &(AgShader){rewrite.vertex.chars} : NULL,
                                       fragment, program);
    free(rewrite.vertex.chars);
    free(rewrite.copies.chars);
    return status;
}
