vec4 effect(vec2 uv) {
    vec4 sum = vec4(0.0);
    int i = 0;
    do {
        sum += ag_finite(source_at(ag_pixel * scale + ivec2(i % scale, i / scale)));
    } while (++i < scale * scale);
    return sum / float(scale * scale);
}
