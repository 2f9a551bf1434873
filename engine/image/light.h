/* Bringing the codes of HDR and wide-gamut video into sRGB, by way of linear light. */
#ifndef AG_IMAGE_LIGHT_H
#define AG_IMAGE_LIGHT_H

#include <afterglow/error.h>

typedef enum AgTransfer {
    AG_TRANSFER_SRGB, /* stands for every curve of ordinary video */
    AG_TRANSFER_LINEAR,
    AG_TRANSFER_CINEMA, /* SMPTE 428 */
    AG_TRANSFER_PQ,
    AG_TRANSFER_HLG,
} AgTransfer;

typedef struct AgLight AgLight;

/* `chromaticities` holds x and y of white, red, green and blue. The caller frees `*light`. */
AgStatus ag_light_create(AgLight **light, AgTransfer transfer, const double chromaticities[8],
                         AgError *error);
/* Converts rows of red, green and blue codes from 0 to 1, in place. */
void ag_light_to_srgb(const AgLight *light, float *const rgb[3], int width);

#endif
