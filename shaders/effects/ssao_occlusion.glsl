// Cuts the hemisphere into slices through the line of sight, finds the horizon on both sides of each,
// and integrates the cosine-weighted light that it hides (Jimenez and others, 2016). Horizons are
// measured from the tangent plane, so a plane hides exactly nothing.
//
// The result is the share of light to take away, then that plane: its nearness here, and its slopes per texel.
const float PI = 3.1415927;
const float GROWTH = 2.0; // from one step along a slice to the next
const float BIAS = 0.02; // as a slope
const float SLOPE_ERROR = 0.05; // coarse depth is measured over enough texels to stay below this
// In radii. The last step that counts falls short of the limit, so the limit lies past the radius.
const float FADE_FROM = 1.1, FADE_TO = 1.6;
// Depth does not say how thick a thing is. This many radii are assumed, plus its distance sideways.
const float THICKNESS = 0.2;
// What is in front and out of range may hide an occluder. That counts as this much of the mean.
const float BLIND_SHARE = 0.5;

vec3 position_at(vec2 uv, vec2 texels) {
    return source(uv + texels / source_size).xyz;
}

// Along an axis, from whichever side goes on more smoothly. The picture's edge cuts one short.
vec3 tangent(vec2 uv, vec3 here, vec2 axis) {
    vec3 before = here - position_at(uv, -axis), after = position_at(uv, axis) - here;
    float bend_before = abs(here.z - 2.0 * before.z - position_at(uv, -2.0 * axis).z);
    float bend_after = abs(here.z + 2.0 * after.z - position_at(uv, 2.0 * axis).z);
    bool has_before = before != vec3(0.0) && source_has(ag_pixel - ivec2(axis));
    bool has_after = after != vec3(0.0) && source_has(ag_pixel + ivec2(axis));
    bool is_before = !has_after || (has_before && bend_before < bend_after);
    return is_before ? before : after;
}

// One minus the cosine of the elevation, for a point on each side.
vec2 elevations(vec2 run, vec2 rise) {
    return (1.0 - run * inversesqrt(run * run + rise * rise + 1e-12)) * clamp(rise * 1e4, 0.0, 1.0);
}

// The light below both horizons. `normal` is in the slice: across it, and toward the camera.
float hidden(vec2 horizons, vec2 normal) {
    vec2 cosines = 1.0 - horizons, squares = max(horizons * (2.0 - horizons), 0.0);
    // The angle less its sine times its cosine, within 0.01.
    vec2 nearer = 1.0 - abs(cosines), segments = nearer * sqrt(nearer) * (1.885618 - 0.314822 * nearer);
    segments = mix(segments, PI - segments, lessThan(cosines, vec2(0.0)));
    return 0.5 * (normal.y * (squares.x + squares.y) + normal.x * (segments.x - segments.y));
}

vec4 effect(vec2 uv) {
    vec4 here = source(uv);
    float away = -here.z, texel = 2.0 * ag_lens.y * mix(1.0, away, ag_lens.z) / source_size.y;
    vec3 centre = ag_point_at(uv, away);
    vec2 right = (ag_point_at(uv + vec2(1.0, 0.0), away) - centre).xy / source_size.x;
    vec2 above = (ag_point_at(uv + vec2(0.0, 1.0), away) - centre).xy / source_size.y;
    float stride = clamp(ceil(here.w / (SLOPE_ERROR * texel)), 1.0, floor(0.04 * reach) + 1.0);
    vec3 tangent_x = tangent(uv, here.xyz, vec2(stride, 0.0)) / texel, tangent_y = tangent(uv, here.xyz, vec2(0.0, stride)) / texel;
    vec3 normal = cross(tangent_x, tangent_y);
    normal *= ag_handedness / max(length(normal), 1e-15);
    vec3 sight = -ag_view_ray(uv), view = normalize(sight);
    float facing = dot(normal, view), per_radius = 1.0 / max(radius, 1e-9);

    // Rounding may lift a point by the error in its distance, and may tilt the plane as well.
    float lift = here.w * length(sight);
    float bias = BIAS + lift / texel * length(1.0 / (vec2(length(cross(tangent_x, view)), length(cross(tangent_y, view))) + 1e-6));
    float last = here.w > 0.0 ? min(FADE_TO * radius / min(length(right), length(above)) + 2.0, reach) : 0.0;

    // The texels of a 3x3 block take turns at angles and steps, and smoothing averages the nine.
    // Steps grow from one texel, whatever the radius, so contacts keep their detail.
    ivec2 cell = (ag_pixel + 3) % 3;
    float turn = float((cell.x + 3 * cell.y) * 4 % 9), sum = 0.0, slice = 0.0;
    vec2 blind = vec2(0.0);
    do {
        float place = turn + 9.0 * slice, angle = PI * (place + 0.5) / (9.0 * slices);
        vec2 direction = vec2(cos(angle), sin(angle));
        vec3 across = vec3(mat2(right, above) * direction / texel, 0.0);
        across = normalize(across - view * dot(across, view));
        vec2 in_slice = vec2(dot(normal, across), facing);
        float stretch = inversesqrt(dot(in_slice, in_slice) + 1e-6), rise_scale = per_radius * stretch;
        vec2 unit = in_slice * stretch;
        vec3 along = (across * unit.y - view * unit.x) * per_radius, up = normal * rise_scale;

        vec2 horizons = vec2(0.0);
        float texels = 0.8 * pow(GROWTH, fract(0.618034 * place));
        do {
            vec2 offset = floor(direction * texels + 0.5);
            vec3 ahead = position_at(uv, offset) - here.xyz, behind = position_at(uv, -offset) - here.xyz;
            vec2 run = vec2(dot(ahead, along), -dot(behind, along));
            vec2 lengths = sqrt(vec2(dot(ahead, ahead), dot(behind, behind)));
            vec2 rise = vec2(dot(ahead, up), dot(behind, up)) - (lift + bias * lengths) * rise_scale;
            vec2 in_range = clamp((FADE_TO - lengths * per_radius) / (FADE_TO - FADE_FROM), 0.0, 1.0);

            // A point raises the horizon only by the angle between its front and its back.
            vec2 through = unit * (THICKNESS + texels * texel * per_radius), front = elevations(run, rise);
            vec2 back = elevations(run + vec2(through.x, -through.x), rise - through.y);
            horizons += max(front - max(back, horizons), 0.0) * in_range;
            // The last step fades in, so that nothing jumps as the camera moves.
            blind += min(texels, max(last - texels, 1e-3)) * vec2(dot(1.0 - in_range, clamp(4.0 * front - 1.0, 0.0, 1.0)), 2.0);
            texels *= GROWTH;
        } while (texels < last);
        sum += hidden(horizons, in_slice);
    } while (++slice < slices);
    float occlusion = sum / (slices * (1.0 - BLIND_SHARE * blind.x / blind.y));

    // The point is not quite at the texel's centre, least of all in the border.
    vec2 slopes = normal.xy * mat2(right, above) / (min(-dot(normal, sight), -1e-3) * mix(1.0, away * away, ag_lens.z));
    vec4 screen = ag_project(vec4(here.xyz, 1.0));
    vec2 to_centre = (uv - screen.xy / screen.w) * source_size;
    vec4 result = vec4(1.0 - pow(clamp(1.0 - occlusion, 1e-3, 1.0), intensity), ag_nearness(away) + dot(slopes, to_centre), slopes);
    return here.w > 0.0 ? result : vec4(0.0, -1e9, 0.0, 0.0);
}
