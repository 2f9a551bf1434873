#include "post/report.h"

#include "base/fail.h"
#include "base/id.h"
#include "base/numbers.h"
#include "post/state.h"

#include <afterglow/readback.h>

#include <stdlib.h>
#include <string.h>

static void append(AgPassInfo *info, size_t *length, const char *text) {
    while (text && *text && *length + 1 < sizeof info->label)
        info->label[(*length)++] = *text++;
    info->label[*length] = '\0';
}

AgPassInfo ag_describe_pass(const AgRun *run, AgBox box, AgFormat format) {
    const AgPassLists *lists = &run->plan.state->pass;
    AgPassInfo info = {"", ag_box_side(box, 0), ag_box_side(box, 1), format, -1};
    size_t length = 0;
    for (int i = 0; i < lists->stages.count; i++) {
        const AgLayerSpec *stage = ag_layer(&run->plan, lists->stages.items[i]);
        append(&info, &length, i ? " + " : "");
        append(&info, &length, stage->effect);
        append(&info, &length, stage->effect && stage->step.label ? " " : "");
        append(&info, &length, stage->step.label);
    }
    return info;
}

static void collect_time(AgRenderer *renderer, AgPassRecord *record) {
    double milliseconds;
    if (!ag_timer_read(renderer, record->timer, &milliseconds))
        return;
    if (!record->stale)
        record->info.milliseconds = milliseconds;
    record->stale = false;
}

AgStatus ag_report_begin(const AgRun *run, AgLayer layer, const char **label) {
    const AgPlan *plan = &run->plan;
    AgReport *report = &plan->state->report;
    if (report->count == report->records.count &&
        !AG_PUSH(report->records, (AgPassRecord){.timer = ag_new_id()}))
        return AG_OUT_OF_MEMORY(ag_error_of(plan->renderer));
    AgPassRecord *record = &report->records.items[report->count++];
    bool timed = plan->picture->chain.timed && ag_renderer_driver(plan->renderer)->timer_queries;
    if (timed)
        collect_time(plan->renderer, record);

    const AgStorage *storage = ag_storage(run, layer);
    AgPassInfo info = ag_describe_pass(run, storage->need, storage->target.format);
    bool same_pass = strcmp(info.label, record->info.label) == 0;
    info.milliseconds = same_pass ? record->info.milliseconds : -1;
    record->info = info;
    record->timing = timed && ag_timer_start(plan->renderer, record->timer);
    record->stale = !record->timing && (record->stale || !same_pass);
    report->objects_created =
        record->timing ? ag_renderer_stats(plan->renderer).objects_created : UINT64_MAX;
    *label = record->info.label;
    return AG_OK;
}

bool ag_report_retimes(AgPlan *plan) {
    AgReport *report = &plan->state->report;
    if (report->objects_created >= ag_renderer_stats(plan->renderer).objects_created)
        return false;
    report->objects_created = UINT64_MAX;
    return ag_timer_start(plan->renderer, report->records.items[report->count - 1].timer);
}

static AgStatus check_finite(const AgPlan *plan, const AgLayerSpec *spec, const AgStorage *layer,
                             const char *label) {
    AgError *error = ag_error_of(plan->renderer);
    AgRect part = ag_rect_of_box(layer->need, layer->held.high[1]);
    int block = ag_max(spec->block, 1);
    AgImage image;
    AG_TRY(
        ag_image_create(&image, part.width * block, part.height * block, AG_FORMAT_RGBA32F, error));
    AgTexture stored = layer->texture;
    stored.encoding = AG_ENCODING_LINEAR;
    AgStatus status = ag_read(plan->renderer, stored, (part.x - layer->held.low[0]) * block,
                              part.y * block, &image);
    for (int y = 0; status == AG_OK && y < image.height; y++) {
        const float *pixel = ag_image_row(&image, y);
        for (int x = 0; status == AG_OK && x < image.width; x++, pixel += 4)
            if (!ag_all_finite(pixel, 4))
                status = AG_FAIL(error, AG_ERROR_NOT_FINITE,
                                 "pass \"%s\" made a NaN or an infinity, first at (%d, %d)", label,
                                 part.x + x / block,
                                 spec->grid.bounds.high[1] - layer->need.high[1] + y / block);
    }
    ag_image_free(&image);
    return status;
}

AgStatus ag_report_end(const AgRun *run, AgLayer layer, AgStatus status) {
    const AgPlan *plan = &run->plan;
    const AgReport *report = &plan->state->report;
    const AgPassRecord *record = &report->records.items[report->count - 1];
    if (record->timing)
        ag_timer_stop(plan->renderer, record->timer);
    if (status != AG_OK || !plan->picture->chain.check_finite || layer == run->output ||
        run->destination.content != AG_CONTENT_COLOR)
        return status;
    return check_finite(plan, ag_layer(plan, layer), ag_storage(run, layer), record->info.label);
}

int ag_chain_passes(AgRenderer *renderer, AgChainState *state, AgPassInfo *passes, int capacity) {
    state = state ? state : ag_own_state(renderer)->state;
    if (!state)
        return 0;
    ag_enter(renderer);
    for (int i = 0; i < ag_min(state->report.count, capacity); i++) {
        collect_time(renderer, &state->report.records.items[i]);
        passes[i] = state->report.records.items[i].info;
    }
    ag_leave(renderer, AG_OK);
    return state->report.count;
}

void ag_report_free(AgRenderer *renderer, AgReport *report) {
    for (int i = 0; i < report->records.count; i++)
        ag_release(renderer, report->records.items[i].timer);
    free(report->records.items);
}
