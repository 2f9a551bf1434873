// The structure tensor of each texel's surroundings: the gradient with its angle doubled, so that the
// two sides of a line agree, and the gradient's energy.
float level_at(int x, int y) {
    vec4 color = source_at(ag_pixel + ivec2(x, y));
    // Alpha counts, or black on nothing would have no edge.
    return sqrt(clamp(ag_luma(color.rgb) + 0.1 * color.a, 0.0, 1e3));
}

vec3 tensor(float a, float b, float c, float d) {
    vec2 g = vec2(b + d - a - c, c + d - a - b);
    return vec3(g.x * g.x - g.y * g.y, 2.0 * g.x * g.y, dot(g, g));
}

vec4 effect(vec2 uv) {
    vec3 low = vec3(level_at(-1, -1), level_at(0, -1), level_at(1, -1));
    vec3 middle = vec3(level_at(-1, 0), level_at(0, 0), level_at(1, 0));
    vec3 high = vec3(level_at(-1, 1), level_at(0, 1), level_at(1, 1));
    vec3 sum = tensor(low.x, low.y, middle.x, middle.y) + tensor(low.y, low.z, middle.y, middle.z) +
               tensor(middle.x, middle.y, high.x, high.y) + tensor(middle.y, middle.z, high.y, high.z);
    return ag_finite(vec4(sum, 1.0));
}
