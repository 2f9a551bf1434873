// Decides from the motion of each 2x2 block how far its running mean still holds.
// The result is next frame's state:
//   x  how many frames the mean holds; negative if it needs no clamping to this frame's colours
//   y  the contrast that has been seen here lately; negative if the front surface comes and goes
//   z  how often the mean has lately lain outside this frame's colours; negative if it does now
//   w  the distance of the nearest surface that has covered part of the block
//
// Something thinner than a pixel is absent from some frames, and so is an object that has left. The
// difference is that the thin thing keeps coming back, which is what `z` counts.
const float TWICE = 1.2, THRICE = 2.2; // an object that arrives and leaves counts twice
const float SETTLED = 4.5;       // frames
const float MOVING_FRAMES = 2.3; // where the blur of moving and the noise of few samples balance
const float STILL = 0.05;        // pixels a frame
const float SAME_SURFACE = 0.08; // of half the view's height at that distance

bool is_behind(float far, float near) {
    return has_depth && far > near + SAME_SURFACE * ag_lens.y * mix(1.0, near, ag_lens.z);
}

float distance_at(vec2 uv) {
    float raw = depth(uv).r;
    return ag_is_background(raw) ? 1e9 : ag_distance(raw);
}

// The distance of the block itself, by two of its pixels, and the least in the 4x4 texels around it.
// `least` is of half of those, and the others are read only while they may hold the surface at `front`.
vec2 distances(vec2 uv, float least, float front, bool is_still) {
    vec2 half_step = 0.5 / min(depth_size, ag_size), arm = vec2(1.0);
    float own = -1e9, turn = 0.0;
    uv += 0.01 * half_step;
    do {
        float found = min(distance_at(uv + arm * half_step), distance_at(uv - arm * half_step));
        own = turn == 0.0 ? found : own;
        least = min(least, found);
        arm = turn == 0.0 ? vec2(1.0, 3.0) : turn == 2.0 ? vec2(3.0) : vec2(-arm.y, arm.x);
    } while (++turn < 5.0 && is_still && is_behind(least, front));
    return vec2(own, least);
}

vec4 effect(vec4 now, vec2 uv) {
    vec2 before = uv - now.xy, pixels = now.xy * ag_size;
    vec4 then = motion_before(before), state = trust_before(before);
    float frames = abs(state.x), seen = abs(state.y), misses = abs(state.z);
    bool front_came_back = state.y < 0.0, was_outside = state.z < 0.0;
    // The mean is of no use if it was off the picture, or on something that has moved away.
    bool is_lost = frames == 0.0 || then.w > 2.0 * now.w + 0.25 ||
                   any(greaterThan(abs(before - 0.5), 0.5 + 1.0 / ag_size));

    // Colours matter here only in a still view. In motion the mean is short, and always clamped.
    bool is_still = is_camera_still && dot(pixels, pixels) < STILL * STILL;
    vec3 found = is_still ? colors(uv).xyz : vec3(0.0);
    float contrast = found.x, outside = found.y;
    bool is_outside = outside > 0.0;
    // A thin thing covers at most half of a block, or all of it if the source's texels are as large.
    bool is_new = max(outside * (1.0 + density * density), 0.4 * contrast) > seen;
    bool has_shifted = found.z > 0.4 * contrast / density && misses < TWICE;

    // A surface is uncovered when what was over it is no longer even beside it.
    float front = state.w < 1e9 ? state.w - dot(distance_change, vec4(ag_point_at(uv, state.w), 1.0)) : 1e9;
    vec2 away = distances(uv, now.z, front, is_still);
    bool is_uncovered = is_behind(away.y, front), is_covered = front_came_back && is_behind(front, now.z);
    // A front surface that is only just in sight may be leaving, unless that has happened before.
    // So may one that was beside the block a frame ago.
    bool is_slipping = is_behind(now.z, front);
    bool may_be_leaving = (is_slipping && misses < 0.05) || is_behind(min(now.z, front), then.z);

    misses = misses * (was_outside && is_outside ? 0.93 : 0.97) + float(outside > 0.01 * seen && !was_outside);
    misses = is_lost || is_new || is_covered || !is_still ? 0.0 : clamp(misses, is_slipping ? 0.2 : 0.0, 3.5);
    bool is_thin = misses > THRICE, front_comes_back = misses > TWICE && (front_came_back || is_uncovered);

    if (is_new || has_shifted)
        frames = min(frames, 1.0);
    if (is_outside && !is_thin)
        frames = min(frames, 0.25 * contrast / outside);
    if (is_lost || (is_uncovered && !(front_came_back && (is_thin || was_outside))))
        frames = 0.0;
    // A move by a fraction of a pixel blurs the mean, which must then be renewed sooner.
    vec2 fraction = fract(pixels);
    float most = min(most_frames, MOVING_FRAMES * inversesqrt(dot(fraction, 1.0 - fraction) + 1e-9));
    frames = min(frames + 1.0, most / density);

    bool is_trusted = is_thin || (frames > SETTLED && contrast > 0.0 && !is_outside && !may_be_leaving);
    seen = clamp(max(contrast, is_lost ? 0.0 : 0.95 * seen), 1e-6, 1e5);
    front = front_comes_back ? min(front, now.z) : min(max(front, away.y), away.x);
    return vec4(is_trusted ? -frames : frames, front_comes_back ? -seen : seen, is_outside ? -misses : misses, front);
}
