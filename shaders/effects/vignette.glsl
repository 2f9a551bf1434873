vec4 effect(vec4 pixel, vec2 uv) {
    // Lengths are in pixels. An oval is a circle on the picture once that is squeezed into a square.
    vec2 size = vec2(mix(ag_size.y, ag_size.x, roundness), ag_size.y);
    float from_center = length((uv - center) * size);
    // A fade narrower than a pixel would have a jagged edge.
    float fade = amount * smoothstep(0.0, 1.0, (from_center - radius) / max(softness, 1.0));
    // The colour goes only where the picture is, so transparency is kept.
    return vec4(pixel.rgb * (1.0 - fade * color.a) + color.rgb * (fade * pixel.a), pixel.a);
}
