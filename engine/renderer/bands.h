/* A system resets a GPU that spends about two seconds on one draw. In an export, a pass is
 * therefore drawn in bands, whose height follows the time that the last one took. */
#ifndef AG_RENDERER_BANDS_H
#define AG_RENDERER_BANDS_H

#include "gl/gl.h"

/* What is known of a program's speed. All zeros is nothing. */
typedef struct AgPace {
    double seconds_per_pixel;
    int trusted_draws; /* that may follow before it is measured again */
} AgPace;

typedef struct AgBands {
    AgGl *gl;
    AgRect area, band;
    AgPace *measured; /* NULL for a program that is known to be quick */
    double began, band_began;
} AgBands;

/* Whether the area is large enough to be cut, on a driver that needs it. */
bool ag_needs_bands(const AgGl *gl, AgRect area);
/* Gives the first band. */
AgBands ag_start_bands(AgGl *gl, AgRect area, AgPace *pace);
/* Call after drawing a band. Returns false if it was the last. */
bool ag_next_band(AgBands *bands);

#endif
