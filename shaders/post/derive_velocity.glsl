// The source's own velocity where it has one, and elsewhere what the camera's motion gives.
vec4 effect(vec4 color, vec2 uv) {
    vec4 own = given(uv);
    if (is_given && (own.a > 0.0 || !has_depth))
        return vec4(ag_finite(own).xy * image_size, 0.0, 1.0);

    // Under perspective the background is infinitely far, so only turning moves it.
    float raw = depth(uv).r;
    bool is_far = ag_is_background(raw) && ag_lens.z > 0.0;
    vec4 point = is_far ? vec4(ag_view_ray(uv), 0.0) : vec4(ag_view_position(uv, raw), 1.0);
    vec4 before = reprojection * point;
    // A point that was behind the camera came from far outside the picture.
    vec2 velocity = uv - (0.5 + 0.5 * before.xy / max(before.w, 1e-6));
    return vec4(clamp(velocity, -100.0, 100.0), 0.0, 1.0);
}
