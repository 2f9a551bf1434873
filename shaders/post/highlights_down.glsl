// Halves a level with the binomial filter 1 5 10 10 5 1, which three bilinear taps give each way.
// A narrower one would make the glow of a moving light pulse, unless texels are as small as in the
// first level, where 1 3 3 1 needs no middle tap.
const vec3 OFFSETS = vec3(-1.0, 0.0, 1.0) * (is_first ? 0.75 : 5.0 / 3.0);
const vec3 WEIGHTS = is_first ? vec3(0.5, 0.0, 0.5) : vec3(6.0, 20.0, 6.0) / 32.0;

// Beyond the layer is darkness: clamping would repeat a light on the picture's edge without end.
vec3 weights_at(vec3 places, float size) {
    return WEIGHTS * clamp(min(places, ceil(size) - places) + 1.5, 0.0, 1.0);
}

vec4 row(vec3 u, float v, vec3 weights) {
    return mat3x4(source(vec2(u.x, v)), source(vec2(u.y, v)), source(vec2(u.z, v))) * weights;
}

vec4 effect(vec2 uv) {
    vec3 x = float(2 * ag_pixel.x + 1) + OFFSETS;
    vec3 y = float(2 * ag_pixel.y + 1) + OFFSETS;
    vec3 across = weights_at(x, source_size.x);
    vec3 u = x / source_size.x, v = y / source_size.y;
    return mat3x4(row(u, v.x, across), row(u, v.y, across), row(u, v.z, across)) *
           weights_at(y, source_size.y);
}
