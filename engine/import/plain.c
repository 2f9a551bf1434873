/* Files with no header: the plain GLSL of the Book of Shaders, glslViewer and GLSL Sandbox, and
 * gl-transitions. They declare their own uniforms: see declared.c. */
#include "base/fail.h"
#include "base/glsl.h"
#include "base/numbers.h"
#include "import/document.h"

#include "backbuffer.frag.h"
#include "fragment.glsl.h"
#include "legacy.glsl.h"
#include "main.frag.h"
#include "main_opaque.frag.h"
#include "plain.glsl.h"
#include "transition.glsl.h"
#include "transition_main.frag.h"

#include <stdio.h>
#include <string.h>

enum { MAX_VIEWER_BUFFERS = 12 }; /* of each kind */

/* `macro` is defined for this pass alone, and may be NULL. */
static AgStatus add_pass(AgDocument *document, AgShader code, const char *macro, int target,
                         AgError *error) {
    AgFilePass *pass = &document->passes[document->pass_count++];
    pass->target = target;
    const AgPiece pieces[] = {
        {legacy_glsl},
        {fragment_glsl},
        {plain_glsl, AG_AUTHOR_HEADER},
        {{macro ? ag_own_text(document, "#define %s", macro) : NULL, document->path, 1}},
        {code, AG_AUTHOR_USER},
        {target == AG_NONE && document->opaque ? main_opaque_frag : main_frag},
    };
    AG_TRY(ag_add_shader(document, pass, pieces, AG_COUNT(pieces), false, NULL, error));
    if (ag_count_mentions(pass->fragment.source, "ag0xmain") < 2)
        return AG_FAIL(error, AG_ERROR_SHADER, "%s: it has no main()", document->path);
    return AG_OK;
}

/* glslViewer runs the file once more for each buffer, with BUFFER_0 or the like defined. */
static AgStatus read_for_viewer(AgDocument *document, AgShader code, AgError *error) {
    static const char *const kinds[][2] = {{"BUFFER_", "u_buffer"},
                                           {"DOUBLE_BUFFER_", "u_doubleBuffer"}};
    char macros[AG_COUNT(kinds) * MAX_VIEWER_BUFFERS][32];
    for (int i = 0; i < AG_COUNT(macros); i++) {
        const char *const *kind = kinds[i / MAX_VIEWER_BUFFERS];
        char *macro = macros[document->buffer_count];
        snprintf(macro, sizeof *macros, "%s%d", kind[0], i % MAX_VIEWER_BUFFERS);
        if (strstr(code.source, macro) && ag_mentions(code.source, macro))
            document->buffers[document->buffer_count++] = (AgBuffer){
                ag_own_text(document, "%s%d", kind[1], i % MAX_VIEWER_BUFFERS), .is_float = true};
    }
    for (int i = 0; i < document->buffer_count; i++)
        AG_TRY(add_pass(document, code, macros[i], i, error));
    return add_pass(document, code, NULL, AG_NONE, error);
}

/* Most files declare the backbuffer and never read it. Those need no history, and so can tile. */
static AgStatus read_for_sandbox(AgDocument *document, AgShader code, AgError *error) {
    document->opaque = true;
    document->buffers[document->buffer_count++] = (AgBuffer){"backbuffer"};
    AG_TRY(add_pass(document, code, NULL, AG_NONE, error));
    bool reads_it = false;
    for (int i = 0; i < document->channels.count; i++)
        reads_it |= document->channels.items[i].buffer == 0;
    if (!reads_it) {
        document->buffer_count = 0;
        return AG_OK;
    }
    document->passes[--document->pass_count] = (AgFilePass){0};
    document->channels.count = 0;
    AG_TRY(add_pass(document, code, NULL, 0, error));
    return add_pass(document, backbuffer_frag, NULL, AG_NONE, error);
}

static bool mentions_any(const char *text, const char *const *names) {
    while (*names && !ag_mentions(text, *names))
        names++;
    return *names;
}

/* The picture goes to u_tex0, or else to the first image that has no later number. */
static void choose_picture(AgDocument *document) {
    int chosen = ag_param_index(document, "u_tex0");
    for (int i = 0; chosen == AG_NONE && i < document->param_count; i++) {
        const char *name = document->params[i].name;
        if (document->params[i].type == AG_TYPE_TEXTURE &&
            document->inputs[i].shape == AG_SHAPE_2D && !strpbrk(name, "123456789"))
            chosen = i;
    }
    if (chosen == AG_NONE || document->params[chosen].type != AG_TYPE_TEXTURE)
        return;
    document->inputs[chosen].kind = AG_INPUT_PICTURE;
    document->inputs[chosen].has_no_default = false;
}

AgStatus ag_read_plain_glsl(AgDocument *document, const char *text, AgError *error) {
    static const char *const viewer_names[] = {"u_time", "u_resolution", "u_tex0", NULL};
    static const char *const sandbox_names[] = {"time", "resolution", "surfacePosition",
                                                "backbuffer", NULL};
    document->dialect = AG_DIALECT_PLAIN;
    bool is_sandbox = mentions_any(text, sandbox_names) && !mentions_any(text, viewer_names);
    AG_TRY((is_sandbox ? read_for_sandbox
                       : read_for_viewer)(document, (AgShader){text, document->path, 1}, error));
    /* Sandbox has no images, so a file from there is never a filter. */
    if (!is_sandbox)
        choose_picture(document);
    return AG_OK;
}

AgStatus ag_read_transition(AgDocument *document, const char *text, AgError *error) {
    static const AgParam params[] = {
        {"startImage", AG_TYPE_TEXTURE, .meaning = "where it begins"},
        {"endImage", AG_TYPE_TEXTURE, .meaning = "where it ends"},
        {"progress", AG_TYPE_FLOAT, "0", 0, 1, "how far it has gone"},
    };
    const AgFileInput inputs[] = {{AG_INPUT_PICTURE}, {.has_no_default = true}, {AG_INPUT_PLAIN}};
    document->dialect = AG_DIALECT_PLAIN;
    AgFilePass *pass = &document->passes[document->pass_count++];
    pass->target = AG_NONE;
    for (int i = 0; i < AG_COUNT(params); i++) {
        AG_TRY(ag_add_param(document, params[i], inputs[i], error));
        if (params[i].type == AG_TYPE_TEXTURE)
            ag_add_channel(document, pass, (AgChannel){params[i].name, i, AG_NONE});
    }
    const AgPiece pieces[] = {
        {legacy_glsl},
        {fragment_glsl},
        {transition_glsl, AG_AUTHOR_HEADER},
        {{text, document->path, 1}, AG_AUTHOR_USER},
        {transition_main_frag},
    };
    return ag_add_shader(document, pass, pieces, AG_COUNT(pieces), false, NULL, error);
}
