/* Just enough of GLSL's grammar to find and rename what a shader declares. It accepts any text. */
#ifndef AG_BASE_GLSL_H
#define AG_BASE_GLSL_H

#include <stdbool.h>

typedef enum AgTokenKind {
    AG_TOKEN_END,
    AG_TOKEN_NAME,
    AG_TOKEN_NUMBER,
    AG_TOKEN_SYMBOL
} AgTokenKind;

typedef struct AgToken {
    AgTokenKind kind;
    const char *start;
    int length;        /* symbols are single characters */
    bool in_directive; /* on a line that starts with # */
} AgToken;

/* Start one as {text}, and copy it to look ahead. */
typedef struct AgLexer {
    const char *cursor;
    bool in_directive;
} AgLexer;

/* Skips white space and comments. */
AgToken ag_next_token(AgLexer *lexer);
AgToken ag_peek_token(AgLexer lexer);
bool ag_token_is(AgToken token, const char *text);
bool ag_token_is_one_of(AgToken token, const char *symbols);
bool ag_tokens_match(AgToken a, AgToken b);
/* Whether the text has this token, or this word, outside its comments. */
bool ag_has_token(const char *text, AgToken wanted);
bool ag_mentions(const char *text, const char *word);

typedef struct AgDeclaration {
    AgToken name;
    const char *statement; /* where its statement starts, qualifiers included */
    bool is_macro;
} AgDeclaration;

/* Visits each global variable, function, struct and macro, in order. */
void ag_visit_declarations(const char *source, void (*visit)(AgDeclaration declaration, void *user),
                           void *user);

#endif
