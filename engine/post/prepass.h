/* The work that a frame's tiles share, done before the first of them: history, layers that are read
 * anywhere, and the small layers of wide blurs. */
#ifndef AG_POST_PREPASS_H
#define AG_POST_PREPASS_H

#include "post/run.h"

/* `area` is all that will be drawn of the picture, in tiles with these sides. If the run is not
 * tiled, this only gives each history its target. */
AgStatus ag_prepass(AgRun *run, AgBox area, const int tile[2]);

#endif
