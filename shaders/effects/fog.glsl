// The mean of exp(-x) between two values of x.
float mean_density(vec2 x) {
    x = max(x, -40.0);
    vec2 ends = exp(-x);
    return abs(x.y - x.x) < 0.02 ? 0.5 * (ends.x + ends.y) : (ends.x - ends.y) / (x.y - x.x);
}

vec4 effect(vec4 surface, vec2 uv) {
    float raw = depth(uv).r;
    bool is_sky = ag_is_background(raw);

    vec3 origin = ag_point_at(uv, 0.0), ray = ag_view_ray(uv);
    float stretch = length(ray);
    vec2 span = vec2(start, max((is_sky ? 1e9 : ag_distance(raw)) * stretch, start));

    vec2 heights = dot(world_y, vec4(origin, 1.0)) + span * (dot(world_y.xyz, ray) / stretch);
    float thickness = density * (span.y - span.x) * mean_density(falloff * heights);
    vec4 haze = color * (1.0 - exp(-min(thickness, 80.0))) * (is_sky ? sky : 1.0);
    surface = ag_finite(surface);
    return vec4(surface.rgb * (1.0 - haze.a) + haze.rgb * surface.a, surface.a);
}
