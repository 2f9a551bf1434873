/* GLSL as lists of words, each of which knows where it was written. */
#ifndef AG_IMPORT_GLSL_WORDS_H
#define AG_IMPORT_GLSL_WORDS_H

#include "base/glsl.h"
#include "base/list.h"
#include "import/glsl/translate.h"

#include <string.h>

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

typedef struct AgMacro AgMacro;

/* One for each distinct text, with what that text means for now. */
typedef struct AgSpelling {
    UT_hash_handle hh;
    AgTokenKind kind;
    AgMacro *macro;
    int symbol; /* its innermost declaration; 0 is none */
    char text[];
} AgSpelling;

typedef struct AgWord {
    AgSpelling *spelling;
    int line;
    uint16_t piece;
    bool starts_line : 1, after_space : 1;
    bool spent; /* it names the macro that it came from, and is never expanded */
} AgWord;

typedef AG_LIST(AgWord) AgWords;

/* What the stages of one translation share. The first failure sticks, and ends every loop. */
typedef struct AgUnit {
    AG_LIST(AgPiece) pieces; /* those given, and then the files that they include */
    AgSiblings *siblings;
    AgSpelling *spellings;
    int work;
    AgStatus status;
    AgError *error;
} AgUnit;

AG_PRINTF(4, 5)
void ag_fail_at(AgUnit *unit, AgWord place, AgStatus status, const char *format, ...);
/* Returns `succeeded`, and records that memory ran out if it is false. */
bool ag_allocated(AgUnit *unit, bool succeeded);
/* Every word that is handled counts against a limit, which stops macros that multiply. */
bool ag_count_work(AgUnit *unit, AgWord word);

/* Appends the words of some text. `place` gives its piece and its first line. */
void ag_split_words(AgUnit *unit, const char *text, AgWord place, AgWords *words);
void ag_push_word(AgUnit *unit, AgWords *words, AgWord word);
void ag_free_spellings(AgUnit *unit);

/* Skips `lines` line breaks, and returns the start of the next line. */
const char *ag_skip_lines(const char *text, int lines);

static inline const AgPiece *ag_piece_of(const AgUnit *unit, AgWord word) {
    return &unit->pieces.items[word.piece];
}
/* Empty for no word. */
static inline const char *ag_text_of(AgWord word) {
    return word.spelling ? word.spelling->text : "";
}
static inline bool ag_word_is(AgWord word, const char *text) {
    return strcmp(ag_text_of(word), text) == 0;
}
static inline bool ag_is_name(AgWord word) {
    return word.spelling && word.spelling->kind == AG_TOKEN_NAME;
}
/* Whether the word is in a list such as "in out inout". */
bool ag_word_in(AgWord word, const char *list);

/* Runs the directives of each piece in turn, and appends what is left with its macros expanded. */
void ag_preprocess(AgUnit *unit, AgWords *result);

/* `words` is what follows #define. */
void ag_define_macro(AgUnit *unit, const AgWord *words, int count);
void ag_undefine_macro(AgSpelling *name);
void ag_expand_macros(AgUnit *unit, const AgWord *words, int count, AgWords *result);

#endif
