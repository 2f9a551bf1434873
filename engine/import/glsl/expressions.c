#include "base/numbers.h"
#include "import/glsl/parser.h"

enum { MAX_ARGUMENTS = 64 };
enum { LOGICAL = 3, EQUALITY = 7, ORDER = 8, SHIFT = 9 };

static int precedence(AgWord word) {
    static const char *const levels[] = {"||",    "^^",        "&&",    "|",   "^",    "&",
                                         "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    for (int i = 0; i < AG_COUNT(levels); i++)
        if (ag_word_in(word, levels[i]))
            return i + 1;
    return 0;
}

static AgExpression parse_number(AgParser *parser) {
    const char *text = ag_text_of(ag_skip(parser));
    int length = (int)strlen(text);
    bool hexadecimal = strpbrk(text, "xX");
    AgBase base = strpbrk(text, "uU") ? AG_BASE_UINT : AG_BASE_INT;
    if (!hexadecimal && strpbrk(text, ".eEfF")) {
        base = AG_BASE_FLOAT;
        length = (int)strcspn(text, "fF");
    }
    bool lacks_point = base == AG_BASE_FLOAT && !strpbrk(text, ".eE");
    ag_emit(parser, "%.*s%s ", length, text, lacks_point ? "." : "");
    return (AgExpression){ag_vector_type(base, 1), true};
}

/* Takes the bracket or the comma before argument `index`, or the bracket after the last. */
static bool has_argument(AgParser *parser, int index) {
    if (index == 0) {
        ag_expect(parser, "(");
        if (ag_next_is(parser, "void"))
            ag_skip(parser);
    }
    if (index == 0 ? !ag_next_is(parser, ")") : ag_accept(parser, ","))
        return parser->unit->status == AG_OK;
    ag_expect(parser, ")");
    return false;
}

static AgExpression parse_constructor(AgParser *parser, AgGlslType type) {
    ag_emit_type(parser, type, ag_skip(parser));
    ag_parse_array_sizes(parser, &type);
    AgSymbol structure = parser->symbols.items[type.structure];
    AgExpression result = {type, true};
    for (int i = 0; has_argument(parser, i); i++) {
        AgExpression argument = ag_parse_assignment(parser);
        result.constant &= argument.constant;
        if (type.array)
            ag_convert(parser, &argument, type.base);
        else if (i < structure.count)
            ag_convert(parser, &argument, parser->members.items[structure.first + i].type.base);
    }
    return result;
}

/* pow() of a negative number is undefined, but most drivers multiply out a small whole power that
 * is written as a number, and shaders rely on it. */
static bool is_small_power(const AgParser *parser, AgWord name, const AgExpression *arguments,
                           int count) {
    if (!ag_word_is(name, "pow") || count != 2 || arguments[0].constant ||
        arguments[0].type.rows != 1 || parser->unit->status != AG_OK)
        return false;
    const char *text = parser->out.chars + arguments[1].start;
    double power;
    return ag_parse_number(&text, &power) && text + 1 == parser->out.chars + arguments[1].end &&
           power >= 2 && power <= 8 && power == floor(power);
}

static AgExpression parse_call(AgParser *parser) {
    AgWord name = ag_skip(parser);
    int start = parser->out.length;
    ag_emit(parser, "%s ", ag_text_of(name));
    AgWord first = ag_peek(parser, 1);
    AgExpression arguments[MAX_ARGUMENTS];
    AgGlslType types[MAX_ARGUMENTS];
    bool constant = true;
    int count = 0;
    for (; count < MAX_ARGUMENTS && has_argument(parser, count); count++) {
        arguments[count] = ag_parse_assignment(parser);
        types[count] = arguments[count].type;
        constant &= arguments[count].constant;
    }
    if (count == MAX_ARGUMENTS)
        ag_fail_at(parser->unit, name, AG_ERROR_LIMIT, "a call has too many arguments");

    const AgSymbol *function = ag_find_function(parser, name, types, count);
    AgBuiltInCall call;
    if (function) {
        while (count-- > 0)
            ag_convert(parser, &arguments[count],
                       parser->members.items[function->first + count].type.base);
        ag_insert(parser, start, ag_prefix(parser, function->name));
        return (AgExpression){function->type};
    }
    if (ag_built_in_call(name, types, count, &call)) {
        AgDeclared *sampler = ag_find_uniform(parser, first);
        if (sampler && sampler->shape == AG_SHAPE_2D && count > 1 && types[1].rows == 3 &&
            ag_word_in(name, "texture textureLod textureGrad texelFetch"))
            sampler->shape = AG_SHAPE_CUBE;
        bool multiplies = is_small_power(parser, name, arguments, count);
        for (int i = ag_min(count, call.converted) - 1; i >= 0; i--)
            ag_convert(parser, &arguments[i], call.base);
        if (multiplies)
            ag_insert(parser, start, "ag_whole_");
        return (AgExpression){call.result, constant && call.constant};
    }
    /* The driver will say that nothing matches, and list what there is. */
    if (name.spelling->symbol)
        ag_insert(parser, start,
                  ag_prefix(parser, parser->symbols.items[name.spelling->symbol].name));
    return (AgExpression){0};
}

static AgExpression parse_variable(AgParser *parser) {
    AgWord name = ag_skip(parser);
    const AgSymbol *symbol = ag_find_symbol(parser, name);
    if (!symbol) {
        ag_emit(parser, "%s ", ag_text_of(name));
        if (ag_word_in(name, "true false"))
            return (AgExpression){ag_vector_type(AG_BASE_BOOL, 1), true};
        if (ag_word_in(name, "gl_Position gl_FragCoord"))
            return (AgExpression){ag_vector_type(AG_BASE_FLOAT, 4)};
        return (AgExpression){0};
    }
    const char *prefix = ag_prefix(parser, symbol->name);
    if (symbol->uniform)
        ag_find_uniform(parser, name)->used = true;
    if (symbol->is_output) {
        ag_emit(parser, "ag_color ");
    } else if (symbol->uniform && ag_is_set_as_floats(symbol->type)) {
        char type[16];
        ag_spell_type(symbol->type, type);
        ag_emit(parser, "%s( %s%s ) ", type, prefix, ag_text_of(name));
    } else {
        ag_emit(parser, "%s%s ", prefix, ag_text_of(name));
    }
    return (AgExpression){symbol->type, symbol->constant};
}

static AgExpression parse_primary(AgParser *parser) {
    AgWord word = ag_peek(parser, 0);
    if (word.spelling && word.spelling->kind == AG_TOKEN_NUMBER)
        return parse_number(parser);
    if (ag_accept(parser, "(")) {
        AgExpression inner = ag_parse_expression(parser);
        ag_expect(parser, ")");
        return inner;
    }
    if (!ag_is_name(word)) {
        ag_unexpected(parser, "a value");
        return (AgExpression){0};
    }
    AgGlslType type = ag_type_of_name(parser, word);
    if (type.base != AG_BASE_UNKNOWN)
        return parse_constructor(parser, type);
    return ag_word_is(ag_peek(parser, 1), "(") ? parse_call(parser) : parse_variable(parser);
}

static void parse_field(AgParser *parser, AgExpression *value) {
    if (!ag_is_name(ag_peek(parser, 0)))
        ag_unexpected(parser, "a field");
    AgWord field = ag_skip(parser);
    if (ag_word_is(field, "length") && ag_next_is(parser, "(")) {
        ag_emit(parser, "length ");
        ag_pass_on(parser);
        ag_expect(parser, ")");
        *value = (AgExpression){ag_vector_type(AG_BASE_INT, 1), true};
        return;
    }
    ag_emit(parser, "%s%s ", ag_field_prefix(field), ag_text_of(field));
    if (ag_is_basic(value->type)) {
        value->type = ag_vector_type(value->type.base, ag_min((int)strlen(ag_text_of(field)), 4));
        return;
    }
    AgSymbol structure = parser->symbols.items[value->type.structure];
    value->type = (AgGlslType){0};
    for (int i = structure.first; i < structure.first + structure.count; i++)
        if (parser->members.items[i].name.spelling == field.spelling)
            value->type = parser->members.items[i].type;
}

static void parse_index(AgParser *parser, AgExpression *value) {
    value->constant &= ag_parse_expression(parser).constant;
    ag_expect(parser, "]");
    if (value->type.array)
        value->type.array = false;
    else if (value->type.columns > 1)
        value->type.columns = 1;
    else
        value->type.rows = 1;
}

static AgExpression parse_unary(AgParser *parser) {
    int start = parser->out.length;
    while (ag_word_in(ag_peek(parser, 0), "+ - ! ~ ++ --"))
        ag_pass_on(parser);
    AgExpression value = parse_primary(parser);
    while (ag_word_in(ag_peek(parser, 0), ". [ ++ --")) {
        AgWord suffix = ag_pass_on(parser);
        if (ag_word_is(suffix, "."))
            parse_field(parser, &value);
        else if (ag_word_is(suffix, "["))
            parse_index(parser, &value);
    }
    value.start = start;
    value.end = parser->out.length;
    return value;
}

static void balance(AgParser *parser, AgExpression *left, AgExpression *right) {
    ag_convert(parser, right, left->type.base);
    ag_convert(parser, left, right->type.base);
}

static AgExpression parse_binary(AgParser *parser, int lowest) {
    AgExpression left = parse_unary(parser);
    for (int level; (level = precedence(ag_peek(parser, 0))) >= lowest;) {
        bool product = ag_word_is(ag_pass_on(parser), "*");
        AgExpression right = parse_binary(parser, level + 1);
        if (level != SHIFT)
            balance(parser, &left, &right);
        if (level <= LOGICAL || level == EQUALITY || level == ORDER)
            left.type = ag_vector_type(AG_BASE_BOOL, 1);
        else if (level != SHIFT)
            left.type = ag_combined_type(left.type, right.type, product);
        left.constant &= right.constant;
        left.end = parser->out.length;
    }
    return left;
}

AgExpression ag_parse_assignment(AgParser *parser) {
    if (!ag_descend(parser))
        return (AgExpression){0};
    AgExpression value = parse_binary(parser, 1);
    if (ag_accept(parser, "?")) {
        AgExpression yes = ag_parse_expression(parser);
        ag_expect(parser, ":");
        AgExpression no = ag_parse_assignment(parser);
        balance(parser, &yes, &no);
        value.type = yes.type;
        value.constant &= yes.constant && no.constant;
    } else if (ag_word_in(ag_peek(parser, 0), "= += -= *= /= %= &= |= ^= <<= >>=")) {
        ag_pass_on(parser);
        AgExpression right = ag_parse_assignment(parser);
        ag_convert(parser, &right, value.type.base);
    }
    value.end = parser->out.length;
    parser->depth--;
    return value;
}

AgExpression ag_parse_expression(AgParser *parser) {
    AgExpression value = ag_parse_assignment(parser);
    /* A sequence is converted by converting its last part. */
    while (ag_accept(parser, ",")) {
        value = ag_parse_assignment(parser);
        value.constant = false;
    }
    return value;
}

void ag_parse_array_sizes(AgParser *parser, AgGlslType *type) {
    while (ag_accept(parser, "[")) {
        if (!ag_next_is(parser, "]"))
            ag_parse_assignment(parser);
        ag_expect(parser, "]");
        type->array = true;
    }
}
