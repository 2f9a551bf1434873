#include "renderer/variant.h"

#include "base/glsl.h"
#include "base/numbers.h"

#include "clip.vert.h"
#include "layers.glsl.h"
#include "mesh.frag.h"
#include "shadow.glsl.h"

#include <afterglow/target.h>

#include <stdlib.h>
#include <string.h>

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

static void define_features(AgText *text, AgVariant variant) {
    static const char *const names[] = {
        "MESH",           "MERGED",        "INSTANCE_POSITION", "INSTANCE_ROTATION",
        "INSTANCE_SCALE", "INSTANCE_SIZE", "INSTANCE_MATRIX",   "SHADOWS",
        "CLIP_PLANE",     "LOG_DEPTH",     "VIEWPORT",          "NO_VERTEX_COLOR",
        "NO_POINTS",      "LIT_IMAGE",     "STANDARD_VERTEX",   "WRITES_LAYERS"};
    for (int i = 0; i < AG_COUNT(names); i++)
        if (variant.features >> i & 1)
            ag_text_printf(text, "#define AG_%s\n", names[i]);
    if (variant.features & AG_WRITES_LAYERS && variant.normal_slot)
        ag_text_printf(text, "#define AG_NORMAL_SLOT %d\n", variant.normal_slot);
    if (variant.features & AG_WRITES_LAYERS && variant.velocity_slot)
        ag_text_printf(text, "#define AG_VELOCITY_SLOT %d\n", variant.velocity_slot);
}

void ag_write_vertex_shader(AgSource *source, const AgShader *shader, AgVariant variant) {
    bool wraps = variant.features & AG_CLIP_PLANE;
    define_features(&source->text, variant);
    if (wraps)
        ag_text_add(&source->text, "#define main ag_material_main");
    ag_source_add(source, shader);
    if (wraps)
        ag_text_printf(&source->text, "#undef main\n%s", clip_vert.source);
}

/* A main of the engine's calls the shader's own, and then finishes its outputs. */
static void add_main(Rewrite *rewrite, AgVariant variant) {
    AgText *text = rewrite->text;
    bool writes_id = variant.id_slot >= 0 && !(rewrite->written >> variant.id_slot & 1);
    ag_text_add(text, "#undef main\n");
    if (writes_id) {
        if (!rewrite->declares_node_id)
            ag_text_add(text, "uniform uint ag_node_id;\n");
        ag_text_printf(text, "layout(location = %d) out uint ag_id;\n", variant.id_slot);
        rewrite->written |= 1U << variant.id_slot;
    }
    if (variant.features & AG_WRITES_LAYERS) {
        ag_text_add(text, layers_glsl.source);
        rewrite->written |= ag_layer_attachments(variant);
    }
    ag_text_printf(text, "%svoid main() { ag_begin_fragment(); ag_material_main(); %s",
                   mesh_frag.source, writes_id ? "ag_id = ag_node_id; " : "");
    AgToken color = rewrite->color;
    if (variant.encoding != AG_ENCODING_LINEAR && color.start)
        ag_text_printf(text, "vec4 ag_stored = ag_encode(%.*s, %d, bool(%d)); %s%.*s = ag_stored; ",
                       color.length, color.start, variant.encoding, variant.unbounded,
                       variant.premultiply ? "ag_stored.rgb *= ag_stored.a; " : "", color.length,
                       color.start);
    ag_text_add(text, "}\n");
}

unsigned ag_write_fragment_shader(AgSource *source, const AgShader *shader, AgVariant variant) {
    AgText *text = &source->text;
    bool is_mesh = variant.features & AG_MESH;
    bool wraps = is_mesh && (variant.id_slot >= 0 || variant.encoding != AG_ENCODING_LINEAR ||
                             variant.features & (AG_WRITES_LAYERS | AG_CLIP_PLANE | AG_LOG_DEPTH));
    define_features(text, variant);
    if (variant.features & AG_VIEWPORT)
        ag_text_add(text, "uniform vec4 ag_viewport_corner;\n#define gl_FragCoord (gl_FragCoord - "
                          "ag_viewport_corner)\n");
    if (is_mesh && strstr(shader->source, "ag_shadow"))
        ag_text_add(text, shadow_glsl.source);
    if (wraps)
        ag_text_add(text, "#define main ag_material_main");
    /* With no colour to write, as in a shadow map, the compiler can drop all the shading. */
    Rewrite rewrite = {text, ag_source_begin(source, shader), variant.id_slot,
                       .reserved = ag_layer_attachments(variant) |
                                   (is_mesh && !variant.has_color ? ~0U : 0)};
    ag_visit_declarations(rewrite.copied, place_output, &rewrite);
    ag_text_add(text, rewrite.copied);
    ag_source_end(source);
    if (wraps)
        add_main(&rewrite, variant);
    return rewrite.written;
}
