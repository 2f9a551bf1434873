// On the screen a ray is a straight line in texels and nearness (McGuire and Mara, 2014). The result
// is the colour that it meets, premultiplied by how much of that the surface shows.
const float FADE = 0.08; // of the picture, along its edges

vec3 origin, stride; // a stride is one texel along the longer axis

// How far the ray goes before it leaves this box.
float exit_from(vec2 low, vec2 high) {
    vec2 lengths = abs(mix(low, high, greaterThan(stride.xy, vec2(0.0))) - origin.xy) / max(abs(stride.xy), 1e-9);
    return min(stride.x == 0.0 ? 1e9 : lengths.x, stride.y == 0.0 ? 1e9 : lengths.y);
}

// The ray's least and greatest nearness over the texels from one step to another. The first
// step also takes the way from the ray's own texel.
vec2 span(float from, float to) {
    vec2 ends = origin.z + stride.z * vec2(from > 1.0 ? from - 0.5 : 0.0, to + 0.5);
    return vec2(min(ends.x, ends.y), max(ends.x, ends.y));
}

vec2 texel_at(float steps) {
    return floor(origin.xy + stride.xy * steps) + 0.5;
}

float nearness_at(float steps) {
    return surface(texel_at(steps) / surface_size).r;
}

// The nearness that lies `thickness` behind another.
float behind(float nearness) {
    return mix(nearness - thickness, nearness / (1.0 + thickness * abs(nearness)), ag_lens.z > 0.0);
}

// Finds the first step before `end` that is within a surface, and that surface's nearness. No ray can
// meet what is on or below its own tangent plane, which is `plane` at each texel.
vec2 march(float end, vec3 plane) {
    float at = 1.0, nearness = 1.0;
    bool has_hit = false;
    while (at < end && !has_hit) {
        float next;
        bool is_clear;
        do {
            vec2 corner = floor((origin.xy + stride.xy * at) / cell) * cell;
            vec2 range = bounds((corner + 0.5 * cell) / surface_size).xy;
            next = min(max(ceil(exit_from(corner, corner + cell)), at + 1.0), end);
            vec2 ray = span(at, next - 1.0);
            is_clear = ray.x > range.x || ray.y < behind(range.y);
            at = is_clear ? next : at;
        } while (is_clear && at < end);

        while (at < next && !has_hit) {
            vec2 ray = span(at, at);
            nearness = nearness_at(at);
            has_hit = ray.x <= nearness && ray.y >= behind(nearness) && nearness > dot(plane, vec3(texel_at(at) - origin.xy, 1.0));
            at += has_hit ? 0.0 : 1.0;
        }

        // A thing is taken to be no thicker than it is long, so a ray passes behind a small one.
        float gap = max(nearness - span(at, at).y, 0.0) / mix(1.0, nearness, ag_lens.z > 0.0);
        bool passes = has_hit && nearness_at(at + floor(gap * surface_size.y / (2.0 * ag_lens.y))) < behind(nearness);
        has_hit = has_hit && !passes;
        at += float(passes);
    }
    return vec2(has_hit ? at : -1.0, nearness);
}

vec4 effect(vec2 uv) {
    vec2 pixel = uv + 0.25 / ag_size;
    float raw = source(pixel).r, away = ag_distance(raw);
    vec3 normal = normals(pixel).xyz, sight = ag_view_ray(uv);
    normal /= max(length(normal), 1e-9);
    float facing = -dot(normal, normalize(sight));
    float share = mix(reflectance, 1.0, pow(clamp(1.0 - facing, 1e-6, 1.0), 5.0));
    share *= smoothstep(cosines.x, cosines.y, dot(normal, normalize(up)));
    bool reflects = !ag_is_background(raw) && facing > 0.0 && share > 0.0 && (!chooses || ag_has_id(chosen, ids(pixel).r));

    vec4 heading = ag_project(vec4(reflect(normalize(sight), normal), 0.0));
    vec3 start = vec3(uv, ag_nearness(away)), to_texels = vec3(surface_size, 1.0);
    origin = vec3(vec2(ag_pixel) + 0.5, start.z);
    stride = (heading.xyz - start * heading.w) * to_texels;
    float texels = max(max(abs(stride.x), abs(stride.y)), 1e-9);
    stride /= texels;

    // Under perspective a ray that goes away ends at its vanishing point.
    float vanishing = heading.w > 0.0 ? texels / heading.w : 1e9;
    float leaving = uv == clamp(uv, 0.0, 1.0) ? exit_from(vec2(0.0), surface_size) : 0.0;

    vec3 centre = ag_point_at(uv, away);
    float per_distance = 1.0 / mix(1.0, away * away, ag_lens.z);
    vec2 rises = vec2(dot(normal, ag_point_at(uv + vec2(1.0, 0.0), away) - centre), dot(normal, ag_point_at(uv + vec2(0.0, 1.0), away) - centre));
    vec2 slopes = rises * per_distance / (surface_size * min(dot(normal, sight), -1e-6));
    float slack = 2.0 * ag_distance_error(raw) * per_distance + 0.05 * length(slopes);
    vec2 hit = march(reflects && texels > 1e-6 ? min(min(leaving, vanishing), 8192.0) : 0.0, vec3(slopes, origin.z + slack));

    // A ray that is well behind the surface has met a hidden side, whose colour is only a guess.
    bool has_hit = hit.x > 0.0;
    float gap = (hit.y - span(hit.x, hit.x).y) / max(hit.y - behind(hit.y), 1e-20);
    float crossing = abs(stride.z) > 1e-20 ? max((hit.y - origin.z) / stride.z, 1.0) : hit.x;
    vec2 found = origin.xy + stride.xy * (!has_hit ? min(vanishing, leaving) : gap > 0.0 ? hit.x : clamp(crossing, hit.x - 0.5, hit.x + 0.5));
    found = (has_hit && gap > 0.0 ? floor(found) + 0.5 : found) / surface_size;
    share *= has_hit ? 1.0 - smoothstep(0.2, 1.0, gap) : float(vanishing < leaving && surface(found).r <= -1e20);

    // A ray that starts near an edge and runs along it is not about to leave.
    vec2 margins = min(found, 1.0 - found) / clamp(0.5 * min(uv, 1.0 - uv), 1e-6, FADE);
    share *= smoothstep(0.0, 1.0, min(margins.x, margins.y));
    return reflects ? color(found) * share : vec4(0.0);
}
