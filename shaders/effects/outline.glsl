// Compares the slopes of the surface on either side of the pixel.
float distance_of(float raw) {
    return ag_is_background(raw) ? 1e9 : ag_distance(raw);
}

// Toward the points `texels` to the right and above. Under perspective it is the inverse of the
// distance that is straight across a plane.
vec2 slopes(ivec2 at, float here, vec2 texel_size, float texels) {
    vec2 there = vec2(distance_of(depth_at(at + ivec2(texels, 0)).r), distance_of(depth_at(at + ivec2(0, texels)).r));
    vec2 run = mix(vec2(1.0), there, ag_lens.z) * (texel_size * texels);
    return clamp((there - here) / run, -1e6, 1e6);
}

// The nudge keeps clear of the borders between texels, when ids are finer than depth.
float id_at(ivec2 at) {
    return ids(depth_uv(vec2(at) + 0.5) + 0.25 / max(ids_size, 8.0 * depth_size)).r;
}

// A chosen node keeps its lines, and gets one wherever it ends, even flush with its neighbour.
float chosen_line(ivec2 at, float line) {
    float own = id_at(at);
    bool is_chosen = ag_has_id(chosen, own);
    line = is_chosen ? line : 0.0;
    for (int i = 0; i < 4; i++) {
        int texels = int(steps[i % 2]);
        float other = id_at(at + (i < 2 ? ivec2(texels, 0) : ivec2(0, texels)));
        line = other != own && (is_chosen || ag_has_id(chosen, other)) ? 1.0 : line;
    }
    return line;
}

vec4 effect(vec4 color, vec2 uv) {
    ivec2 at = depth_texel(uv);
    float raw = depth_at(at).r, here = distance_of(raw);
    vec2 texel_size = ag_lens.xy * lens_to_texel;
    vec2 before = slopes(at, here, texel_size, steps.x), after = slopes(at, here, texel_size, steps.y);

    // The picture's own edge is not one.
    before = mix(after, before, bvec2(depth_has(at + ivec2(steps.x, 0)), depth_has(at + ivec2(0, steps.x))));
    after = mix(before, after, bvec2(depth_has(at + ivec2(steps.y, 0)), depth_has(at + ivec2(0, steps.y))));

    // Nor is a bend that the rounding of depth could account for.
    float error = ag_is_background(raw) ? 0.0 : ag_distance_error(raw);
    vec2 slack = steps.z * error / (texel_size * mix(1.0, here, ag_lens.z));
    before += clamp(after - before, -slack, slack);

    // Between the normals of opposite corners. A slanting crease parts one pair or the other.
    vec4 squares = vec4(before, after) * vec4(before, after);
    vec2 lengths = (1.0 + squares.xx + squares.yw) * (1.0 + squares.zz + squares.wy);
    vec2 cosine = (1.0 + dot(before, after)) * inversesqrt(lengths);
    vec2 lines = max((cosine - crease.x) * crease.y, abs(after - before) * steps.w - 1.0);
    float line = clamp(max(lines.x, lines.y), 0.0, 1.0);
    line = chooses ? chosen_line(at, line) : line;
    return ag_finite(color) * (1.0 - ink.a * line) + ink * line;
}
