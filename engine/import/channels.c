#include "import/channels.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const AgChannelWord ag_channel_words[AG_CHANNEL_WORDS] = {
    {"picture", AG_INPUT_PICTURE},     {"music", AG_INPUT_SOUND},
    {"keyboard", AG_INPUT_KEYBOARD},   {"buffer-a", AG_INPUT_PLAIN, "A"},
    {"buffer-b", AG_INPUT_PLAIN, "B"}, {"buffer-c", AG_INPUT_PLAIN, "C"},
    {"buffer-d", AG_INPUT_PLAIN, "D"}, {"cube-a", AG_INPUT_PLAIN, "Cube"},
};

static bool spells(const char *text, const char *word) {
    for (; *word; word++) {
        if (*word == '-')
            text += *text == '-' || *text == ' ';
        else if (tolower((unsigned char)*text++) != *word)
            return false;
    }
    return !*text;
}

const AgChannelWord *ag_find_channel_word(const char *text) {
    for (int i = 0; i < AG_CHANNEL_WORDS; i++)
        if (spells(text, ag_channel_words[i].word))
            return &ag_channel_words[i];
    return NULL;
}

static AgReading of_buffer(const AgDocument *document, int buffer) {
    bool is_cube = buffer != AG_NONE && document->buffers[buffer].is_cube;
    return (AgReading){.buffer = buffer, .shape = is_cube ? AG_SHAPE_CUBE : AG_SHAPE_2D};
}

AgReading ag_reading_of(const AgEffect *effect, const AgChannel *channel) {
    const AgDocument *document = effect->type->user;
    if (channel->param == AG_NONE)
        return of_buffer(document, channel->buffer);
    const AgFileInput *input = &document->inputs[channel->param];
    const AgTexture *texture = &effect->values[channel->param].texture;
    for (int i = 0; texture->id && i < AG_CHANNEL_WORDS; i++) {
        const AgChannelWord *word = &ag_channel_words[i];
        if (texture->id == document->host->words[i].id)
            return word->buffer ? of_buffer(document, ag_buffer_index(document, word->buffer))
                                : (AgReading){word->kind, .buffer = AG_NONE};
    }
    if (!texture->id)
        texture = input->imported;
    if (texture)
        return (AgReading){AG_INPUT_PLAIN, texture, AG_NONE, texture->shape};
    if (channel->buffer != AG_NONE)
        return of_buffer(document, channel->buffer);
    return (AgReading){input->kind, NULL, AG_NONE, input->shape};
}

int ag_channel_number(const AgDocument *document, const AgChannel *channel) {
    const char *name = channel->name;
    bool is_one = document->dialect == AG_DIALECT_SHADERTOY && strncmp(name, "iChannel", 8) == 0 &&
                  name[8] >= '0' && name[8] < '0' + AG_SHADERTOY_CHANNELS && !name[9];
    return is_one ? name[8] - '0' : AG_NONE;
}

/* The translator treats all samplers alike, so only their declarations have to change. */
static AgShader *declare_shapes(AgDocument *document, const AgShapedPass *shaped) {
    static const char *const types[] = {"sampler2D", "samplerCube", "sampler2DArray", "sampler3D"};
    const char *rest = document->passes[shaped->pass].fragment.source;
    AgText text = {0};
    for (int i = 0; i < AG_SHADERTOY_CHANNELS; i++) {
        char declaration[32];
        snprintf(declaration, sizeof declaration, "sampler2D iChannel%d ", i);
        const char *place = strstr(rest, declaration);
        if (!place)
            continue;
        ag_text_append(&text, rest, (size_t)(place - rest));
        ag_text_add(&text, types[shaped->shapes[i]]);
        rest = place + strlen(types[AG_SHAPE_2D]);
    }
    ag_text_add(&text, rest);
    const char *source = ag_own(document, text.chars);
    AgShader *shader = ag_own(document, malloc(sizeof *shader));
    if (!source || !shader || text.failed)
        return NULL;
    *shader = (AgShader){source, document->path, 1};
    return shader;
}

const AgShader *ag_shaped_fragment(const AgEffect *effect, int pass) {
    AgDocument *document = effect->type->user;
    const AgFilePass *plain = &document->passes[pass];
    AgShapedPass wanted = {pass};
    bool is_flat = true;
    for (int i = 0; i < plain->channel_count; i++) {
        const AgChannel *channel = ag_channel_of(document, plain, i);
        int number = ag_channel_number(document, channel);
        AgShape shape = ag_reading_of(effect, channel).shape;
        if (number == AG_NONE || shape == AG_SHAPE_2D || (unsigned)shape > AG_SHAPE_3D)
            continue;
        wanted.shapes[number] = shape;
        is_flat = false;
    }
    if (is_flat)
        return &plain->fragment;
    for (int i = 0; i < document->shaped.count; i++) {
        const AgShapedPass *known = &document->shaped.items[i];
        if (known->pass == pass && memcmp(known->shapes, wanted.shapes, sizeof wanted.shapes) == 0)
            return known->fragment;
    }
    wanted.fragment = declare_shapes(document, &wanted);
    return wanted.fragment && AG_PUSH(document->shaped, wanted) ? wanted.fragment : NULL;
}
