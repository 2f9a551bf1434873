// The mean of the light above the threshold. Nothing shines from outside the picture.
vec4 effect(vec2 uv) {
    vec3 sum = vec3(0.0);
    vec2 first = vec2(ag_pixel) * scale + 0.5, at = vec2(0.0);
    do {
        vec2 pixel = (first + at) / ag_size;
        vec3 light = max(ag_finite(source(pixel)).rgb, 0.0);
        float peak = max(max(light.r, light.g), max(light.b, 1e-9));
        bool shines = pixel == clamp(pixel, 0.0, 1.0) && (!sky_only || ag_is_background(depth(pixel).r));
        sum += light * (shines ? max(1.0 - threshold / peak, 0.0) : 0.0);
        at = at.x + 1.0 < scale ? at + vec2(1.0, 0.0) : vec2(0.0, at.y + 1.0);
    } while (at.y < scale);
    return vec4(sum / (scale * scale), 0.0);
}
