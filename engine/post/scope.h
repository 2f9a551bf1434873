/* Keeps apart the names of shaders that share a program. */
#ifndef AG_POST_SCOPE_H
#define AG_POST_SCOPE_H

#include "base/glsl.h"
#include "gl/source.h"

int ag_count_declarations(const char *text, const char *name);
bool ag_is_mentioned(const char *text, AgToken name);
/* Whether a parenthesis follows the name anywhere. */
bool ag_is_called(const char *text, const char *name);
/* Appends `preface` and then the shader, with the scope's prefix on all that the two declare. */
void ag_add_scoped(AgSource *source, int scope, const AgText *preface, const AgShader *shader);

#endif
