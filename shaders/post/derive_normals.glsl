// Normals from the slopes of depth. Alpha is 1, or 0 with no normal for the background.
const float NOWHERE = -1e12;
const float SLOPE_ERROR = 0.05; // coarse depth is measured over enough texels to stay below this

vec3 position_at(ivec2 texel) {
    float raw = source_at(texel).r;
    bool exists = source_has(texel) && !ag_is_background(raw);
    return exists ? ag_view_position(source_uv(vec2(texel) + 0.5), raw) : vec3(0.0, 0.0, NOWHERE);
}

// From whichever side goes on more smoothly, which is the one on the same surface. A texel with
// neither side faces the camera.
vec3 tangent(vec3 here, ivec2 stride) {
    vec3 before = here - position_at(ag_pixel - stride), after = position_at(ag_pixel + stride) - here;
    float bend_before = min(abs(here.z - 2.0 * before.z - position_at(ag_pixel - 2 * stride).z), abs(before.z));
    float bend_after = min(abs(here.z + 2.0 * after.z - position_at(ag_pixel + 2 * stride).z), abs(after.z));
    vec3 side = bend_before < bend_after ? before : after;
    vec3 level = ag_point_at(source_uv(vec2(ag_pixel + stride) + 0.5), -here.z) - here;
    return normalize(abs(side.z) < 0.5 * -NOWHERE ? side : level);
}

vec4 effect(vec2 uv) {
    vec3 here = position_at(ag_pixel);
    float texel_size = 2.0 * ag_lens.y * mix(1.0, -here.z, ag_lens.z) / source_size.y;
    float texels = ag_distance_error(source_at(ag_pixel).r) / (SLOPE_ERROR * texel_size);
    int stride = int(clamp(ceil(texels), 1.0, float(WIDEST / 2)));
    vec3 normal = ag_handedness * cross(tangent(here, ivec2(stride, 0)), tangent(here, ivec2(0, stride)));
    return here.z == NOWHERE ? vec4(0.0) : vec4(normal / max(length(normal), 1e-9), 1.0);
}
