/* The small types that the other headers share: colours, pixel formats, rectangles and shaders. */
#ifndef AFTERGLOW_BASICS_H
#define AFTERGLOW_BASICS_H

#include "api.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

AG_API_BEGIN

/* Identifies a target, texture, geometry or effect. Each constructor assigns a new id, and ids are
 * never reused. Copies of a struct share its id, and so its GL objects. */
typedef uint64_t AgId;

/* A rectangle in pixels, measured from the top left corner. */
typedef struct AgRect {
    int x, y, width, height;
} AgRect;

/* A colour in linear light with straight alpha. Channels may exceed 1. */
typedef struct AgColor {
    float r, g, b, a;
} AgColor;

/* Makes an opaque colour from sRGB digits, as in CSS: ag_hex(0xe09a10). */
AgColor ag_hex(uint32_t rgb);
/* These convert one channel between sRGB and linear light. */
float ag_srgb_to_linear(float encoded);
float ag_linear_to_srgb(float linear);

/* How pixels are stored. An "images only" format cannot be drawn into, and a "GPU only" format
 * cannot be an AgImage's. */
typedef enum AgFormat {
    AG_FORMAT_NONE,
    AG_FORMAT_SRGBA8,  /* 8-bit colour */
    AG_FORMAT_SRGBA16, /* 16-bit colour; images only */
    AG_FORMAT_RGBA8,   /* 8-bit data, never converted */
    AG_FORMAT_RGBA16F, /* half-float colour; GPU only */
    AG_FORMAT_RGBA32F, /* float colour */
    AG_FORMAT_R32F,    /* one float, such as depth */
    AG_FORMAT_ID,      /* one uint32_t */
    /* Shaders read a missing green or blue as 0, and a missing alpha as 1. */
    AG_FORMAT_R8,         /* one byte of data */
    AG_FORMAT_RG8,        /* two bytes of data */
    AG_FORMAT_R16F,       /* one half float of data; GPU only */
    AG_FORMAT_RG16F,      /* two half floats of data; GPU only */
    AG_FORMAT_R11G11B10F, /* opaque colour with light above white, in 32 bits; GPU only */
    AG_FORMAT_RGB10A2,    /* 10-bit colour, with 2 bits of alpha; GPU only */
} AgFormat;

/* Returns the format's name, for messages. */
const char *ag_format_name(AgFormat format);
/* Returns the bytes in a pixel, or 0 if `format` is not a format. */
size_t ag_format_size(AgFormat format);

/* What the numbers in a texture or a target mean. A chain converts its source from that encoding,
 * and its result into the destination's. */
typedef enum AgEncoding {
    AG_ENCODING_LINEAR,  /* linear light, premultiplied: the engine's own */
    AG_ENCODING_SRGB,    /* sRGB values with straight alpha, as in a PNG */
    AG_ENCODING_DISPLAY, /* sRGB values of the picture over black, opaque, as in a window */
} AgEncoding;

/* How a picture is scaled into a frame of another shape. */
typedef enum AgFit {
    AG_FIT_CONTAIN, /* all of it shows */
    AG_FIT_COVER,   /* it fills the frame, and is cropped */
} AgFit;

/* The layers that a picture's source can provide. Effects read them, and exports write them. */
typedef enum AgContent {
    AG_CONTENT_COLOR,
    AG_CONTENT_DEPTH,
    AG_CONTENT_IDS,
    AG_CONTENT_NORMALS,  /* unit vectors in the camera's space: x right, y up, z toward it */
    AG_CONTENT_VELOCITY, /* movement since the last frame, in picture widths and heights, y up */
} AgContent;

/* Returns "color", "depth", "ids", "normals" or "velocity", or NULL for any other value. */
const char *ag_content_name(AgContent content);

/* GLSL source, without a #version line. `file` and `line` say where it starts, for error messages.
 * Compiled programs are cached by their text, so to reload a shader, just change `source`. */
typedef struct AgShader {
    const char *source;
    const char *file;
    int line;
} AgShader;

/* Initialises an AgShader from a string literal. Compile errors then point into your C file. */
#define AG_SHADER(text) \
    { (text), __FILE__, __LINE__ }

AG_API_END

#endif
