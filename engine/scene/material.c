#include "scene/material.h"

#include "base/numbers.h"

#include "image.frag.h"
#include "lit.frag.h"
#include "normal.frag.h"
#include "unlit.frag.h"

#include <ctype.h>
#include <string.h>

AgMaterial ag_material(AgShader fragment) {
    return (AgMaterial){.fragment = fragment, .depth_test = true, .depth_write = true};
}

static AgMaterial colored(const char *label, AgShader fragment, AgColor color) {
    AgMaterial material = ag_material(fragment);
    material.label = label;
    ag_material_set(&material, "color", ag_color(color));
    if (color.a < 1) {
        material.blend = AG_BLEND_OVER;
        material.depth_write = false;
    }
    return material;
}

AgMaterial ag_unlit_material(AgColor color) {
    return colored("unlit", unlit_frag, color);
}

AgMaterial ag_lit_material(AgColor color) {
    return colored("lit", lit_frag, color);
}

AgMaterial ag_image_material(AgTexture image) {
    AgMaterial material = colored("image", image_frag, (AgColor){1, 1, 1, 1});
    material.blend = AG_BLEND_OVER;
    ag_material_set_texture(&material, "image", image);
    return material;
}

AgMaterial ag_normal_material(void) {
    AgMaterial material = ag_material(normal_frag);
    material.label = "normal";
    return material;
}

const AgColor *ag_plain_color(const AgMaterial *material) {
    const char *source = material->fragment.source;
    const AgValue *value = &material->uniforms[0].value;
    bool plain = (source == lit_frag.source || source == unlit_frag.source) &&
                 !material->vertex.source && material->uniform_count == 1 &&
                 strcmp(material->uniforms[0].name, "color") == 0 && value->type == AG_TYPE_COLOR &&
                 value->count == 0 && ag_all_finite(value->f, 4);
    return plain ? &value->color : NULL;
}

bool ag_differ_only_in_color(const AgMaterial *a, const AgMaterial *b) {
    return a->fragment.source == b->fragment.source && a->blend == b->blend && a->cull == b->cull &&
           a->depth_test == b->depth_test && a->depth_write == b->depth_write &&
           a->skip_color == b->skip_color && a->polygon_offset[0] == b->polygon_offset[0] &&
           a->polygon_offset[1] == b->polygon_offset[1] &&
           memcmp(&a->stencil, &b->stencil, sizeof a->stencil) == 0 && ag_plain_color(a) &&
           ag_plain_color(b);
}

const AgValue *ag_material_value(const AgMaterial *material, const char *name) {
    for (int i = 0; i < ag_min(material->uniform_count, AG_MAX_UNIFORMS); i++)
        if (strcmp(material->uniforms[i].name, name) == 0)
            return &material->uniforms[i].value;
    return NULL;
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool has_word(const char *text, const char *word, size_t length) {
    for (const char *at = text; text && length && (at = strchr(at, *word)); at++)
        if (strncmp(at, word, length) == 0 && !is_in_name(at[length]) &&
            (at == text || !is_in_name(at[-1])))
            return true;
    return false;
}

bool ag_material_mentions(const AgMaterial *material, const char *name) {
    size_t length = strcspn(name, "[.");
    return has_word(material->fragment.source, name, length) ||
           (material->vertex.source ? has_word(material->vertex.source, name, length)
                                    : strcmp(name, "point_size") == 0);
}

bool ag_is_lit_image(const AgMaterial *material) {
    return material->fragment.source == lit_frag.source && material->uniform_count > 1 &&
           ag_material_value(material, "image");
}

bool ag_is_built_in(const AgMaterial *material) {
    const char *source = material->fragment.source;
    return source == lit_frag.source || source == unlit_frag.source || source == image_frag.source;
}

void ag_material_set(AgMaterial *material, const char *name, AgValue value) {
    int count = ag_min(material->uniform_count, AG_MAX_UNIFORMS);
    int slot = 0;
    while (slot < count && strcmp(material->uniforms[slot].name, name) != 0)
        slot++;
    if (slot < AG_MAX_UNIFORMS)
        material->uniforms[slot] = (AgUniform){name, value};
    material->uniform_count = ag_max(material->uniform_count, slot + 1);
}

void ag_material_set_texture(AgMaterial *material, const char *name, AgTexture texture) {
    ag_material_set(material, name, ag_sampler(texture));
}
