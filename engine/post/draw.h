/* Computes a part of one layer, and whatever that takes of the layers before it. */
#ifndef AG_POST_DRAW_H
#define AG_POST_DRAW_H

#include "post/run.h"

/* Sets each layer's `need` for computing `box` of `root`, and with `kept`, all of each history. */
void ag_find_needs(AgRun *run, AgLayer root, AgBox box, bool kept);
/* Sets those needs for a piece of `box` with these sides, wherever that needs the most. Returns the
 * first layer that is then too large for one texture or one upload, or 0. */
AgLayer ag_try_piece(AgRun *run, AgLayer root, AgBox box, const int sides[2]);
/* Draws `box` of a reserved layer, in pieces no larger than `sides`, or smaller if they must be. */
AgStatus ag_draw_layer(AgRun *run, AgLayer root, AgBox box, const int sides[2]);
/* Draws `box` of the picture into a target of that size. */
AgStatus ag_draw_output(AgRun *run, AgBox box, const AgRenderTarget *target);

#endif
