/* What each of a document's samplers reads, once an effect's values are known. */
#ifndef AG_IMPORT_CHANNELS_H
#define AG_IMPORT_CHANNELS_H

#include "import/document.h"

/* A word such as `music` or `buffer-a`, which a texture parameter accepts in place of a file. The
 * parameter's value is then one of the placeholder textures in AgHost's `words`. */
typedef struct AgChannelWord {
    const char *word;
    AgInputKind kind;
    const char *buffer; /* the name of the one that it reads, or NULL */
} AgChannelWord;

extern const AgChannelWord ag_channel_words[AG_CHANNEL_WORDS];

/* Ignores case, and accepts a space or nothing for a hyphen. Returns NULL if there is no match. */
const AgChannelWord *ag_find_channel_word(const char *text);

/* What a channel reads. */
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
