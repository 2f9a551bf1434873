// The mean that many frames would reach, from a square of samples.
vec4 effect(vec2 uv) {
    vec4 sum = vec4(0.0);
    ivec2 at = ivec2(0);
    do {
        sum += ag_compress(ag_finite(source_at(ag_pixel * factor + at)));
        at = at.x + 1 < factor ? at + ivec2(1, 0) : ivec2(0, at.y + 1);
    } while (at.y < factor);
    return ag_expand(sum / float(factor * factor));
}
