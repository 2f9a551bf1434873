// A canvas holds sRGB values that have been multiplied by alpha.
vec4 effect(vec4 color, vec2 uv) {
    vec4 encoded = ag_encode(color, AG_ENCODING_SRGB, false);
    return vec4(encoded.rgb * encoded.a, encoded.a);
}
