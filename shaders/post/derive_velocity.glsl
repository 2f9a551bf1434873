// The source's own velocity where it has one, and elsewhere what the camera's motion gives.
vec2 camera_velocity(vec2 uv, float raw) {
    // Under perspective the background is infinitely far, so only turning moves it.
    bool is_far = ag_is_background(raw) && ag_lens.z > 0.0;
    vec4 point = is_far ? vec4(ag_view_ray(uv), 0.0) : vec4(ag_view_position(uv, raw), 1.0);
    vec4 before = reprojection * point;
    // A point that was behind the camera came from far outside the picture.
    return clamp(uv - (0.5 + 0.5 * before.xy / max(before.w, 1e-6)), -100.0, 100.0);
}

// Keeps the nearer of two points, or without depth the faster. Each is its position, what the layer
// holds there, and its rank, where the least wins.
vec4 nearer(vec4 best, vec2 at) {
    vec4 value = depth(at);
    float sense = ag_depth_terms.x * ag_depth_terms.w - ag_depth_terms.y * ag_depth_terms.z;
    float rank = !has_depth ? -dot(value.xy, value.xy) : ag_is_background(value.r) ? 1e30 : value.r * sense;
    return rank < best.w ? vec4(at, value.r, rank) : best;
}

// Looks at the four pixels that this texel covers, and at one beyond each side.
vec4 nearest_point(vec2 uv) {
    vec2 half_step = 0.5 / min(depth_size, ag_size);
    uv += 0.01 * half_step; // off the borders between texels
    vec2 a = half_step, b = vec2(a.x, -a.y), c = vec2(3.0 * a.x, a.y), d = vec2(-a.x, 3.0 * a.y);
    vec4 best = nearer(nearer(nearer(nearer(vec4(uv, 0.0, 3e38), uv - a), uv + a), uv - b), uv + b);
    return nearer(nearer(nearer(nearer(best, uv - c), uv + c), uv - d), uv + d);
}

vec4 effect(vec4 color, vec2 uv) {
    vec3 point = dilates ? nearest_point(uv).xyz : vec3(uv, depth(uv).r);
    vec4 own = given(point.xy);
    vec2 cameras = has_depth ? camera_velocity(uv, point.z) : vec2(0.0);
    bool is_own = is_given && (own.a > 0.0 || !has_depth);
    vec2 velocity = is_own ? ag_finite(own).xy * image_size : cameras;
    if (!dilates)
        return vec4(velocity, 0.0, 1.0);
    float away = has_depth && !ag_is_background(point.z) ? ag_distance(point.z) : 1e9;
    return vec4(velocity, away, length((velocity - cameras) * ag_size));
}
