/* Several shaders are joined into one program, so each one's global names get a prefix: its
 * scope. */
#ifndef AG_POST_SCOPE_H
#define AG_POST_SCOPE_H

#include "base/glsl.h"
#include "gl/source.h"

int ag_count_declarations(const char *text, const char *name);
/* Whether a parenthesis follows the name anywhere. */
bool ag_is_called(const char *text, const char *name);
/* Appends `preface` and then the shader, with the scope's prefix on all that the two declare. */
void ag_add_scoped(AgSource *source, int scope, const AgText *preface, const AgShader *shader);

#endif
