// Reducing, enlarging and the soft rim all widen a circle, so it is drawn smaller, by what best
// keeps the profile of a blurred edge. A small one still reaches its neighbours, which hides the grid.
float drawn_radius(float radius) {
    return max(abs(radius) - 0.37 / max(abs(radius), 1.0), clamp(0.35 + abs(radius), 0.5, 0.7));
}

// How much of a texel a circle covers. In front of the focus, the iris is turned half way round.
float covered(float radius, vec2 gaps, bool is_near) {
    return clamp(radius + 0.5 - (is_near ? gaps.x : gaps.y), 0.0, 1.0);
}

// Texels in front of this one spread over it by their own circles. The rest are seen through this
// one's circle, so nothing behind spills onto it. The result is the blurred colour, premultiplied by
// how much of it shows; or, as a mask, that share and the part of it which is in front.
vec4 effect(vec2 uv) {
    float own = floor(source_at(ag_pixel).w) / 32.0;
    float own_edge = drawn_radius(own) + 0.5;
    float near_edge = drawn_radius(near_at(ivec2(floor((vec2(ag_pixel) + 0.5) / tile))).w / 32.0) + 0.5;
    // Whatever lies around it, a well blurred texel shows whole, and hangs over its pixels if near.
    float mask_edge = own > -1.0 ? max(near_edge, min(own_edge, 1.5)) : 0.5;
    float edge = (is_mask ? mask_edge : max(near_edge, own_edge)) - 0.01;

    vec4 front = vec4(0.0), back = vec4(0.0);
    vec2 texel_size = 1.0 / source_size;
    float cover = 0.0, back_total = 0.0;
    float y = -floor(edge);
    do {
        float last = floor(sqrt(max(edge * edge - y * y, 0.0)));
        float x = -last;
        do {
            vec4 texel = source(uv + vec2(x, y) * texel_size);
            vec4 color = vec4(texel.rgb, 2.0 * fract(texel.w));
            float other = floor(texel.w) / 32.0;
            // What is barely blurred covers a sharp texel only as far as it shows its own blur.
            float in_front = clamp(min(2.0 * (own - other), 1.25 * max(abs(own), abs(other))) - 0.25, 0.0, 1.0);

            vec2 gaps = has_blades ? iris(vec2(x, y) / iris_size + 0.5).xy : vec2(sqrt(x * x + y * y));
            float radius = drawn_radius(other);
            float area = unit_area * (radius * radius + 1.0 / 12.0); // with its soft rim
            float spread = in_front * covered(radius, gaps, other < 0.0) / area;
            front += color * spread;
            cover += spread;

            float seen = (1.0 - in_front) * covered(own_edge - 0.5, gaps, own < 0.0);
            back += color * seen;
            back_total += seen;
        } while (++x <= last);
    } while (++y <= edge);

    // Under a thick veil even a sharp texel shows, so that it joins up with the veil's own texels.
    float clear = max(1.0 - cover, 0.0), veil = smoothstep(0.2, 0.45, cover);
    float behind = clear * max(smoothstep(0.15, 1.0, abs(own)), veil);
    float hanging = 1.0 - clear + clear * max(smoothstep(0.15, 1.0, -own), veil);
    return is_mask ? vec4(1.0 - clear + behind, hanging, 0.0, 0.0)
                   : front / max(cover, 1.0) + back * (behind / back_total);
}
