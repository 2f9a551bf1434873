// Marks an edge on the pixel's left in red, and one below it in green.

// The square root is close to the sRGB curve. Alpha counts, or black on nothing would have no edge.
vec4 value_at(int x, int y) {
    vec4 color = source_at(ag_pixel + ivec2(x, y));
    return vec4(sqrt(clamp(color.rgb, 0.0, 65504.0)), color.a);
}

float contrast(vec4 a, vec4 b) {
    vec4 change = abs(a - b);
    return max(max(change.r, change.g), max(change.b, change.a));
}

vec4 effect(vec2 uv) {
    vec4 own = value_at(0, 0), left = value_at(-1, 0), below = value_at(0, -1);
    vec2 here = vec2(contrast(own, left), contrast(own, below));
    vec2 after = vec2(contrast(own, value_at(1, 0)), contrast(own, value_at(0, 1)));
    vec2 before = vec2(contrast(left, value_at(-2, 0)), contrast(below, value_at(0, -2)));
    // The eye misses an edge beside one that is twice as strong, and it would cut that one short.
    vec2 strongest = max(here, max(after, before));
    float least = max(threshold, 0.5 * max(strongest.x, strongest.y));
    return vec4(greaterThanEqual(here, vec2(least)), 0.0, 0.0);
}
