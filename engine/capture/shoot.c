#include "capture/shoot.h"

#include "base/fail.h"
#include "post/state.h"
#include "renderer/services.h"

#include <math.h>

int ag_shoot_enter(AgRenderer *renderer) {
    ag_enter(renderer);
    return ag_suspend(renderer);
}

AgStatus ag_shoot_leave(AgRenderer *renderer, int depth, AgStatus status) {
    ag_resume(renderer, depth);
    return ag_leave(renderer, status);
}

AgStatus ag_shoot_prepare(AgShoot *shoot, AgRenderer *renderer, const AgExport *job,
                          bool recording) {
    *shoot = (AgShoot){.renderer = renderer, .job = *job, .share = 1};
    return ag_sink_prepare(&shoot->sink, job, recording, ag_error_of(renderer));
}

/* A wide blur's first sweep of a poster is a long time to go unheard. */
static bool sweep_goes_on(void *user) {
    AgShoot *shoot = user;
    return ag_shoot_report(shoot, &shoot->job.view, shoot->drawn) == AG_OK;
}

AgStatus ag_shoot_start(AgShoot *shoot, bool with_history, double fps, AgSoundtrack sound) {
    AgRenderer *renderer = shoot->renderer;
    AgChainState *state;
    AG_TRY(with_history ? ag_chain_state_clone(renderer, shoot->job.view.state, &state)
                        : ag_chain_state_create(renderer, &state));
    state->sweep.goes_on = sweep_goes_on;
    state->sweep.user = shoot;
    shoot->job.view.state = state;
    shoot->job.view.tile = (AgRect){0};
    shoot->painter = ag_painter(renderer, &shoot->job, &shoot->sink);
    shoot->stand_in = ag_color_target(0, 0, AG_FORMAT_RGBA8);
    shoot->stand_in.label = "replay";
    shoot->started = true;
    AG_TRY(ag_sink_open(&shoot->sink, fps, sound, ag_error_of(renderer)));
    return ag_write_queue_start(&shoot->queue, renderer, &shoot->sink);
}

AgStatus ag_shoot_report(AgShoot *shoot, const AgView *view, double drawn) {
    shoot->drawn = drawn;
    const AgExport *job = &shoot->job;
    double done = shoot->done < 0 ? -1 : fmin(shoot->done + shoot->share * drawn, 1);
    if (!job->progress || job->progress(view, done, job->user))
        return AG_OK;
    return AG_FAIL(ag_error_of(shoot->renderer), AG_ERROR_CANCELLED, "the export was cancelled");
}

static bool has_outgrown_history(const AgChainState *state) {
    for (; state; state = state->inner)
        for (int i = 0; i < state->histories.count; i++)
            if (state->histories.items[i].unkept_width)
                return true;
    return false;
}

/* No texture can hold a poster's history. It is gathered at a smaller size, and resampled. */
static AgStatus replay_smaller(AgShoot *shoot, const AgPicture *picture) {
    AgView view = ag_untiled_view(shoot->job.view, ag_renderer_driver(shoot->renderer)->max_size);
    shoot->stand_in.width = view.width;
    shoot->stand_in.height = view.height;
    AG_TRY(ag_render_picture(shoot->renderer, picture, &view, &shoot->stand_in));
    ag_finish(shoot->renderer);
    return ag_shoot_report(shoot, &view, 1);
}

AgStatus ag_shoot_frame(AgShoot *shoot, const AgPicture *picture, bool keep) {
    shoot->drawn = 0;
    if (!keep && shoot->stand_in.width)
        return replay_smaller(shoot, picture);
    const AgTiling *tiling = &shoot->painter.tiling;
    AgView view = shoot->job.view;
    for (int i = 0; i < tiling->count; i++) {
        AgTile tile = ag_tile_at(tiling, i);
        if (tiling->count > 1)
            view.tile = tile.drawn;
        const AgRenderTarget *painted;
        AG_TRY(ag_paint_tile(shoot->renderer, &shoot->painter, picture, &view, &painted));
        if (!keep && shoot->sink.kind == AG_SINK_IMAGE && has_outgrown_history(view.state))
            return replay_smaller(shoot, picture);
        AgRect part = {tile.kept.x - tile.drawn.x, tile.kept.y - tile.drawn.y, tile.kept.width,
                       tile.kept.height};
        /* With no read to hold it back, drawing would be queued without bound. */
        if (keep)
            AG_TRY(ag_write_queue_add(&shoot->queue, painted, part, tile.kept, view.frame));
        else
            ag_finish(shoot->renderer);
        AG_TRY(ag_shoot_report(shoot, &view, (i + 1.0) / tiling->count));
    }
    return AG_OK;
}

AgStatus ag_shoot_end(AgShoot *shoot, AgStatus status) {
    AgError *error = ag_error_of(shoot->renderer);
    if (status == AG_OK)
        status = ag_write_queue_drain(&shoot->queue);
    ag_write_queue_stop(&shoot->queue);
    if (status == AG_OK)
        status = ag_sink_finish(&shoot->sink, error);
    ag_sink_abandon(&shoot->sink);
    if (shoot->started) {
        ag_painter_release(shoot->renderer, &shoot->painter);
        ag_release(shoot->renderer, shoot->stand_in.id);
        ag_chain_state_destroy(shoot->renderer, shoot->job.view.state);
    }
    if (shoot->job.saved)
        shoot->job.saved(shoot->sink.file.path, status == AG_OK ? NULL : error, shoot->job.user);
    return status;
}
