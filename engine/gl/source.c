#include "gl/source.h"

#include "base/braces.h"
#include "base/fail.h"

#include <stdlib.h>
#include <string.h>

#include <xxhash.h>

static void mark(AgSource *source, const char *file, int line) {
    ag_text_add(&source->text, "\n");
    if (!AG_PUSH(source->spans, (AgSpan){source->text.length, file, line}))
        source->text.failed = true;
}

const char *ag_source_begin(AgSource *source, const AgShader *shader) {
    mark(source, shader->file ? shader->file : "shader", shader->line > 0 ? shader->line : 1);
    return ag_skip_bom(shader->source);
}

void ag_source_end(AgSource *source) {
    mark(source, NULL, 0);
}

void ag_source_add(AgSource *source, const AgShader *shader) {
    ag_text_add(&source->text, ag_source_begin(source, shader));
    ag_source_end(source);
}

void ag_source_free(AgSource *source) {
    free(source->text.chars);
    free(source->spans.items);
}

/* Follows `#line 12 "file"`, whose file is optional, if the text starts with one. */
static void follow_line_directive(const char *text, AgSpan *origin) {
    if (strncmp(text, "#line ", 6) != 0)
        return;
    char *rest;
    origin->line = (int)(strtoul(text + 6, &rest, 10) % 1000000000) - 1;
    if (strncmp(rest, " \"", 2) == 0)
        origin->file = rest + 2;
}

/* Where a line of the text came from. The file, if there is one, may end at a quotation mark. */
static AgSpan find_origin(const AgSource *source, long line) {
    AgSpan origin = {0};
    int span = 0;
    for (int offset = 0; offset < source->text.length; offset++) {
        while (span < source->spans.count && source->spans.items[span].offset <= offset)
            origin = source->spans.items[span++];
        if (line <= 1)
            break;
        follow_line_directive(source->text.chars + offset, &origin);
        if (source->text.chars[offset] == '\n') {
            line--;
            origin.line++;
        }
    }
    return origin;
}

/* Drivers begin a message with "0:12(5):", "0(12) :" or "ERROR: 0:12:". Returns what follows. */
static const char *read_location(const char *message, long *line) {
    const char *c = message + strspn(message, "ABCDEFGHIJKLMNOPQRSTUVWXYZ: ");
    if (c[0] != '0' || (c[1] != ':' && c[1] != '('))
        return NULL;
    char *end;
    *line = strtol(c + 2, &end, 10);
    return end + strspn(end, "(0123456789) :");
}

const char *ag_unscoped_name(const char *name, int *scope) {
    size_t digits = strncmp(name, "ag", 2) == 0 ? strspn(name + 2, "0123456789") : 0;
    bool scoped = digits > 0 && digits < 6 && (name[2 + digits] == '_' || name[2 + digits] == 'x');
    *scope = scoped ? (int)strtol(name + 2, NULL, 10) : 0;
    return scoped ? name + 3 + digits : name;
}

static void append_origin(AgSpan origin, AgError *error) {
    if (origin.file)
        ag_append_error(error, "%.*s:%d: ", (int)strcspn(origin.file, "\"\n"), origin.file,
                        origin.line);
}

static void explain_line(const AgSource *source, int header_lines, const char *message,
                         AgError *error) {
    ag_append_error(error, "\n");
    long line;
    const char *rest = read_location(message, &line);
    if (rest) {
        append_origin(find_origin(source, line - header_lines), error);
        message = rest;
    }
    for (int scope; *(message = ag_unscoped_name(message, &scope)) && *message != '\n'; message++)
        ag_append_error(error, "%c", *message);
}

void ag_source_explain(const AgSource *source, int header_lines, const char *log, AgError *error) {
    /* A compiler may list every overload of a call, which would push other errors out of the
     * message. */
    enum { MAX_FOR_ONE_LINE = 3 };
    long previous = -1;
    int repeats = 0;
    for (log += strspn(log, "\n"); *log; log += strspn(log, "\n")) {
        long line = -1;
        repeats = read_location(log, &line) && line == previous ? repeats + 1 : 0;
        previous = line;
        if (repeats < MAX_FOR_ONE_LINE)
            explain_line(source, header_lines, log, error);
        log += strcspn(log, "\n");
    }
}

void ag_source_explain_braces(const AgSource *source, AgError *error) {
    const char *brace = ag_find_unmatched_brace(source->text.chars);
    if (!brace)
        return;
    long line = 1;
    for (const char *c = source->text.chars; c < brace; c++)
        line += *c == '\n';
    ag_append_error(error, "\n");
    append_origin(find_origin(source, line), error);
    ag_append_error(error,
                    *brace == '{'
                        ? "the brace that opens here is never closed; add a }"
                        : "the brace that closes here was never opened; remove it, or add a {");
}

uint64_t ag_hash_bytes(uint64_t key, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, key);
}

uint64_t ag_hash_string(uint64_t key, const char *string) {
    return string ? ag_hash_bytes(key, string, strlen(string)) : key + 1;
}

uint64_t ag_hash_shader(uint64_t key, const AgShader *shader) {
    return ag_hash_string(key, shader ? shader->source : NULL);
}
