/* Directives. Those about versions and extensions are dropped: the engine chooses them. */
#include "base/arithmetic.h"
#include "base/text.h"
#include "import/glsl/words.h"

#include <stdlib.h>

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
} Preprocessor;

typedef struct Directive {
    AgWord name;
    const AgWord *words;
    int count;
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
    if (preprocessor->conditions.count == 0) {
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

static void run_directive(Preprocessor *preprocessor, Directive directive) {
    AgUnit *unit = preprocessor->unit;
    AgWord name = directive.name;
    if (ag_word_in(name, "if ifdef ifndef elif else endif")) {
        run_condition(preprocessor, directive);
    } else if (!is_active(preprocessor) || ag_word_in(name, "version extension pragma line")) {
        return;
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

static void run_piece(Preprocessor *preprocessor, const AgWord *words, int count) {
    AgUnit *unit = preprocessor->unit;
    for (int i = 0; i < count && unit->status == AG_OK;) {
        int end = i + 1;
        if (words[i].starts_line && ag_word_is(words[i], "#")) {
            while (end < count && !words[end].starts_line)
                end++;
            if (end > i + 1)
                run_directive(preprocessor, (Directive){words[i + 1], words + i + 2, end - i - 2});
        } else if (is_active(preprocessor)) {
            ag_push_word(unit, &preprocessor->waiting, words[i]);
        }
        i = end;
    }
    flush(preprocessor);
    if (preprocessor->conditions.count)
        ag_fail_at(unit, preprocessor->conditions.items[0].start, AG_ERROR_SHADER,
                   "this condition has no #endif");
}

void ag_preprocess(AgUnit *unit, int piece_count, AgWords *result) {
    Preprocessor preprocessor = {unit, .result = result};
    AgWords words = {0};
    for (int i = 0; i < piece_count; i++) {
        const AgShader *shader = &unit->pieces[i].shader;
        if (!shader->source)
            continue;
        words.count = 0;
        ag_split_words(unit, shader->source, (AgWord){.line = shader->line, .piece = (uint8_t)i},
                       &words);
        run_piece(&preprocessor, words.items, words.count);
    }
    free(words.items);
    free(preprocessor.waiting.items);
    free(preprocessor.conditions.items);
}
