// Precedes every shader.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

float ag_luma(vec3 linear) {
    return dot(linear, vec3(0.2126, 0.7152, 0.0722));
}

// The sRGB curves over 0..1. Each is a minimax rational fit, within a quarter of a 16-bit code,
// at a third of the cost of pow(). Terms are paired so that few wait for one another.
vec3 ag_srgb_encode(vec3 x) {
    vec3 s = sqrt(x);
    vec3 top = (17.9496732 * x + 1.17467538) * s + (17.8506116 * x - 0.0489380603);
    vec3 bottom = (0.885301767 * x + 14.4711975) * s + (20.5696468 * x + 1.0);
    // Out of its range the fit is not selected, so it need not wait for a clamp.
    return mix(clamp(12.92 * x, 0.0, 1.0), top / bottom, equal(x, clamp(x, 0.0031308, 1.0)));
}

vec3 ag_srgb_decode(vec3 encoded) {
    vec3 x = clamp(encoded, 0.0, 1.0);
    vec3 top = ((1.06993576 * x + 2.0901481) * x + 0.560300084) * (x * x) + (0.0378635663 * x + 0.000842367548);
    vec3 bottom = (0.398700591 * x + 2.36040307) * x + 1.0;
    return mix(top / bottom, x * (1.0 / 12.92), lessThan(x, vec3(0.04045)));
}

// The same curves without limits, for float storage.
vec3 ag_srgb_encode_unbounded(vec3 x) {
    return mix(1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, 12.92 * x, lessThan(x, vec3(0.0031308)));
}

vec3 ag_srgb_decode_unbounded(vec3 x) {
    return mix(pow((x + 0.055) / 1.055, vec3(2.4)), x / 12.92, lessThan(x, vec3(0.04045)));
}

// Straight colour from premultiplied; black where there is no coverage.
vec3 ag_straight(vec4 color) {
    return color.rgb * (color.a > 0.0 ? 1.0 / color.a : 0.0);
}

// The values of AgEncoding.
const int AG_ENCODING_LINEAR = 0, AG_ENCODING_SRGB = 1, AG_ENCODING_DISPLAY = 2;

// The one conversion from linear, premultiplied colour to what a window, file or target stores.
// `unbounded` is for float storage, and keeps light above white. Pass constants for both, so that
// the compiler drops the other cases.
vec4 ag_encode(vec4 color, int encoding, bool unbounded) {
    if (encoding == AG_ENCODING_LINEAR)
        return color;
    color.a = encoding == AG_ENCODING_DISPLAY ? 1.0 : clamp(color.a, 0.0, 1.0);
    vec3 light = ag_straight(color);
    return vec4(unbounded ? ag_srgb_encode_unbounded(max(light, 0.0)) : ag_srgb_encode(light), color.a);
}

// The inverse of ag_encode.
vec4 ag_decode(vec4 stored, int encoding, bool unbounded) {
    if (encoding == AG_ENCODING_LINEAR)
        return stored;
    vec3 light = unbounded ? ag_srgb_decode_unbounded(max(stored.rgb, 0.0)) : ag_srgb_decode(stored.rgb);
    return vec4(light, 1.0) * (encoding == AG_ENCODING_DISPLAY ? 1.0 : clamp(stored.a, 0.0, 1.0));
}

// NaN becomes 0, and the rest is held to what a half float can store. It tests bits, because
// compilers may assume that isnan() is false.
vec4 ag_finite(vec4 color) {
    bvec4 is_nan = greaterThan(floatBitsToUint(color) & 0x7fffffffu, uvec4(0x7f800000u));
    return mix(clamp(color, -65504.0, 65504.0), vec4(0.0), is_nan);
}
