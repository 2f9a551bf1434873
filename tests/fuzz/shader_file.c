#include "fuzz/shader_file.h"

#include "import/document.h"
#include "post/effect.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_of(const uint8_t *data, size_t size) {
    char *text = calloc(1, size + 1);
    if (!text)
        abort();
    return memcpy(text, data, size);
}

void check_shader_file(const char *text, const char *vertex) {
    AgDocument *document;
    AgError error = {0};
    if (ag_parse_document(&document, (AgShader){text, "fuzzed.fs", 1},
                          (AgShader){vertex, "fuzzed.vs", 1}, NULL, &error) != AG_OK) {
        if (!*error.message)
            abort();
        return;
    }
    AgEffect effect = ag_custom_effect(&document->type);
    if (ag_effect_check(&effect, &error) != AG_OK) {
        puts(error.message);
        abort();
    }
    ag_document_free(document);
}
