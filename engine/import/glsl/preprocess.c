/* Directives. Those about versions and extensions are dropped: the engine chooses them. */
#include "base/arithmetic.h"
#include "base/text.h"
#include "import/glsl/words.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_INCLUDE_DEPTH = 64 };

typedef struct Condition {
    AgWord start;
    bool active;
    bool settled; /* no later branch can be taken */
} Condition;

typedef struct Preprocessor {
    AgUnit *unit;
    AG_LIST(Condition) conditions;
    AgWords waiting; /* for expansion; a macro's arguments may have conditions among them */
    AgWords *result;
    int depth; /* of includes */
    int outer; /* how many of the conditions were opened by the files that include this one */
} Preprocessor;

typedef struct Directive {
    AgWord name;
    const AgWord *words;
    int count;
    const char *line; /* as it is written */
} Directive;

static bool is_active(const Preprocessor *preprocessor) {
    int count = preprocessor->conditions.count;
    return count == 0 || preprocessor->conditions.items[count - 1].active;
}

static void flush(Preprocessor *preprocessor) {
    AgWords *waiting = &preprocessor->waiting;
    ag_expand_macros(preprocessor->unit, waiting->items, waiting->count, preprocessor->result);
    waiting->count = 0;
}

static void resolve_defined(AgUnit *unit, Directive directive, AgWords *result) {
    for (int i = 0; i < directive.count; i++) {
        AgWord word = directive.words[i];
        bool bracketed = i + 3 < directive.count && ag_word_is(directive.words[i + 1], "(");
        if (ag_word_is(word, "defined") && i + 1 < directive.count) {
            bool defined = directive.words[i + 1 + bracketed].spelling->macro;
            ag_split_words(unit, defined ? "1" : "0", word, result);
            i += bracketed ? 3 : 1;
        } else {
            ag_push_word(unit, result, word);
        }
    }
}

static bool holds(AgUnit *unit, Directive directive) {
    if (ag_word_in(directive.name, "ifdef ifndef") && directive.count)
        return (directive.words[0].spelling->macro != NULL) == ag_word_is(directive.name, "ifdef");
    AgWords resolved = {0};
    AgWords expanded = {0};
    AgText text = {0};
    resolve_defined(unit, directive, &resolved);
    ag_expand_macros(unit, resolved.items, resolved.count, &expanded);
    ag_text_add(&text, "");
    for (int i = 0; i < expanded.count && text.length < 65536; i++)
        ag_text_printf(&text, "%s ", ag_text_of(expanded.items[i]));
    double value = 0;
    if (ag_allocated(unit, !text.failed) &&
        (text.length >= 65536 || !ag_evaluate(text.chars, (AgVariables){0}, &value)))
        ag_fail_at(unit, directive.name, AG_ERROR_SHADER, "the condition of #%s is malformed",
                   ag_text_of(directive.name));
    free(resolved.items);
    free(expanded.items);
    free(text.chars);
    return value != 0;
}

static void run_condition(Preprocessor *preprocessor, Directive directive) {
    AgUnit *unit = preprocessor->unit;
    if (ag_word_in(directive.name, "if ifdef ifndef")) {
        Condition opened = {directive.name, .settled = !is_active(preprocessor)};
        if (!ag_allocated(unit, AG_PUSH(preprocessor->conditions, opened)))
            return;
    }
    if (preprocessor->conditions.count == preprocessor->outer) {
        ag_fail_at(unit, directive.name, AG_ERROR_SHADER, "#%s has no #if",
                   ag_text_of(directive.name));
    } else if (ag_word_is(directive.name, "endif")) {
        preprocessor->conditions.count--;
    } else {
        Condition *condition = &preprocessor->conditions.items[preprocessor->conditions.count - 1];
        condition->active =
            !condition->settled && (ag_word_is(directive.name, "else") || holds(unit, directive));
        condition->settled |= condition->active;
    }
}

static void run_piece(Preprocessor *preprocessor, int piece);

