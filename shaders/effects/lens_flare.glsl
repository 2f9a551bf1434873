vec4 effect(vec4 color, vec2 uv) {
    vec3 flare = ghosts(uv).rgb * intensity;
    // Over nothing, a ghost brings just the coverage that it needs to be seen.
    float coverage = min(max(max(flare.r, flare.g), flare.b), 1.0);
    return vec4(min(color.rgb + flare, 65504.0), color.a + coverage * max(1.0 - color.a, 0.0));
}
