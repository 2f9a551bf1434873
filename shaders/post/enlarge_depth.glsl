// Raw depth is linear across a plane on the screen, so interpolating it keeps planes flat. At an
// edge, only the surface that covers most of the pixel counts.
const float SAME_SURFACE = 0.05; // of the view's height at that distance

float distance_of(float raw) {
    return ag_is_background(raw) ? 1e9 : ag_distance(raw);
}

vec4 effect(vec2 uv) {
    // Along the rim, the last two texels are extrapolated.
    ivec2 low = max(min(source_texel(uv - 0.5 / source_size), source_texel(vec2(1e3)) - 1), 0);
    vec2 far = clamp((uv - source_uv(vec2(low) + 0.5)) * source_size, -0.5, 1.5), near = 1.0 - far;
    vec4 weights = vec4(near.x, far.x, near.x, far.x) * vec4(near.yy, far.yy);
    vec4 raw = vec4(source_at(low).r, source_at(low + ivec2(1, 0)).r, source_at(low + ivec2(0, 1)).r, source_at(low + 1).r);
    vec4 away = vec4(distance_of(raw.x), distance_of(raw.y), distance_of(raw.z), distance_of(raw.w));

    float least = min(min(away.x, away.y), min(away.z, away.w));
    float gap = SAME_SURFACE * 2.0 * ag_lens.y * mix(1.0, least, ag_lens.z);
    bvec4 in_front = lessThanEqual(away, vec4(least + gap));
    if (all(in_front) && least < 1e9)
        return vec4(dot(raw, weights));

    weights = max(weights, 1e-6);
    bvec4 chosen = dot(weights, vec4(in_front)) >= 0.5 ? in_front : not(in_front);
    weights *= vec4(chosen);
    vec2 pair = vec2(weights.x > weights.y ? raw.x : raw.y, weights.z > weights.w ? raw.z : raw.w);
    return vec4(max(weights.x, weights.y) > max(weights.z, weights.w) ? pair.x : pair.y);
}
