// For a square of pixels: the longest streak, its length, and how far the others differ from it.
vec4 effect(vec2 uv) {
    vec3 longest = vec3(0.0);
    vec2 low = vec2(1e9), high = vec2(-1e9), at = vec2(0.5), first = vec2(ag_pixel) * side;
    do {
        vec4 streak = source(source_uv(first + at));
        vec4 next = source(source_uv(first + at + 1.0));
        longest = streak.z > longest.z ? streak.xyz : longest;
        longest = next.z > longest.z ? next.xyz : longest;
        low = min(low, min(streak.xy, next.xy));
        high = max(high, max(streak.xy, next.xy));
        at = at.x + 2.0 < side ? at + vec2(2.0, 0.0) : vec2(0.5, at.y + 2.0);
    } while (at.y < side);
    return vec4(longest, length(high - low));
}
