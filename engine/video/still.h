/* One image file as a frame of footage, with its metadata and the passes of a render. */
#ifndef AG_VIDEO_STILL_H
#define AG_VIDEO_STILL_H

#include "base/path.h"
#include "image/load.h"

#include <afterglow/texture.h>

/* All zeros but for `options` is empty. */
typedef struct AgStill {
    AgLoadOptions options; /* only the use and the layer count */
    char path[AG_PATH_SIZE];
    AgFileTraits traits;
    AgMetadata *metadata; /* may be NULL */
    /* By AgContent. Each keeps its id from one file to the next, and has no pixels until read. */
    AgTexture passes[AG_CONTENT_VELOCITY + 1];
} AgStill;

/* Frees `image` and loads another file into it. The traits are set even if this fails. */
AgStatus ag_still_load(AgStill *still, AgImage *image, const char *path, AgError *error);
/* Depth, normals or velocity, as AgPicture takes them, or NULL if the file has none that can be
 * used. Each is read when it is first asked for. `fov` is the camera's vertical angle. */
AgStatus ag_still_pass(AgStill *still, AgContent content, float fov, const AgTexture **pass,
                       AgError *error);
bool ag_still_has(const AgStill *still, AgContent content);
void ag_still_clear(AgStill *still);

#endif
