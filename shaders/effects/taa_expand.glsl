// Light from the mean as taa.glsl stores it.
vec4 effect(vec4 color, vec2 uv) {
    return ag_expand(color * min(abs(color), 1.0));
}
