// Widens one segment of a curve into a quad, in the pixels of the target.
in vec3 before, start, end, after;
in vec4 color;

uniform mat4 ag_model, ag_view, ag_projection;
uniform vec4 ag_tile;
uniform float width;

flat out vec4 segment;    // start and end
flat out vec4 neighbours; // before and after
out vec4 tint;

vec4 to_clip(vec3 point) {
    return ag_projection * (ag_view * (ag_model * vec4(point, 1.0)));
}

// Above zero on the visible side of the near and the far plane.
vec2 clearance(vec4 point) {
    return point.w + vec2(point.z, -point.z);
}

// Slides a point towards its neighbour until it lies between those planes.
vec4 trim(vec4 point, vec4 neighbour) {
    vec2 here = min(clearance(point), 0.0);
    vec2 share = here / min(here - clearance(neighbour), -1e-30);
    return point + (neighbour - point) * max(share.x, share.y);
}

vec2 to_pixels(vec4 point) {
    return (0.5 + 0.5 * point.xy / point.w) * ag_tile.zw;
}

vec2 heading(vec2 from, vec2 to, vec2 otherwise) {
    return from == to ? otherwise : normalize(to - from);
}

void main() {
    vec4 whole_start = to_clip(start), whole_end = to_clip(end);
    vec4 a = trim(whole_start, whole_end), b = trim(whole_end, whole_start);
    segment = vec4(to_pixels(a), to_pixels(b));
    neighbours.xy = a == whole_start ? to_pixels(trim(to_clip(before), a)) : segment.xy;
    neighbours.zw = b == whole_end ? to_pixels(trim(to_clip(after), b)) : segment.zw;
    tint = vec4(color.rgb * color.a, color.a);

    // A segment draws the join at its end, and reaches only as far as that turn needs.
    float radius = 0.5 * width + 1.5;
    vec2 along = heading(segment.xy, segment.zw, vec2(1.0, 0.0));
    vec2 across = vec2(-along.y, along.x);
    vec2 onward = heading(segment.zw, neighbours.zw, -along);
    float turn = dot(along, onward) > 0.0 ? abs(dot(across, onward)) : 1.0;
    bool is_end = (gl_VertexID & 2) != 0;
    vec2 pixel = is_end ? segment.zw + along * (1.0 + radius * turn)
                        : segment.xy - along * (neighbours.xy == segment.xy ? radius : 1.0);
    pixel += across * ((gl_VertexID & 1) != 0 ? radius : -radius);

    float depth = is_end ? b.z / b.w : a.z / a.w;
    gl_Position = vec4(2.0 * pixel / ag_tile.zw - 1.0, clamp(depth, -1.0, 1.0), 1.0) * (is_end ? b.w : a.w);
    if (any(lessThan(max(clearance(whole_start), clearance(whole_end)), vec2(0.0))))
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
