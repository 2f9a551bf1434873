// scene/lut.h has these layouts. `level` is 0 for a table, and otherwise an image's.
ivec2 place_of(int index) {
    if (level == 0)
        return ivec2(index & (1 << width_bits) - 1, index >> width_bits);
    const uint across = uint(max(level, 1)), size = across * across, width = size * across;
    uint i = uint(index), blue = i / (size * size);
    if (is_grid)
        return ivec2(i % size + blue % across * size, i / size % size + blue / across * size);
    return ivec2(i % width, i / width);
}

vec3 entry(int index) {
    ivec2 from_top_left = place_of(index);
    return entries_at(ivec2(from_top_left.x, top_row - from_top_left.y)).rgb;
}

vec3 through_curves(vec3 value) {
    vec3 position = clamp((value - curves_origin) * curves_scale, 0.0, float(curves_size - 1));
    ivec3 cell = min(ivec3(position), curves_size - 2), at = curves_first + cell;
    vec3 below = vec3(entry(at.r).r, entry(at.g).g, entry(at.b).b);
    vec3 above = vec3(entry(at.r + 1).r, entry(at.g + 1).g, entry(at.b + 1).b);
    return mix(below, above, position - vec3(cell));
}

// Tetrahedral interpolation walks across the cell one axis at a time, the farthest along first.
// Unlike trilinear, it makes greys from the table's greys alone.
vec3 through_cube(vec3 value) {
    vec3 position = clamp((value - cube_origin) * cube_scale, 0.0, float(cube_size - 1));
    ivec3 cell = min(ivec3(position), cube_size - 2), stride = ivec3(1, cube_size, cube_size * cube_size);
    vec3 along = position - vec3(cell);
    float most = max(along.r, max(along.g, along.b)), least = min(along.r, min(along.g, along.b));
    float middle = along.r + along.g + along.b - most - least;
    int first_stride = along.r == most ? stride.r : along.g == most ? stride.g : stride.b;
    int last_stride = along.b == least ? stride.b : along.g == least ? stride.g : stride.r;

    int near = cube_first + cell.r + cell.g * stride.g + cell.b * stride.b;
    int far = near + stride.r + stride.g + stride.b;
    return entry(near) * (1.0 - most) + entry(near + first_stride) * (most - middle) +
           (entry(far - last_stride) * (middle - least) + entry(far) * least);
}

vec3 look_up(vec4 color, float coverage) {
    vec3 light = color.rgb * (1.0 / max(coverage, 1e-9));
    // A table's domain and results may leave 0..1.
    vec3 value = is_bounded ? ag_srgb_encode(light) : ag_srgb_encode_unbounded(light);
    if (has_curves)
        value = through_curves(value);
    if (has_cube)
        value = through_cube(value);
    return value;
}

vec4 effect(vec4 color, vec2 uv) {
    float coverage = clamp(color.a, 0.0, 1.0);
    return vec4(ag_srgb_decode_unbounded(look_up(color, coverage)) * coverage, color.a);
}

vec4 encoded_effect(vec4 color, vec2 uv) {
    return ag_encoded(look_up(color, clamp(color.a, 0.0, 1.0)), color.a);
}
