/* Saves screenshots without stalling the frame. The pixels are fetched once the GPU has finished
 * with them, and encoded on another thread. The windows of window.h do this for F12; use these
 * calls in your own GL program. Error messages go to the renderer and its log. */
#ifndef AFTERGLOW_SCREENSHOT_H
#define AFTERGLOW_SCREENSHOT_H

#include "export.h"

AG_API_BEGIN

typedef struct AgScreenshots AgScreenshots;

/* Creates a queue of screenshots. `saved`, which may be NULL, is called for each one in order, from
 * inside the calls below. */
AgStatus ag_screenshots_create(AgRenderer *renderer, AgSavedFn saved, void *user,
                               AgScreenshots **queue);
/* Waits for unfinished screenshots, and frees the queue. Call it before destroying the renderer. */
void ag_screenshots_destroy(AgScreenshots *queue);

/* Starts saving the target's current contents, with their alpha. A NULL target is the window, which
 * is saved opaque, as it is shown. For your own back buffer, call this before the swap.
 *
 * The path's extension picks the format. With NULL, it is a PNG in the current folder, named after
 * the date and time. The call waits only if several screenshots are under way already. */
AgStatus ag_screenshot(AgScreenshots *queue, const AgRenderTarget *target, const char *path);
/* Compiles and allocates what a screenshot of this target needs, so that the first one causes no
 * pause. */
AgStatus ag_screenshots_prepare(AgScreenshots *queue, const AgRenderTarget *target);
/* Does any pending work without waiting. Call it on every frame. */
void ag_screenshots_poll(AgScreenshots *queue);
/* Waits for all screenshots, and returns the first failure since this was last called. */
AgStatus ag_screenshots_finish(AgScreenshots *queue);

AG_API_END

#endif
