/* Loading and saving look files, and reloading them while a program runs. Paths in a look file are
 * relative to its folder. docs/looks.md has an example. */
#ifndef AFTERGLOW_LOOK_FILE_H
#define AFTERGLOW_LOOK_FILE_H

#include "assets.h"
#include "look.h"

AG_API_BEGIN

/* Returns a loader for ag_look_create that loads shader files, LUTs and images into `assets`. To
 * let looks name your own effect types, set its `types`. */
AgLookLoader ag_assets_loader(AgAssets *assets);

/* Appends a file's effects to the look. So one look can hold several files, with other effects
 * between them. */
AgStatus ag_look_load(AgLook *look, const char *path, AgError *error);
/* Replaces one of the look's files with another, as for a key that steps through looks. The change
 * takes effect at the next ag_look_reload, so a broken file leaves the old effects in place. If
 * `from` was loaded more than once, the last is replaced. */
AgStatus ag_look_swap_file(AgLook *look, const char *from, const char *to, AgError *error);
/* Saves the look. An existing file is replaced only once the new one is complete. */
AgStatus ag_look_save(const AgLook *look, const char *path, AgError *error);

/* Reloads any of the look's files that have changed, and points the picture's chain at the look's
 * effects. Call it once a frame, before ag_look_update. `changed`, which may be NULL, receives
 * whether anything was reloaded.
 *
 * If a changed file does not load, or does not run on this picture, the look stays as it was. The
 * error is logged once, and this call keeps returning it until the file is fixed.
 *
 * It also calls ag_assets_reload for the look's shaders, LUTs and images. If anything else uses
 * those files, pass NULL as `assets`, and make that call yourself. */
AgStatus ag_look_reload(AgRenderer *renderer, AgLook *look, AgAssets *assets, AgPicture *picture,
                        bool *changed);

AG_API_END

#endif
