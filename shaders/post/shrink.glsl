// Along one axis: Catmull-Rom, widened by `ratio`, and held within its taps so that bright edges do
// not ring.
vec4 weights_at(vec4 distances) {
    vec4 x = min(abs(distances), 2.0);
    vec4 centre_lobe = (1.5 * x - 2.5) * x * x + 1.0;
    vec4 side_lobe = ((-0.5 * x + 2.5) * x - 4.0) * x + 2.0;
    return mix(side_lobe, centre_lobe, lessThan(x, vec4(1.0)));
}

vec4 effect(vec2 uv) {
    vec2 pixel = vec2(ag_pixel) + 0.5;
    float centre = dot(pixel, axis) * ratio + dot(offset, axis);
    vec2 line = (pixel * axis.yx - offset) / source_size, texel = axis / source_size;
    vec4 sum = vec4(0.0), least = vec4(3e38), most = vec4(-3e38);
    float total = 0.0, narrowing = 1.0 / ratio, last = ceil(centre + 2.0 * ratio - 0.5) - 0.5;
    float first = floor(centre - 2.0 * ratio + 0.5) + 0.5;
    do {
        vec4 at = first + vec4(0.0, 1.0, 2.0, 3.0), weights = weights_at((at - centre) * narrowing);
        at = min(at, last);
        vec4 a = source(line + texel * at.x), b = source(line + texel * at.y);
        vec4 c = source(line + texel * at.z), d = source(line + texel * at.w);
        sum += mat4(a, b, c, d) * weights;
        total += dot(weights, vec4(1.0));
        least = min(least, min(min(a, b), min(c, d)));
        most = max(most, max(max(a, b), max(c, d)));
        first += 4.0;
    } while (first <= last);
    bool inside = all(lessThan(vec4(shown.xy, pixel), vec4(pixel, shown.zw)));
    return inside ? clamp(sum / total, least, most) : vec4(0.0);
}
