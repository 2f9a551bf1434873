// Twelve texels under a kernel with a negative lobe, which is drawn out along an edge and narrowed
// across it. The result is held within the four nearest texels, so it cannot ring.
const float NARROWING = 0.2, STRETCH = 0.7, LOBE = 0.6;

vec2 corner, texel, place;
vec3 shape; // the squared distance is shape.x * x * x + shape.y * x * y + shape.z * y * y
float total = 0.0;
vec4 sum = vec4(0.0);

vec4 add(float x, float y) {
    vec2 to = vec2(x, y) - place;
    float far = min((shape.x * to.x + shape.y * to.y) * to.x + shape.z * to.y * to.y, 4.0);
    // It crosses zero at a distance of 1, and ends at 2.
    float window = 1.0 - 0.25 * far, weight = (1.0 - far) * window * window * window;
    weight = max(weight, LOBE * weight);
    vec4 color = source(corner + vec2(x, y) * texel);
    sum += color * weight;
    total += weight;
    return color;
}

vec4 effect(vec2 uv) {
    vec2 position = (uv - source_uv(vec2(0.0))) * source_size, first = floor(position - 0.5) + 0.5;
    corner = source_uv(first);
    texel = 1.0 / source_size;
    place = position - first;

    // Its length is 1 on a straight edge, and 0 where there is no one direction.
    vec3 tensor = edges(uv).xyz;
    vec2 direction = tensor.xy / (tensor.z + 1e-3);
    float edge = dot(direction, direction);
    direction *= sqrt(edge);
    shape = vec3(direction.x, 2.0 * direction.y, -direction.x) * (0.5 * (NARROWING + STRETCH)) +
            vec3(1.0, 0.0, 1.0) * (1.0 + 0.5 * (NARROWING - STRETCH) * edge);

    vec4 a = add(0.0, 0.0), b = add(1.0, 0.0), c = add(0.0, 1.0), d = add(1.0, 1.0);
    add(-1.0, 0.0), add(-1.0, 1.0), add(2.0, 0.0), add(2.0, 1.0);
    add(0.0, -1.0), add(1.0, -1.0), add(0.0, 2.0), add(1.0, 2.0);
    vec4 low = min(min(a, b), min(c, d)), high = max(max(a, b), max(c, d));
    // Sharpening pushes an edge's pixels towards its nearer side.
    vec4 color = sum / total;
    vec4 soft = mix(mix(a, b, place.x), mix(c, d, place.x), place.y);
    color += (color - soft) * (2.0 * sharpness);
    return source_has(ivec2(floor(position))) ? ag_finite(clamp(color, low, high)) : vec4(0.0);
}
