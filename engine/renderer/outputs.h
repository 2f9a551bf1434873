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
    /* Attachments that the shader's own outputs stay out of, or 0. */
    int normal_slot, velocity_slot;
    bool add_layers; /* write normals and velocity there */
} AgOutputs;

/* One bit for each attachment that holds normals or velocity. */
static inline unsigned ag_layer_attachments(int normal_slot, int velocity_slot) {
    return (1U << normal_slot | 1U << velocity_slot) & ~1U;
}

/* Adds a material's fragment shader with its outputs fitted. Those without a location are numbered
 * in order. Returns one bit for each attachment written. */
unsigned ag_add_with_outputs(AgSource *source, const AgShader *shader, AgOutputs outputs);

#endif
