// For a tile: the longest streak that reaches it, that streak's length, and whether the tile holds or
// is reached by things that move differently.
vec4 effect(vec2 uv) {
    vec4 own = source_at(ag_pixel);
    vec3 longest = own.xyz;
    float differs = 0.0;
    ivec2 at = ivec2(-tiles);
    do {
        vec4 other = source_at(ag_pixel + at);
        // The gap is crossed by the other's streaks coming in, or by this tile's own taps going out.
        vec2 gap = max(abs(vec2(at)) - 1.0, 0.0) * side;
        bool comes = all(lessThan(gap, abs(other.xy) + other.w + 0.5));
        bool goes = all(lessThan(gap, abs(own.xy) + own.w + 0.5));
        longest = comes && other.z > longest.z ? other.xyz : longest;
        differs = comes || goes ? max(differs, max(other.w, distance(other.xy, own.xy))) : differs;
        at = at.x < tiles ? at + ivec2(1, 0) : ivec2(-tiles, at.y + 1);
    } while (at.y <= tiles);
    return vec4(longest, differs > 0.5 + 0.25 * longest.z);
}
