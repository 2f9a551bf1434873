/* Files made and read by other programs: ImageMagick, OpenImageIO, ExifTool and the codecs' own. */
#ifndef TESTS_IMAGE_TOOLS_H
#define TESTS_IMAGE_TOOLS_H

#include "cli/support.h"

/* Runs a shell command that must succeed. What it wrote is in `printed`. */
__attribute__((format(printf, 1, 2))) void run_tool(const char *format, ...);

/* Debian's own, which has its NumPy and OpenCV. */
#define PYTHON "/usr/bin/python3"
#define ICC_FOLDER "/usr/share/color/icc/ghostscript/"

/* Has ImageMagick save ramps in every channel, 67x45, with noise of up to so many codes. */
void make_source(const char *path, int bits, bool opaque, int noise);
/* A sample of an SRGBA8 or SRGBA16 image, from 0 to 255. */
double byte_at(const AgImage *image, int x, int y, int channel);
float float_at(const AgImage *image, int x, int y, int channel);
/* Loads both, and compares their codes whatever their depths. Colour under no alpha is ignored. */
void assert_files_match(const char *path, const char *reference, double tolerance);
/* Freed when the test ends. */
AgImage open_image_with(const char *path, AgLoadOptions options);

#endif
