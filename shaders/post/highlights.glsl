// The light above the threshold, at half size. Each pixel meets the threshold before any
// averaging, so a small light gives the same glow wherever it falls. Alpha marks what is inside the
// picture, and is blurred along with the light.
vec4 bright(vec2 uv, float inside) {
    vec3 light = max(ag_finite(source(uv)).rgb, 0.0);
    float peak = max(max(light.r, light.g), max(light.b, 1e-9));
    return vec4(light * (max(1.0 - threshold / peak, 0.0) * inside), inside);
}

vec4 effect(vec2 uv) {
    vec4 at = uv.xyxy + vec4(-0.5, -0.5, 0.5, 0.5) / ag_size.xyxy;
    vec4 inside = 0.5 * step(0.0, at) * step(at, vec4(1.0));
    return bright(at.xy, inside.x * inside.y) + bright(at.zy, inside.z * inside.y) +
           bright(at.xw, inside.x * inside.w) + bright(at.zw, inside.z * inside.w);
}
