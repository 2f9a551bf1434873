// Follows input.glsl for a step that works on the layer's own texels. Ahead of it is also:
//   vec4 bounds  the whole layer's first texel and its size
ivec2 texel_at(vec2 uv) {
    return ivec2(clamp(floor(uv * size + offset), bounds.xy, bounds.xy + bounds.zw - 1.0));
}

vec2 uv_at(vec2 position) {
    return (position - offset) / size;
}

bool has(ivec2 at) {
    vec2 place = vec2(at) - bounds.xy;
    return place == clamp(place, vec2(0.0), bounds.zw - 1.0);
}
