/* Collects boxes and glyphs as quads, and draws them. */
#include "overlay/overlay.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "renderer/services.h"

#include "overlay.frag.h"
#include "overlay.vert.h"

#include <stdlib.h>

enum { QUAD_VERTICES = 6 };

AgStatus ag_overlay_create(AgRenderer *renderer, AgOverlay **overlay) {
    *overlay = malloc(sizeof **overlay);
    if (!*overlay)
        return AG_OUT_OF_MEMORY(ag_error_of(renderer));
    **overlay = (AgOverlay){.renderer = renderer,
                            .font.atlas = ag_texture(1, 1, AG_FORMAT_RGBA8),
                            .geometry = ag_geometry(AG_TRIANGLES, 0)};
    (*overlay)->geometry.label = (*overlay)->font.atlas.label = "overlay";
    (*overlay)->font.atlas.filter = AG_FILTER_NEAREST;
    ag_overlay_begin(*overlay, 0, 0, 1);
    return AG_OK;
}

void ag_overlay_destroy(AgOverlay *overlay) {
    if (!overlay)
        return;
    ag_release(overlay->renderer, overlay->geometry.id);
    ag_release(overlay->renderer, overlay->font.atlas.id);
    ag_image_free(&overlay->font.atlas.image);
    free(overlay->positions.items);
    free(overlay->shapes.items);
    free(overlay->colors.items);
    free(overlay);
}

void ag_overlay_begin(AgOverlay *overlay, int width, int height, float scale) {
    overlay->width = width;
    overlay->height = height;
    overlay->panel_count = 0;
    overlay->positions.count = overlay->shapes.count = overlay->colors.count = 0;
    overlay->out_of_memory = false;
    ag_font_resize(&overlay->font, (int)lroundf(10 * fminf(fmaxf(scale, 0.5f), 16)));
}

/* overlay.vert says what `shape` holds. */
static void add_quad(AgOverlay *overlay, AgRect rect, AgOverlayVertex shape, AgColor color) {
    float x = (float)rect.x, y = (float)rect.y;
    float width = (float)rect.width, height = (float)rect.height;
    if (rect.x >= overlay->width || rect.y >= overlay->height || width <= 0 || height <= 0 ||
        x + width <= 0 || y + height <= 0)
        return;
    static const float corners[QUAD_VERTICES][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int i = 0; i < QUAD_VERTICES && !overlay->out_of_memory; i++) {
        AgOverlayVertex position = {{x, y, corners[i][0] * width, corners[i][1] * height}};
        overlay->out_of_memory =
            !AG_PUSH(overlay->positions, position) || !AG_PUSH(overlay->shapes, shape) ||
            !AG_PUSH(overlay->colors, (AgOverlayVertex){{color.r, color.g, color.b, color.a}});
    }
}

AgRect ag_overlay_box(AgOverlay *overlay, AgRect rect, AgColor color) {
    add_quad(overlay, rect, (AgOverlayVertex){{0, 0, (float)rect.width, (float)rect.height}},
             color);
    return rect;
}

void ag_overlay_glyph(AgOverlay *overlay, int x, int y, AgColor color, int glyph) {
    AgRect cell = ag_font_cell(&overlay->font, glyph);
    add_quad(overlay, (AgRect){x, y, cell.width, cell.height},
             (AgOverlayVertex){{(float)cell.x, (float)cell.y, 0, 0}}, color);
}

static AgMaterial material_for(const AgOverlay *overlay) {
    AgMaterial material = ag_material(overlay_frag);
    material.label = "overlay";
    material.vertex = overlay_vert;
    material.blend = AG_BLEND_OVER;
    material.depth_test = material.depth_write = false;
    ag_material_set_texture(&material, "atlas", overlay->font.atlas);
    ag_material_set(&material, "rounding", ag_float(0.6f * (float)overlay->font.size));

    return material;
}

static AgStatus draw(AgOverlay *overlay, const AgView *view, const AgRenderTarget *target) {
    AgError *error = ag_error_of(overlay->renderer);
    if (overlay->out_of_memory)
        return AG_OUT_OF_MEMORY(error);
    if (overlay->positions.count == 0)
        return AG_OK;
    AG_TRY(ag_font_draw(&overlay->font, error));

    AgGeometry *geometry = &overlay->geometry;
    geometry->vertex_count = overlay->positions.count;
    ag_geometry_set_attribute(geometry, "position", 4, (float *)overlay->positions.items);
    ag_geometry_set_attribute(geometry, "shape", 4, (float *)overlay->shapes.items);
    ag_geometry_set_attribute(geometry, "color", 4, (float *)overlay->colors.items);
    AgMaterial material = material_for(overlay);
    AgNode node = ag_node(geometry, &material);
    AgScene scene = ag_scene(&node, 1);
    scene.clear = false;
    AgCamera unused = ag_orthographic_camera(2, 0, 10);
    return ag_render_view(overlay->renderer, &scene, &unused, view, target);
}

AgStatus ag_overlay_draw(AgOverlay *overlay, const AgView *view, const AgRenderTarget *target) {
    ag_enter(overlay->renderer);
    return ag_leave(overlay->renderer, draw(overlay, view, target));
}
