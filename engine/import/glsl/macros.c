/* Macros, by C's rules. A definition replaces an earlier one, as old drivers allowed. */
#include "import/glsl/words.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_PARAMETERS = 64, MAX_DEPTH = 100 };

struct AgMacro {
    bool takes_arguments;
    bool expanding;
    int parameter_count, length;
    AgSpelling *parameters[MAX_PARAMETERS];
    AgWord body[];
};

typedef struct Expansion {
    AgUnit *unit;
    /* What is still to be read, last first. A word on line 0 marks the end of its macro. */
    AgWords pending;
    int depth;
} Expansion;

typedef struct Call {
    AgWord name;
    AgWords words;
    int count;
    int starts[MAX_PARAMETERS + 2]; /* of each argument in `words`, then the end of the last */
} Call;

void ag_undefine_macro(AgSpelling *name) {
    free(name->macro);
    name->macro = NULL;
}

/* Returns where the body starts, or -1. */
static int read_parameters(AgMacro *macro, const AgWord *words, int count) {
    macro->takes_arguments = count > 1 && ag_word_is(words[1], "(") && !words[1].after_space;
    if (!macro->takes_arguments)
        return 1;
    for (int i = 2; i < count; i++) {
        if (ag_word_is(words[i], ")"))
            return i + 1;
        if (ag_is_name(words[i]) && macro->parameter_count < MAX_PARAMETERS)
            macro->parameters[macro->parameter_count++] = words[i].spelling;
        else if (!ag_word_is(words[i], ","))
            break;
    }
    return -1;
}

void ag_define_macro(AgUnit *unit, const AgWord *words, int count) {
    AgMacro *macro = calloc(1, sizeof *macro + (size_t)count * sizeof *words);
    if (!macro) {
        ag_allocated(unit, false);
        return;
    }
    ag_undefine_macro(words[0].spelling);
    words[0].spelling->macro = macro;
    int body = read_parameters(macro, words, count);
    if (body < 0) {
        ag_fail_at(unit, words[0], AG_ERROR_SHADER, "the parameters of macro '%s' are malformed",
                   ag_text_of(words[0]));
        return;
    }
    macro->length = count - body;
    memcpy(macro->body, words + body, (size_t)macro->length * sizeof *words);
}

/* The next word without taking it, or none. */
static AgWord peek(Expansion *expansion) {
    for (AgWords *pending = &expansion->pending; pending->count; pending->count--) {
        AgWord word = pending->items[pending->count - 1];
        if (word.line)
            return expansion->unit->status == AG_OK ? word : (AgWord){0};
        word.spelling->macro->expanding = false;
    }
    return (AgWord){0};
}

static AgWord take(Expansion *expansion) {
    AgWord word = peek(expansion);
    if (word.spelling) {
        expansion->pending.count--;
        word.spent |= word.spelling->macro && word.spelling->macro->expanding;
    }
    return word;
}

static void put_back(Expansion *expansion, const AgWord *words, int count) {
    while (count > 0 && expansion->unit->status == AG_OK)
        ag_push_word(expansion->unit, &expansion->pending, words[--count]);
}

static void read_arguments(Expansion *expansion, const AgMacro *macro, Call *call) {
    take(expansion);
    int depth = 1;
    for (AgWord word;
         depth && call->count <= MAX_PARAMETERS && (word = take(expansion)).spelling;) {
        depth += ag_word_is(word, "(") - ag_word_is(word, ")");
        if (depth == 0 || (depth == 1 && ag_word_is(word, ",")))
            call->starts[++call->count] = call->words.count;
        else
            ag_push_word(expansion->unit, &call->words, word);
    }
    bool empty = call->count == 1 && call->words.count == 0;
    if (depth || (call->count != macro->parameter_count && !(empty && !macro->parameter_count)))
        ag_fail_at(expansion->unit, call->name, AG_ERROR_SHADER, "macro '%s' takes %d arguments",
                   ag_text_of(call->name), macro->parameter_count);
}

static void expand(AgUnit *unit, const AgWord *words, int count, int depth, AgWords *result);

