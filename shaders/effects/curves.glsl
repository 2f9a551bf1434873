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

vec4 effect(vec4 color, vec2 uv) {
    float coverage = clamp(color.a, 0.0, 1.0);
    vec3 light = clamp(color.rgb * (1.0 / max(coverage, 1e-9)), 0.0, 65504.0);
    vec3 value = turn_hue(ag_srgb_encode_unbounded(relight(light)));
    vec3 at = (clamp(value, 0.0, 1.0) * (changes_size.x - 1.0) + 0.5) / changes_size.x;
    value += vec3(changes(vec2(at.r, 0.5)).r, changes(vec2(at.g, 0.5)).g, changes(vec2(at.b, 0.5)).b);
    return vec4(min(ag_srgb_decode_unbounded(value), 65504.0) * coverage, color.a);
}
