#include "post/scope.h"

#include <stdlib.h>
#include <string.h>

typedef struct Names {
    AG_LIST(AgDeclaration) list;
    bool failed;
} Names;

typedef struct Search {
    const char *name;
    int found;
} Search;

static void compare(AgDeclaration declaration, void *user) {
    Search *search = user;
    search->found += ag_token_is(declaration.name, search->name);
}

int ag_count_declarations(const char *text, const char *name) {
    Search search = {name};
    ag_visit_declarations(ag_skip_bom(text), compare, &search);
    return search.found;
}

bool ag_is_called(const char *text, const char *name) {
    AgLexer lexer = {text};
    for (AgToken token; (token = ag_next_token(&lexer)).kind != AG_TOKEN_END;)
        if (ag_token_is(token, name) && ag_token_is(ag_peek_token(lexer), "("))
            return true;
    return false;
}

static void collect(AgDeclaration declaration, void *user) {
    Names *names = user;
    /* A shader that redeclares one of the engine's names gets an error from the compiler. */
    if (strncmp(declaration.name.start, "ag_", 3) != 0)
        names->failed |= !AG_PUSH(names->list, declaration);
}

/* A macro replaces a member's name as it would any other. */
static bool is_renamed(const Names *names, AgToken token, bool is_member) {
    for (int i = 0; i < names->list.count; i++)
        if (ag_tokens_match(names->list.items[i].name, token) &&
            (!is_member || names->list.items[i].is_macro))
            return true;
    return false;
}

static void add_renamed(AgText *out, int scope, const Names *names, const char *text) {
    AgLexer lexer = {text};
    AgToken previous = {0};
    bool in_struct = false;
    for (AgToken token; (token = ag_next_token(&lexer)).kind != AG_TOKEN_END; previous = token) {
        in_struct = ag_token_is(token, "struct") || (in_struct && !ag_token_is(token, "}"));
        if (token.kind != AG_TOKEN_NAME || ag_token_is(previous, "#"))
            continue;
        bool is_member =
            ag_token_is(previous, ".") || (in_struct && !ag_token_is_one_of(previous, "{;") &&
                                           ag_token_is_one_of(ag_peek_token(lexer), ";,["));
        if (!is_renamed(names, token, is_member))
            continue;
        ag_text_append(out, text, (size_t)(token.start - text));
        ag_text_printf(out, "ag%d%c", scope, ag_scope_separator(token.start));
        text = token.start;
    }
    ag_text_add(out, text);
}

void ag_add_scoped(AgSource *source, int scope, const AgText *preface, const AgShader *shader) {
    const char *before = preface->chars ? preface->chars : "";
    Names names = {0};
    ag_visit_declarations(before, collect, &names);
    ag_visit_declarations(ag_skip_bom(shader->source), collect, &names);
    add_renamed(&source->text, scope, &names, before);
    add_renamed(&source->text, scope, &names, ag_source_begin(source, shader));
    ag_source_end(source);
    source->text.failed |= names.failed || preface->failed;
    free(names.list.items);
}
