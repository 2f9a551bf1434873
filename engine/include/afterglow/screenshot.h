/* Screenshots that do not hold up the frame: pixels are fetched once the GPU has finished with
 * them, and encoded on another thread. Windows do this for their hotkey, and a host may do it in
 * its own context. Messages are left in the renderer, and reach its log. */
#ifndef AFTERGLOW_SCREENSHOT_H
#define AFTERGLOW_SCREENSHOT_H

#include "export.h"

AG_API_BEGIN

typedef struct AgScreenshots AgScreenshots;

/* `saved` is called for each screenshot in order, from within the calls below. It may be NULL. */
AgStatus ag_screenshots_create(AgRenderer *renderer, AgSavedFn saved, void *user,
                               AgScreenshots **queue);
/* Finishes what is under way first. Call it before destroying the renderer. */
void ag_screenshots_destroy(AgScreenshots *queue);

/* Saves what the target holds now, with its alpha. NULL is the window, saved opaque as it is shown.
 * Take a hosted target's before the swap. The path's extension picks the format, and NULL is a PNG
 * in the current folder, under a new name. It waits only if several are under way already. */
AgStatus ag_screenshot(AgScreenshots *queue, const AgRenderTarget *target, const char *path);
/* Compiles and allocates what screenshots of this target need, so that the first is as quick as
 * the rest. */
AgStatus ag_screenshots_prepare(AgScreenshots *queue, const AgRenderTarget *target);
/* Moves screenshots along without waiting. Call it every frame. */
void ag_screenshots_poll(AgScreenshots *queue);
/* Waits for them all, and returns the first failure since it was last called. */
AgStatus ag_screenshots_finish(AgScreenshots *queue);

AG_API_END

#endif