/* Joins the word before `index` to the one there. */
static void paste(AgUnit *unit, AgWords *words, int index) {
    char text[2048];
    AgWord left = words->items[index - 1];
    snprintf(text, sizeof text, "%s%s", ag_text_of(left), ag_text_of(words->items[index]));
    AgWords joined = {0};
    ag_split_words(unit, text, left, &joined);
    if (joined.count == 1) {
        words->items[index - 1] = joined.items[0];
        words->count--;
        memmove(&words->items[index], &words->items[index + 1],
                (size_t)(words->count - index) * sizeof left);
    }
    free(joined.items);
}

static void substitute_word(Expansion *expansion, const AgMacro *macro, const Call *call,
                            AgWord word, bool pasted, AgWords *result) {
    int index = 0;
    while (index < macro->parameter_count && macro->parameters[index] != word.spelling)
        index++;
    if (index == macro->parameter_count) {
        word.line = call->name.line;
        word.piece = call->name.piece;
        ag_push_word(expansion->unit, result, word);
        return;
    }
    int start = call->starts[index];
    int count = call->starts[index + 1] - start;
    for (int i = 0; pasted && i < count; i++)
        ag_push_word(expansion->unit, result, call->words.items[start + i]);
    if (!pasted && count)
        expand(expansion->unit, call->words.items + start, count, expansion->depth + 1, result);
}

static void substitute(Expansion *expansion, const AgMacro *macro, const Call *call,
                       AgWords *result) {
    int operand = 0; /* where the words that a ## would join to start */
    for (int i = 0; i < macro->length && expansion->unit->status == AG_OK; i++) {
        if (!ag_count_work(expansion->unit, call->name) || ag_word_is(macro->body[i], "##"))
            continue;
        bool joins_left = i > 0 && ag_word_is(macro->body[i - 1], "##");
        bool joins_right = i + 1 < macro->length && ag_word_is(macro->body[i + 1], "##");
        int start = result->count;
        substitute_word(expansion, macro, call, macro->body[i], joins_left || joins_right, result);
        if (!joins_left)
            operand = start;
        else if (operand < start && start < result->count)
            paste(expansion->unit, result, start);
    }
}

static void replace(Expansion *expansion, AgWord name) {
    AgMacro *macro = name.spelling->macro;
    Call call = {name};
    AgWords replacement = {0};
    if (macro->takes_arguments)
        read_arguments(expansion, macro, &call);
    substitute(expansion, macro, &call, &replacement);
    macro->expanding = true;
    put_back(expansion, &(AgWord){name.spelling}, 1);
    put_back(expansion, replacement.items, replacement.count);
    free(replacement.items);
    free(call.words.items);
}

/* Shaders wrap their own mainImage with a macro of that name, which the engine's call must miss. */
static bool is_wrapper(const AgUnit *unit, AgWord word) {
    const AgMacro *macro = word.spelling->macro;
    if (ag_piece_of(unit, word)->author != AG_AUTHOR_ENGINE || macro->takes_arguments)
        return false;
    for (int i = 0; i < macro->length; i++)
        if (macro->body[i].spelling == word.spelling)
            return true;
    return false;
}

static void expand(AgUnit *unit, const AgWord *words, int count, int depth, AgWords *result) {
    if (depth > MAX_DEPTH) {
        ag_fail_at(unit, words[0], AG_ERROR_LIMIT, "macros nest past the limit of %d", MAX_DEPTH);
        return;
    }
    Expansion expansion = {unit, .depth = depth};
    put_back(&expansion, words, count);
    for (AgWord word; (word = take(&expansion)).spelling;) {
        const AgMacro *macro = word.spent ? NULL : word.spelling->macro;
        if (macro && !is_wrapper(unit, word) &&
            (!macro->takes_arguments || ag_word_is(peek(&expansion), "("))) {
            replace(&expansion, word);
        } else if (ag_word_is(word, "__LINE__")) {
            char number[16];
            snprintf(number, sizeof number, "%d", word.line);
            ag_split_words(unit, number, word, result);
        } else {
            ag_push_word(unit, result, word);
        }
    }
    free(expansion.pending.items);
}

void ag_expand_macros(AgUnit *unit, const AgWord *words, int count, AgWords *result) {
    expand(unit, words, count, 0, result);
}
