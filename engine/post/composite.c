/* Layers are a chain of `blend` effects, which fuse into one pass. */
#include <afterglow/composite.h>

#include "base/fail.h"
#include "post/state.h"
#include "renderer/services.h"

static AgStatus composite(AgRenderer *renderer, const AgTexture *layers, int count,
                          const AgRenderTarget *target) {
    AgError *error = ag_error_of(renderer);
    if (count < 1 || count > AG_MAX_LAYERS)
        return AG_FAIL(error, AG_ERROR_LIMIT, "a composite has from 1 to %d layers, not %d",
                       AG_MAX_LAYERS, count);
    AgEffect blends[AG_MAX_LAYERS - 1];
    for (int i = 1; i < count; i++) {
        blends[i - 1] = ag_effect("blend");
        AG_TRY(ag_effect_set(&blends[i - 1], "layer", ag_sampler(layers[i]), error));
    }
    AgPicture picture = ag_image_picture(layers[0]);
    picture.fit = AG_FIT_CONTAIN;
    picture.chain = ag_chain(blends, count - 1);

    AgRect area = ag_target_area(target);
    AgView view = ag_view(area.width, area.height);
    AG_TRY(ag_spare_state(renderer, &view.state));
    return ag_render_picture(renderer, &picture, &view, target);
}

AgStatus ag_composite(AgRenderer *renderer, const AgTexture *layers, int count,
                      const AgRenderTarget *target) {
    target = ag_destination(renderer, target);
    ag_enter(renderer);
    return ag_leave(renderer, target ? composite(renderer, layers, count, target) : AG_OK);
}
