// The greatest and the least nearness in a cell. The background is in neither.
vec4 effect(vec2 uv) {
    float greatest = -1e20, least = 1e20;
    ivec2 at = ivec2(0);
    do {
        float nearness = source_at(ag_pixel * cell + at).r;
        greatest = max(greatest, nearness);
        least = nearness > -1e20 ? min(least, nearness) : least;
        at = at.x + 1 < cell ? at + ivec2(1, 0) : ivec2(0, at.y + 1);
    } while (at.y < cell);
    return vec4(greatest, least, 0.0, 0.0);
}
