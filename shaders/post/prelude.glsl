// Precedes the steps of a fused pass. Declared ahead of it are the values in
// docs/writing-effects.md, and:
//   vec4 ag_to_texels    the layer being drawn: a position is at uv * xy + zw texels
//   vec4 ag_to_uv        the inverse
//   vec4 ag_bounds       its first texel and its size
//   vec2 ag_origin       the first texel that the target holds
//   vec4 ag_depth_terms  distance is (x * raw + y) / (z * raw + w)
//   vec2 ag_depth_drawn  raw depth outside this open range is background
//   vec3 ag_depth_steps  the gap between stored values is x, or (y + z * raw) * raw if that is more
//   vec3 ag_lens         xy is half the view's width and height. z is 1 for a perspective camera,
//                        where xy is measured at distance 1.
// With AG_ANY_LENS there are also:
//   vec4 ag_lens_x, ag_lens_y, ag_lens_w  rows of the projection
//   float ag_handedness                   -1 if the projection flips the picture
//   vec4 ag_depth_top, ag_depth_bottom    standard depth is the ratio of their dot products with
//                                         (uv, stored depth, 1)
//   vec4 ag_depth_stored                  xy is the stored depth's ag_depth_drawn. Unless z is 0,
//                                         that depth is first replaced by exp2(z * depth + w).
ivec2 ag_pixel;
int ag_sample = 0;

// Makes the texel with this centre the current one, and returns its uv.
vec2 ag_move_to(vec2 at) {
    ag_pixel = ivec2(floor(at));
    return at * ag_to_uv.xy + ag_to_uv.zw;
}

// For a target that stores each texel's samples as a square. Returns that texel's centre.
vec2 ag_move_to_sample(int block, int samples) {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ag_sample = min(at.x % block + at.y % block * block, samples - 1);
    return vec2(at / block) + 0.5;
}

vec2 ag_nearest(vec2 uv) {
    vec2 texel = floor(uv * ag_to_texels.xy + ag_to_texels.zw);
    return clamp(texel, ag_bounds.xy, ag_bounds.xy + ag_bounds.zw - 1.0) + 0.5;
}

// What an `encoded_effect` returns for straight sRGB values. Like a file, it is black where clear.
vec4 ag_encoded(vec3 value, float alpha) {
    return clamp(vec4(alpha > 0.0 ? value : vec3(0.0), alpha), 0.0, 1.0);
}

uint ag_to_id(vec4 value) {
    return uint(value.g) | uint(value.b) << 16;
}

// Whether a parameter of AG_TYPE_IDS chooses this id. All of them are -1 if it chooses everything.
bool ag_has_id(mat4 chosen, float id) {
    vec4 least = min(min(abs(chosen[0] - id), abs(chosen[1] - id)), min(abs(chosen[2] - id), abs(chosen[3] - id)));
    return chosen[0].x < 0.0 || (id > 0.0 && any(equal(least, vec4(0.0))));
}

// Drivers may round toward zero, which would turn 0.99999 into 0.9995 on every pass. The nudge is
// too small to move a value that a half float holds exactly.
vec4 ag_to_half(vec4 color) {
    return clamp(color * (1.0 + 1.0 / 8192.0), -65504.0, 65504.0);
}

// Leaves light up to white as it is, and makes the rest logarithmic, so that one bright sample cannot
// dominate an average. A float's bits are its logarithm, near enough, and invert exactly.
vec4 ag_compress(vec4 color) {
    ivec3 above = floatBitsToInt(max(4.0 * color.rgb - 3.0, 1.0)) - 0x3f800000;
    return vec4(min(color.rgb, 1.0) + vec3(above) * (1.0 / 33554432.0), color.a);
}

vec4 ag_expand(vec4 color) {
    vec3 above = intBitsToFloat(ivec3(clamp(color.rgb - 1.0, 0.0, 8.0) * 33554432.0) + 0x3f800000);
    return vec4(min(color.rgb, 1.0) + (0.25 * above - 0.25), color.a);
}

float ag_distance(float raw) {
    vec2 terms = min(raw, 1e9) * ag_depth_terms.xz + ag_depth_terms.yw;
    return terms.x / max(terms.y, 1e-9);
}

float ag_distance_error(float raw) {
    float size = min(abs(raw), 1e9), gap = max(ag_depth_steps.x, (ag_depth_steps.y + ag_depth_steps.z * size) * size);
    float bottom = max(min(raw, 1e9) * ag_depth_terms.z + ag_depth_terms.w, 1e-9);
    return gap * abs(ag_depth_terms.x * ag_depth_terms.w - ag_depth_terms.y * ag_depth_terms.z) / (bottom * bottom);
}

#if AG_ANY_LENS
uniform float ag_handedness;

float ag_standard_depth(float stored, vec2 uv) {
    vec4 point = vec4(uv, ag_depth_stored.z == 0.0 ? stored : exp2(ag_depth_stored.z * stored + ag_depth_stored.w), 1.0);
    float standard = dot(ag_depth_top, point) / dot(ag_depth_bottom, point);
    float farthest = ag_depth_drawn.x + 1e-6 * abs(ag_depth_drawn.x) + 1e-20;
    return stored > ag_depth_stored.x && stored < ag_depth_stored.y ? clamp(standard, farthest, 1e8) : ag_depth_drawn.x;
}

// The points that project to uv lie on two planes.
vec3 ag_point_at(vec2 uv, float away) {
    vec4 a = ag_lens_x - (uv.x * 2.0 - 1.0) * ag_lens_w, b = ag_lens_y - (uv.y * 2.0 - 1.0) * ag_lens_w;
    vec2 rest = vec2(a.z, b.z) * away - vec2(a.w, b.w);
    return vec3(vec2(b.y * rest.x - a.y * rest.y, a.x * rest.y - b.x * rest.x) / (a.x * b.y - a.y * b.x), -away);
}

vec3 ag_clip(vec4 point) {
    return vec3(dot(ag_lens_x, point), dot(ag_lens_y, point), dot(ag_lens_w, point)) / mix(ag_lens_w.w, -ag_lens_w.z, ag_lens.z);
}
#else
const float ag_handedness = 1.0;

vec3 ag_point_at(vec2 uv, float away) {
    return vec3((uv * 2.0 - 1.0) * ag_lens.xy * mix(1.0, away, ag_lens.z), -away);
}

vec3 ag_clip(vec4 point) {
    return vec3(point.xy / ag_lens.xy, mix(point.w, -point.z, ag_lens.z));
}
#endif

// From the camera's space to the screen. Divided by its w, the result is uv and then ag_nearness.
vec4 ag_project(vec4 point) {
    vec3 clip = ag_clip(point);
    return vec4(0.5 * (clip.xy + clip.z), mix(point.z, point.w, ag_lens.z), clip.z);
}

// The line of sight through uv, as the step that takes it one unit further away.
vec3 ag_view_ray(vec2 uv) {
#if AG_ANY_LENS
    return ag_point_at(uv, 1.0) - ag_point_at(uv, 0.0);
#else
    return vec3((uv * 2.0 - 1.0) * ag_lens.xy * ag_lens.z, -1.0);
#endif
}

vec3 ag_view_position(vec2 uv, float raw) {
    return ag_point_at(uv, ag_distance(raw));
}

// Grows toward the camera, and changes evenly across a plane on the screen.
float ag_nearness(float away) {
    return mix(-away, 1.0 / max(away, 1e-9), ag_lens.z > 0.0);
}

bool ag_is_background(float raw) {
    return !(raw > ag_depth_drawn.x && raw < ag_depth_drawn.y);
}
