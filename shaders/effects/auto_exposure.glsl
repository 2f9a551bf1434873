vec4 effect(vec4 color, vec2 uv) {
    return vec4(clamp(color.rgb * adapted_at(ivec2(0)).r, -65504.0, 65504.0), color.a);
}
