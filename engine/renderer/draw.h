/* Every call that draws first lists its draws, checking them all, and only then touches the target.
 * So a call that fails has drawn nothing. */
#ifndef AG_RENDERER_DRAW_H
#define AG_RENDERER_DRAW_H

#include "renderer/bands.h"
#include "renderer/draw_list.h"

typedef struct AgSubmission {
    const AgRenderTarget *target;
    const AgView *view;
    AgRect area; /* from the bottom left of ag_target_area; empty means all of it */
    bool clear, clear_depth;
    AgColor background;
    bool reversed_depth;
    unsigned layers; /* one bit for each attachment of normals or velocity */
    AgPace *pace;    /* of a pass that is to be drawn in bands, or NULL */
} AgSubmission;

/* Checks a material against the target, and gives its state. `stencil` serves if it has none. */
AgStatus ag_material_state(AgRenderer *renderer, const AgMaterial *material,
                           const AgStencil *stencil, const AgRenderTarget *target,
                           AgDrawState *state);
AgStatus ag_list_setup(AgRenderer *renderer, const AgDrawSetup *setup, int *index);
/* Uploads the draw's geometry and lists it. Blended draws go last, by rising `depth`. */
AgStatus ag_list_draw(AgRenderer *renderer, AgDraw *draw, float depth);
AgStatus ag_submit(AgRenderer *renderer, const AgSubmission *submission);

#endif
