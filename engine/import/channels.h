/* What each of a document's samplers reads, once an effect's values are known. */
#ifndef AG_IMPORT_CHANNELS_H
#define AG_IMPORT_CHANNELS_H

#include "import/document.h"

/* A texture parameter takes one of these in place of a file. Its value is then one of the host's
 * `words`. */
typedef struct AgChannelWord {
    const char *word;
    AgInputKind kind;
    const char *buffer; /* the name of the one that it reads, or NULL */
} AgChannelWord;

extern const AgChannelWord ag_channel_words[AG_CHANNEL_WORDS];

/* In any case, and with or without a space or a hyphen. NULL if there is none. */
const AgChannelWord *ag_find_channel_word(const char *text);

typedef struct AgReading {
    AgInputKind kind;         /* plain for a texture, a buffer, or nothing */
    const AgTexture *texture; /* or NULL */
    int buffer;               /* or AG_NONE */
    AgShape shape;
} AgReading;

AgReading ag_reading_of(const AgEffect *effect, const AgChannel *channel);
/* 2 for Shadertoy's iChannel2; AG_NONE for any other sampler. */
int ag_channel_number(const AgDocument *document, const AgChannel *channel);

/* The pass's fragment shader, with its samplers declared for what they read. NULL if memory runs
 * out. */
const AgShader *ag_shaped_fragment(const AgEffect *effect, int pass);

#endif
