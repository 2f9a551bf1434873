// How far the points round about rise above this one's tangent plane. The result is the occlusion,
// the distance, and how quickly a difference in distance means another surface.
const int SAMPLES = 16;
const float BIAS = 0.1; // as a sine, for the facets of curved meshes
const float SLOPE_ERROR = 0.05; // coarse depth is measured over enough texels to stay below this
const float GOLDEN_ANGLE = 2.3999632;
const vec2 TURN = vec2(cos(9.0 * GOLDEN_ANGLE), sin(9.0 * GOLDEN_ANGLE));

// Along an axis, from whichever side goes on more smoothly. The picture's edge cuts one short.
vec3 tangent(vec3 here, ivec2 axis) {
    vec3 before = here - source_at(ag_pixel - axis).xyz;
    vec3 after = source_at(ag_pixel + axis).xyz - here;
    float bend_before = abs(here.z - 2.0 * before.z - source_at(ag_pixel - 2 * axis).z);
    float bend_after = abs(here.z + 2.0 * after.z - source_at(ag_pixel + 2 * axis).z);
    bool has_before = before != vec3(0.0) && source_has(ag_pixel - axis);
    bool has_after = after != vec3(0.0) && source_has(ag_pixel + axis);
    bool is_before = !has_after || (has_before && bend_before < bend_after);
    return is_before ? before : after;
}

vec4 effect(vec2 uv) {
    vec4 here = source_at(ag_pixel);
    float view_height = 2.0 * ag_lens.y * mix(1.0, -here.z, ag_lens.z);
    float per_reach = source_size.y / (max(radius, 1e-3) * view_height);
    int stride = int(clamp(ceil(here.w * source_size.y / (SLOPE_ERROR * view_height)), 1.0, max(0.5 * radius, 1.0)));
    vec3 across = tangent(here.xyz, ivec2(stride, 0)), up = tangent(here.xyz, ivec2(0, stride));
    vec3 normal = ag_handedness * cross(across / view_height, up / view_height);
    normal /= max(length(normal), 1e-15);
    // Rounding may lift a point by the error in its distance, and may tilt the plane as well.
    float lift = here.w * per_reach;
    float bias = BIAS + here.w * source_size.y / (float(stride) * view_height);

    // The texels of a 3x3 block take turns along one spiral, and the next step averages the nine.
    ivec2 cell = (ag_pixel + 3) % 3;
    float turn = float(cell.x + 3 * cell.y);
    vec2 direction = vec2(cos(turn * GOLDEN_ANGLE), sin(turn * GOLDEN_ANGLE));
    float first = (turn + 0.5) / 9.0;
    float sum = 0.0;
    int i = 0;
    do {
        vec2 offset = direction * (radius * (first + float(i)) / float(SAMPLES));
        vec3 to = (source_at(ag_pixel + ivec2(floor(offset + 0.5))).xyz - here.xyz) * per_reach;
        float square = dot(to, to);
        float sine = (dot(to, normal) - lift) * inversesqrt(square + 1e-6);
        sum += max(sine - bias, 0.0) * max(1.0 - 0.25 * square, 0.0);
        direction = mat2(TURN.x, TURN.y, -TURN.y, TURN.x) * direction;
    } while (++i < SAMPLES);
    return vec4(here.w > 0.0 ? sum / float(SAMPLES) : 0.0, -here.z, 20.0 / view_height, 0.0);
}
