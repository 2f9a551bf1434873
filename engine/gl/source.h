/* GLSL put together from pieces, which remembers where each line came from. */
#ifndef AG_GL_SOURCE_H
#define AG_GL_SOURCE_H

#include "base/list.h"
#include "base/text.h"

#include <afterglow/basics.h>
#include <afterglow/error.h>

typedef struct AgSpan {
    int offset; /* into the text */
    const char *file;
    int line;
} AgSpan;

/* All zeros is empty. Append to `text`; its `failed` covers the spans too. */
typedef struct AgSource {
    AgText text;
    AG_LIST(AgSpan) spans;
} AgSource;

/* Says that what is appended next is this shader, line for line, and returns its text. */
const char *ag_source_begin(AgSource *source, const AgShader *shader);
/* Says that what is appended next is the engine's own. */
void ag_source_end(AgSource *source);
void ag_source_add(AgSource *source, const AgShader *shader);
void ag_source_free(AgSource *source);

/* Appends a compiler's log to the message, with the user's files, lines and names in it.
 * `header_lines` is how many lines the compiler saw ahead of this text. */
void ag_source_explain(const AgSource *source, int header_lines, const char *log, AgError *error);
/* Appends the place of a brace that has no partner, if there is one. Compilers notice that late. */
void ag_source_explain_braces(const AgSource *source, AgError *error);

/* Shaders that share a program keep their names apart in numbered scopes, as `ag3_name`. This
 * returns the name without that prefix, and its scope, which is 0 if it had none. */
const char *ag_unscoped_name(const char *name, int *scope);

/* What stands between the scope's number and the name. WebGL refuses two underscores in a row. */
static inline char ag_scope_separator(const char *name) {
    return name[0] == '_' ? 'x' : '_';
}

/* Folds a shader's text, or any bytes, into a program's key. */
uint64_t ag_hash_shader(uint64_t key, const AgShader *shader);
uint64_t ag_hash_string(uint64_t key, const char *string);
uint64_t ag_hash_bytes(uint64_t key, const void *bytes, size_t size);

#endif
