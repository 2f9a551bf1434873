// Spreads each light over a disc. The result levels off at 1, so that a lamp in a photograph and a
// sun ten thousand times as bright both give ghosts that can be seen, and seen through.
const float HALF_BRIGHT = 0.03;

vec4 effect(vec2 uv) {
    int last = int(radius + 0.5);
    ivec2 at = ivec2(-last);
    vec4 sum = vec4(0.0);
    do {
        float inside = clamp(radius + 0.5 - length(vec2(at)), 0.0, 1.0);
        sum += vec4(source_at(ag_pixel + at).rgb, 1.0) * inside;
        at = at.x < last ? at + ivec2(1, 0) : ivec2(-last, at.y + 1);
    } while (at.y <= last);
    vec3 light = sum.rgb / sum.a;
    return vec4(light / (HALF_BRIGHT + max(max(light.r, light.g), light.b)), 0.0);
}
