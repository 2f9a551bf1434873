// One gain for all three channels keeps the hue. Up to 3.7 stops, tones also keep their order.
vec3 relight(vec3 light) {
    const float MIDDLE_GREY = 0.18;
    float luma = max(ag_luma(light), 0.0), tone = (luma - MIDDLE_GREY) / (luma + MIDDLE_GREY);
    return light * exp2(tone * tone * (tone < 0.0 ? shadows : highlights));
}

// Turns the hue of HSV, which keeps the least and greatest channels, and so stays in gamut.
vec3 turn_hue(vec3 value) {
    float most = max(max(value.r, value.g), value.b), least = min(min(value.r, value.g), value.b);
    vec3 hues = (value.gbr - value.brg) / max(most - least, 1e-9) + vec3(0.0, 2.0, 4.0);
    float hue = sixths + (value.r == most ? hues.r : value.g == most ? hues.g : hues.b);
    vec3 away = abs(mod(hue + vec3(0.0, 4.0, 2.0), 6.0) - 3.0);
    return least + (most - least) * clamp(away - 1.0, 0.0, 1.0);
}

vec3 adjust(vec4 color, float coverage) {
    vec3 light = clamp(color.rgb * (1.0 / max(coverage, 1e-9)), 0.0, 65504.0);
    vec3 value = turn_hue(ag_srgb_encode_unbounded(relight(light)));
    vec3 place = clamp(value, 0.0, 1.0) * (changes_size.x - 1.0);
    ivec3 entry = ivec3(place);
    mat3x2 ends = mat3x2(changes_at(ivec2(entry.r, 0)).rg, changes_at(ivec2(entry.g, 1)).rg,
                         changes_at(ivec2(entry.b, 2)).rg);
    return value + mix(transpose(ends)[0], transpose(ends)[1], fract(place));
}

vec4 effect(vec4 color, vec2 uv) {
    float coverage = clamp(color.a, 0.0, 1.0);
    return vec4(min(ag_srgb_decode_unbounded(adjust(color, coverage)), 65504.0) * coverage, color.a);
}

vec4 encoded_effect(vec4 color, vec2 uv) {
    return ag_encoded(adjust(color, clamp(color.a, 0.0, 1.0)), color.a);
}
