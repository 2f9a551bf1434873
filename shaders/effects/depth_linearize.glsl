vec4 effect(vec4 color, vec2 uv) {
    float span = far == near ? 1e-6 : far - near;
    float raw = depth(uv).r, away = ag_distance(raw);
    // Sensors write 0 where they saw nothing.
    away = ag_is_background(raw) && away <= 0.0 ? 1e9 : away;
    return vec4(vec3((away - near) / span), 1.0);
}
