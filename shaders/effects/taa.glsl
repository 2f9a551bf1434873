// Adds this frame's sample to the running mean. The mean is stored with its highlights compressed, and
// as a square root below white, where filtering then spreads less of a bright edge into the dark.
const float SHARPNESS = 0.85; // of the cubic filter; Catmull-Rom's is 0.5

// Bilinear filtering alone would blur the mean on every frame, so a cubic's terms are added from the
// nearest row and column.
vec4 mean_before(vec2 uv) {
    vec2 position = uv * mean_size, nearest = floor(position) + 0.5, f = abs(position - nearest);
    vec2 texel = 1.0 / mean_size, at = nearest * texel;
    texel = mix(texel, -texel, lessThan(position, nearest));
    vec2 x = vec2(texel.x, 0.0), y = vec2(0.0, texel.y);
    vec2 arch = f * (1.0 - f), behind = SHARPNESS * arch * (f - 1.0), ahead = -SHARPNESS * arch * f;
    vec2 next = f * f * (3.0 - 2.0 * f) - behind - f.x * f.y;
    float corner = f.x * f.y, own = 1.0 - dot(behind + next + ahead, vec2(1.0)) - corner;
    vec4 sum = mean(at) * own + mean(at + texel) * corner +
               mean(at - x) * behind.x + mean(at + x) * next.x + mean(at + 2.0 * x) * ahead.x +
               mean(at - y) * behind.y + mean(at + y) * next.y + mean(at + 2.0 * y) * ahead.y;
    return sum * min(abs(sum), 1.0);
}

// It is rounded here, as a driver may round half floats down, and the mean would add up that bias.
vec4 stored(vec4 color) {
    color = ag_finite(color * inversesqrt(clamp(abs(color), 1e-12, 1.0)));
    return uintBitsToFloat((floatBitsToUint(color) + 0x1000u) & 0xffffe000u);
}

vec4 effect(vec2 uv) {
    // The nearest sample, and how many texels this pixel's centre is from where that was taken.
    vec2 texel = 1.0 / source_size;
    vec2 centre = enlarges ? source_uv(vec2(source_texel(uv + jitter * texel)) + 0.5) : uv;
    vec2 offset = enlarges ? (uv - centre) * source_size + jitter : jitter;
    texel = mix(texel, -texel, lessThan(offset, vec2(0.0)));
    offset = min(abs(offset), 1.0);
    vec4 own = source(centre);
    vec4 near_x = source(centre + vec2(texel.x, 0.0)), far_x = source(centre - vec2(texel.x, 0.0));
    vec4 near_y = source(centre + vec2(0.0, texel.y)), far_y = source(centre - vec2(0.0, texel.y));
    if (!enlarges) {
        // An edge that passes beyond the sample can cover only so much of this pixel.
        far_x = mix(own, far_x, 0.5 - offset.x);
        far_y = mix(own, far_y, 0.5 - offset.y);
    }
    vec4 low = min(min(min(near_x, near_y), min(far_x, far_y)), own);
    vec4 high = max(max(max(near_x, near_y), max(far_x, far_y)), own);

    float state = trust(uv).x, earlier = abs(state) - 1.0, weight = 1.0;
    if (enlarges) {
        // A sample counts for the pixel that it fell in. Others get a little of a bilinear fill.
        vec4 corner = source(centre + texel);
        vec4 fill = mix(mix(own, near_x, offset.x), mix(near_y, corner, offset.x), offset.y);
        vec2 density = source_size / ag_size, inside = clamp(1.5 - 2.0 * offset / density, 0.0, 1.0);
        low = min(low, corner);
        high = max(high, corner);
        own = mix(fill, own, inside.x * inside.y * min(earlier, 1.0));
        weight = inside.x * inside.y + 0.01;
        earlier *= density.x * density.y;
    }
    vec4 kept = mean_before(uv - motion(uv).xy);
    kept = state < 0.0 ? kept : clamp(kept, ag_compress(low), ag_compress(high));
    vec4 result = stored(mix(kept, ag_compress(own), weight / (weight + earlier)));
    return !enlarges || source_has(ivec2(floor((uv - source_uv(vec2(0.0))) * source_size))) ? result : vec4(0.0);
}
