#include "base/arithmetic.h"

#include "base/numbers.h"
#include "base/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 64 };

typedef struct Formula {
    AgLexer lexer;
    AgVariables variables;
    int depth;
    bool failed;
} Formula;

/* Longer spellings come first. */
static const struct {
    const char *text;
    char code;
    int precedence;
} operators[] = {
    {"||", 'o', 1}, {"&&", 'a', 2}, {"==", '=', 6}, {"!=", '!', 6}, {"<=", 'l', 7}, {">=", 'g', 7},
    {"<<", 'L', 8}, {">>", 'R', 8}, {"|", '|', 3},  {"^", '^', 4},  {"&", '&', 5},  {"<", '<', 7},
    {">", '>', 7},  {"+", '+', 9},  {"-", '-', 9},  {"*", '*', 10}, {"/", '/', 10}, {"%", '%', 10},
};

static double fract(double x) {
    return x - floor(x);
}

static double step(double edge, double x) {
    return x >= edge;
}

static double clamp(double x, double low, double high) {
    return fmin(fmax(x, low), high);
}

static double mix(double a, double b, double x) {
    return a + (b - a) * x;
}

static double smoothstep(double low, double high, double x) {
    x = clamp((x - low) / (high - low), 0, 1);
    return x * x * (3 - 2 * x);
}

static int64_t whole(double x) {
    return fabs(x) < 1e18 ? (int64_t)x : 0;
}

/* Saved looks depend on these exact numbers. */
static double random_at(double x) {
    return ldexp((double)(ag_scramble(((uint64_t)whole(x) + 1) * 0x9e3779b97f4a7c15U) >> 11), -53);
}

static double noise(double x) {
    return mix(random_at(floor(x)), random_at(floor(x) + 1), smoothstep(0, 1, fract(x)));
}

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
    double (*of_three)(double, double, double);
} functions[] = {
    {"floor", floor},
    {"ceil", ceil},
    {"round", round},
    {"trunc", trunc},
    {"abs", fabs},
    {"sqrt", sqrt},
    {"log2", log2},
    {"min", NULL, fmin},
    {"max", NULL, fmax},
    {"mod", NULL, fmod},
    {"pow", NULL, pow},
    {"sin", sin},
    {"cos", cos},
    {"tan", tan},
    {"exp", exp},
    {"log", log},
    {"fract", fract},
    {"noise", noise},
    {"step", NULL, step},
    {"clamp", .of_three = clamp},
    {"mix", .of_three = mix},
    {"smoothstep", .of_three = smoothstep},
};

static double read_binary(Formula *formula, int lowest);

static bool accept(Formula *formula, const char *symbol) {
    if (!ag_token_is(ag_peek_token(formula->lexer), symbol))
        return false;
    ag_next_token(&formula->lexer);
    return true;
}

static void expect(Formula *formula, const char *symbol) {
    formula->failed |= !accept(formula, symbol);
}

static double read_argument(Formula *formula, const char *after) {
    expect(formula, after);
    return read_binary(formula, 0);
}

static double read_name(Formula *formula, AgToken name) {
    AgVariables variables = formula->variables;
    int i = 0;
    while (i < AG_COUNT(functions) && !ag_token_is(name, functions[i].name))
        i++;
    double value = 0;
    if (i == AG_COUNT(functions)) {
        formula->failed |= !variables.strict || !variables.find(variables.context, name, &value);
        return value;
    }
    value = read_argument(formula, "(");
    if (functions[i].of_one)
        value = functions[i].of_one(value);
    if (functions[i].of_two && variables.strict)
        value = functions[i].of_two(value, read_argument(formula, ","));
    while (functions[i].of_two && accept(formula, ","))
        value = functions[i].of_two(value, read_binary(formula, 0));
    if (functions[i].of_three) {
        double second = read_argument(formula, ",");
        value = functions[i].of_three(value, second, read_argument(formula, ","));
    }
    expect(formula, ")");
    return value;
}

static double read_operand(Formula *formula) {
    AgVariables variables = formula->variables;
    AgToken token = ag_next_token(&formula->lexer);
    double value = 0;
    if (token.kind == AG_TOKEN_NUMBER) {
        formula->failed |= !ag_parse_number(&token.start, &value) ||
                           (variables.strict && token.start != formula->lexer.cursor);
    } else if (token.kind == AG_TOKEN_NAME) {
        value = variables.find ? read_name(formula, token) : ag_token_is(token, "true");
    } else if (ag_token_is(token, "$") && variables.find) {
        formula->failed |=
            !variables.find(variables.context, ag_next_token(&formula->lexer), &value);
    } else if (ag_token_is(token, "(")) {
        value = read_binary(formula, 0);
        expect(formula, ")");
    } else if (ag_token_is_one_of(token, "+-")) {
        value = read_binary(formula, 11) * (*token.start == '-' ? -1 : 1);
    } else if (ag_token_is_one_of(token, "!~")) {
        value = read_binary(formula, 11);
        value = *token.start == '!' ? value == 0 : (double)~whole(value);
    } else {
        formula->failed = true;
    }
    return value;
}

static double apply(char code, double a, double b) {
    switch (code) {
    case 'o':
        return a != 0 || b != 0;
    case 'a':
        return a != 0 && b != 0;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case 'l':
        return a <= b;
    case 'g':
        return a >= b;
    case '<':
        return a < b;
    case '>':
        return a > b;
    case 'L':
        return a * exp2(b);
    case 'R':
        return floor(a / exp2(b));
    case '|':
        return (double)(whole(a) | whole(b));
    case '^':
        return (double)(whole(a) ^ whole(b));
    case '&':
        return (double)(whole(a) & whole(b));
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return a / b;
    default:
        return fmod(a, b);
    }
}

/* Steps over the next operator if it binds at least as tightly as `lowest`, or returns -1. */
static int take_operator(Formula *formula, int lowest) {
    const char *next = ag_peek_token(formula->lexer).start;
    for (int i = 0; i < AG_COUNT(operators); i++) {
        size_t length = strlen(operators[i].text);
        if (strncmp(next, operators[i].text, length) != 0)
            continue;
        if (operators[i].precedence < lowest)
            break;
        formula->lexer.cursor = next + length;
        formula->failed |= formula->variables.strict && operators[i].code == '^';
        return i;
    }
    return -1;
}

static double read_binary(Formula *formula, int lowest) {
    formula->failed |= formula->depth == MAX_DEPTH;
    if (formula->failed)
        return 0;
    formula->depth++;
    double value = read_operand(formula);
    for (int i; !formula->failed && (i = take_operator(formula, lowest)) >= 0;) {
        value = apply(operators[i].code, value, read_binary(formula, operators[i].precedence + 1));
        if (!formula->variables.find)
            value = trunc(value);
    }
    formula->depth--;
    return value;
}

bool ag_evaluate(const char *text, AgVariables variables, double *result) {
    Formula formula = {{text}, variables};
    *result = read_binary(&formula, 0);
    return !formula.failed && ag_next_token(&formula.lexer).kind == AG_TOKEN_END;
}
