/* The uniforms that a file declares for itself. Those that hosts of plain GLSL set by name get the
 * same here, and the rest become parameters. */
#include "base/fail.h"
#include "base/glsl.h"
#include "base/numbers.h"
#include "import/document.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    AgQuantity quantity;
} known_names[] = {
    /* The Book of Shaders and glslViewer. */
    {"u_time", AG_QUANTITY_TIME},
    {"u_delta", AG_QUANTITY_DELTA},
    {"u_frame", AG_QUANTITY_FRAME},
    {"u_date", AG_QUANTITY_DATE},
    {"u_resolution", AG_QUANTITY_RESOLUTION},
    {"u_mouse", AG_QUANTITY_POINTER},
    /* GLSL Sandbox. */
    {"time", AG_QUANTITY_TIME},
    {"resolution", AG_QUANTITY_RESOLUTION},
    {"surfaceSize", AG_QUANTITY_SURFACE},
    {"mouse", AG_QUANTITY_POINTER_SHARE},
    /* Shadertoy's names, which plain shaders often borrow. */
    {"iTime", AG_QUANTITY_TIME},
    {"iGlobalTime", AG_QUANTITY_TIME},
    {"iTimeDelta", AG_QUANTITY_DELTA},
    {"iFrame", AG_QUANTITY_FRAME},
    {"iResolution", AG_QUANTITY_RESOLUTION},
    {"iMouse", AG_QUANTITY_POINTER},
};

static void find_plain_uniform(AgDeclaration declaration, void *found) {
    if (!ag_token_is(ag_peek_token((AgLexer){declaration.statement}), "uniform"))
        return;
    for (int i = 0; i < AG_COUNT(known_names); i++)
        *(bool *)found |=
            *known_names[i].name != 'i' && ag_token_is(declaration.name, known_names[i].name);
}

bool ag_declares_plain_uniforms(const char *text) {
    bool found = false;
    ag_visit_declarations(text, find_plain_uniform, &found);
    return found;
}

/* What follows the opening of the first comment after a name. The comment may follow the semicolon,
 * on the same line. Empty if there is none. */
static const char *comment_of(const AgDeclared *uniform) {
    const char *c = uniform->rest + strcspn(uniform->rest, "/\r\n");
    return c[0] == '/' && (c[1] == '/' || c[1] == '*') ? c + 2 + strspn(c + 2, " \t") : "";
}

static bool read_literal(AgLexer *lexer, float *number) {
    AgToken token = ag_next_token(lexer);
    float sign = ag_token_is(token, "-") ? -1 : 1;
    if (ag_token_is_one_of(token, "+-"))
        token = ag_next_token(lexer);
    double value = ag_token_is(token, "true");
    if (token.kind == AG_TOKEN_NUMBER ? !ag_parse_number(&token.start, &value)
                                      : value == 0 && !ag_token_is(token, "false"))
        return false;
    *number = sign * (float)fmin(value, 1e9);
    return true;
}

/* Reads a default such as `= 0.5` or `= vec2(1, 0)` into text that a parameter takes. */
static const char *read_default(AgDocument *document, const AgDeclared *uniform) {
    const char *comment = comment_of(uniform);
    if (*comment != '=' || uniform->type == AG_TYPE_TEXTURE || uniform->type == AG_TYPE_NONE)
        return NULL;
    AgLexer lexer = {comment + 1}, ahead = lexer;
    ag_next_token(&ahead);
    if (ag_token_is(ag_next_token(&ahead), "("))
        lexer = ahead;
    float numbers[4];
    int given = 0;
    do {
        if (!read_literal(&lexer, &numbers[given]))
            return NULL;
    } while (++given < 4 && ag_token_is(ag_next_token(&lexer), ","));

    if (uniform->type == AG_TYPE_BOOL)
        return numbers[0] != 0 ? "true" : "false";
    if (uniform->type == AG_TYPE_INT || uniform->type == AG_TYPE_UINT)
        return ag_own_text(document, "%d",
                           uniform->type == AG_TYPE_INT || numbers[0] > 0 ? (int)numbers[0] : 0);
    int count = 1 + (int)uniform->type - AG_TYPE_FLOAT;
    for (int i = given; i < count; i++)
        numbers[i] = numbers[given - 1];
    return ag_own_numbers(document, numbers, count);
}

/* glslViewer sizes a buffer by a comment: 512x256, or a scale such as 0.5. */
static void read_buffer_size(AgDocument *document, AgBuffer *buffer, const char *comment) {
    double first, second;
    if (!ag_parse_number(&comment, &first) || first <= 0)
        return;
    bool has_sides = *comment == 'x' && ag_parse_number(&(const char *){comment + 1}, &second);
    char numbers[2][32];
    ag_format_number((float)fmin(first, 1e9), numbers[0]);
    ag_format_number((float)fmin(has_sides ? fabs(second) : first, 1e9), numbers[1]);
    buffer->width = ag_own_text(document, "%s%s", has_sides ? "" : "$WIDTH * ", numbers[0]);
    buffer->height = ag_own_text(document, "%s%s", has_sides ? "" : "$HEIGHT * ", numbers[1]);
}

