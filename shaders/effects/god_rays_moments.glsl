// Averaged over the picture, these give the centre of its brightest light.
vec4 effect(vec4 light, vec2 uv) {
    float square = ag_luma(light.rgb) * ag_luma(light.rgb);
    return vec4(uv, 1.0, 0.0) * (square * square);
}
