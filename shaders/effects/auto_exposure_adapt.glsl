// Red is the gain to apply, and green the meter's part of it in stops. Alpha is 0 until there has
// been something to meter, so that the first picture needs no time to adapt.
vec4 effect(vec4 unused, vec2 uv) {
    vec4 sums = metered(uv), last = before(uv);
    bool has_light = sums.g > 1e-20;
    float goal = has_light ? clamp(-sums.r / sums.g, range.x, range.y) : last.g;
    float stops = mix(goal, last.g, last.a * (goal < last.g ? shares_left.x : shares_left.y));
    return vec4(exp2(stops + compensation), stops, 0.0, has_light ? 1.0 : last.a);
}
