/* The parser writes each word out as it reads it, and goes back to insert what it then finds is
 * needed. It checks syntax only: types are the driver's to check. */
#ifndef AG_IMPORT_GLSL_PARSER_H
#define AG_IMPORT_GLSL_PARSER_H

#include "base/text.h"
#include "import/glsl/types.h"

typedef enum AgSymbolKind { AG_SYMBOL_VARIABLE, AG_SYMBOL_FUNCTION, AG_SYMBOL_STRUCT } AgSymbolKind;

typedef struct AgSymbol {
    AgWord name;
    AgSymbolKind kind;
    AgGlslType type; /* for a function, of its result */
    bool constant;
    bool is_output;   /* it stands for `ag_color` */
    int first, count; /* a function's parameters or a struct's fields, in `members` */
    int uniform;      /* 1 + its index among the result's uniforms, or 0 */
    int hidden;       /* the symbol that had its name before */
} AgSymbol;

typedef struct AgMember {
    AgWord name;
    AgGlslType type;
} AgMember;

typedef struct AgParser {
    AgUnit *unit;
    bool vertex;
    AgTranslation *result;
    AgWords words;
    int next;
    int depth;

    AgText out;
    AgWord place; /* of what was last written */

    AG_LIST(AgSymbol) symbols; /* those in scope, from 1 */
    AG_LIST(AgMember) members;
    int function; /* the symbol whose body this is; 0 at global scope */
    int initialisers;
} AgParser;

typedef struct AgExpression {
    AgGlslType type;
    bool constant;
    int start, end; /* in the output */
} AgExpression;

/* Reading and writing: parser.c. After a failure there are no more words. */

AgWord ag_peek(const AgParser *parser, int ahead);
bool ag_next_is(const AgParser *parser, const char *text);
/* Takes a word without writing it, though the output moves to its line. */
AgWord ag_skip(AgParser *parser);
AgWord ag_pass_on(AgParser *parser);
bool ag_accept(AgParser *parser, const char *text);
void ag_expect(AgParser *parser, const char *text);
void ag_unexpected(AgParser *parser, const char *wanted);
/* False, having failed, if the code nests too deeply. The caller lowers `depth` after a true. */
bool ag_descend(AgParser *parser);

AG_PRINTF(2, 3) void ag_emit(AgParser *parser, const char *format, ...);
/* Returns the text's length. */
int ag_insert(AgParser *parser, int offset, const char *text);
/* Converts the expression, if its type converts to that base. Returns how much longer it became. */
int ag_convert(AgParser *parser, AgExpression *expression, AgBase base);

/* Names: symbols.c. */

int ag_declare(AgParser *parser, AgSymbol symbol);
/* Forgets all but the first `count` symbols. */
void ag_leave_scope(AgParser *parser, int count);
/* The innermost variable or struct of that name, or NULL. It lasts until the next declaration. */
const AgSymbol *ag_find_symbol(const AgParser *parser, AgWord name);
/* The declared function that a call means, or NULL. */
const AgSymbol *ag_find_function(const AgParser *parser, AgWord name, const AgGlslType *arguments,
                                 int count);
/* The type that a word names, if any. */
AgGlslType ag_type_of_name(const AgParser *parser, AgWord word);
/* What goes before a name that is declared here, and before a field's. */
const char *ag_prefix(const AgParser *parser, AgWord declared);
const char *ag_field_prefix(AgWord field);
void ag_emit_type(AgParser *parser, AgGlslType type, AgWord name);

/* Uniforms: uniforms.c. */

/* An AgValue's vectors are always floats. So an ivec, uvec or bvec uniform is declared as a vec,
 * and converted wherever it is read. */
bool ag_is_set_as_floats(AgGlslType type);
/* Lists a uniform in the result, and returns the symbol's `uniform`. */
int ag_list_uniform(AgParser *parser, const AgSymbol *symbol, AgWord type_name);
/* NULL unless the name is a uniform's. */
AgDeclared *ag_find_uniform(const AgParser *parser, AgWord name);

/* The grammar. */

AgExpression ag_parse_expression(AgParser *parser);
/* One with no commas at its top. */
AgExpression ag_parse_assignment(AgParser *parser);
/* Any number of [size] or [], which make `type` an array. */
void ag_parse_array_sizes(AgParser *parser, AgGlslType *type);
bool ag_at_declaration(const AgParser *parser);
/* The declaration that starts a `for` has to stay one statement. */
void ag_parse_declaration(AgParser *parser, bool in_for);
/* From the opening brace up to the closing one, which is left. True if it ends with a `return`. */
bool ag_parse_statements(AgParser *parser);
/* Returns zero from the current function, unless it gives a struct or an array. */
void ag_emit_return(AgParser *parser);
/* Statements that zero a variable of any type. */
void ag_emit_zeroing(AgParser *parser, const char *variable, AgGlslType type);

#endif
