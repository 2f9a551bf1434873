// A layer of the source as a file holds it. `content` is an AgContent.
const int DEPTH = 1;

vec4 effect(vec4 color, vec2 uv) {
    vec4 stored = layer(uv);
    if (content != DEPTH)
        return stored;
    return vec4(ag_is_background(stored.r) ? uintBitsToFloat(0x7f800000u) : ag_distance(stored.r));
}
