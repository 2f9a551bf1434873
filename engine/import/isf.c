/* ISF, versions 1 and 2: a JSON header in a comment, then one shader that every pass runs. */
#include "base/fail.h"
#include "base/numbers.h"
#include "base/text.h"
#include "import/isf_inputs.h"
#include "scene/values.h"

#include "fragment.glsl.h"
#include "isf.glsl.h"
#include "isf_flat.glsl.h"
#include "isf_main.vert.h"
#include "isf_moved.glsl.h"
#include "isf_outputs.glsl.h"
#include "isf_vertex.glsl.h"
#include "legacy.glsl.h"
#include "main.frag.h"

#include <stdlib.h>
#include <string.h>

const char *ag_find_isf_header(const char *text) {
    for (const char *c = text; (c = strstr(c, "/*"));) {
        c += 2;
        c += strspn(c, "* \t\r\n");
        if (*c == '{')
            return c;
    }
    return NULL;
}

static AgStatus read_side(AgDocument *document, AgJson *value, const char **formula,
                          AgError *error) {
    if (!*ag_json_text(value))
        return AG_OK;
    *formula = ag_own_text(document, "%s", ag_json_text(value));
    if (ag_buffer_side(document, NULL, *formula, &(AgView){0}, &(double){0}))
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_MALFORMED,
                   "%s: the size \"%s\" is not a formula of $WIDTH, $HEIGHT and inputs",
                   document->path, *formula);
}

/* A buffer may be described in several places, each adding to it. */
static AgStatus read_buffer(AgDocument *document, const char *name, AgJson *settings,
                            bool persistent, AgError *error) {
    AG_TRY(ag_check_isf_name(document, name, error));
    int index = ag_buffer_index(document, name);
    if (index == AG_NONE) {
        if (document->buffer_count == AG_MAX_SHADER_PASSES)
            return AG_FAIL(error, AG_ERROR_LIMIT, "%s: its buffers are past the limit of %d",
                           document->path, AG_MAX_SHADER_PASSES);
        index = document->buffer_count++;
        document->buffers[index].name = ag_own_text(document, "%s", name);
    }
    AgBuffer *buffer = &document->buffers[index];
    buffer->persistent |= persistent ||
                          ag_json_number(ag_json_get(settings, "PERSISTENT"), 0) > 0 ||
                          ag_json_number(ag_json_get(settings, "persistent"), 0) > 0;
    buffer->is_float |= ag_json_number(ag_json_get(settings, "FLOAT"), 0) > 0;
    AG_TRY(read_side(document, ag_json_get(settings, "WIDTH"), &buffer->width, error));
    return read_side(document, ag_json_get(settings, "HEIGHT"), &buffer->height, error);
}

/* Version 1 lists them apart from the passes, by name or with settings. */
static AgStatus read_persistent_buffers(AgDocument *document, AgJson *buffers, AgError *error) {
    for (int i = 0; i < ag_json_count(buffers); i++)
        AG_TRY(read_buffer(document, ag_json_text(ag_json_at(buffers, i)), NULL, true, error));
    if (json_object_is_type(buffers, json_type_object)) {
        json_object_iter entry;
        json_object_object_foreachC(buffers, entry)
            AG_TRY(read_buffer(document, entry.key, entry.val, true, error));
    }
    return AG_OK;
}

static AgStatus read_passes(AgDocument *document, AgJson *passes, AgError *error) {
    if (ag_json_count(passes) > AG_MAX_SHADER_PASSES)
        return AG_FAIL(error, AG_ERROR_LIMIT, "%s: its passes are past the limit of %d",
                       document->path, AG_MAX_SHADER_PASSES);
    document->pass_count = ag_max(ag_json_count(passes), 1);
    for (int i = 0; i < document->pass_count; i++) {
        AgJson *pass = ag_json_at(passes, i);
        const char *target = ag_json_text(ag_json_get(pass, "TARGET"));
        if (*target)
            AG_TRY(read_buffer(document, target, pass, false, error));
        document->passes[i].target = ag_buffer_index(document, target);
    }
    return AG_OK;
}

