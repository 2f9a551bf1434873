#ifndef AG_BASE_ID_H
#define AG_BASE_ID_H

#include <afterglow/basics.h>

/* Never 0, and greater than every one before it. Versions come from here too, so that two copies of
 * one object never reach the same version with different contents. */
AgId ag_new_id(void);

/* Marks the id of an sRGB image that is also uploaded as its stored numbers, unconverted. Both are
 * released together. */
#define AG_ID_AS_BYTES ((AgId)1 << 63)

#endif
