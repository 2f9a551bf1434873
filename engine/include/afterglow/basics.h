/* The small value types that the other headers share. */
#ifndef AFTERGLOW_BASICS_H
#define AFTERGLOW_BASICS_H

#include "api.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

AG_API_BEGIN

/* A struct's identity, stamped by its constructor and never reused. Copies share it. */
typedef uint64_t AgId;

/* In pixels, from the top left corner. */
typedef struct AgRect {
    int x, y, width, height;
} AgRect;

/* Linear light with straight alpha. Channels may exceed 1. */
typedef struct AgColor {
    float r, g, b, a;
} AgColor;

/* An opaque colour from sRGB digits, as in CSS: ag_hex(0xe09a10). */
AgColor ag_hex(uint32_t rgb);
float ag_srgb_to_linear(float encoded);
float ag_linear_to_srgb(float linear);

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

const char *ag_format_name(AgFormat format);
/* Bytes per pixel; 0 for what is not a format. */
size_t ag_format_size(AgFormat format);

/* What the numbers in a texture or a target mean. Chains convert on the way in and out. */
typedef enum AgEncoding {
    AG_ENCODING_LINEAR,  /* linear light, premultiplied: the engine's own */
    AG_ENCODING_SRGB,    /* sRGB values with straight alpha, as in a PNG */
    AG_ENCODING_DISPLAY, /* sRGB values of the picture over black, opaque, as in a window */
} AgEncoding;

/* How a picture meets a frame of another shape. */
typedef enum AgFit {
    AG_FIT_CONTAIN, /* all of it shows */
    AG_FIT_COVER,   /* it fills the frame, and is cropped */
} AgFit;

/* The layers of a picture's source, which effects read and exports write. */
typedef enum AgContent {
    AG_CONTENT_COLOR,
    AG_CONTENT_DEPTH,
    AG_CONTENT_IDS,
    AG_CONTENT_NORMALS,  /* unit vectors in the camera's space: x right, y up, z toward it */
    AG_CONTENT_VELOCITY, /* movement since the last frame, in picture widths and heights, y up */
} AgContent;

/* "color", "depth", "ids", "normals" or "velocity"; NULL for any other value. */
const char *ag_content_name(AgContent content);

/* GLSL without a #version line. `file` and `line` say where it starts, for error messages. Programs
 * are cached by their text, so changed text is all that a reload takes. */
typedef struct AgShader {
    const char *source;
    const char *file;
    int line;
} AgShader;

/* A shader from a string literal; errors give this place in the C file. */
#define AG_SHADER(text) \
    { (text), __FILE__, __LINE__ }

AG_API_END

#endif
