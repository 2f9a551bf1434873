#include "renderer/outputs.h"

#include "base/glsl.h"

#include "layers.glsl.h"

#include <afterglow/target.h>

#include <stdlib.h>

typedef struct Rewrite {
    AgText *text;
    const char *copied; /* the shader's text up to here is in `text` */
    int id_slot, next_slot;
    unsigned reserved, written;
    bool declares_node_id;
    AgToken color; /* the vec4 that goes to attachment 0 */
} Rewrite;

/* Drops the shader's text up to `end`, but for its line breaks. */
static void skip_to(Rewrite *rewrite, const char *end) {
    for (; rewrite->copied < end; rewrite->copied++)
        if (*rewrite->copied == '\n')
            ag_text_add(rewrite->text, "\n");
}

static void place_output(AgDeclaration declaration, void *user) {
    Rewrite *rewrite = user;
    rewrite->declares_node_id |= ag_token_is(declaration.name, "ag_node_id");
    if (declaration.is_macro || declaration.statement < rewrite->copied)
        return;

    AgLexer lexer = {declaration.statement};
    const char *after_out = NULL;
    long slot = -1;
    bool integer = false, is_vec4 = false;
    for (AgToken token; (token = ag_next_token(&lexer)).start < declaration.name.start;) {
        if (token.kind == AG_TOKEN_NUMBER)
            slot = strtol(token.start, NULL, 10);
        if (ag_token_is(token, "out"))
            after_out = lexer.cursor;
        integer |= ag_token_is(token, "uint") || ag_token_is(token, "uvec4");
        is_vec4 |= ag_token_is(token, "vec4");
    }
    if (!after_out)
        return;
    if (slot < 0)
        slot = integer && rewrite->id_slot >= 0 ? rewrite->id_slot : rewrite->next_slot++;

    ag_text_append(rewrite->text, rewrite->copied,
                   (size_t)(declaration.statement - rewrite->copied));
    rewrite->copied = declaration.statement;
    skip_to(rewrite, after_out);
    /* An output with no attachment of its kind becomes a plain variable. */
    if (slot >= AG_MAX_ATTACHMENTS || rewrite->reserved >> slot & 1 ||
        (integer ? rewrite->id_slot < 0 : slot == rewrite->id_slot))
        return;
    ag_text_printf(rewrite->text, "layout(location = %ld) out", slot);
    rewrite->written |= 1U << slot;
    if (slot == 0 && is_vec4)
        rewrite->color = declaration.name;
}

/* A main of the engine's calls the shader's own, and then finishes its outputs. */
static void add_main(Rewrite *rewrite, AgOutputs outputs) {
    AgText *text = rewrite->text;
    bool writes_id = outputs.add_id && !(rewrite->written >> outputs.id_slot & 1);
    ag_text_add(text, "#undef main\n");
    if (writes_id) {
        if (!rewrite->declares_node_id)
            ag_text_add(text, "uniform uint ag_node_id;\n");
        ag_text_printf(text, "layout(location = %d) out uint ag_id;\n", outputs.id_slot);
        rewrite->written |= 1U << outputs.id_slot;
    }
    if (outputs.add_layers) {
        if (outputs.normal_slot)
            ag_text_printf(text, "#define AG_NORMAL_SLOT %d\n", outputs.normal_slot);
        if (outputs.velocity_slot)
            ag_text_printf(text, "#define AG_VELOCITY_SLOT %d\n", outputs.velocity_slot);
        ag_text_add(text, layers_glsl.source);
        rewrite->written |= rewrite->reserved;
    }
    /* The layers come first, since derivatives are undefined after a discard. */
    ag_text_printf(text, "void main() { %sag_material_main(); %s",
                   outputs.add_layers ? "ag_write_layers(); " : "",
                   writes_id ? "ag_id = ag_node_id; " : "");
    AgToken color = rewrite->color;
    if (outputs.encoding != AG_ENCODING_LINEAR && color.start)
        ag_text_printf(text, "vec4 ag_stored = ag_encode(%.*s, %d, bool(%d)); %s%.*s = ag_stored; ",
                       color.length, color.start, outputs.encoding, outputs.unbounded,
                       outputs.premultiply ? "ag_stored.rgb *= ag_stored.a; " : "", color.length,
                       color.start);
    ag_text_add(text, "}\n");
}

unsigned ag_add_with_outputs(AgSource *source, const AgShader *shader, AgOutputs outputs) {
    AgText *text = &source->text;
    outputs.add_id &= outputs.id_slot >= 0;
    bool wraps = outputs.add_id || outputs.add_layers || outputs.encoding != AG_ENCODING_LINEAR;
    if (wraps)
        ag_text_add(text, "#define main ag_material_main");
    Rewrite rewrite = {text, ag_source_begin(source, shader), outputs.id_slot,
                       .reserved =
                           ag_layer_attachments(outputs.normal_slot, outputs.velocity_slot)};
    ag_visit_declarations(rewrite.copied, place_output, &rewrite);
    ag_text_add(text, rewrite.copied);
    ag_source_end(source);
    if (wraps)
        add_main(&rewrite, outputs);
    return rewrite.written;
}
