#ifndef AG_OVERLAY_OVERLAY_H
#define AG_OVERLAY_OVERLAY_H

#include <afterglow/overlay.h>

#include "base/list.h"
#include "overlay/font.h"

typedef struct AgOverlayVertex {
    float values[4];
} AgOverlayVertex;

typedef AG_LIST(AgOverlayVertex) AgOverlayAttribute;

struct AgOverlay {
    AgRenderer *renderer;
    int width, height;
    AgRect panels[AG_MAX_PANELS];
    int panel_count;
    AgFont font;
    AgGeometry geometry;
    AgOverlayAttribute positions, shapes, colors;
    bool out_of_memory;
};

void ag_overlay_glyph(AgOverlay *overlay, int x, int y, AgColor color, int glyph);

typedef struct AgPanelSize {
    int width, height;
    int64_t shown; /* how much of the content fits, in any unit */
} AgPanelSize;

/* Lays a panel's content out in room of this size. */
typedef AgPanelSize (*AgFitFn)(void *content, const AgFont *font, int width, int height);
/* Adds a dark panel that overlaps no other, or returns an empty rectangle if nothing fits. The last
 * call to `fit` is for the room that was chosen. */
AgRect ag_overlay_place(AgOverlay *overlay, AgCorner corner, AgFitFn fit, void *content);

#endif
