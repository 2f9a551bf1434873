vec4 effect(vec4 color, vec2 uv) {
    return color + background * (1.0 - color.a);
}
