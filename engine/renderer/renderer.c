#include "renderer/renderer.h"

const AgRenderTarget *ag_destination(AgRenderer *renderer, const AgRenderTarget *target) {
    if (target && ag_viewport_is_empty(target))
        return NULL;
    if (target && target->id != renderer->window.id)
        return target;
    if (renderer->window.width < 1 || renderer->window.height < 1)
        return NULL;
    return target && !ag_is_plain(target) ? target : &renderer->window;
}

AgStatus ag_resolve_view(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                         AgView *resolved) {
    AgError *error = &renderer->error;
    AG_TRY(ag_check_viewport(target, error));
    AgRect area = ag_target_area(target);
    *resolved = view ? *view : ag_view(area.width, area.height);
    AgRect tile = resolved->tile = ag_view_rect(resolved);
    if (!view)
        return AG_OK;
    if (view->width < 1 || view->height < 1 || !(view->pixel_ratio > 0))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "a view of %dx%d at a pixel ratio of %g is empty; start from ag_view()",
                       view->width, view->height, (double)view->pixel_ratio);
    if (view->width > AG_MAX_VIEW_SIDE || view->height > AG_MAX_VIEW_SIDE)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "a view of %dx%d is past the limit of %d pixels a side", view->width,
                       view->height, AG_MAX_VIEW_SIDE);
    if (!isfinite(view->time) || !isfinite(view->delta) || !isfinite(view->pixel_ratio) ||
        !ag_all_finite(view->jitter, 2))
        return AG_FAIL(error, AG_ERROR_NOT_FINITE,
                       "the view's time, delta, pixel ratio or jitter is not finite");
    if (tile.x < 0 || tile.y < 0 || tile.width > view->width - tile.x ||
        tile.height > view->height - tile.y)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "the tile of %dx%d at (%d, %d) lies outside its view of %dx%d", tile.width,
                       tile.height, tile.x, tile.y, view->width, view->height);
    if (tile.width != area.width || tile.height != area.height)
        return AG_FAIL(
            error, AG_ERROR_INVALID,
            "%starget \"%s\" is %dx%d, but the view is to fill %dx%d; make them the same",
            ag_is_plain(target) ? "" : "the chosen part of ", ag_label(target->label), area.width,
            area.height, tile.width, tile.height);
    return AG_OK;
}

const char *ag_renderer_error(const AgRenderer *renderer) {
    return renderer->error.message;
}

AgRenderTarget *ag_window_target(AgRenderer *renderer) {
    return &renderer->window;
}

AgStats ag_renderer_stats(const AgRenderer *renderer) {
    return renderer->gl.stats;
}

const AgDriverInfo *ag_renderer_driver(const AgRenderer *renderer) {
    return &renderer->gl.driver;
}

bool ag_set_exporting(AgRenderer *renderer, bool is_exporting) {
    bool before = renderer->is_exporting;
    renderer->is_exporting = is_exporting;
    return before;
}

AgError *ag_error_of(AgRenderer *renderer) {
    return &renderer->error;
}

AgOwnState *ag_own_state(AgRenderer *renderer) {
    return &renderer->own;
}

int ag_max_uniform_vectors(const AgRenderer *renderer) {
    return renderer->gl.max_uniform_vectors;
}

int ag_max_varying_components(const AgRenderer *renderer) {
    return renderer->gl.max_varying_components;
}
