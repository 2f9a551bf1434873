// The mean of the picture over one cell of a line.
vec4 effect(vec2 uv) {
    vec4 sum = vec4(0.0);
    vec2 tap = vec2(0.5);
    do {
        sum += ag_finite(source(uv + (tap / taps - 0.5) * cell));
        tap = tap.x + 1.0 < taps.x ? tap + vec2(1.0, 0.0) : vec2(0.5, tap.y + 1.0);
    } while (tap.y < taps.y);
    return sum / (taps.x * taps.y);
}
