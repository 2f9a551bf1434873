// A pixel's own streak gathers its surface and what that uncovers. The longest streak nearby gathers
// what passes in front of it, each tap for the share of the time that it spends there.
const float SAME_SURFACE = 0.04; // of half the view's height at that distance

vec2 centre, pixel;
float noise;

// Rounding here, and not in the sampler, picks the same pixel in a tile as in the whole.
vec2 pixel_at(vec2 offset) {
    return centre + floor(offset + 0.5) * pixel;
}

// Half a streak's length along its longer axis, in pixels.
float span_of(vec2 streak) {
    return max(max(abs(streak.x), abs(streak.y)), 1e-3);
}

// The mean along a streak, for where everything moves alike and depth does not matter.
vec4 plain_blur(vec2 streak) {
    float span = span_of(streak), spacing = max(2.0 * span / float(samples), 1.0);
    float end = span / spacing + 0.5, taken = 1.0, total = 1.0;
    vec2 stride = streak * (spacing / span), shift = stride * (noise * min(spacing - 1.0, 1.0));
    vec4 sum = source(pixel_at(shift));
    do {
        float weight = clamp(end - taken, 0.0, 1.0);
        vec2 along = weight > 0.0 ? stride * taken : vec2(0.0);
        sum += (source(pixel_at(shift + along)) + source(pixel_at(shift - along))) * weight;
        total += 2.0 * weight;
    } while (++taken < end);
    return sum / total;
}

vec4 effect(vec2 uv) {
    vec4 own = streaks(uv), tile = fastest(uv);
    bool is_mixed = tile.w > 0.0;
    centre = uv;
    pixel = 1.0 / ag_size;
    // Interleaved gradient noise hides the gaps between taps that are more than a pixel apart.
    noise = fract(52.9829189 * fract(dot(vec2(ag_pixel & 255), vec2(0.06711056, 0.00583715)))) - 0.5;
    float total = 1e-3, covered = 0.0;
    vec4 behind = plain_blur(is_mixed ? vec2(0.0) : own.xy) * total, front = vec4(0.0), hidden = vec4(0.0);
    vec2 shown = vec2(0.0, 1e-9); // how many taps saw the background, and their weight in `hidden`

    // Taps along the two streaks take turns.
    float count = is_mixed ? min(2.0 * ceil(tile.z), float(samples)) : 0.0, spacing = 2.0 * tile.z / max(count, 1.0);
    float shift = 0.5 + noise * clamp(spacing - 1.0, 0.0, 1.0);
    float margin = SAME_SURFACE * ag_lens.y * mix(1.0, own.w, ag_lens.z);
    for (float taken = 0.0; taken < count; taken += 0.5) {
        bool is_own = fract(taken) == 0.0;
        float time = (floor(taken) + shift) * (2.0 / count) - 1.0;
        vec2 at = pixel_at((is_own ? own.xy : tile.xy) * time);
        vec4 other = streaks(at), color = source(at);
        bool is_in_front = other.w < own.w + (other.z > 2.0 * own.z + 0.5 ? margin : -margin);
        float reach = abs(dot(other.xy, tile.xy)) / tile.z;
        float share = clamp(reach - abs(time) * tile.z + 0.5 * spacing, 0.0, spacing) / max(2.0 * other.z, spacing);
        vec2 weights = is_in_front ? vec2(0.0, is_own ? 0.0 : share) : vec2(is_own, 0.0);
        // What this pixel hides is most like the nearest of the background that shows.
        bool is_farther = other.w > own.w + margin && own.z > 2.0 * other.z;
        float nearness = is_farther ? weights.x / (time * time * time * time + 1e-4) : 0.0;
        hidden += color * nearness;
        shown += vec2(is_farther ? weights.x : 0.0, nearness);
        behind += color * (is_farther ? 0.0 : weights.x);
        total += weights.x;
        front += color * weights.y;
        covered += weights.y;
    }
    behind += hidden * (shown.x / shown.y);
    return ag_finite(behind * (max(1.0 - covered, 0.0) / total) + front / max(covered, 1.0));
}
