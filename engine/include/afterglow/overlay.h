/* On-screen text and panels, for a HUD. On each frame, call ag_overlay_begin, add things, and call
 * ag_overlay_draw. A window does the first and last for you: see ag_window_overlay.
 *
 * Positions are in pixels from the top left. Text is UTF-8. The font is monospaced, and has ASCII
 * and the accented Latin letters of European languages; any other character shows as a box. */
#ifndef AFTERGLOW_OVERLAY_H
#define AFTERGLOW_OVERLAY_H

#include "renderer.h"

AG_API_BEGIN

typedef struct AgOverlay AgOverlay;

enum { AG_MAX_PANELS = 64 };

typedef enum AgCorner { AG_TOP_LEFT, AG_TOP_RIGHT, AG_BOTTOM_LEFT, AG_BOTTOM_RIGHT } AgCorner;

/* Creates an overlay. Destroy it before its renderer. */
AgStatus ag_overlay_create(AgRenderer *renderer, AgOverlay **overlay);
void ag_overlay_destroy(AgOverlay *overlay);

/* Empties the overlay, and sets the size of the picture that it covers. `scale` runs from 0.5 to
 * 16; at 1, capitals are 10 pixels tall. Changing it rasterises the font again. */
void ag_overlay_begin(AgOverlay *overlay, int width, int height, float scale);

/* Each of the next five calls adds one thing, and returns the rectangle that it covers. Text is
 * copied. If one fails, ag_overlay_draw reports the error. */

/* Adds a filled rectangle. */
AgRect ag_overlay_box(AgOverlay *overlay, AgRect rect, AgColor color);
/* Adds text, with its top left corner at (x, y). */
AgRect ag_overlay_text(AgOverlay *overlay, int x, int y, AgColor color, const char *text);
/* Adds text on a dark panel near a corner, wrapped and cut to fit. Panels never overlap: each goes
 * where most of its text fits, and as near its corner as it can. If there is no room, or there are
 * already AG_MAX_PANELS, it is left out and its rectangle is empty. */
AgRect ag_overlay_panel(AgOverlay *overlay, AgCorner corner, AgColor color, const char *text);
/* Adds a panel whose lines have up to 8 columns, separated by tabs. The first column is
 * highlighted. */
AgRect ag_overlay_table(AgOverlay *overlay, AgCorner corner, const char *text);
/* Adds an empty panel, for your own boxes and text. It is made smaller if there is less room. */
AgRect ag_overlay_blank_panel(AgOverlay *overlay, AgCorner corner, int width, int height);

/* Blends the overlay over the target, in one draw call. `view` says which tile of the picture the
 * target holds, and NULL means all of it. */
AgStatus ag_overlay_draw(AgOverlay *overlay, const AgView *view, const AgRenderTarget *target);

AG_API_END

#endif
