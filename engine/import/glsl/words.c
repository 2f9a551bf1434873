#include "import/glsl/words.h"

#include "base/fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_WORK = 6000000, MAX_WORD_LENGTH = 1000 };

void ag_fail_at(AgUnit *unit, AgWord place, AgStatus status, const char *format, ...) {
    if (unit->status != AG_OK)
        return;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    /* A fault that shows only in what the engine appends belongs to the text before it. */
    const AgPiece *piece = ag_piece_of(unit, place);
    if (place.piece > 0 && piece->author == AG_AUTHOR_ENGINE)
        unit->status = AG_FAIL(unit->error, status, "%s: %s", piece[-1].shader.file, cause);
    else
        unit->status =
            AG_FAIL(unit->error, status, "%s:%d: %s", piece->shader.file, place.line, cause);
}

bool ag_allocated(AgUnit *unit, bool succeeded) {
    if (!succeeded && unit->status == AG_OK)
        unit->status = AG_OUT_OF_MEMORY(unit->error);
    return succeeded;
}

bool ag_count_work(AgUnit *unit, AgWord word) {
    if (word.line && unit->work >= MAX_WORK)
        ag_fail_at(unit, word, AG_ERROR_LIMIT, "its macros expand past the limit");
    else
        unit->work++;
    return unit->status == AG_OK;
}

void ag_push_word(AgUnit *unit, AgWords *words, AgWord word) {
    if (ag_count_work(unit, word))
        ag_allocated(unit, AG_PUSH(*words, word));
}

bool ag_word_in(AgWord word, const char *list) {
    const char *text = ag_text_of(word);
    size_t length = strlen(text);
    for (const char *at = list; length && (at = strstr(at, text)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static AgSpelling *spell(AgUnit *unit, AgToken token) {
    AgSpelling *spelling;
    unsigned length = (unsigned)token.length;
    HASH_FIND(hh, unit->spellings, token.start, length, spelling);
    if (spelling)
        return spelling;
    spelling = calloc(1, sizeof *spelling + length + 1);
    if (!spelling)
        return NULL;
    spelling->kind = token.kind;
    memcpy(spelling->text, token.start, length);
    HASH_ADD_KEYPTR(hh, unit->spellings, spelling->text, length, spelling);
    if (spelling->hh.tbl)
        return spelling;
    free(spelling);
    return NULL;
}

void ag_free_spellings(AgUnit *unit) {
    AgSpelling *spelling = unit->spellings;
    HASH_CLEAR(hh, unit->spellings);
    while (spelling) {
        AgSpelling *next = spelling->hh.next;
        ag_undefine_macro(spelling);
        free(spelling);
        spelling = next;
    }
}

static int symbol_length(const char *c) {
    if ((c[0] == '<' || c[0] == '>') && c[1] == c[0] && c[2] == '=')
        return 3;
    if ((c[1] == c[0] && strchr("+-<>&|^#", c[0])) || (c[1] == '=' && strchr("+-*/%<>=!&|^", c[0])))
        return 2;
    int length = 1;
    while (c[0] & 0x80 && (c[length] & 0xc0) == 0x80)
        length++;
    return length;
}

/* Text copied from web pages has no-break and zero-width spaces, and byte order marks. */
static bool is_invisible(AgToken token) {
    return ag_token_is(token, "\xc2\xa0") || ag_token_is(token, "\xe2\x80\x8b") ||
           ag_token_is(token, "\xef\xbb\xbf");
}

static int count_breaks(const char *from, const char *to) {
    int breaks = 0;
    for (const char *c = from; c < to; c++)
        breaks += *c == '\n' || (*c == '\r' && c[1] != '\n');
    return breaks;
}

const char *ag_skip_lines(const char *text, int lines) {
    for (; *text && lines > 0; text++)
        lines -= count_breaks(text, text + 1);
    return text;
}

void ag_split_words(AgUnit *unit, const char *text, AgWord place, AgWords *words) {
    AgWord word = {.line = place.line, .piece = place.piece, .starts_line = true};
    while (unit->status == AG_OK) {
        /* The lexer clears this flag at a line's true end, and sets it again at a #. */
        AgToken token = ag_next_token(&(AgLexer){text, .in_directive = true});
        if (token.kind == AG_TOKEN_END)
            return;
        if (token.kind == AG_TOKEN_SYMBOL)
            token.length = symbol_length(token.start);
        int breaks = count_breaks(text, token.start);
        word.line += breaks;
        word.starts_line |= !token.in_directive || (breaks && ag_token_is(token, "#"));
        word.after_space |= token.start != text;
        text = token.start + token.length;
        if (token.length > MAX_WORD_LENGTH) {
            ag_fail_at(unit, word, AG_ERROR_LIMIT, "a word is past the limit of %d characters",
                       MAX_WORD_LENGTH);
        } else if (is_invisible(token)) {
            word.after_space = true;
        } else if (ag_allocated(unit, (word.spelling = spell(unit, token)) != NULL)) {
            ag_push_word(unit, words, word);
            word.starts_line = word.after_space = false;
        }
    }
}
