// Makes a layer visible, with its texels as squares. `content` is an AgContent.
const int DEPTH = 1, IDS = 2, NORMALS = 3, VELOCITY = 4;
const float FASTEST = 8.0; // pixels a frame, for a fully saturated colour

vec3 color_of(vec4 stored, vec2 uv) {
    if (content == DEPTH) {
        // Near is white, and the distance at the picture's centre is middle grey, at any scale.
        float raw = centre(uv).r, middle = ag_is_background(raw) ? 10.0 : abs(ag_distance(raw));
        return vec3(ag_is_background(stored.r) ? 0.0 : middle / (middle + abs(ag_distance(stored.r)) + 1e-9));
    }
    if (content == IDS)
        return stored.r > 0.0 ? 0.2 + 0.8 * fract((stored.g + 3.0 * stored.b) * vec3(0.8192, 0.6710, 0.5497)) : vec3(0.0);
    return 0.5 + 0.5 * (content == NORMALS ? stored.xyz : vec3(stored.xy * ag_size / FASTEST, 0.0));
}

vec4 effect(vec4 color, vec2 uv) {
    vec4 stored = layer_at(layer_texel(uv));
    return content < DEPTH ? ag_finite(stored) : vec4(ag_srgb_decode(color_of(stored, uv)), 1.0);
}
