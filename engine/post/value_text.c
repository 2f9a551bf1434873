/* Parameters' values as people type them. */
#include "post/effect.h"

#include "base/numbers.h"
#include "base/text.h"
#include "scene/values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const AgChoice truths[] = {{"false", 0}, {"true", 1}, {"off", 0}, {"on", 1}, {"no", 0},
                                  {"yes", 1},   {"0", 0},    {"1", 1},   {0}};

const char *ag_value_form(AgType type) {
    static const char *const forms[] = {
        [AG_TYPE_NONE] = "nothing",
        [AG_TYPE_FLOAT] = "a number",
        [AG_TYPE_VEC2] = "two numbers, as in 0.5,0.5",
        [AG_TYPE_VEC3] = "three numbers, as in 1,0.5,0",
        [AG_TYPE_VEC4] = "four numbers, as in 1,0.5,0,1",
        [AG_TYPE_INT] = "a whole number",
        [AG_TYPE_UINT] = "a whole number that is not negative",
        [AG_TYPE_BOOL] = "true or false",
        [AG_TYPE_MAT3] = "9 numbers, by column",
        [AG_TYPE_MAT4] = "16 numbers, by column",
        [AG_TYPE_COLOR] = "a colour, as in #e09a10 or 0.88,0.6,0.06",
        [AG_TYPE_LENGTH] = "a length in pixels or percent of the height, as in 8 or 1%",
        [AG_TYPE_TEXTURE] = "a texture",
        [AG_TYPE_IDS] = "all, none, or up to 16 ids below 16777216, as in 3,7",
    };
    return forms[(unsigned)type < AG_COUNT(forms) ? type : AG_TYPE_NONE];
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

static bool is_word(const char *text, const char *word) {
    text = skip_spaces(text);
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && !*skip_spaces(text + length);
}

static bool parse_choice(const AgChoice *choice, const char *text, int32_t *value) {
    while (choice && choice->name && !is_word(text, choice->name))
        choice++;
    if (choice && choice->name)
        *value = choice->value;
    return choice && choice->name;
}

/* Reads numbers separated by commas, moves past them, and returns how many; 0 if one is bad. */
static int parse_numbers(const char **text, float *numbers, int capacity) {
    for (int count = 0; count < capacity; ++*text) {
        double number;
        *text = skip_spaces(*text);
        if (!ag_parse_number(text, &number) || fabs(number) > 3.4e38)
            break;
        numbers[count++] = (float)number;
        *text = skip_spaces(*text);
        if (**text != ',')
            return count;
    }
    return 0;
}

static bool parse_integer(const char *text, AgValue *value) {
    double number;
    bool is_signed = value->type == AG_TYPE_INT;
    text = skip_spaces(text);
    if (!ag_parse_number(&text, &number) || !is_word(text, "") || number != floor(number) ||
        number < (is_signed ? INT32_MIN : 0) || number > (is_signed ? INT32_MAX : UINT32_MAX))
        return false;
    value->u = (uint32_t)(int64_t)number;
    return true;
}

/* Three, four, six or eight digits, as in CSS. Returns how many channels. */
static int parse_hex(const char *text, float *channels) {
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (!is_word(text + digits, "") || (digits != 3 && digits != 4 && digits != 6 && digits != 8))
        return 0;
    size_t width = digits > 4 ? 2 : 1;
    for (size_t i = 0; i < digits / width; i++) {
        const char pair[] = {text[i * width], text[i * width + width - 1], '\0'};
        channels[i] = (float)strtol(pair, NULL, 16) / 255;
    }
    return (int)(digits / width);
}

static bool parse_color(const char *text, AgColor *color) {
    float c[4] = {0, 0, 0, 1};
    text = skip_spaces(text);
    /* Shells take # for a comment, so six or eight digits may go without it. */
    int count = *text == '#' || strlen(text) >= 6 ? parse_hex(text + (*text == '#'), c) : 0;
    if (!count && (parse_numbers(&text, c, 4) < 3 || *text))
        return false;
    *color =
        (AgColor){ag_srgb_to_linear(c[0]), ag_srgb_to_linear(c[1]), ag_srgb_to_linear(c[2]), c[3]};
    return fmaxf(fmaxf(fabsf(c[0]), fabsf(c[1])), fabsf(c[2])) <= AG_MAX_TYPED_CHANNEL &&
           c[3] >= 0 && c[3] <= 1;
}

static bool parse_length(const char *text, AgValue *value) {
    float number = 0;
    if (parse_numbers(&text, &number, 1) != 1 || (*text == '%' && fabsf(number) > 1e30f))
        return false;
    *value = *text == '%' ? ag_percent(number) : ag_pixels(number);
    /* Both parts, as in 1%+8. */
    if (*text == '%' && (text[1] == '+' || text[1] == '-')) {
        text++;
        return parse_numbers(&text, &value->length.pixels, 1) == 1 &&
               (is_word(text, "px") || is_word(text, ""));
    }
    return is_word(text, "%") || is_word(text, "px") || is_word(text, "");
}

/* One number fills a vector. */
static bool parse_floats(const char *text, AgValue *value) {
    int wanted = ag_float_count(value->type);
    int count = parse_numbers(&text, value->f, wanted);
    for (; count == 1 && wanted > 1 && wanted <= 4; wanted--)
        value->f[wanted - 1] = value->f[0];
    return count > 0 && count == wanted && !*text;
}

static bool parse_ids(const char *text, AgIds *ids) {
    ids->all = is_word(text, "all");
    if (ids->all || is_word(text, "none"))
        return true;
    float numbers[AG_MAX_IDS];
    int count = parse_numbers(&text, numbers, AG_MAX_IDS);
    for (int i = 0; i < count; i++) {
        if (numbers[i] != floorf(numbers[i]) || numbers[i] < 0 || numbers[i] > AG_LARGEST_CHOSEN_ID)
            return false;
        ids->list[i] = (uint32_t)numbers[i];
    }
    return count > 0 && !*text;
}

bool ag_parse_value(const AgParam *param, const char *text, AgValue *value) {
    *value = (AgValue){param->type};
    switch (param->type) {
    case AG_TYPE_BOOL:
        return parse_choice(truths, text, &value->i);
    case AG_TYPE_INT:
    case AG_TYPE_UINT:
        return parse_choice(param->choices, text, &value->i) || parse_integer(text, value);
    case AG_TYPE_COLOR:
        return parse_color(text, &value->color);
    case AG_TYPE_LENGTH:
        return parse_length(text, value);
    case AG_TYPE_IDS:
        return parse_ids(text, &value->ids);
    default:
        return parse_floats(text, value);
    }
}

static void format_floats(const float *numbers, int count, const char *unit, char *text,
                          size_t size) {
    for (int i = 0; i < count; i++) {
        char number[32];
        ag_format_number(numbers[i], number);
        size_t length = strlen(text);
        snprintf(text + length, size - length, "%s%s%s", i ? "," : "", number, unit);
    }
}

static float typed_channel(float linear) {
    float typed = roundf(ag_linear_to_srgb(linear) * 1e6f) / 1e6f;
    /* Rounding must not carry the brightest channel past what can be typed. */
    return fabsf(fabsf(typed) - AG_MAX_TYPED_CHANNEL) < 1e-4f ? roundf(typed) : typed;
}

static void format_color(AgColor color, char *text, size_t size) {
    const float c[] = {typed_channel(color.r), typed_channel(color.g), typed_channel(color.b),
                       color.a};
    int count = color.a == 1 ? 3 : 4;
    unsigned long digits = 0;
    for (int i = 0; i < count; i++) {
        float code = roundf(c[i] * 255);
        if (!(code >= 0 && code <= 255) || fabsf(c[i] * 255 - code) > 1e-3f) {
            format_floats(c, count, "", text, size);
            return;
        }
        digits = digits << 8 | (unsigned long)code;
    }
    snprintf(text, size, "#%0*lx", 2 * count, digits);
}

/* The shortest percentage that gives this fraction, which multiplying back may miss by a bit. */
static float percent_of(float fraction) {
    float rounded = roundf(fraction * 1e6f) / 1e4f;
    return ag_percent(rounded).length.fraction == fraction ? rounded : fraction * 100;
}

static void format_percent(AgLength length, char *text, size_t size) {
    format_floats(&(float){percent_of(length.fraction)}, 1, length.pixels > 0 ? "%+" : "%", text,
                  size);
    format_floats(&length.pixels, length.pixels != 0, "", text, size);
}

static void format_ids(const AgIds *ids, char *text, size_t size) {
    for (int i = 0; i < AG_MAX_IDS; i++)
        if (ids->list[i])
            snprintf(text + strlen(text), size - strlen(text), "%s%lu", *text ? "," : "",
                     (unsigned long)ids->list[i]);
    if (ids->all || !*text)
        snprintf(text, size, "%s", ids->all ? "all" : "none");
}

void ag_value_to_text(const AgParam *param, AgValue value, char *text, size_t size) {
    if (size == 0)
        return;
    *text = '\0';
    const AgChoice *choice = value.type == AG_TYPE_BOOL ? truths : param->choices;
    while (choice && choice->name && choice->value != value.i)
        choice++;
    if (choice && choice->name)
        snprintf(text, size, "%s", choice->name);
    else if (value.type == AG_TYPE_INT || value.type == AG_TYPE_UINT)
        snprintf(text, size, "%lld",
                 value.type == AG_TYPE_INT ? (long long)value.i : (long long)value.u);
    else if (value.type == AG_TYPE_COLOR)
        format_color(value.color, text, size);
    else if (value.type == AG_TYPE_LENGTH && value.length.fraction != 0)
        format_percent(value.length, text, size);
    else if (value.type == AG_TYPE_IDS)
        format_ids(&value.ids, text, size);
    else if (value.type == AG_TYPE_TEXTURE)
        snprintf(text, size, "%s", value.texture.label ? value.texture.label : "");
    else
        format_floats(value.f, value.type == AG_TYPE_LENGTH ? 1 : ag_float_count(value.type), "",
                      text, size);
}
