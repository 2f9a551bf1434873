// Random values on a lattice of triangles, blended. One lattice would show its rows, so two are
// added, a quarter turn apart.
const uint ACROSS = 0x9e3779b1u, UP = 0x85ebca77u;
// One corner to each unit of area, with rows at 10, 70 and 130 degrees.
const mat2 TO_LATTICE = mat2(0.8235, -0.1867, 0.6910, 1.0587);

// Three independent values, spread evenly from -2^31 to 2^31.
vec3 random(uvec3 key) {
    key = (key ^ key >> 15) * 0x2c1b3c6du;
    key = (key ^ key >> 13) * 0x297a2d39u;
    return vec3(ivec3(key));
}

// `position` is along the lattice's two axes, which are 120 degrees apart.
float noise(vec2 position, uint seed) {
    vec2 cell = floor(position), along = position - cell;
    uint key = uint(int(cell.x)) * ACROSS + uint(int(cell.y)) * UP + seed;
    vec3 corners = random(key + uvec3(0u, along.x > along.y ? ACROSS : UP, ACROSS + UP));
    float most = max(along.x, along.y), least = min(along.x, along.y);
    vec3 weights = vec3(1.0 - most, most - least, least);
    // Easing hides the triangles' sides. Weights whose squares add up to 1 keep the noise as strong
    // between the corners as at them.
    weights *= weights * (3.0 - 2.0 * weights);
    return dot(corners, weights) * inversesqrt(dot(weights, weights));
}

vec4 effect(vec4 color, vec2 uv) {
    vec2 at = (vec2(ag_pixel) + 0.5) * grains_per_pixel;
    float grain = (noise(TO_LATTICE * at, pattern) + noise(TO_LATTICE * vec2(at.y, -at.x), ~pattern)) *
                  (sqrt(1.5) / 2147483648.0);

    // Scaling the light keeps its hue, its mean and its blacks.
    float knee = max(color.a, 1e-9) * (1.0 / 3.0);
    float change = strength * grain * knee / (knee + max(ag_luma(color.rgb), 0.0));
    return vec4(color.rgb * (1.0 + clamp(change, -1.0, 1.0)), color.a);
}
