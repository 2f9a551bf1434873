// The nearness of one pixel in each texel. Averaging would invent points that lie on no surface.
vec4 effect(vec2 uv) {
    float raw = source(uv + 0.25 / ag_size).r;
    return vec4(ag_is_background(raw) ? -1e20 : ag_nearness(ag_distance(raw)));
}
