// Rays start from one sample in each texel. At a silhouette, a pixel or a sample takes the ray of
// whichever texel nearby is on its own surface.
const float SAME_SURFACE = 12.0, OTHER_SURFACE = 60.0; // in widths of a texel

vec4 effect(vec4 color, vec2 uv) {
    float raw = depth(uv).r, away = ag_distance(raw), nearness = ag_nearness(away);
    float per_gap = surface_size.y / (2.0 * ag_lens.y) * mix(1.0, away, ag_lens.z);
    vec2 own = (floor(uv * surface_size) + 0.5) / surface_size, best = own;
    float least = abs(surface(own).r - nearness) * per_gap, greatest = least;
    for (int i = 0; i < 4; i++) {
        vec2 other = own + (i < 2 ? vec2(2 * i - 1, 0) : vec2(0, 2 * i - 5)) / surface_size;
        float gap = abs(surface(other).r - nearness) * per_gap;
        best = gap + 1.0 < least ? other : best;
        least = min(least, gap + 1.0);
        greatest = max(greatest, gap);
    }
    float weight = ag_is_background(raw) ? 0.0 : clamp(2.0 - least / OTHER_SURFACE, 0.0, 1.0);
    vec4 seen = mirrored(greatest < SAME_SURFACE ? uv : best) * weight;
    color = ag_finite(color);
    return vec4(color.rgb * (1.0 - seen.a) + seen.rgb * color.a, color.a);
}
