/* Running the demos as a user runs them. */
#ifndef TESTS_DEMOS_SUPPORT_H
#define TESTS_DEMOS_SUPPORT_H

#include "support/desktop.h"
#include "support/test.h"

#define DEMOS "'" BUILD_FOLDER "'/demos/"

enum { WIDTH = 241, HEIGHT = 135 };

/* Its screenshot with no display, at `scale` times that size, after 4 frames by default. */
AgImage run_demo(const char *demo, int scale, const char *arguments);
/* The mean difference in codes over the columns from `left` to `right`, with `b` stretched to fit.
 */
double difference(const AgImage *a, const AgImage *b, int left, int right);
/* How far an export is from a run at its size, as a share of how far a stretched screenshot is. */
double export_error(const char *demo, int frames, const char *keys);
void start_desktop_for_demos(void);
/* Fails if the demo allocates on a steady frame, or draws another picture in tiles than whole. */
void check_steady_frames_and_tiles(const char *demo, const char *arguments);

#endif
