// Along one axis: Catmull-Rom, held within its taps so that bright edges do not ring. Unless `cubic` is
// 1, it takes the nearest texel.
vec4 effect(vec2 uv) {
    vec2 pixel = vec2(ag_pixel) + 0.5;
    float centre = dot(pixel, axis) * ratio + dot(offset, axis);
    float first = floor(centre - 0.5), f = centre - 0.5 - first;
    float behind = f * (f * (1.0 - 0.5 * f) - 0.5), ahead = f * f * (0.5 * f - 0.5);
    float next = f * (0.5 + f * (2.0 - 1.5 * f));

    vec2 texel = axis / source_size, at = (pixel * axis.yx - offset) / source_size + texel * (first + 0.5);
    vec4 a = source(at - texel), b = source(at), c = source(at + texel), d = source(at + 2.0 * texel);
    vec4 sum = a * behind + b * (1.0 - behind - next - ahead) + c * next + d * ahead;
    sum = clamp(sum, min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
    bool inside = all(lessThan(vec4(shown.xy, pixel), vec4(pixel, shown.zw)));
    return inside ? (cubic > 0.0 ? sum : f < 0.5 ? b : c) : vec4(0.0);
}
