const float TOLERANCE = 0.2; // in widths of a texel

// The occlusion of one of the four nearest texels, weighted by how near its plane passes this pixel.
vec2 weighted(vec2 uv, vec2 offset, float nearness, float per_gap, float weight) {
    vec4 other = shade(uv);
    float gap = (other.y + dot(other.zw, offset) - nearness) * per_gap;
    return vec2(other.x, 1.0) * (weight / (1.0 + gap * gap));
}

vec4 effect(vec4 color, vec2 uv) {
    float raw = depth(uv).r, away = ag_distance(raw), nearness = ag_nearness(away);
    float per_gap = shade_size.y / (TOLERANCE * 2.0 * ag_lens.y) * mix(1.0, away, ag_lens.z);
    vec2 place = uv * shade_size - 0.5;
    vec4 corners = (floor(place).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / shade_size.xyxy;
    vec4 offsets = fract(place).xyxy - vec4(0.0, 0.0, 1.0, 1.0), weights = 1.01 - abs(offsets);
    vec2 sum = weighted(corners.xy, offsets.xy, nearness, per_gap, weights.x * weights.y) +
               weighted(corners.zy, offsets.zy, nearness, per_gap, weights.z * weights.y) +
               weighted(corners.xw, offsets.xw, nearness, per_gap, weights.x * weights.w) +
               weighted(corners.zw, offsets.zw, nearness, per_gap, weights.z * weights.w);
    // What is too thin for the grid matches no texel, and gets no shade.
    float occlusion = ag_is_background(raw) ? 0.0 : sum.x / (sum.y + 2e-5);
    return vec4(color.rgb * (1.0 - occlusion), color.a);
}
