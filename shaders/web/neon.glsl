// Gates of light over a wet floor.
vec3 tint(float gate) {
    float pulse = 0.5 + 0.5 * sin(2.0 * time + 0.9 * gate);
    return mix(vec3(0.1, 0.75, 1.0), vec3(1.0, 0.08, 0.5), fract(0.5 * gate) * 2.0) * (2.0 + 7.0 * pulse * pulse);
}

Hit trace(vec3 from, vec3 ray) {
    Hit hit = Hit(FAR, vec3(0), vec3(0), vec3(0.002, 0.002, 0.008));
    hit_floor(hit, from, ray, vec3(0.25));
    hit_sphere(hit, from, ray, vec3(0, 0.9, 0), 0.9, vec3(0.85), vec3(0));
    for (float gate = 0.0; gate < 8.0; gate++) {
        float z = 1.5 - 3.0 * gate;
        hit_box(hit, from, ray, vec3(0, 3.0, z), vec3(2.53, 0.03, 0.03), vec3(0), tint(gate));
        hit_box(hit, from, ray, vec3(-2.5, 1.5, z), vec3(0.03, 1.5, 0.03), vec3(0), tint(gate));
        hit_box(hit, from, ray, vec3(2.5, 1.5, z), vec3(0.03, 1.5, 0.03), vec3(0), tint(gate));
    }
    return hit;
}

vec3 shade(vec3 from, vec3 ray, out float away) {
    Hit hit = trace(from, ray);
    away = hit.distance;
    if (hit.color.r == 0.0)
        return hit.glow;
    vec3 place = from + ray * away + 2e-3 * hit.normal, light = vec3(0);
    for (float gate = 0.0; gate < 8.0; gate++) {
        vec2 apart = vec2(abs(place.x) - 2.5, place.z - 1.5 + 3.0 * gate);
        light += 0.03 * tint(gate) / (0.4 + dot(apart, apart));
    }
    vec3 ripple = step(place.y, 0.01) * 0.006 * vec3(sin(9.0 * place.z + time), 0.0, sin(7.0 * place.x - time));
    return hit.color * (light + trace(place, reflect(ray, normalize(hit.normal + ripple))).glow);
}