static void declare_image(AgDocument *document, AgFilePass *pass, AgChannel channel,
                          AgText *declarations) {
    ag_text_printf(declarations, "AG_IMAGE(%s) ", channel.name);
    ag_add_channel(document, pass, channel);
}

/* A buffer hides an input of the same name. */
static void declare_all(AgDocument *document, AgFilePass *pass, AgText *declarations) {
    for (int i = 0; i < document->buffer_count; i++)
        declare_image(document, pass, (AgChannel){document->buffers[i].name, AG_NONE, i},
                      declarations);
    for (int i = 0; i < document->param_count; i++) {
        const AgParam *param = &document->params[i];
        AgType type = document->inputs[i].kind == AG_INPUT_EVENT ? AG_TYPE_BOOL : param->type;
        if (ag_buffer_index(document, param->name) != AG_NONE)
            continue;
        if (type == AG_TYPE_TEXTURE)
            declare_image(document, pass, (AgChannel){param->name, i, AG_NONE}, declarations);
        else
            ag_text_printf(declarations, "uniform %s %s; ", ag_type_name(ag_glsl_type(type)),
                           param->name);
    }
    document->out_of_memory |= declarations->failed;
}

static AgStatus add_shaders(AgDocument *document, AgFilePass shared, AgShader declarations,
                            AgShader fragment, AgShader vertex, AgError *error) {
    const AgPiece fragment_pieces[] = {
        {legacy_glsl},
        {fragment_glsl},
        {vertex.source ? isf_moved_glsl : isf_flat_glsl},
        {isf_glsl},
        {isf_outputs_glsl, AG_AUTHOR_HEADER},
        {declarations, AG_AUTHOR_HEADER},
        {fragment, AG_AUTHOR_USER},
        {main_frag},
    };
    AG_TRY(ag_add_shader(document, &shared, fragment_pieces, AG_COUNT(fragment_pieces), false, NULL,
                         error));
    const AgPiece vertex_pieces[] = {
        {legacy_glsl},
        {isf_vertex_glsl},
        {isf_glsl},
        {declarations, AG_AUTHOR_HEADER},
        {vertex, AG_AUTHOR_USER},
        {isf_main_vert},
    };
    if (vertex.source)
        AG_TRY(ag_add_shader(document, &shared, vertex_pieces, AG_COUNT(vertex_pieces), true, NULL,
                             error));
    if (ag_count_mentions(shared.fragment.source, "ag0xmain") < 2)
        return AG_FAIL(error, AG_ERROR_SHADER, "%s: it has no main()", document->path);
    document->uses_date = ag_count_mentions(shared.fragment.source, "DATE") > 1 || vertex.source;
    for (int i = 0; i < document->pass_count; i++) {
        shared.target = document->passes[i].target;
        document->passes[i] = shared;
    }
    return AG_OK;
}

static AgStatus read_header(AgDocument *document, AgJson *header, AgError *error) {
    document->type.summary =
        ag_own_text(document, "%s", ag_json_text(ag_json_get(header, "DESCRIPTION")));
    AG_TRY(ag_read_isf_inputs(document, header, error));
    AG_TRY(read_persistent_buffers(document, ag_json_get(header, "PERSISTENT_BUFFERS"), error));
    return read_passes(document, ag_json_get(header, "PASSES"), error);
}

AgStatus ag_read_isf(AgDocument *document, const char *text, AgShader vertex, AgError *error) {
    const char *cursor = ag_find_isf_header(text);
    int header_line = ag_line_at(text, cursor);
    AgJson *header;
    AG_TRY(ag_json_parse(&header, text, &cursor, document->path, error));
    AgStatus status = read_header(document, header, error);
    json_object_put(header);
    AG_TRY(status);
    const char *end = strstr(cursor, "*/");
    if (!end)
        return AG_FAIL(error, AG_ERROR_MALFORMED, "%s:%d: its header's comment never closes",
                       document->path, header_line);

    AgText declarations = {0};
    AgFilePass shared = {0};
    declare_all(document, &shared, &declarations);
    status =
        add_shaders(document, shared, (AgShader){declarations.chars, document->path, header_line},
                    (AgShader){end + 2, document->path, ag_line_at(text, end)}, vertex, error);
    free(declarations.chars);
    return status;
}
