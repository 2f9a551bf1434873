// Dimmer than any output can show; without a floor, a trail would never reach zero.
const float FAINTEST = 5e-7;

vec4 effect(vec4 color, vec2 uv) {
    vec2 heights = vec2(ag_size.x / ag_size.y, 1.0);
    vec2 offset = (uv - 0.5) * heights;
    vec2 before = (mat2(motion.x, -motion.y, motion.y, motion.x) * offset - motion.zw) / heights + 0.5;

    // Nothing comes in from beyond the edges. The slack keeps a still trail's rim from fading.
    vec2 inside = clamp(min(before, 1.0 - before) * ag_size + 0.51, 0.0, 1.0);
    // Taps on one diagonal, and on the other too if they are apart.
    vec2 arm = spread / ag_size;
    vec4 faded = vec4(0.0);
    do {
        faded += trail(before + arm) + trail(before - arm);
        arm.x = -arm.x;
    } while (arm.x < 0.0);
    faded *= (spread > 0.0 ? 0.25 : 0.5) * fade * inside.x * inside.y;
    faded *= step(FAINTEST, abs(faded));

    color = ag_finite(color);
    vec4 sum = color * (mode == 3 ? 1.0 - fade : 1.0) + faded * (mode == 2 ? 1.0 - color.a : 1.0);
    return ag_finite(mode == 0 ? max(color, faded) : vec4(sum.rgb, min(sum.a, 1.0)));
}
