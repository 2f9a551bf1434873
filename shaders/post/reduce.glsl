// One texel from a square of them. A texel counts by how much of it lies within `part`.
const int MEAN = 0, LEAST = 1;

vec4 effect(vec2 uv) {
    vec4 result = vec4(reduction == MEAN ? 0.0 : reduction == LEAST ? 3e38 : -3e38);
    ivec2 at = ivec2(0);
    do {
        ivec2 texel = ag_pixel * factor + at;
        vec2 inside = max(min(vec2(texel + 1), part.zw) - max(vec2(texel), part.xy), 0.0);
        vec4 stored = source_at(texel);
        // Unlike ag_finite, this keeps numbers that are too large for a half float.
        vec4 value = mix(clamp(stored, -1e30, 1e30), vec4(0.0), equal(ag_finite(stored), vec4(0.0)));
        float weight = inside.x * inside.y;
        if (reduction == MEAN)
            result += value * (weight * scale);
        else if (weight > 0.0)
            result = reduction == LEAST ? min(result, value) : max(result, value);
        at = at.x + 1 < factor ? at + ivec2(1, 0) : ivec2(0, at.y + 1);
    } while (at.y < factor);
    return result;
}
