// Only light near the sun makes rays.
vec4 effect(vec4 light, vec2 uv) {
    vec2 offset = (uv - sun(uv).xy) * ag_size / max(radius, 1e-3);
    float inside = max(1.0 - dot(offset, offset), 0.0);
    return light * (inside * inside);
}
