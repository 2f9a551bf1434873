// A texel stands for the nearest of its blurred pixels. Sharp ones are left out of a blurred
// background, or they would get a halo. So that one fetch gives all, w holds the radius in 32nds of
// a texel, plus half the alpha.
const float SHARP = 1e6; // ranks after every circle

vec4 effect(vec2 uv) {
    vec4 all_pixels = vec4(0.0), blurred = vec4(0.0), dim = vec4(0.0);
    vec3 totals = vec3(0.0);
    vec2 blur_range = vec2(1.0, 0.0), at = vec2(-window.x);
    float nearest = SHARP, own_nearest = SHARP, own_farthest = -SHARP;
    do {
        vec2 pixel = uv + at / ag_size;
        vec4 color = ag_finite(source(pixel));
        vec3 blur = circle(pixel).xyz;
        vec2 shares = clamp((window.y - abs(at)) * blur.z + 0.5, 0.0, 1.0);
        float peak = 1.0 + max(max(color.r, color.g), max(color.b, 0.0));
        vec2 weights = shares.x * shares.y * (blur.y + 1e-6) * vec2(1.0, 1.0 / (peak * peak));
        all_pixels += color * (shares.x * shares.y);
        blurred += color * weights.x;
        dim += color * weights.y;
        totals += vec3(weights, shares.x * shares.y);
        blur_range = vec2(min(blur_range.x, blur.y), max(blur_range.y, blur.y));

        float rank = blur.y > 0.0 ? blur.x : SHARP;
        bool is_own = min(shares.x, shares.y) > 0.5;
        nearest = min(nearest, rank);
        own_nearest = is_own ? min(own_nearest, rank) : own_nearest;
        own_farthest = is_own ? max(own_farthest, blur.x) : own_farthest;
        at = at.x < window.x ? at + vec2(1.0, 0.0) : vec2(-window.x, at.y + 1.0);
    } while (at.y <= window.x);

    // A neighbour's pixel decides only if it is in front of one of this texel's.
    float radius = nearest < own_farthest ? nearest : own_nearest < SHARP ? own_nearest : 0.0;
    // Beside something sharp, antialiasing has mixed its light into the background. Favouring the
    // dim pixels there keeps a lamp from getting a halo.
    vec4 mean = mix(blurred / totals.x, dim / totals.y, blur_range.y - blur_range.x);
    mean = radius < 0.0 ? all_pixels / totals.z : mean;
    return vec4(mean.rgb, floor(32.0 * radius + 0.5) + 0.5 * clamp(mean.a, 0.0, 1.0));
}
