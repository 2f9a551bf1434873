/* Timestamps, not GL_TIME_ELAPSED, which cannot nest and which llvmpipe restarts for every bin. */
#include "renderer/renderer.h"

typedef struct Timer {
    AgEntry entry;
    AgGlObject start, stop;
    uint64_t upsets; /* of the driver's clock, when it started */
    bool unread;
} Timer;

static void release_entry(AgGl *gl, AgEntry *entry) {
    ag_gl_delete(gl, &((Timer *)entry)->start);
    ag_gl_delete(gl, &((Timer *)entry)->stop);
}

static const AgEntryKind timer_kind = {sizeof(Timer), release_entry};

bool ag_timer_start(AgRenderer *renderer, AgId id) {
    AgGl *gl = &renderer->gl;
    Timer *timer =
        gl->driver.timer_queries ? ag_cache_get(&renderer->objects, gl, id, &timer_kind) : NULL;
    if (!timer || timer->unread)
        return false;
    if (!timer->start.name) {
        timer->start = ag_gl_create(gl, AG_GL_QUERY);
        timer->stop = ag_gl_create(gl, AG_GL_QUERY);
    }
    gl->api.QueryCounter(timer->start.name, GL_TIMESTAMP);
    timer->upsets = gl->timer_upsets;
    /* llvmpipe stamps the last bin of a batch, so the work must not join this batch. A GPU would
     * count its wait for the next batch. */
    if (gl->driver.software)
        gl->api.Flush();
    return true;
}

void ag_timer_stop(AgRenderer *renderer, AgId id) {
    Timer *timer = ag_cache_find(&renderer->objects, id, &timer_kind);
    renderer->gl.api.QueryCounter(timer->stop.name, GL_TIMESTAMP);
    timer->unread = true;
}

bool ag_timer_read(AgRenderer *renderer, AgId id, double *milliseconds) {
    AgGl *gl = &renderer->gl;
    const GladGLContext *api = &gl->api;
    Timer *timer = ag_cache_find(&renderer->objects, id, &timer_kind);
    GLuint finished = 0;
    if (timer && timer->unread)
        api->GetQueryObjectuiv(timer->stop.name, GL_QUERY_RESULT_AVAILABLE, &finished);
    if (!timer || !finished)
        return false;
    GLuint64 start = 0;
    GLuint64 stop = 0;
    api->GetQueryObjectui64v(timer->start.name, GL_QUERY_RESULT, &start);
    api->GetQueryObjectui64v(timer->stop.name, GL_QUERY_RESULT, &stop);
    timer->unread = false;
    /* The driver reports an upset once, and it voids every timer that was running. */
    if (api->EXT_disjoint_timer_query && ag_gl_integer(gl, GL_GPU_DISJOINT_EXT))
        gl->timer_upsets++;
    if (timer->upsets != gl->timer_upsets)
        return false;
    /* A narrow counter wraps round. More than half its range means stamps out of order. */
    uint64_t range = UINT64_MAX >> (64 - ag_min(gl->timer_bits, 64)),
             ticks = (stop - start) & range;
    *milliseconds = ticks <= range / 2 ? (double)ticks / 1e6 : 0;
    return true;
}
