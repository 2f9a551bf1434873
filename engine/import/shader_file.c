#include <afterglow/shader_file.h>

#include "base/numbers.h"
#include "base/path.h"
#include "import/channels.h"

#include <stdio.h>
#include <string.h>

bool ag_is_shader_file(const char *path) {
    return ag_path_has_extension(path, ".fs .isf .frag .glsl .json");
}

bool ag_is_sound_file(const char *path) {
    return ag_path_has_extension(path, ".aac .aif .aiff .flac .m4a .mp3 .oga .ogg .opus .wav .wma");
}

AgShaderRole ag_shader_role(const AgEffectType *type) {
    const AgDocument *document = ag_document_of(type);
    if (!document)
        return AG_SHADER_NONE;
    if (ag_input_kind(type, "startImage") == AG_INPUT_PICTURE)
        return AG_SHADER_TRANSITION;
    for (int i = 0; i < document->param_count; i++)
        if (document->inputs[i].kind == AG_INPUT_PICTURE)
            return AG_SHADER_FILTER;
    return AG_SHADER_GENERATOR;
}

AgInputKind ag_input_kind(const AgEffectType *type, const char *key) {
    const AgDocument *document = ag_document_of(type);
    int index = document ? ag_param_index(document, key) : AG_NONE;
    return index == AG_NONE ? AG_INPUT_PLAIN : document->inputs[index].kind;
}

const char *ag_input_footage(const AgEffectType *type, const char *key) {
    const AgDocument *document = ag_document_of(type);
    int index = document ? ag_param_index(document, key) : AG_NONE;
    return index == AG_NONE ? NULL : document->inputs[index].footage;
}

static bool reads(const AgEffect *effect, AgInputKind kind, int depth) {
    const AgDocument *document = ag_document_of(effect->type);
    for (int i = 0; document && i < document->channels.count; i++)
        if (ag_reading_of(effect, &document->channels.items[i]).kind == kind)
            return true;
    for (int i = 0; depth < AG_MAX_EFFECT_NESTING && i < AG_MAX_PARAMS; i++) {
        const AgValue *value = &effect->values[i];
        if (value->type == AG_TYPE_TEXTURE && value->texture.effect &&
            reads(value->texture.effect, kind, depth + 1))
            return true;
    }
    return false;
}

bool ag_effect_reads(const AgEffect *effect, AgInputKind kind) {
    return reads(effect, kind, 0);
}

static bool is_unset(const AgValue *value) {
    if (value->type == AG_TYPE_TEXTURE)
        return !value->texture.id;
    return !value->i && value->f[1] == 0 && value->f[2] == 0 && value->f[3] == 0;
}

void ag_shader_notes(const AgEffect *effect, char *text, size_t size) {
    const AgDocument *document = ag_document_of(effect->type);
    size_t used = (size_t)snprintf(text, size, "%s", document ? document->notes : "");
    for (int i = 0; document && i < document->param_count && used < size; i++) {
        const AgParam *param = &document->params[i];
        if (!is_unset(&effect->values[i]))
            continue;
        if (document->inputs[i].has_no_default)
            used += (size_t)snprintf(
                text + used, size - used,
                "nothing sets the uniform \"%s\", so it is zero; give it %s=%s\n", param->name,
                param->name, param->type == AG_TYPE_TEXTURE ? "FILE" : "VALUE");
        else if (document->inputs[i].is_guess)
            used += (size_t)snprintf(text + used, size - used,
                                     "nothing says what %s reads, so it is taken to be the tab of "
                                     "its number; set it, as in %s=buffer-b\n",
                                     param->name, param->name);
    }
}

/* xy follows a drag. zw is where it began: z is positive while it lasts, and w on its first frame.
 */
void ag_effect_set_mouse(AgEffect *effect, float x, float y, bool down) {
    const AgDocument *document = ag_document_of(effect->type);
    for (int i = 0; document && i < document->param_count; i++)
        if (document->inputs[i].kind == AG_INPUT_POINTER)
            ag_effect_set(effect, document->params[i].name, ag_vec2(x, 1 - y), NULL);
    if (ag_input_kind(effect->type, "iMouse") != AG_INPUT_MOUSE)
        return;
    AgValue last = ag_effect_get(effect, "iMouse");
    /* Zero has no sign to carry the button. */
    const float least = 1e-7f;
    x = fmaxf(x, least);
    y = fmaxf(1 - y, least);
    AgValue next = ag_vec4(x, y, x, y);
    if (!down)
        next = ag_vec4(last.f[0], last.f[1], 0 - fabsf(last.f[2]), 0 - fabsf(last.f[3]));
    else if (last.f[2] > 0)
        next = ag_vec4(x, y, last.f[2], -fabsf(last.f[3]));
    ag_effect_set(effect, "iMouse", next, NULL);
}