static bool has_channel(const AgDocument *document, const AgFilePass *pass, const char *name) {
    for (int i = 0; i < pass->channel_count; i++)
        if (strcmp(ag_channel_of(document, pass, i)->name, name) == 0)
            return true;
    return false;
}

static AgStatus add_param(AgDocument *document, const AgDeclared *uniform, const char *initial,
                          AgError *error) {
    if (ag_param_index(document, uniform->name) != AG_NONE)
        return AG_OK;
    AgParam param = {uniform->name, uniform->type, initial, .meaning = ""};
    return ag_add_param(document, param,
                        (AgFileInput){.shape = uniform->shape, .has_no_default = !initial}, error);
}

static AgStatus connect_sampler(AgDocument *document, AgFilePass *pass, const AgDeclared *uniform,
                                AgError *error) {
    if (has_channel(document, pass, uniform->name))
        return AG_OK;
    AgChannel channel = {uniform->name, AG_NONE, ag_buffer_index(document, uniform->name)};
    if (channel.buffer == AG_NONE) {
        AG_TRY(add_param(document, uniform, NULL, error));
        channel.param = ag_param_index(document, uniform->name);
        channel.wrap = AG_WRAP_REPEAT;
        channel.for_images_only = true;
    } else if (document->buffers[channel.buffer].is_float) {
        read_buffer_size(document, &document->buffers[channel.buffer], comment_of(uniform));
    } else {
        channel.filter = AG_FILTER_NEAREST; /* as Sandbox has its backbuffer */
    }
    ag_add_channel(document, pass, channel);
    return AG_OK;
}

/* The sampler NAME, if this uniform is NAMEResolution. */
static const AgDeclared *sampler_measured(const AgTranslation *translation, const char *name) {
    for (int i = 0; i < translation->uniforms.count; i++) {
        const AgDeclared *sampler = &translation->uniforms.items[i];
        size_t length = strlen(sampler->name);
        if (sampler->type == AG_TYPE_TEXTURE && sampler->author == AG_AUTHOR_USER &&
            strncmp(name, sampler->name, length) == 0 && strcmp(name + length, "Resolution") == 0)
            return sampler;
    }
    return NULL;
}

static AgStatus add_known(AgDocument *document, AgKnownUniform known, AgError *error) {
    for (int i = 0; i < document->known.count; i++)
        if (strcmp(document->known.items[i].name, known.name) == 0)
            return AG_OK;
    if (!AG_PUSH(document->known, known))
        return AG_OUT_OF_MEMORY(error);
    bool is_share = known.quantity == AG_QUANTITY_POINTER_SHARE;
    if ((!is_share && known.quantity != AG_QUANTITY_POINTER) ||
        ag_param_index(document, known.name) != AG_NONE)
        return AG_OK;
    AgParam param = {known.name, AG_TYPE_VEC2, is_share ? "0.5,0.5" : "0,0",
                     .meaning = "the pointer, in fractions of the picture from its bottom left"};
    return ag_add_param(document, param, (AgFileInput){AG_INPUT_POINTER}, error);
}

static AgStatus connect(AgDocument *document, AgFilePass *pass, const AgTranslation *translation,
                        const AgDeclared *uniform, AgError *error) {
    const char *initial = read_default(document, uniform);
    if (initial)
        return add_param(document, uniform, initial, error);
    if (!uniform->used)
        return AG_OK;
    if (uniform->type == AG_TYPE_NONE) {
        ag_add_note(document, "nothing can set a uniform of the type of \"%s\", so it is zero",
                    uniform->name);
        return AG_OK;
    }
    if (uniform->type == AG_TYPE_TEXTURE)
        return connect_sampler(document, pass, uniform, error);
    AgKnownUniform known = {uniform->name, uniform->type, AG_QUANTITY_SAMPLER_SIZE};
    for (int i = 0; i < AG_COUNT(known_names); i++)
        if (strcmp(uniform->name, known_names[i].name) == 0)
            known.quantity = known_names[i].quantity;
    if (known.quantity == AG_QUANTITY_SAMPLER_SIZE) {
        const AgDeclared *sampler = sampler_measured(translation, uniform->name);
        if (!sampler)
            return add_param(document, uniform, NULL, error);
        known.sampler = sampler->name;
        AG_TRY(connect_sampler(document, pass, sampler, error));
    }
    return add_known(document, known, error);
}

AgStatus ag_connect_uniforms(AgDocument *document, AgFilePass *pass,
                             const AgTranslation *translation, AgError *error) {
    for (int i = 0; i < translation->uniforms.count; i++)
        if (translation->uniforms.items[i].author == AG_AUTHOR_USER)
            AG_TRY(connect(document, pass, translation, &translation->uniforms.items[i], error));
    return AG_OK;
}
