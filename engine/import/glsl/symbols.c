#include "import/glsl/parser.h"

/* How many declarations of one name a search passes, so that time stays in step with size. */
enum { MAX_NAMESAKES = 256 };

int ag_declare(AgParser *parser, AgSymbol symbol) {
    AgSpelling *name = symbol.name.spelling;
    if (!name)
        return 0;
    symbol.hidden = name->symbol;
    if (!ag_allocated(parser->unit, AG_PUSH(parser->symbols, symbol)))
        return 0;
    return name->symbol = parser->symbols.count - 1;
}

void ag_leave_scope(AgParser *parser, int count) {
    while (parser->symbols.count > count) {
        const AgSymbol *symbol = &parser->symbols.items[--parser->symbols.count];
        symbol->name.spelling->symbol = symbol->hidden;
    }
}

const AgSymbol *ag_find_symbol(const AgParser *parser, AgWord name) {
    int index = name.spelling ? name.spelling->symbol : 0;
    for (int passed = 0; index && passed < MAX_NAMESAKES; passed++) {
        const AgSymbol *symbol = &parser->symbols.items[index];
        if (symbol->kind != AG_SYMBOL_FUNCTION)
            return symbol;
        index = symbol->hidden;
    }
    return NULL;
}

enum { NO_MATCH = 1000 };

/* How many arguments need converting. */
static int distance(const AgParser *parser, const AgSymbol *function, const AgGlslType *arguments,
                    int count) {
    if (function->kind != AG_SYMBOL_FUNCTION || function->count != count)
        return NO_MATCH;
    int conversions = 0;
    for (int i = 0; i < count; i++) {
        AgGlslType given = arguments[i];
        AgGlslType wanted = parser->members.items[function->first + i].type;
        if (given.base == AG_BASE_UNKNOWN)
            continue;
        if (given.rows != wanted.rows || given.columns != wanted.columns ||
            given.array != wanted.array || given.structure != wanted.structure ||
            (given.base != wanted.base && !ag_converts(given, wanted.base)))
            return NO_MATCH;
        conversions += given.base != wanted.base;
    }
    return conversions;
}

const AgSymbol *ag_find_function(const AgParser *parser, AgWord name, const AgGlslType *arguments,
                                 int count) {
    const AgSymbol *best = NULL;
    int least = NO_MATCH;
    int index = name.spelling->symbol;
    for (int passed = 0; index && passed < MAX_NAMESAKES; passed++) {
        const AgSymbol *symbol = &parser->symbols.items[index];
        /* GLSL has no recursion: a function that calls its own name wraps a built-in. */
        int conversions =
            index == parser->function ? NO_MATCH : distance(parser, symbol, arguments, count);
        if (conversions < least) {
            least = conversions;
            best = symbol;
        }
        index = symbol->hidden;
    }
    return best;
}

AgGlslType ag_type_of_name(const AgParser *parser, AgWord word) {
    const AgSymbol *symbol = ag_find_symbol(parser, word);
    if (!symbol)
        return ag_named_type(word);
    return symbol->kind == AG_SYMBOL_STRUCT ? symbol->type : (AgGlslType){0};
}

/* To the renderer both prefixes are scope 0: it leaves them out of uniforms' names and of errors.
 * They end in a letter because a name may begin with an underscore. */
const char *ag_prefix(const AgParser *parser, AgWord declared) {
    static const char *const prefixes[] = {
        [AG_AUTHOR_ENGINE] = "", [AG_AUTHOR_HEADER] = "ag00x", [AG_AUTHOR_USER] = "ag0x"};
    return prefixes[ag_piece_of(parser->unit, declared)->author];
}

/* What could be a swizzle is no keyword, so it can stay as it is whatever it follows. */
const char *ag_field_prefix(AgWord field) {
    const char *text = ag_text_of(field);
    return text[strspn(text, "xyzwrgbastpq")] ? "ag0x" : "";
}

void ag_emit_type(AgParser *parser, AgGlslType type, AgWord name) {
    if (type.base == AG_BASE_STRUCT)
        name = parser->symbols.items[type.structure].name;
    ag_emit(parser, "%s%s ", type.base == AG_BASE_STRUCT ? ag_prefix(parser, name) : "",
            ag_text_of(name));
}
