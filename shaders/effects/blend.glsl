// In the order of `modes` in blend.c.
const int NORMAL = 0, ADD = 1, SUBTRACT = 2, MULTIPLY = 3, SCREEN = 4, OVERLAY = 5, SOFT_LIGHT = 6,
          DARKEN = 7, LIGHTEN = 8, DIFFERENCE = 9, REPLACE = 10, KEEP = 11, ERASE = 12;

// The W3C's modes, on straight colours. Those that are defined only from 0 to 1 work on that part
// of the light, and pass the rest of the picture's through.
vec3 mixture(vec3 under, vec3 over) {
    vec3 u = clamp(under, 0.0, 1.0), o = clamp(over, 0.0, 1.0);
    if (mode == ADD)
        return under + over;
    if (mode == SUBTRACT)
        return max(under - over, 0.0);
    if (mode == MULTIPLY)
        return under * over;
    if (mode == SCREEN)
        return under + over - u * o;
    if (mode == OVERLAY)
        return under + (2.0 * o - 1.0) * min(u, 1.0 - u);
    if (mode == SOFT_LIGHT) {
        vec3 lit = mix(sqrt(u), ((16.0 * u - 12.0) * u + 4.0) * u, lessThan(u, vec3(0.25)));
        return under + (2.0 * o - 1.0) * mix(lit - u, u - u * u, lessThan(o, vec3(0.5)));
    }
    if (mode == DARKEN)
        return min(under, over);
    return mode == LIGHTEN ? max(under, over) : abs(under - over);
}

vec4 combine(vec4 under, vec4 over) {
    float below = clamp(under.a, 0.0, 1.0), above = clamp(over.a, 0.0, 1.0);
    if (mode >= REPLACE)
        return mode == REPLACE ? over : under * (mode == KEEP ? above : 1.0 - above);
    // Never quite zero, so that light with no coverage, such as a spark's, is kept.
    float u = max(below, 1e-9), o = max(above, 1e-9);
    vec3 both = mode == NORMAL ? over.rgb * u : mixture(under.rgb * (1.0 / u), over.rgb * (1.0 / o)) * (u * o);
    vec3 light = both + under.rgb * (1.0 - o) + over.rgb * (1.0 - u);
    return vec4(clamp(light, -65504.0, 65504.0), below + above - below * above);
}

vec4 effect(vec4 color, vec2 uv) {
    float chosen = 1.0;
    if (has_mask) {
        float value = dot(mask(uv), mask_weights);
        chosen = id < 0.0 ? clamp(value, 0.0, 1.0) : float(value == id);
    }
    return mix(color, combine(color, layer(uv)), mix(opacities.x, opacities.y, chosen));
}
