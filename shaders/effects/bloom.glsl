// A pixel gains the glow of the others, and loses what it gave them. The glow's alpha is how much
// of that stayed in the picture; the rest is kept, so edges do not darken.
vec4 effect(vec4 color, vec2 uv) {
    vec4 spread = glow(uv);
    vec3 gained = spread.rgb * intensity;
    color = ag_finite(color);
    // Over nothing, the halo brings just the coverage that it needs to be seen.
    float coverage = color.a + min(max(max(gained.r, gained.g), gained.b), 1.0) * max(1.0 - color.a, 0.0);

    float peak = max(max(color.r, color.g), max(color.b, 1e-9));
    float given = max(peak - threshold, 0.0) * (min(spread.a, 1.0) * min(intensity, 1.0)) / peak;
    // Only light above white is given up. Footage's highlights were clipped, and would turn grey.
    vec3 light = color.rgb + gained - max(color.rgb, 0.0) * given;
    return vec4(max(light, min(color.rgb, color.a)), coverage);
}
