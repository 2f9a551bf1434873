/* Decides which steps share a pass. */
#ifndef AG_POST_FUSE_H
#define AG_POST_FUSE_H

#include "post/graph.h"

/* What is decided about one layer. */
typedef struct AgFusion {
    int readers;           /* with none, it is never drawn */
    const char *whole_for; /* the effect that needs all of it at once, or NULL */
    bool inlined;          /* computed in its one reader's pass */
    bool exact;            /* a discontinuous step depends on it, so tiles must not change a bit */
    bool precise;          /* stored in 32 bits, to match what fusing it would have given */
    bool copies;           /* it is the output, and its input is already in the right encoding */
} AgFusion;

/* Fills in `fusions`, one for each layer. Returns the layer to draw into the destination: `output`,
 * or the one before it if that can go there as it is. */
AgLayer ag_fuse(const AgPlan *plan, AgLayer output, const AgRenderTarget *destination, bool tiled,
                AgFusion *fusions);

#endif
