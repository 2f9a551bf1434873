// The largest circle in front of the focus that touches this tile of cells: how far its texels must
// look. It is stored as a texel's own is, so that tiles can be the cells of larger tiles.
vec4 effect(vec2 uv) {
    float nearest = 0.0;
    ivec2 at = ivec2(-reach);
    do {
        float stored = floor(source_at(ag_pixel * tile + at).w);
        vec2 apart = vec2(abs(at - clamp(at, 0, tile - 1)));
        float gap = length(max((apart - 1.0) * cell + 1.0, 0.0));
        nearest = min(nearest, 0.85 - stored / 32.0 > gap ? stored : 0.0);
        at = at.x + 1 < tile + reach ? at + ivec2(1, 0) : ivec2(-reach, at.y + 1);
    } while (at.y < tile + reach);
    return vec4(nearest);
}
