vec4 effect(vec4 color, vec2 uv) {
    vec4 line = lines(uv);
    return ag_finite(color) * (1.0 - line.a) + line;
}
