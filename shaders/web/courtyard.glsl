// Two colonnades and some lanterns, against a low sun.
const vec3 SUN = normalize(vec3(0.42, 0.17, -1.0));
const vec3 STONE = vec3(0.62, 0.5, 0.42), FLAME = vec3(9.0, 3.6, 1.0);

vec3 sky(vec3 ray) {
    float toward = max(dot(ray, SUN), 0.0);
    vec3 color = mix(vec3(0.95, 0.42, 0.22), vec3(0.06, 0.1, 0.3), sqrt(clamp(2.2 * ray.y, 0.0, 1.0)));
    return color * (0.5 + toward * toward) + vec3(3.0, 1.5, 0.5) * pow(toward, 90.0) +
           vec3(40.0, 24.0, 10.0) * smoothstep(0.9994, 0.9995, toward);
}

vec3 lantern(int index) {
    float turn = 2.1 * float(index) + 0.3 * time;
    return vec3(1.9 * cos(turn), 1.0 + 0.5 * sin(time + 2.0 * float(index)), 1.9 * sin(turn));
}

Hit trace(vec3 from, vec3 ray) {
    Hit hit = Hit(FAR, vec3(0), vec3(0), vec3(0));
    hit_floor(hit, from, ray, vec3(0.3, 0.25, 0.24));
    hit_box(hit, from, ray, vec3(0, 0.1, 0), vec3(1.0, 0.1, 1.0), STONE, vec3(0));
    hit_sphere(hit, from, ray, vec3(0, 1.0, 0), 0.8, vec3(0.05, 0.3, 0.33), vec3(0));
    for (float side = -3.4; side < 4.0; side += 6.8) {
        hit_box(hit, from, ray, vec3(side, 3.4, -6.0), vec3(0.4, 0.2, 8.0), STONE, vec3(0));
        for (float z = 1.5; z > -14.0; z -= 3.0)
            hit_box(hit, from, ray, vec3(side, 1.6, z), vec3(0.25, 1.6, 0.25), STONE, vec3(0));
    }
    for (int i = 0; i < 3; i++)
        hit_sphere(hit, from, ray, lantern(i), 0.1, vec3(0), FLAME);
    return hit;
}

vec3 shade(vec3 from, vec3 ray, out float away) {
    Hit hit = trace(from, ray);
    away = hit.distance;
    if (away == FAR)
        return sky(ray);
    vec3 place = from + ray * away + 2e-3 * hit.normal;
    vec2 joint = abs(fract(place.xz) - 0.5);
    hit.color *= place.y < 0.01 ? 1.0 - 0.5 * step(0.485, max(joint.x, joint.y)) / (1.0 + 0.01 * away * away) : 1.0;
    vec3 light = vec3(0.2, 0.21, 0.36) * (1.0 + 0.4 * hit.normal.y);
    light += vec3(6.0, 3.0, 1.3) * max(dot(hit.normal, SUN), 0.0) * step(FAR, trace(place, SUN).distance);
    for (int i = 0; i < 3; i++) {
        vec3 to = lantern(i) - place;
        light += 0.15 * FLAME * max(dot(hit.normal, normalize(to)), 0.0) / (0.1 + dot(to, to));
    }
    float gloss = hit.color.r < 0.1 ? 0.05 + pow(1.0 + dot(ray, hit.normal), 4.0) : 0.0;
    vec3 color = hit.glow + hit.color * light + gloss * sky(reflect(ray, hit.normal));
    return mix(color, sky(vec3(ray.x, 0.0, ray.z)), smoothstep(8.0, 90.0, away));
}
