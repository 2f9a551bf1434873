#include "base/glsl.h"

#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_name_character(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static void skip_blanks(AgLexer *lexer) {
    for (const char *c = lexer->cursor;; lexer->cursor = c) {
        if (c[0] == '/' && c[1] == '/') {
            c += strcspn(c, "\r\n");
        } else if (c[0] == '/' && c[1] == '*') {
            const char *end = strstr(c + 2, "*/");
            c = end ? end + 2 : c + strlen(c);
        } else if (c[0] == '\\' && (c[1] == '\r' || c[1] == '\n')) {
            c += c[1] == '\r' && c[2] == '\n' ? 3 : 2;
        } else if (*c == '\n' || *c == '\r') {
            lexer->in_directive = false;
            c++;
        } else if (*c && (unsigned char)*c <= ' ') {
            c++;
        } else {
            return;
        }
    }
}

static const char *end_of_number(const char *c) {
    bool decimal = c[1] != 'x' && c[1] != 'X';
    while (is_name_character(*c) || *c == '.' ||
           (decimal && (*c == '-' || *c == '+') && (c[-1] == 'e' || c[-1] == 'E')))
        c++;
    return c;
}

AgToken ag_next_token(AgLexer *lexer) {
    skip_blanks(lexer);
    const char *start = lexer->cursor;
    const char *end = start;
    AgTokenKind kind = AG_TOKEN_END;
    if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1]))) {
        kind = AG_TOKEN_NUMBER;
        end = end_of_number(start);
    } else if (is_name_character(*start)) {
        kind = AG_TOKEN_NAME;
        while (is_name_character(*end))
            end++;
    } else if (*start) {
        kind = AG_TOKEN_SYMBOL;
        lexer->in_directive |= *start == '#';
        end++;
    }
    lexer->cursor = end;
    return (AgToken){kind, start, (int)(end - start), lexer->in_directive};
}

AgToken ag_peek_token(AgLexer lexer) {
    return ag_next_token(&lexer);
}

bool ag_token_is(AgToken token, const char *text) {
    return token.start && strncmp(token.start, text, (size_t)token.length) == 0 &&
           text[token.length] == '\0';
}

bool ag_token_is_one_of(AgToken token, const char *symbols) {
    return token.kind == AG_TOKEN_SYMBOL && strchr(symbols, *token.start);
}

bool ag_tokens_match(AgToken a, AgToken b) {
    return a.length == b.length && memcmp(a.start, b.start, (size_t)a.length) == 0;
}

bool ag_has_token(const char *text, AgToken wanted) {
    AgLexer lexer = {text};
    for (AgToken token; (token = ag_next_token(&lexer)).kind != AG_TOKEN_END;)
        if (ag_tokens_match(token, wanted))
            return true;
    return false;
}

bool ag_mentions(const char *text, const char *word) {
    return ag_has_token(text, (AgToken){AG_TOKEN_NAME, word, (int)strlen(word)});
}

/* Where a scan stands within a statement at global scope. */
typedef struct Statement {
    AgToken first, previous;
    int depth;
    bool in_initialiser, in_body;
} Statement;

static bool is_qualifier(AgToken token) {
    static const char *const qualifiers[] = {"const", "uniform", "in",      "out",
                                             "flat",  "highp",   "mediump", "lowp"};
    for (size_t i = 0; i < sizeof qualifiers / sizeof *qualifiers; i++)
        if (ag_token_is(token, qualifiers[i]))
            return true;
    return false;
}

/* A declared name follows its type or an earlier name, and is followed by one of a few symbols. */
static bool declares(const Statement *statement, AgToken token, AgToken next) {
    if (token.kind != AG_TOKEN_NAME || statement->depth > 0 || statement->in_initialiser ||
        ag_token_is(statement->first, "precision") || !ag_token_is_one_of(next, "(=;[,{"))
        return false;
    if (statement->previous.kind == AG_TOKEN_NAME)
        return !is_qualifier(statement->previous);
    return ag_token_is_one_of(statement->previous, "],}");
}

static void advance(Statement *statement, AgToken token) {
    if (statement->depth == 0 && ag_token_is(token, "{"))
        statement->in_body = ag_token_is(statement->previous, ")");
    statement->depth += ag_token_is_one_of(token, "([{") - ag_token_is_one_of(token, ")]}");
    statement->previous = token;
    if (statement->depth > 0)
        return;
    if (ag_token_is_one_of(token, "=,"))
        statement->in_initialiser = ag_token_is(token, "=");
    if (ag_token_is(token, ";") || statement->in_body)
        *statement = (Statement){0};
}

void ag_visit_declarations(const char *source, void (*visit)(AgDeclaration declaration, void *user),
                           void *user) {
    AgLexer lexer = {source};
    Statement statement = {0};
    for (AgToken token; (token = ag_next_token(&lexer)).kind != AG_TOKEN_END;) {
        if (token.in_directive) {
            AgLexer ahead = lexer;
            if (!ag_token_is(token, "#") || !ag_token_is(ag_next_token(&ahead), "define"))
                continue;
            AgToken name = ag_next_token(&ahead);
            if (name.kind == AG_TOKEN_NAME && name.in_directive)
                visit((AgDeclaration){name, token.start, true}, user);
            continue;
        }
        if (!statement.first.start)
            statement.first = token;
        if (declares(&statement, token, ag_peek_token(lexer)))
            visit((AgDeclaration){token, statement.first.start, false}, user);
        advance(&statement, token);
    }
}
