// Each ghost's colour, and its scale about the centre. A negative scale puts it opposite the light.
// Larger ghosts are fainter.
const int COUNT = 6;
const vec4 GHOSTS[COUNT] = vec4[](vec4(0.50, 0.28, 0.10, 0.55), vec4(0.40, 1.00, 0.50, -0.33),
                                  vec4(0.80, 0.42, 0.12, -0.55), vec4(0.10, 0.40, 0.50, -0.85),
                                  vec4(0.24, 0.10, 0.36, -1.30), vec4(0.04, 0.10, 0.20, -1.90));
// The halo's radius in heights, for red, green and blue.
const vec3 HALO_RADII = vec3(0.44, 0.42, 0.40);

vec3 light_at(vec2 from_center) {
    vec2 margin = clamp((0.5 - abs(from_center)) * source_size + 0.5, 0.0, 1.0);
    return source(0.5 + from_center).rgb * (margin.x * margin.y);
}

vec4 effect(vec2 uv) {
    vec2 from_center = uv - 0.5;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < COUNT; i++)
        sum += GHOSTS[i].rgb * light_at(from_center / GHOSTS[i].a);

    // Moving every point out by one distance turns a central light into a ring, and others into arcs.
    float away = max(length(from_center * vec2(ag_size.x / ag_size.y, 1.0)), 1e-3);
    vec3 origins = away - HALO_RADII, scales = origins / away;
    vec3 ring = vec3(light_at(from_center * scales.r).r, light_at(from_center * scales.g).g,
                     light_at(from_center * scales.b).b);
    return vec4(sum + halo * ring * (1.0 - smoothstep(0.0, 0.3, abs(origins))), 0.0);
}
