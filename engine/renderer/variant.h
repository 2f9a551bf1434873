/* A material's shaders are compiled once for each set of things that its draws ask of them. */
#ifndef AG_RENDERER_VARIANT_H
#define AG_RENDERER_VARIANT_H

#include "gl/source.h"

#include <afterglow/material.h>

/* Each is also a macro of the same name in the shaders. */
typedef enum AgFeature {
    AG_MESH = 1 << 0,   /* otherwise it is a pass */
    AG_MERGED = 1 << 1, /* several nodes in one draw */
    AG_INSTANCE_POSITION = 1 << 2,
    AG_INSTANCE_ROTATION = 1 << 3,
    AG_INSTANCE_SCALE = 1 << 4,
    AG_INSTANCE_SIZE = 1 << 5, /* a scale of one float */
    AG_INSTANCE_MATRIX = 1 << 6,
    AG_SHADOWS = 1 << 7,
    AG_CLIP_PLANE = 1 << 8,
    AG_LOG_DEPTH = 1 << 9,
    AG_VIEWPORT = 1 << 10, /* gl_FragCoord must be moved to the viewport's corner */
    /* These spare the standard vertex shader some work. */
    AG_NO_VERTEX_COLOR = 1 << 11,
    AG_NO_POINTS = 1 << 12,
    /* These follow from the material. */
    AG_LIT_IMAGE = 1 << 13,
    AG_STANDARD_VERTEX = 1 << 14,
    AG_WRITES_LAYERS = 1 << 15,
} AgFeature;

/* It holds only ints, so that it can be hashed. */
typedef struct AgVariant {
    unsigned features;
    /* Attachments that the shader's own outputs stay out of, or 0. */
    int normal_slot, velocity_slot;
    /* These follow from the target. */
    int id_slot;         /* the attachment that holds ids, or -1 */
    int has_color;       /* it has colour attachments */
    AgEncoding encoding; /* that attachment 0 is converted to */
    int unbounded;       /* its storage is float */
    int premultiply;     /* after encoding, as blending needs */
} AgVariant;

/* One bit for each attachment that holds normals or velocity. */
static inline unsigned ag_layer_attachments(AgVariant variant) {
    return (1U << variant.normal_slot | 1U << variant.velocity_slot) & ~1U;
}

void ag_write_vertex_shader(AgSource *source, const AgShader *shader, AgVariant variant);
/* Outputs without a location are numbered in order. Returns one bit for each attachment written. */
unsigned ag_write_fragment_shader(AgSource *source, const AgShader *shader, AgVariant variant);

#endif
