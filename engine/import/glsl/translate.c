#include "import/glsl/translate.h"

#include "import/glsl/parser.h"

#include "packing.glsl.h"

#include <stdlib.h>

static void parse_unit(AgParser *parser) {
    ag_emit(parser, "\nvoid ag_initialise();");
    for (AgWord word; (word = ag_peek(parser, 0)).spelling;) {
        if (ag_word_is(word, ";"))
            ag_skip(parser);
        else
            ag_parse_declaration(parser, false);
    }
    ag_emit(parser, "\nvoid ag_initialise() { ");
    for (int i = 0; i < parser->initialisers; i++)
        ag_emit(parser, "ag_initialise%d(); ", i);
    ag_emit(parser, "}\n");
}

void ag_add_portable_names(AgText *text, const char *glsl) {
    const char *pending = glsl;
    for (const char *c = glsl; *c; c++) {
        if (strncmp(c, "#line ", 6) == 0)
            c += strcspn(c, "\n") - 1;
        if (c[0] == '_' && c[1] == '_') {
            ag_text_append(text, pending, (size_t)(c + 1 - pending));
            ag_text_add(text, "0x");
            pending = c + 1;
        }
    }
    ag_text_add(text, pending);
}

AgStatus ag_translate(const AgPiece *pieces, int count, bool vertex, AgSiblings *siblings,
                      AgTranslation *result, AgError *error) {
    *result = (AgTranslation){0};
    AgUnit unit = {.siblings = siblings, .error = error};
    AgParser parser = {&unit, vertex, result};
    for (int i = 0; i < count; i++)
        ag_allocated(&unit, AG_PUSH(unit.pieces, pieces[i]));
    ag_preprocess(&unit, &parser.words);
    if (ag_allocated(&unit, AG_PUSH(parser.symbols, (AgSymbol){0})))
        parse_unit(&parser);
    AgText glsl = {0};
    if (unit.status == AG_OK && strstr(parser.out.chars, "2x16"))
        ag_text_add(&glsl, packing_glsl.source);
    if (unit.status == AG_OK)
        ag_add_portable_names(&glsl, parser.out.chars);
    ag_allocated(&unit, !glsl.failed);
    result->glsl = glsl.chars;
    if (unit.status != AG_OK) {
        free(result->glsl);
        free(result->uniforms.items);
    }
    free(parser.out.chars);
    free(parser.words.items);
    free(parser.symbols.items);
    free(parser.members.items);
    free(unit.pieces.items);
    ag_free_spellings(&unit);
    return unit.status;
}

int ag_count_mentions(const char *glsl, const char *name) {
    int count = 0;
    size_t length = strlen(name);
    for (const char *at = glsl; (at = strstr(at, name)); at += length)
        count += at > glsl && strchr(" \n(", at[-1]) && at[length] == ' ';
    return count;
}
