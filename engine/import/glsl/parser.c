#include "import/glsl/parser.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_DEPTH = 400, MAX_OUTPUT = 4 << 20 };

AgWord ag_peek(const AgParser *parser, int ahead) {
    int index = parser->next + ahead;
    bool exists = parser->unit->status == AG_OK && index < parser->words.count;
    return exists ? parser->words.items[index] : (AgWord){0};
}

bool ag_next_is(const AgParser *parser, const char *text) {
    return ag_word_is(ag_peek(parser, 0), text);
}

static void move_to(AgParser *parser, AgWord word) {
    int lines = word.line - parser->place.line;
    if (word.piece != parser->place.piece || !parser->place.line) {
        const char *file = ag_piece_of(parser->unit, word)->shader.file;
        ag_emit(parser, "\n#line %d \"%.*s\"\n", word.line, (int)strcspn(file, "\r\n"), file);
    } else if (lines < 0 || lines > 4) {
        ag_emit(parser, "\n#line %d\n", word.line);
    } else if (lines) {
        ag_emit(parser, "%.*s", lines, "\n\n\n\n");
    }
    parser->place = word;
}

AgWord ag_skip(AgParser *parser) {
    AgWord word = ag_peek(parser, 0);
    if (word.spelling) {
        parser->next++;
        move_to(parser, word);
    }
    return word;
}

AgWord ag_pass_on(AgParser *parser) {
    AgWord word = ag_skip(parser);
    ag_emit(parser, "%s ", ag_text_of(word));
    return word;
}

bool ag_accept(AgParser *parser, const char *text) {
    return ag_next_is(parser, text) && ag_pass_on(parser).spelling;
}

void ag_unexpected(AgParser *parser, const char *wanted) {
    AgWord word = ag_peek(parser, 0);
    /* What follows the user's text is the engine's, and means nothing to them. */
    if (word.spelling && ag_piece_of(parser->unit, word)->author != AG_AUTHOR_ENGINE)
        ag_fail_at(parser->unit, word, AG_ERROR_SHADER, "expected %s before '%s'", wanted,
                   ag_text_of(word));
    else
        ag_fail_at(parser->unit, parser->place, AG_ERROR_SHADER, "expected %s before the end",
                   wanted);
}

void ag_expect(AgParser *parser, const char *text) {
    if (ag_accept(parser, text))
        return;
    char quoted[16];
    snprintf(quoted, sizeof quoted, "'%s'", text);
    ag_unexpected(parser, quoted);
}

bool ag_descend(AgParser *parser) {
    if (parser->depth == MAX_DEPTH)
        ag_fail_at(parser->unit, parser->place, AG_ERROR_LIMIT, "the code nests past the limit");
    if (parser->unit->status != AG_OK)
        return false;
    parser->depth++;
    return true;
}

static bool append(AgParser *parser, const char *text) {
    if (parser->out.length > MAX_OUTPUT)
        ag_fail_at(parser->unit, parser->place, AG_ERROR_LIMIT,
                   "the code expands past the limit of %d bytes", MAX_OUTPUT);
    if (parser->unit->status != AG_OK)
        return false;
    ag_text_add(&parser->out, text);
    return ag_allocated(parser->unit, !parser->out.failed);
}

void ag_emit(AgParser *parser, const char *format, ...) {
    char text[4608];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    append(parser, text);
}

int ag_insert(AgParser *parser, int offset, const char *text) {
    int tail = parser->out.length - offset;
    if (!append(parser, text))
        return 0;
    int length = parser->out.length - offset - tail;
    char *at = parser->out.chars + offset;
    memmove(at + length, at, (size_t)tail);
    memcpy(at, text, (size_t)length);
    return length;
}

int ag_convert(AgParser *parser, AgExpression *expression, AgBase base) {
    if (!ag_converts(expression->type, base))
        return 0;
    expression->type.base = base;
    char name[16];
    ag_spell_type(expression->type, name);
    int growth = ag_insert(parser, expression->end, ") ");
    growth += ag_insert(parser, expression->start, "(");
    growth += ag_insert(parser, expression->start, name);
    expression->end += growth;
    return growth;
}
