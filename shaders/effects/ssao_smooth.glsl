// The mean occlusion of those in a 3x3 block that lie on this texel's plane.
const float TOLERANCE = 1.5; // in widths of a texel

vec4 effect(vec2 uv) {
    vec4 here = source(uv);
    float per_gap = source_size.y / (TOLERANCE * 2.0 * ag_lens.y * mix(1.0, here.y, ag_lens.z));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 offset = vec2(i % 3, i / 3) - 1.0;
        vec4 other = source(uv + offset / source_size);
        // On one surface, each texel's plane passes through the other's point.
        vec2 gaps = (other.y - here.y - vec2(dot(here.zw, offset), dot(other.zw, offset))) * per_gap;
        sum += vec2(other.x, 1.0) / (1.0 + dot(gaps, gaps));
    }
    return vec4(sum.x / sum.y, here.yzw);
}
