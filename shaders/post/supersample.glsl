// One pixel from a square of them, by their mean light. Each is first clipped as the file will clip
// it, so that a highlight's edge stays smooth.
vec4 clipped(vec4 color) {
    if (encoding == AG_ENCODING_LINEAR)
        return color;
    float coverage = encoding == AG_ENCODING_DISPLAY ? 1.0 : clamp(color.a, 0.0, 1.0);
    return vec4(clamp(ag_finite(color).rgb, 0.0, coverage), coverage);
}

vec4 effect(vec2 uv) {
    vec4 sum = vec4(0.0);
    ivec2 at = ivec2(0);
    do {
        sum += clipped(source_at(ag_pixel * factor + at));
        at = at.x + 1 < factor ? at + ivec2(1, 0) : ivec2(0, at.y + 1);
    } while (at.y < factor);
    return sum / float(factor * factor);
}
