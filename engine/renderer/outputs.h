#ifndef AG_RENDERER_OUTPUTS_H
#define AG_RENDERER_OUTPUTS_H

#include "gl/source.h"

/* What a target asks of a material's outputs. */
typedef struct AgOutputs {
    int id_slot;         /* the attachment that holds ids, or -1 */
    bool add_id;         /* write the node's id there, unless the shader has an integer output */
    AgEncoding encoding; /* that attachment 0 is converted to */
    bool unbounded;      /* its storage is float */
    bool premultiply;    /* after encoding, as blending needs */
} AgOutputs;

/* Adds a material's fragment shader with its outputs fitted. Those without a location are numbered
 * in order. Returns one bit for each attachment written. */
unsigned ag_add_with_outputs(AgSource *source, const AgShader *shader, AgOutputs outputs);

#endif
