/* For effects that are judged against a reference: things to look at, and the measure of error. */
#ifndef TESTS_SUPPORT_MOVING_H
#define TESTS_SUPPORT_MOVING_H

#include "support/stage.h"

/* A wheel of thin spokes that fills the view's height at a distance of 4. Their width is a share of
 * its radius. */
AgNode *add_spokes(Stage *stage, AgColor color, float width);
/* A square of coloured checks, with this many along each side. `smooth` filters their edges. */
AgNode *add_checks(Stage *stage, int count, float side, float distance, bool smooth);
/* Moves the camera without turning it. */
void slide_camera(Stage *stage, float x, float y);

/* The picture without its effects, from 64 samples a pixel, as a PNG would hold it. */
AgImage reference_of(AgPicture picture, const AgView *view);
/* The root mean square difference of two 8-bit images' colours, in codes. */
double rms_error(const AgImage *a, const AgImage *b);

#endif
