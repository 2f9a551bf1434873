// x^excess, within 0.02% and exactly 1 for an excess of 0. It is cheaper than pow() on a CPU, and
// finite at 0. A float's exponent gives the whole part of a logarithm, and a fit the rest.
vec3 raise(vec3 x, vec3 excess) {
    ivec3 bits = floatBitsToInt(x);
    vec3 m = intBitsToFloat(bits & 0x007fffff | 0x3f800000);
    // log2, from tools/fit_curves.py
    vec3 stops = vec3(bits >> 23) + (0.25099507 * m - 125.225394);
    vec3 exponent = (stops * excess + 127.0) - 3.45209838 * excess / (m + 0.704294166), f = fract(exponent);
    // exp2, from tools/fit_curves.py
    vec3 rest = (0.0770665701 * f + 0.227645655) * (f * f) + (0.695116616 * f + 1.0);
    return intBitsToFloat(clamp(ivec3(exponent), 1, 190) << 23) * rest;
}

vec4 effect(vec4 color, vec2 uv) {
    float coverage = clamp(color.a, 0.0, 1.0);
    vec3 light = max(mixer * color.rgb * (1.0 / max(coverage, 1e-9)), 0.0);
    vec3 graded = lift + slope * light * raise(light, excess_power);
    return vec4(clamp(graded, 0.0, 65504.0) * coverage, color.a);
}
