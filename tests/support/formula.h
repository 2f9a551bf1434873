/* Checking an effect against arithmetic. Positions are in pixels, from the top left corner. */
#ifndef TESTS_SUPPORT_FORMULA_H
#define TESTS_SUPPORT_FORMULA_H

#include "support/post.h"

enum { AWKWARD_WIDTH = 53, AWKWARD_HEIGHT = 31 };

/* Seeded noise from near black to far above white, translucent, with zeros and negative light. */
AgImage awkward_image(void);

/* Turns a pixel's straight, linear colour into what it should be. (x, y) is its centre. */
typedef void (*Formula)(double rgb[3], double x, double y);
/* Every pixel of awkward_image() follows the formula, and keeps its alpha. The tolerance is
 * relative where a pixel is brighter than 1. */
void assert_formula(AgEffect effect, Formula formula, double tolerance);
/* One premultiplied pixel, with the same kind of tolerance. */
void assert_floats(const AgImage *image, int x, int y, const double expected[4], double tolerance);

/* Filtered, and clamped at the edges. */
double filtered_at(const AgImage *image, double x, double y, int channel);
/* How far a GPU's result may be from that, in any channel. Filter weights of 8 bits move the
 * position by up to 1/256 of a texel each way. */
double filter_error_at(const AgImage *image, double x, double y);
double luma_of(const double rgb[3]);
double clamp_to(double value, double low, double high);

/* A shape in colors[1] on colors[0], from `samples` squared points in each pixel. `inside` is given
 * `size`, and positions from near the picture's middle. */
AgImage sampled_shape(int width, int height, bool (*inside)(double x, double y, double size),
                      double size, const float colors[2][4], int samples);
/* A shape for that: what lies to one side of a line at this angle. */
bool half_plane(double x, double y, double degrees);
/* Summed over all channels, leaving out a margin. */
double squared_error(const AgImage *a, const AgImage *b, int margin);

/* Puts NaN and infinities in a few of the image's pixels. Every other pixel comes out finite. */
void assert_contains_broken_pixels(AgEffect effect, AgImage image);
/* Small tiles give the picture that one large one does. */
void assert_tiles_agree(AgEffect effect);

#endif
