#include "import/document.h"

#include "base/fail.h"
#include "base/glsl.h"
#include "base/path.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *ag_own(AgDocument *document, void *memory) {
    if (memory && AG_PUSH(document->owned, memory))
        return memory;
    free(memory);
    document->out_of_memory = true;
    return NULL;
}

const char *ag_own_text(AgDocument *document, const char *format, ...) {
    char text[AG_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *owned = ag_own(document, strdup(text));
    return owned ? owned : "";
}

const char *ag_own_numbers(AgDocument *document, const float *numbers, int count) {
    char text[4 * 32] = "";
    for (int i = 0; i < count; i++) {
        char *end = text + strlen(text);
        if (i > 0)
            *end++ = ',';
        ag_format_number(numbers[i], end);
    }
    return ag_own_text(document, "%s", text);
}

int ag_param_index(const AgDocument *document, const char *name) {
    for (int i = 0; i < document->param_count; i++)
        if (strcmp(document->params[i].name, name) == 0)
            return i;
    return AG_NONE;
}

AgStatus ag_add_param(AgDocument *document, AgParam param, AgFileInput input, AgError *error) {
    if (document->param_count == AG_MAX_PARAMS)
        return AG_FAIL(error, AG_ERROR_LIMIT, "%s: its inputs are past the limit of %d",
                       document->path, AG_MAX_PARAMS);
    if (input.kind != AG_INPUT_SOUND || document->dialect != AG_DIALECT_ISF)
        input.sound.form = AG_SOUND_SHADERTOY;
    input.uniform = ag_own_glsl_name(document, param.name);
    document->params[document->param_count] = param;
    document->inputs[document->param_count++] = input;
    return AG_OK;
}

int ag_buffer_index(const AgDocument *document, const char *name) {
    for (int i = 0; i < document->buffer_count; i++)
        if (strcmp(document->buffers[i].name, name) == 0)
            return i;
    return AG_NONE;
}

void ag_add_channel(AgDocument *document, AgFilePass *pass, AgChannel channel) {
    if (!pass->channel_count)
        pass->first_channel = document->channels.count;
    channel.name = ag_own_glsl_name(document, channel.name);
    if (AG_PUSH(document->channels, channel))
        pass->channel_count++;
    else
        document->out_of_memory = true;
}

void ag_add_note(AgDocument *document, const char *format, ...) {
    char note[AG_MAX_NOTES];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    size_t used = strlen(document->notes);
    if (!strstr(document->notes, note) && used + length + 1 < sizeof document->notes)
        snprintf(document->notes + used, sizeof document->notes - used, "%.*s\n", (int)length,
                 note);
}

const char *ag_own_glsl_name(AgDocument *document, const char *name) {
    AgText text = {0};
    ag_add_portable_names(&text, name);
    document->out_of_memory |= text.failed;
    const char *owned = ag_own(document, text.chars);
    return owned ? owned : "";
}

AgStatus ag_add_shader(AgDocument *document, AgFilePass *pass, const AgPiece *pieces, int count,
                       bool vertex, AgTranslation *translation, AgError *error) {
    AgTranslation result;
    AG_TRY(ag_translate(pieces, count, vertex, document->siblings, &result, error));
    ag_own(document, result.glsl);
    /* The engine's own pieces declare uniforms, so there is always a list. */
    ag_own(document, result.uniforms.items);
    if (document->out_of_memory)
        return AG_OUT_OF_MEMORY(error);
    *(vertex ? &pass->vertex : &pass->fragment) = (AgShader){result.glsl, document->path, 1};
    if (translation)
        *translation = result;
    return ag_connect_uniforms(document, pass, &result, error);
}

const AgDeclared *ag_used_uniform(const AgTranslation *translation, const char *name) {
    for (int i = 0; i < translation->uniforms.count; i++) {
        const AgDeclared *uniform = &translation->uniforms.items[i];
        if (uniform->used && strcmp(uniform->name, name) == 0)
            return uniform;
    }
    return NULL;
}

static AgStatus read_any(AgDocument *document, const char *text, AgShader vertex, AgError *error) {
    AG_TRY(ag_check_utf8(text, document->path, error));
    if (ag_token_is_one_of(ag_peek_token((AgLexer){text}), "{["))
        return ag_read_shadertoy_export(document, text, error);
    bool has_main = ag_mentions(text, "main");
    bool has_main_image = ag_mentions(text, "mainImage");
    /* A transition may have a mainImage, and a Shadertoy shader a variable called transition. */
    bool is_transition = !has_main && ag_mentions(text, "transition") &&
                         (!has_main_image || ag_mentions(text, "getFromColor"));
    if (is_transition)
        return ag_read_transition(document, text, error);
    if (ag_find_isf_header(text) && (!has_main_image || has_main))
        return ag_read_isf(document, text, vertex, error);
    /* Shaders that were carried over from Shadertoy call their mainImage from a main. */
    if (has_main && (!has_main_image || ag_declares_plain_uniforms(text)))
        return ag_read_plain_glsl(document, text, error);
    if (has_main_image)
        return ag_read_shadertoy_code(document, text, error);
    if (ag_mentions(text, "mainSound") || ag_mentions(text, "mainCubemap"))
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "%s: a Sound or Cube tab draws no picture; open the shader's Image tab",
                       document->path);
    return AG_FAIL(error, AG_ERROR_MALFORMED,
                   "%s: it has no main(), mainImage() or transition(), so it is not a shader that "
                   "can run",
                   document->path);
}

AgStatus ag_parse_document(AgDocument **result, AgShader file, AgShader vertex,
                           AgSiblings *siblings, AgError *error) {
    *result = NULL;
    AgDocument *document = calloc(1, sizeof *document);
    if (!document)
        return AG_OUT_OF_MEMORY(error);
    document->path = ag_own_text(document, "%s", file.file);
    document->type = (AgEffectType){ag_path_name(document->path), "", document->params,
                                    .plan = ag_plan_document, .user = document};
    document->siblings = siblings;
    AgStatus status = read_any(document, ag_skip_bom(file.source), vertex, error);
    document->siblings = NULL;
    if (document->out_of_memory)
        status = AG_OUT_OF_MEMORY(error);
    if (status != AG_OK) {
        ag_document_free(document);
        return status;
    }
    *result = document;
    return AG_OK;
}

void ag_document_free(AgDocument *document) {
    if (!document)
        return;
    for (int i = 0; i < document->param_count; i++)
        ag_image_free(&document->inputs[i].sound.texture.image);
    for (int i = 0; i < document->owned.count; i++)
        free(document->owned.items[i]);
    free(document->owned.items);
    free(document->channels.items);
    free(document->known.items);
    free(document->shaped.items);
    free(document);
}

AgDocument *ag_document_of(const AgEffectType *type) {
    return type && type->plan == ag_plan_document ? type->user : NULL;
}
