// One of 64 ranks, each as common as the others.
int rank() {
    if (ordered) {
        int x = ag_pixel.x ^ ag_pixel.y, y = ag_pixel.y;
        return (x & 1) << 5 | (y & 1) << 4 | (x & 2) << 2 | (y & 2) << 1 | (x & 4) >> 1 | (y & 4) >> 2;
    }
    // Roberts's R2 sequence, in fixed point so that it is as even far from the origin.
    return int((uint(ag_pixel.x) * 3242174889u + uint(ag_pixel.y) * 2447445414u + ag_seed * 2654435769u) >> 26);
}

vec3 light_of(vec4 color) {
    return clamp(color.rgb * (1.0 / max(clamp(color.a, 0.0, 1.0), 1e-9)), 0.0, 1.0);
}

// The sRGB value of one of the two nearest levels, and that level's light.
vec3 choose(vec3 light, out vec3 chosen) {
    vec3 level = floor(ag_srgb_encode(light) * top_level) * level_size;
    vec3 below = ag_srgb_decode(level), above = ag_srgb_decode(level + level_size);
    // Choosing in linear light keeps the mean brightness, however few the levels.
    bvec3 rises = greaterThan(light, mix(below, above, (float(rank()) + 0.5) / 64.0));
    chosen = mix(below, above, rises);
    return mix(level, level + level_size, rises);
}

vec4 effect(vec4 color, vec2 uv) {
    vec3 light = light_of(color), chosen;
    choose(light, chosen);
    // Light outside 0..1 passes through.
    return vec4(color.rgb + (chosen - light) * clamp(color.a, 0.0, 1.0), color.a);
}

vec4 encoded_effect(vec4 color, vec2 uv) {
    vec3 chosen;
    return ag_encoded(choose(light_of(color), chosen), color.a);
}
