/* Looks in files, which reload when they are saved. Paths in a file are relative to its folder. */
#ifndef AFTERGLOW_LOOK_FILE_H
#define AFTERGLOW_LOOK_FILE_H

#include "assets.h"
#include "look.h"

AG_API_BEGIN

/* Loads shader files, LUTs and images into `assets`. Set its `types` to add your own. */
AgLookLoader ag_assets_loader(AgAssets *assets);

/* Appends the file's effects, so one look can hold several files, and effects between them. */
AgStatus ag_look_load(AgLook *look, const char *path, AgError *error);
/* Replaces the file only once the new one is whole. */
AgStatus ag_look_save(const AgLook *look, const char *path, AgError *error);

/* Call once a frame, before ag_look_update. It takes up the look's files that were saved, points
 * the picture's chain at the look's effects, and sets `*changed`, which may be NULL. A save that
 * does not load, or does not run on the picture, changes nothing; it is this call's result and the
 * renderer's error until it is mended, and is logged once.
 *
 * It also calls ag_assets_reload for the look's effects. If anything else uses the same files, pass
 * NULL as `assets` and make that call yourself. */
AgStatus ag_look_reload(AgRenderer *renderer, AgLook *look, AgAssets *assets, AgPicture *picture,
                        bool *changed);

AG_API_END

#endif
