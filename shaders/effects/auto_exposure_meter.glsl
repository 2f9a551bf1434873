// A cell's level in stops from middle grey, times its weight, and that weight. What is clear or
// pure black says nothing about the light, and has no weight.
vec4 effect(vec4 unused, vec2 uv) {
    const float MIDDLE_GREY = 0.18, BLACK = 1e-7;
    vec2 sum = vec2(0.0), first = uv - 0.5 * float(taps - 1) * spacing;
    int tap = 0;
    do {
        vec4 color = ag_finite(picture(first + vec2(tap % taps, tap / taps) * spacing));
        float light = max(ag_luma(ag_straight(color)), 0.0);
        float weight = clamp(color.a, 0.0, 1.0) * min(light / BLACK, 1.0);
        sum += weight * vec2(log2(clamp(light, BLACK, 65504.0) / MIDDLE_GREY), 1.0);
    } while (++tap < taps * taps);
    return vec4(sum, 0.0, 0.0);
}
