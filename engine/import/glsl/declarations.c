#include "import/glsl/parser.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_MEMBERS = 256 };

/* What the names of one declaration share. */
typedef struct Specifier {
    bool constant, uniform, in, out, varying, flat;
    AgWord type_name;
    AgGlslType type;
    int sizes; /* where the brackets that follow the type are among the words, if `type.array` */
} Specifier;

static bool at_qualifier(const AgParser *parser) {
    AgWord word = ag_peek(parser, 0);
    if (ag_word_is(word, "layout"))
        return !word.spelling->symbol;
    return ag_word_in(word, "const uniform in out inout varying attribute flat smooth centroid "
                            "noperspective invariant precise highp mediump lowp") &&
           ag_is_name(ag_peek(parser, 1));
}

/* Steps over brackets and what they hold, and returns the index after them. */
static int after_sizes(const AgParser *parser, int ahead) {
    for (int depth = 0; depth || ag_word_is(ag_peek(parser, ahead), "["); ahead++) {
        AgWord word = ag_peek(parser, ahead);
        if (!word.spelling)
            break;
        depth += ag_word_is(word, "[") - ag_word_is(word, "]");
    }
    return ahead;
}

bool ag_at_declaration(const AgParser *parser) {
    AgWord word = ag_peek(parser, 0);
    if (at_qualifier(parser) || (ag_word_in(word, "struct precision") && !word.spelling->symbol))
        return true;
    return ag_type_of_name(parser, word).base != AG_BASE_UNKNOWN &&
           !ag_word_is(ag_peek(parser, after_sizes(parser, 1)), "(");
}

static void skip_through(AgParser *parser, const char *end) {
    for (AgWord word; (word = ag_skip(parser)).spelling && !ag_word_is(word, end);)
        continue;
}

static AgWord take_name(AgParser *parser) {
    if (!ag_is_name(ag_peek(parser, 0)))
        ag_unexpected(parser, "a name");
    return ag_skip(parser);
}

static AgGlslType parse_struct(AgParser *parser);

/* Writes nothing but the definition of a struct. Precision is dropped: everything is highp. */
static Specifier parse_specifier(AgParser *parser) {
    Specifier specifier = {0};
    while (at_qualifier(parser)) {
        AgWord word = ag_skip(parser);
        specifier.constant |= ag_word_is(word, "const");
        specifier.uniform |= ag_word_is(word, "uniform");
        specifier.in |= ag_word_in(word, "in attribute");
        specifier.out |= ag_word_in(word, "out inout");
        specifier.varying |= ag_word_is(word, "varying");
        specifier.flat |= ag_word_is(word, "flat");
        if (ag_word_is(word, "layout"))
            skip_through(parser, ")");
    }
    specifier.type = ag_type_of_name(parser, ag_peek(parser, 0));
    if (specifier.type.base == AG_BASE_UNKNOWN && !ag_next_is(parser, "struct"))
        ag_unexpected(parser, "a type");
    specifier.type_name = ag_skip(parser);
    if (ag_word_is(specifier.type_name, "struct"))
        specifier.type = parse_struct(parser);
    specifier.sizes = parser->next;
    parser->next += after_sizes(parser, 0);
    specifier.type.array = parser->next != specifier.sizes;
    return specifier;
}

static void emit_specifier(AgParser *parser, const Specifier *specifier) {
    AgGlslType type = specifier->type;
    ag_emit_type(parser, type, specifier->type_name);
    if (type.array) {
        int resume = parser->next;
        parser->next = specifier->sizes;
        ag_parse_array_sizes(parser, &type);
        parser->next = resume;
    }
}

static void add_member(AgParser *parser, AgSymbol *owner, AgMember member) {
    if (owner->count == MAX_MEMBERS)
        ag_fail_at(parser->unit, parser->place, AG_ERROR_LIMIT,
                   "fields or parameters are past the limit of %d", MAX_MEMBERS);
    owner->count += ag_allocated(parser->unit, AG_PUSH(parser->members, member));
}

/* For fields and parameters. */
static Specifier parse_member_specifier(AgParser *parser) {
    if (ag_word_is(ag_peek(parser, 0), "struct") || !ag_descend(parser)) {
        ag_unexpected(parser, "a type");
        return (Specifier){0};
    }
    Specifier specifier = parse_specifier(parser);
    parser->depth--;
    return specifier;
}

