vec4 effect(vec4 surface, vec2 uv) {
    vec3 light = rays(uv).rgb * gain;
    surface = ag_finite(surface);
    // Over nothing, the rays bring just the coverage that they need to be seen.
    float coverage = min(max(max(light.r, light.g), light.b), 1.0);
    return vec4(surface.rgb + light, surface.a + coverage * max(1.0 - surface.a, 0.0));
}
