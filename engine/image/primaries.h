/* Primaries are given as chromaticities: x and y of white, red, green and blue. */
#ifndef AG_IMAGE_PRIMARIES_H
#define AG_IMAGE_PRIMARIES_H

extern const double ag_srgb_chromaticities[8], ag_xyz_chromaticities[8];

/* By H.273's number; NULL if it is not known. */
const double *ag_cicp_primaries(int code);
/* The matrix for linear light, by column. White becomes sRGB's white, except in XYZ, whose numbers
 * are absolute. */
void ag_primaries_to_srgb(const double chromaticities[8], float matrix[3][3]);
/* The same for X, Y and Z that have been divided by those of a white. */
void ag_relative_xyz_to_srgb(const double white[2], float matrix[3][3]);

#endif
