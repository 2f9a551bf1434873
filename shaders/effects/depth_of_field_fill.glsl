// A texel on a slightly blurred silhouette holds some of the background too, which would show as a
// ragged, sharp rim. That part is replaced with the background as its own circle blurs it.
float radius_of(vec4 texel) {
    return floor(texel.w) / 32.0;
}

float greatest_radius(int away) {
    vec2 across = vec2(radius_of(source_at(ag_pixel - ivec2(away, 0))), radius_of(source_at(ag_pixel + ivec2(away, 0))));
    vec2 up = vec2(radius_of(source_at(ag_pixel - ivec2(0, away))), radius_of(source_at(ag_pixel + ivec2(0, away))));
    return max(max(across.x, across.y), max(up.x, up.y));
}

// The mean of the texels whose circles are past `least` and reach this one.
vec4 background(float least, float radius, vec4 fallback) {
    vec4 sum = fallback * 1e-3;
    float total = 1e-3, last = floor(radius);
    vec2 at = vec2(-last);
    do {
        vec4 texel = source_at(ag_pixel + ivec2(at));
        float other = radius_of(texel);
        float weight = clamp(other - least, 0.0, 1.0) * clamp(min(other, radius) - length(at), 0.0, 1.0);
        sum += vec4(texel.rgb, 2.0 * fract(texel.w)) * weight;
        total += weight;
        at = at.x < last ? at + vec2(1.0, 0.0) : vec2(-last, at.y + 1.0);
    } while (at.y <= last);
    return sum / total;
}

vec4 effect(vec2 uv) {
    vec4 texel = source_at(ag_pixel), color = vec4(texel.rgb, 2.0 * fract(texel.w));
    float own = abs(radius_of(texel)), least = own + 0.5;
    float farthest = max(greatest_radius(1), greatest_radius(2));
    float need = clamp(farthest - least, 0.0, 1.0) * clamp(3.0 - own, 0.0, 1.0);

    // Most texels need none, and leave both loops after one turn.
    float last = need > 0.0 ? window.x : -window.x;
    vec4 rim = vec4(0.0), rest = vec4(0.0);
    vec2 totals = vec2(0.0), at = vec2(-window.x);
    do {
        vec2 place = uv + at / ag_size;
        vec4 pixel = ag_finite(picture(place));
        vec3 blur = circle(place).xyz;
        vec2 shares = clamp((window.y - abs(at)) * blur.z + 0.5, 0.0, 1.0);
        vec2 weights = vec2(clamp(blur.x - least, 0.0, 1.0), blur.y + 1e-6) * (shares.x * shares.y);
        rim += pixel * weights.x;
        rest += pixel * (weights.y - weights.x);
        totals += weights;
        at = at.x < last ? at + vec2(1.0, 0.0) : vec2(-window.x, at.y + 1.0);
    } while (at.y <= last);

    need = totals.x > 0.0 ? need : 0.0;
    vec4 filling = background(least, need > 0.0 ? farthest : 0.0, rim / max(totals.x, 1e-9));
    color = mix(color, (rest + filling * totals.x) / max(totals.y, 1e-12), need);
    return vec4(color.rgb, floor(texel.w) + 0.5 * clamp(color.a, 0.0, 1.0));
}
