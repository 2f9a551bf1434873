// Blends a pixel with its two neighbours on the axis that has the greater claim to it.
vec4 effect(vec2 uv) {
    const ivec2 RIGHT = ivec2(1, 0), UP = ivec2(0, 1);
    vec4 own = weights_at(ag_pixel);
    vec2 vertical = vec2(own.r, weights_at(ag_pixel + UP).g);
    vec2 horizontal = vec2(own.b, weights_at(ag_pixel + RIGHT).a);
    bool is_vertical = max(vertical.x, vertical.y) >= max(horizontal.x, horizontal.y);
    vec2 shares = 0.5 * (is_vertical ? vertical : horizontal);
    ivec2 axis = is_vertical ? UP : RIGHT;

    vec4 color = source_at(ag_pixel);
    if (shares == vec2(0.0))
        return color;
    return ag_finite(color * (1.0 - shares.x - shares.y) + ag_finite(source_at(ag_pixel - axis)) * shares.x +
                     ag_finite(source_at(ag_pixel + axis)) * shares.y);
}
