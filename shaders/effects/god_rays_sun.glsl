// Where the rays come from.
vec4 effect(vec4 color, vec2 uv) {
    vec3 mean = moments(uv).xyz;
    return vec4(finds ? mean.xy / max(mean.z, 1e-30) : center, 0.0, 0.0);
}
