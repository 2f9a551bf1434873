// Takes an effect's result part of the way back to its input.
vec4 effect(vec4 color, vec2 uv) {
    return mix(original(uv), color, amount);
}
