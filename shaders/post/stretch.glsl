// Along one axis: Catmull-Rom in three taps, held within them so that bright edges do not ring.
// Unless `cubic` is 1, it takes the nearest texel.
vec4 effect(vec2 uv) {
    vec2 pixel = vec2(ag_pixel) + 0.5;
    float centre = dot(pixel, axis) * ratio + dot(offset, axis);
    float first = floor(centre - 0.5), f = centre - 0.5 - first;
    float behind = f * (f * (1.0 - 0.5 * f) - 0.5), ahead = f * f * (0.5 * f - 0.5);
    float inner = 1.0 - behind - ahead;
    float lean = cubic > 0.0 ? f * (0.5 + f * (2.0 - 1.5 * f)) / inner : floor(f + 0.5);

    ivec2 along = ivec2(axis), at = ag_pixel * along.yx + along * int(first);
    vec4 middle = source((vec2(at) + 0.5 + axis * lean - offset) / source_size);
    vec4 before = source_at(at - along), after = source_at(at + 2 * along);
    vec4 sum = clamp(before * behind + middle * inner + after * ahead,
                     min(middle, min(before, after)), max(middle, max(before, after)));
    bool inside = all(lessThan(vec4(shown.xy, pixel), vec4(pixel, shown.zw)));
    return inside ? (cubic > 0.0 ? sum : middle) : vec4(0.0);
}
