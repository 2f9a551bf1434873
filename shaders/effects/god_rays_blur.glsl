// Each tap is `ratio` times as far from the sun as the last, and stands for that much less of the line.
vec4 effect(vec2 uv) {
    vec2 centre = sun(uv).xy;
    vec4 sum = vec4(0.0);
    float share = 1.0, total = 0.0;
    for (int i = 0; i < TAPS; i++) {
        sum += source(mix(centre, uv, share)) * share;
        total += share;
        share *= ratio;
    }
    // Until the last pass, which fades, the border stays dark. Clamping would draw its light outward.
    vec2 corner = uv - 0.499 / source_size;
    bool is_inside = fading > 0.0 || corner == clamp(corner, 0.0, 1.0);
    return is_inside ? sum * (exp(-fading * length((uv - centre) * ag_size)) / total) : vec4(0.0);
}
