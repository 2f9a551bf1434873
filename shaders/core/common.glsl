// Precedes every shader.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp samplerCube;
precision highp usamplerCube;
precision highp sampler2DArray;
precision highp usampler2DArray;
precision highp sampler3D;
precision highp usampler3D;
precision highp sampler2DShadow;
precision highp samplerCubeShadow;
precision highp sampler2DArrayShadow;

float ag_luma(vec3 linear) {
    return dot(linear, vec3(0.2126, 0.7152, 0.0722));
}

// The sRGB curves over 0..1. Each is a rational fit, within a quarter of a 16-bit code, at a third
// of the cost of pow().
vec3 ag_srgb_encode(vec3 x) {
    vec3 s = sqrt(x), top, bottom;
    // srgb_encode, from tools/fit_curves.py
    top = (17.9486181 * x + 1.17469002) * s + (17.849895 * x - 0.0489377887);
    bottom = (0.885244699 * x + 14.4706658) * s + (20.5684788 * x + 1.0);
    // Out of its range the fit is not selected, so it need not wait for a clamp.
    return mix(clamp(12.92 * x, 0.0, 1.0), top / bottom, equal(x, clamp(x, 0.0031308, 1.0)));
}

vec3 ag_srgb_decode(vec3 encoded) {
    vec3 x = clamp(encoded, 0.0, 1.0), xx = x * x, top, bottom;
    // srgb_decode, from tools/fit_curves.py
    top = (2.09013243 * xx + 0.0378634825) * x + ((1.06992154 * xx + 0.560299896) * xx + 0.000842369474);
    bottom = 2.36037839 * x + (0.398695122 * xx + 1.0);
    return mix(top / bottom, x * (1.0 / 12.92), lessThan(x, vec3(0.04045)));
}

// The same curves over all that a half float holds, within a 16-bit code up to white, and
// within 0.04% of the light above it.
vec3 ag_srgb_encode_unbounded(vec3 light) {
    vec3 s = sqrt(clamp(light, 0.0, 65504.0)), q = sqrt(s), top, bottom;
    // srgb_encode_unbounded, from tools/fit_curves.py
    top = (1.20486571 * s + 0.0470839683) * q + ((0.0922625651 * s + 1.5969679) * s - 0.0603244943);
    bottom = (0.00233972003 * s + 1.60468303) * q + (0.273794061 * s + 1.0);
    return mix(top / bottom, 12.92 * max(light, -5000.0), lessThan(light, vec3(0.0031308)));
}

vec3 ag_srgb_decode_unbounded(vec3 encoded) {
    vec3 x = clamp(encoded, -65504.0, 107.0), xx = x * x, top, bottom;
    // srgb_decode_unbounded, from tools/fit_curves.py
    top = ((0.0998043448 * xx + 1.92042147) * xx + 0.0369966568) * x + (((0.000963013204 * xx + 1.11897776) * xx + 0.560376189) * xx + 0.000857868656);
    bottom = (0.0240697529 * xx + 2.10521643) * x + ((6.97367869e-05 * xx + 0.60902001) * xx + 1.0);
    return mix(top / bottom, x * (1.0 / 12.92), lessThan(x, vec3(0.04045)));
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
