vec4 effect(vec4 blurred, vec2 uv) {
    vec4 color = original(uv);
    // Compared at the same coverage, so that a shape's outline is not taken for detail.
    vec3 detail = color.rgb - blurred.rgb * (max(color.a, 1e-6) / max(blurred.a, 1e-6));
    // Faint detail gets the whole amount. A strong edge, which would get a halo, nears the limit.
    vec3 change = amount * detail, most = limit * abs(color.rgb);
    return vec4(color.rgb + most * (change / (most + abs(change) + 1e-20)), color.a);
}
