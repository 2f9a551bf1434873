#include "base/braces.h"

#include "base/glsl.h"

#include <string.h>

enum { MAX_NESTING = 64 };

typedef struct Brace {
    const char *at;
    size_t indentation; /* of its line */
} Brace;

typedef struct Scan {
    Brace open[MAX_NESTING];
    int depth;
    /* The first braces that pair with one at another indentation. */
    const char *closed_late, *closes_early;
} Scan;

static void close_brace(Scan *scan, Brace brace, bool starts_line) {
    Brace opening = scan->open[--scan->depth];
    if (starts_line && brace.indentation < opening.indentation && !scan->closed_late)
        scan->closed_late = opening.at;
    if (starts_line && brace.indentation > opening.indentation && !scan->closes_early)
        scan->closes_early = brace.at;
}

const char *ag_find_unmatched_brace(const char *text) {
    Scan scan = {0};
    AgLexer lexer = {text};
    const char *line = text, *seen = text;
    size_t indentation = strspn(line, " \t");
    for (AgToken token; (token = ag_next_token(&lexer)).kind != AG_TOKEN_END;) {
        for (; seen < token.start; seen++)
            if (*seen == '\n')
                indentation = strspn(line = seen + 1, " \t");
        if (token.in_directive || !ag_token_is_one_of(token, "{}"))
            continue;
        Brace brace = {token.start, indentation};
        if (*token.start == '}' && scan.depth == 0)
            return scan.closes_early ? scan.closes_early : brace.at;
        if (*token.start == '}')
            close_brace(&scan, brace, token.start == line + indentation);
        else if (scan.depth < MAX_NESTING)
            scan.open[scan.depth++] = brace;
        else
            return NULL;
    }
    if (scan.depth == 0)
        return NULL;
    return scan.closed_late ? scan.closed_late : scan.open[scan.depth - 1].at;
}
