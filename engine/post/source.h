/* Turns the picture's source into layers of the graph. A scene draws the layers that effects ask
 * for, and a callback or an image supplies those that it has. A missing layer is derived from depth
 * if it can be, and is otherwise an error. */
#ifndef AG_POST_SOURCE_H
#define AG_POST_SOURCE_H

#include "post/graph.h"

static inline bool ag_is_drawn(const AgPicture *picture) {
    return picture->draw || picture->scene;
}

/* Adds the source's colour, at the current view if it is drawn and at its own size if not. */
AgLayer ag_plan_source_color(AgPlan *plan);
/* Whether ag_plan_source can give this layer. */
bool ag_source_has(const AgPicture *picture, AgContent content);

/* Gives the target of a drawn source its samples and attachments. */
void ag_source_storage(const AgPlan *plan, AgRenderTarget *target);
AgTexture ag_source_attachment(const AgPlan *plan, const AgRenderTarget *target, AgContent content);
/* Draws these pixels of the scene or the callback. */
AgStatus ag_draw_source(AgPlan *plan, AgBox box, const AgRenderTarget *target);

/* The field that holds this layer of a picture's image. */
const AgTexture *ag_source_texture(const AgPicture *picture, AgContent content);
/* Plans the picture, and sets 1 << content for each layer of the source that it reads. */
AgStatus ag_layers_read(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                        unsigned *contents);

#endif
