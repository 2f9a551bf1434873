// Half the streak that each point draws while the shutter is open, in pixels, then its length and the
// point's distance.
const float CUT = 0.4; // of the picture: what moves further in a frame was not seen on the way

vec4 effect(vec4 velocity, vec2 uv) {
    vec2 streak = velocity.xy * ag_size * (0.5 * shutter);
    float reach = length(streak);
    float scale = max(abs(velocity.x), abs(velocity.y)) > CUT ? 0.0 : min(0.5 * limit / (reach + 1e-6), 1.0);
    // Without depth, what moves faster is taken to be nearer.
    float raw = depth(uv).r;
    float away = !has_depth ? 100.0 / (1.0 + reach) : ag_is_background(raw) ? 6e4 : ag_distance(raw);
    return vec4(vec3(streak, reach) * scale, away);
}