static AgGlslType parse_struct(AgParser *parser) {
    AgSymbol structure = {parser->place, AG_SYMBOL_STRUCT, .first = parser->members.count};
    AgWords invented = {0};
    if (ag_next_is(parser, "{")) {
        char name[32];
        snprintf(name, sizeof name, "unnamed%d", parser->next);
        ag_split_words(parser->unit, name, parser->place, &invented);
    }
    structure.name = invented.count ? invented.items[0] : take_name(parser);
    free(invented.items);
    ag_emit(parser, "struct %s%s ", ag_prefix(parser, structure.name), ag_text_of(structure.name));
    ag_expect(parser, "{");
    while (parser->unit->status == AG_OK && !ag_accept(parser, "}")) {
        Specifier specifier = parse_member_specifier(parser);
        emit_specifier(parser, &specifier);
        do {
            AgMember field = {take_name(parser), specifier.type};
            ag_emit(parser, "%s%s ", ag_field_prefix(field.name), ag_text_of(field.name));
            ag_parse_array_sizes(parser, &field.type);
            add_member(parser, &structure, field);
        } while (ag_accept(parser, ","));
        ag_expect(parser, ";");
    }
    ag_emit(parser, "; ");
    structure.type = (AgGlslType){AG_BASE_STRUCT, .structure = parser->symbols.count};
    return ag_declare(parser, structure) ? structure.type : (AgGlslType){0};
}

static void parse_parameter(AgParser *parser, AgSymbol *function) {
    Specifier specifier = parse_member_specifier(parser);
    /* Shaders read `out` parameters, or leave them unset, and expect the caller's value. */
    ag_emit(parser, "%s", specifier.out ? "inout " : "");
    emit_specifier(parser, &specifier);
    AgMember parameter = {.type = specifier.type};
    if (ag_is_name(ag_peek(parser, 0))) {
        parameter.name = ag_skip(parser);
        ag_emit(parser, "%s%s ", ag_prefix(parser, parameter.name), ag_text_of(parameter.name));
    } else {
        ag_emit(parser, "ag_unnamed%d ", function->count);
    }
    ag_parse_array_sizes(parser, &parameter.type);
    add_member(parser, function, parameter);
}

static void parse_function_body(AgParser *parser, int index) {
    AgSymbol function = parser->symbols.items[index];
    int scope = parser->symbols.count;
    for (int i = 0; i < function.count; i++) {
        AgMember parameter = parser->members.items[function.first + i];
        ag_declare(parser, (AgSymbol){parameter.name, .type = parameter.type});
    }
    parser->function = index;
    /* A second block lets the body declare a parameter's name again. */
    ag_emit(parser, "{ ");
    bool returns = ag_parse_statements(parser);
    ag_expect(parser, "}");
    if (!returns && ag_is_basic(function.type))
        ag_emit_return(parser);
    ag_emit(parser, "} ");
    parser->function = 0;
    ag_leave_scope(parser, scope);
}

static void parse_function(AgParser *parser, const Specifier *specifier) {
    emit_specifier(parser, specifier);
    AgSymbol function = {take_name(parser), AG_SYMBOL_FUNCTION, specifier->type,
                         .first = parser->members.count};
    ag_emit(parser, "%s%s ", ag_prefix(parser, function.name), ag_text_of(function.name));
    ag_expect(parser, "(");
    if (ag_next_is(parser, "void"))
        ag_skip(parser);
    if (!ag_next_is(parser, ")")) {
        do
            parse_parameter(parser, &function);
        while (ag_accept(parser, ","));
    }
    ag_expect(parser, ")");
    int index = ag_declare(parser, function);
    if (index && !parser->function && ag_next_is(parser, "{"))
        parse_function_body(parser, index);
    else
        ag_expect(parser, ";");
}

/* A global is given its value by a function of its own, which stands where it was declared. */
static void open_initialiser(AgParser *parser, int offset, const char *then) {
    char text[1200];
    snprintf(text, sizeof text, "; void ag_initialise%d() { %s ", parser->initialisers++, then);
    ag_insert(parser, offset, text);
}

static void start_at_zero(AgParser *parser, const char *name, AgGlslType type, bool in_for) {
    if (ag_is_basic(type)) {
        char spelled[16];
        ag_spell_type(type, spelled);
        ag_emit(parser, "= %s(0) ", spelled);
    } else if (!parser->function) {
        open_initialiser(parser, parser->out.length, "");
        ag_emit_zeroing(parser, name, type);
        ag_emit(parser, "} ");
        return;
    } else if (!in_for) {
        ag_emit(parser, "; ");
        ag_emit_zeroing(parser, name, type);
        return;
    }
    ag_emit(parser, "%s", in_for ? "" : "; ");
}

