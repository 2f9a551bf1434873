#include "import/trial.h"

#include "renderer/services.h"

/* Like the window's, so that the driver compiles what the next frame needs. */
static AgRenderTarget trial_target(AgRenderer *renderer) {
    AgRenderTarget target = ag_render_target(2, 2);
    target.label = "trial";
    if (ag_renderer_driver(renderer)->half_targets)
        target.format = AG_FORMAT_RGBA16F;
    return target;
}

AgStatus ag_try_effect(AgRenderer *renderer, AgEffect effect) {
    /* A scene has depth, for effects that read it. */
    AgScene scene = ag_scene(NULL, 0);
    AgCamera camera = ag_perspective_camera(45, 0.1f, 100);
    AgPicture picture = ag_scene_picture(&scene, &camera);
    effect.enabled = true;
    effect.mix = 1;
    picture.chain = ag_chain(&effect, 1);

    AgRenderTarget target = trial_target(renderer);
    AgView view = ag_view(target.width, target.height);
    AG_TRY(ag_chain_state_create(renderer, &view.state));
    AgStatus status = ag_render_picture(renderer, &picture, &view, &target);
    ag_chain_state_destroy(renderer, view.state);
    ag_release(renderer, target.id);
    return status;
}

AgStatus ag_try_size(AgRenderer *renderer, AgEffect effect, int width, int height) {
    effect.enabled = true;
    effect.mix = 1;
    AgPicture picture = {.chain = ag_chain(&effect, 1)};
    AgView view = ag_view(width, height);
    return ag_picture_keeps_history(renderer, &picture, &view, &(bool){false});
}

AgStatus ag_try_material(AgRenderer *renderer, const AgMaterial *material) {
    AgGeometry plane;
    AG_TRY(ag_plane_geometry(&plane, 1, 1, ag_error_of(renderer)));
    AgNode node = ag_node(&plane, material);
    AgScene scene = ag_scene(&node, 1);
    AgCamera camera = ag_perspective_camera(45, 0.1f, 100);
    AgRenderTarget target = trial_target(renderer);
    AgStatus status = ag_render(renderer, &scene, &camera, &target);
    ag_release(renderer, target.id);
    ag_release(renderer, plane.id);
    ag_geometry_free(&plane);
    return status;
}
