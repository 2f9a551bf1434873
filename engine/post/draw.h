/* Draws a part of one layer, after drawing the parts of earlier layers that it depends on. */
#ifndef AG_POST_DRAW_H
#define AG_POST_DRAW_H

#include "post/run.h"

/* Works back from `box` of the layer `root`, and sets each layer's `need`. With `kept`, layers that
 * are kept as history are needed whole. */
void ag_find_needs(AgRun *run, AgLayer root, AgBox box, bool kept);
/* Tests whether `box` can be drawn in pieces with these sides. It sets the needs for the piece that
 * needs the most, and returns the first layer that is too large for one texture or one upload, or 0
 * if all fit. */
AgLayer ag_try_piece(AgRun *run, AgLayer root, AgBox box, const int sides[2]);
/* Draws `box` of a reserved layer, in pieces no larger than `sides`, or smaller if they must be. */
AgStatus ag_draw_layer(AgRun *run, AgLayer root, AgBox box, const int sides[2]);
/* Draws `box` of the picture into a target of that size. */
AgStatus ag_draw_output(AgRun *run, AgBox box, const AgRenderTarget *target);

#endif
