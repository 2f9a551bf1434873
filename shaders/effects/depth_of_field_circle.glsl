float distance_of(float raw) {
    return ag_is_background(raw) ? 1e18 : max(ag_distance(raw), 1e-9);
}

// The radius of a pixel's circle in reduced texels, negative in front of the focus.
vec4 effect(vec4 color, vec2 uv) {
    float ratio = (focus > 0.0 ? focus : distance_of(centre(uv).r)) / distance_of(depth(uv).r);
    float radius = far_radius * max(1.0 - ratio, -near_limit);

    // Reducing blurs by about a texel, so a smaller circle is a blend with the sharp picture. z is how
    // steeply the pixel's share fades between texels; a wide circle hides the grid with less overlap.
    float steepness = mix(1.0, 1.24, clamp(2.0 * abs(radius) - 3.0, 0.0, 1.0)) * 0.5 / overlap;
    return vec4(radius, smoothstep(0.15, 1.0, abs(radius)), steepness, 0.0);
}
