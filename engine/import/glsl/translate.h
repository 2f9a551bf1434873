/* Turns GLSL of any age into GLSL that both 330 core and 300 es accept, and that means the same on
 * every driver. It is preprocessed and parsed, so that:
 * - the file's names get a prefix, and cannot clash with keywords, built-ins or the engine's;
 * - integers are converted wherever desktop GLSL would do so unasked;
 * - variables start at zero, and global initialisers need not be constant. */
#ifndef AG_IMPORT_GLSL_TRANSLATE_H
#define AG_IMPORT_GLSL_TRANSLATE_H

#include "base/text.h"
#include "import/siblings.h"

#include <afterglow/value.h>

enum { AG_MAX_GLSL_NAME = 60 };

/* Who wrote a piece. Later ones may declare a name again, and hide the earlier. */
typedef enum AgAuthor {
    AG_AUTHOR_ENGINE, /* keeps its names; ag_initialise() runs the global initialisers */
    AG_AUTHOR_HEADER, /* declarations made on a file's behalf */
    AG_AUTHOR_USER,   /* its `out vec4` in a fragment shader is the engine's `ag_color` */
} AgAuthor;

typedef struct AgPiece {
    AgShader shader; /* one with no source is skipped */
    AgAuthor author;
} AgPiece;

/* A uniform that one of the pieces declares. */
typedef struct AgDeclared {
    char name[AG_MAX_GLSL_NAME + 1];
    AgAuthor author;
    AgType type;      /* of the value that sets it; AG_TYPE_NONE if there is no such type */
    AgShape shape;    /* of a sampler; a cube if it is ever read with three coordinates */
    bool used;        /* some expression names it */
    const char *rest; /* the user's text after its name, for the comments there */
} AgDeclared;

/* The caller frees `glsl` and `uniforms.items`. */
typedef struct AgTranslation {
    char *glsl; /* with #line directives that lead back to the pieces */
    AG_LIST(AgDeclared) uniforms;
} AgTranslation;

/* #include reads from `siblings`, and is refused if that is NULL. A failure leaves nothing to free.
 */
AgStatus ag_translate(const AgPiece *pieces, int count, bool vertex, AgSiblings *siblings,
                      AgTranslation *result, AgError *error);
/* How often a name, or a run of words, occurs in a result. */
int ag_count_mentions(const char *glsl, const char *name);
/* Appends a name, or a whole result, with its double underscores split up. WebGL refuses them. */
void ag_add_portable_names(AgText *text, const char *glsl);

#endif