/* Returns whether the value is constant. */
static bool parse_initialiser(AgParser *parser, const char *name, AgGlslType type, bool in_for) {
    int start = parser->out.length;
    ag_pass_on(parser);
    AgExpression value = ag_parse_assignment(parser);
    ag_convert(parser, &value, type.base);
    ag_emit(parser, "%s", in_for ? "" : "; ");
    if (!parser->function && !value.constant) {
        open_initialiser(parser, start, name);
        ag_emit(parser, "} ");
    }
    return value.constant;
}

static const char *storage_of(const AgParser *parser, const Specifier *specifier) {
    if (parser->function)
        return "";
    if (specifier->uniform)
        return "uniform ";
    if (specifier->out || (specifier->varying && parser->vertex))
        return specifier->flat ? "flat out " : "out ";
    if (specifier->in || specifier->varying)
        return specifier->flat ? "flat in " : "in ";
    return "";
}

/* Takes a declaration of what the engine has declared already: its output, or one of its inputs. */
static bool skip_if_provided(AgParser *parser, const Specifier *specifier) {
    AgWord name = ag_peek(parser, 0);
    const AgSymbol *known = ag_find_symbol(parser, name);
    /* The engine's `position` is no part of either format, so files have their own. */
    if (!*storage_of(parser, specifier) || !*ag_prefix(parser, name) || !ag_is_name(name) ||
        ag_word_is(name, "position"))
        return false;
    bool is_output = !parser->vertex && specifier->out && specifier->type.rows == 4;
    if (!is_output && !(known && !known->is_output && known->name.piece != name.piece))
        return false;
    if (is_output)
        ag_declare(parser, (AgSymbol){name, .type = specifier->type, .is_output = true});
    ag_skip(parser);
    parser->next += after_sizes(parser, 0);
    return true;
}

/* Each variable becomes a statement of its own, except in a `for`. */
static void parse_variable(AgParser *parser, const Specifier *specifier, bool in_for) {
    const char *storage = storage_of(parser, specifier);
    AgSymbol variable = {take_name(parser), .type = specifier->type};
    int start = parser->out.length;
    if (!in_for) {
        /* 300 es has no initialisers for uniforms, and nothing else would set this one. */
        if (ag_next_is(parser, "="))
            storage = "";
        ag_emit(parser, "%s", storage);
    }
    bool is_uniform = specifier->uniform && *storage;
    if (is_uniform && ag_is_set_as_floats(variable.type) && !ag_next_is(parser, "["))
        ag_emit(parser, "vec%d ", variable.type.rows);
    else if (!in_for)
        emit_specifier(parser, specifier);
    char name[1100];
    snprintf(name, sizeof name, "%s%s", ag_prefix(parser, variable.name),
             ag_text_of(variable.name));
    ag_emit(parser, "%s ", name);
    ag_parse_array_sizes(parser, &variable.type);
    if (ag_next_is(parser, "="))
        variable.constant = parse_initialiser(parser, name, variable.type, in_for) &&
                            specifier->constant && !in_for;
    else if (*storage)
        ag_emit(parser, "; ");
    else
        start_at_zero(parser, name, variable.type, in_for);
    if (variable.constant)
        ag_insert(parser, start, "const ");
    if (is_uniform)
        variable.uniform = ag_list_uniform(parser, &variable, specifier->type_name);
    ag_declare(parser, variable);
}

void ag_parse_declaration(AgParser *parser, bool in_for) {
    if (ag_next_is(parser, "precision")) {
        skip_through(parser, ";");
        return;
    }
    Specifier specifier = parse_specifier(parser);
    if (ag_word_is(ag_peek(parser, 1), "(") && !ag_next_is(parser, ";")) {
        parse_function(parser, &specifier);
        return;
    }
    if (in_for)
        emit_specifier(parser, &specifier);
    for (bool more = !ag_next_is(parser, ";"); more;) {
        if (!skip_if_provided(parser, &specifier))
            parse_variable(parser, &specifier, in_for);
        more = ag_next_is(parser, ",");
        if (more)
            (in_for ? ag_pass_on : ag_skip)(parser);
    }
    if (!in_for && ag_next_is(parser, ";"))
        ag_skip(parser);
    else
        ag_expect(parser, ";");
}
