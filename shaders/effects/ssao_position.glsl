// The point that one texel of depth shows, in the camera's space. w is the error in its distance, or
// 0 for the background. Averaging would invent points that lie on no surface.
vec4 effect(vec2 uv) {
    ivec2 texel = source_texel(uv + 0.25 / source_size);
    float raw = source_at(texel).r;
    return ag_is_background(raw) ? vec4(0.0, 0.0, -1e9, 0.0)
                                 : vec4(ag_view_position(source_uv(vec2(texel) + 0.5), raw), max(ag_distance_error(raw), 1e-20));
}