/* As in glslViewer, a file is included once, however often it is named. */
static void include(Preprocessor *preprocessor, Directive directive) {
    AgUnit *unit = preprocessor->unit;
    const char *quote = directive.line + strcspn(directive.line, "\"<\r\n");
    size_t length = *quote == '"' || *quote == '<' ? strcspn(quote + 1, "\">\r\n") : 0;
    if (!length || length >= AG_PATH_SIZE || !unit->siblings) {
        ag_fail_at(unit, directive.name, AG_ERROR_SHADER, "#include needs a file in quotes");
        return;
    }
    char name[AG_PATH_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length, quote + 1);
    AgPiece piece = *ag_piece_of(unit, directive.name);
    AgError cause;
    if (ag_read_sibling(unit->siblings, piece.shader.file, name, &piece.shader, &cause) != AG_OK) {
        ag_fail_at(unit, directive.name, cause.status, "%s", cause.message);
        return;
    }
    for (int i = 0; i < unit->pieces.count; i++)
        if (unit->pieces.items[i].shader.source == piece.shader.source)
            return;
    if (preprocessor->depth == MAX_INCLUDE_DEPTH)
        ag_fail_at(unit, directive.name, AG_ERROR_LIMIT, "includes nest past the limit of %d",
                   MAX_INCLUDE_DEPTH);
    else if (ag_allocated(unit, AG_PUSH(unit->pieces, piece)))
        run_piece(preprocessor, unit->pieces.count - 1);
}

/* What follows #iChannel is for the reader of Shadertoy's tabs. */
static bool is_dropped(AgWord name) {
    return ag_word_in(name,
                      "version extension pragma line iChannel0 iChannel1 iChannel2 iChannel3");
}

static void run_directive(Preprocessor *preprocessor, Directive directive) {
    AgUnit *unit = preprocessor->unit;
    AgWord name = directive.name;
    if (ag_word_in(name, "if ifdef ifndef elif else endif")) {
        run_condition(preprocessor, directive);
    } else if (!is_active(preprocessor) || is_dropped(name)) {
        return;
    } else if (ag_word_is(name, "include")) {
        include(preprocessor, directive);
    } else if (ag_word_is(name, "error")) {
        ag_fail_at(unit, name, AG_ERROR_SHADER, "the shader stops itself with #error");
    } else if (!ag_word_in(name, "define undef")) {
        ag_fail_at(unit, name, AG_ERROR_UNSUPPORTED, "#%s is not supported", ag_text_of(name));
    } else if (!directive.count || !ag_is_name(directive.words[0])) {
        ag_fail_at(unit, name, AG_ERROR_SHADER, "#%s needs a name", ag_text_of(name));
    } else {
        flush(preprocessor);
        if (ag_word_is(name, "define"))
            ag_define_macro(unit, directive.words, directive.count);
        else
            ag_undefine_macro(directive.words[0].spelling);
    }
}

static void run_words(Preprocessor *preprocessor, AgShader text, const AgWord *words, int count) {
    AgUnit *unit = preprocessor->unit;
    for (int i = 0; i < count && unit->status == AG_OK;) {
        int end = i + 1;
        if (words[i].starts_line && ag_word_is(words[i], "#")) {
            while (end < count && !words[end].starts_line)
                end++;
            text.source = ag_skip_lines(text.source, words[i].line - text.line);
            text.line = words[i].line;
            if (end > i + 1)
                run_directive(preprocessor,
                              (Directive){words[i + 1], words + i + 2, end - i - 2, text.source});
        } else if (is_active(preprocessor)) {
            ag_push_word(unit, &preprocessor->waiting, words[i]);
        }
        i = end;
    }
}

static void run_piece(Preprocessor *preprocessor, int piece) {
    AgUnit *unit = preprocessor->unit;
    AgShader text = unit->pieces.items[piece].shader;
    AgWords words = {0};
    ag_split_words(unit, text.source, (AgWord){.line = text.line, .piece = (uint16_t)piece},
                   &words);
    int outer = preprocessor->outer;
    preprocessor->outer = preprocessor->conditions.count;
    preprocessor->depth++;
    run_words(preprocessor, text, words.items, words.count);
    flush(preprocessor);
    if (preprocessor->conditions.count > preprocessor->outer)
        ag_fail_at(unit, preprocessor->conditions.items[preprocessor->outer].start, AG_ERROR_SHADER,
                   "this condition has no #endif");
    preprocessor->depth--;
    preprocessor->outer = outer;
    free(words.items);
}

void ag_preprocess(AgUnit *unit, AgWords *result) {
    Preprocessor preprocessor = {unit, .result = result};
    for (int i = 0, given = unit->pieces.count; i < given; i++)
        if (unit->pieces.items[i].shader.source)
            run_piece(&preprocessor, i);
    free(preprocessor.waiting.items);
    free(preprocessor.conditions.items);
}
