vec4 effect(vec4 color, vec2 uv) {
    float coverage = clamp(color.a, 0.0, 1.0);
    vec3 light = clamp(color.rgb * (1.0 / max(coverage, 1e-9)), 0.0, 65504.0);
    // The screen's light is measured against the pixel's own, so uneven lighting changes nothing.
    float peak = max(max(light.r, light.g), max(light.b, dimmest));
    float screen_light = clamp(dot(light, along) - abs(dot(light, across)), 0.0, peak);
    float matte = clamp(1.0 + (1.0 - screen_light / peak - solid) * steepness, 0.0, 1.0);

    // The subject covered only the rest of the pixel, so it was brighter than what is left.
    float spill = despill * screen_light;
    vec3 subject = clamp((light - spill * screen) / max(1.0 - spill / peak, 1e-3), 0.0, peak);
    return vec4(subject * coverage, color.a) * matte;
}
