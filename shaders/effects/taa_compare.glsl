// Compares the running mean of a 2x2 block with the 4x4 texels around it on this frame. Differences of
// under a code count as none.
//   x  the texels' contrast
//   y  how far the mean lies outside their range
//   z  the same for the middle four
const float FAINT = 0.006, DIM = 0.0003; // as a share of the light, and near black

float largest(vec4 v) {
    return max(max(v.x, v.y), max(v.z, v.w));
}

vec4 effect(vec2 uv) {
    vec4 kept = mean(uv);
    kept = ag_expand(kept * min(abs(kept), 1.0));
    vec2 texel = 1.0 / source_size, centre = source_uv(vec2(source_texel(uv + 0.51 * texel)));
    vec4 low = vec4(3e38), high = vec4(-3e38), slack = FAINT * abs(kept) + DIM;
    float ring = 0.0, outside, outside_middle = 0.0;
    // Half of the texels are read only if the mean is still outside.
    do {
        vec2 arm = vec2(ring == 1.0 || ring == 3.0 ? 1.5 : 0.5, ring > 1.5 ? 1.5 : 0.5);
        vec2 turned = vec2(-arm.y, arm.x) * texel;
        vec4 a = source(centre + arm * texel), b = source(centre - arm * texel);
        vec4 c = source(centre + turned), d = source(centre - turned);
        low = min(low, min(min(a, b), min(c, d)));
        high = max(high, max(max(a, b), max(c, d)));
        outside = largest(max(low - kept, kept - high) - slack);
        outside_middle = max(outside_middle, outside);
    } while (++ring < 2.0 || (ring < 4.0 && outside > 0.0));
    return max(ag_finite(vec4(largest(high - low - slack), outside, outside_middle, 0.0)), 0.0);
}
