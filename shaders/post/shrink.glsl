// Along one axis: Catmull-Rom, widened by `ratio`, and held within its taps so that bright edges do
// not ring.
vec2 weights_at(vec2 distances) {
    vec2 x = min(abs(distances), 2.0);
    vec2 centre_lobe = (1.5 * x - 2.5) * x * x + 1.0;
    vec2 side_lobe = ((-0.5 * x + 2.5) * x - 4.0) * x + 2.0;
    return mix(side_lobe, centre_lobe, lessThan(x, vec2(1.0)));
}

vec4 effect(vec2 uv) {
    vec2 pixel = vec2(ag_pixel) + 0.5;
    float centre = dot(pixel, axis) * ratio + dot(offset, axis);
    vec2 line = (pixel * axis.yx - offset) / source_size, texel = axis / source_size;
    vec4 sum = vec4(0.0), least = vec4(3e38), most = vec4(-3e38);
    float total = 0.0, narrowing = 1.0 / ratio;
    float at = floor(centre - 2.0 * ratio + 0.5) + 0.5;
    do {
        // One bilinear tap serves two texels whose weights have the same sign.
        vec2 weights = weights_at((vec2(at, at + 1.0) - centre) * narrowing);
        bool pairs = weights.x * weights.y > 0.0;
        float weight = pairs ? weights.x + weights.y : weights.x;
        vec4 color = source(line + texel * (pairs ? at + weights.y / weight : at));
        sum += color * weight;
        total += weight;
        least = min(least, color);
        most = max(most, color);
        at += pairs ? 2.0 : 1.0;
    } while (at < centre + 2.0 * ratio);
    bool inside = all(lessThan(vec4(shown.xy, pixel), vec4(pixel, shown.zw)));
    return inside ? clamp(sum / total, least, most) : vec4(0.0);
}
