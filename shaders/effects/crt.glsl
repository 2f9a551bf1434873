const float TURN = 6.2831853;

// How much of the pixel is on the tube, whose face is a rectangle with round corners.
float on_tube(vec2 place) {
    vec2 beyond = (abs(place) - 1.0) * (0.5 * ag_size) + corner;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - corner;
    return clamp(0.5 - outside, 0.0, 1.0);
}

vec4 effect(vec2 uv) {
    vec2 place = 2.0 * uv - 1.0;
    place *= 1.0 + curvature * place.yx * place.yx;
    vec2 at = 0.5 + 0.5 * place;

    // A line keeps its own colour, and meets the next in the gap between them.
    float line = at.y * source_size.y - 0.5, between = fract(line);
    float eased = mix(between, smoothstep(0.0, 1.0, between), visible);
    vec4 color = source(vec2(at.x, (floor(line) + eased + 0.5) / source_size.y));

    // The stripes stay straight, since curved ones would beat against the pixels.
    vec3 stripes = cos(TURN * (fract(uv.x * triads) - vec3(1.0, 3.0, 5.0) / 6.0));
    vec3 pattern = (1.0 + scanlines * cos(TURN * between)) * (1.0 + grille * stripes);
    // A bright beam is wider and fills the gaps, which also keeps its peak near white.
    vec3 swell = 0.75 * clamp(ag_straight(color), 0.0, 1.0);
    vec3 light = color.rgb * mix(pattern, vec3(1.0), swell) * on_tube(place);
    return vec4(clamp(light, -65504.0, 65504.0), color.a);
}
