// What the playground's scenes share. Each defines `shade`, which follows one ray from the camera.
uniform mat4 projection, world;
uniform float time;
in vec2 clip;
out vec4 result;

const float FAR = 1e4;

struct Hit {
    float distance;
    vec3 normal, color, glow;
};

void hit_floor(inout Hit hit, vec3 from, vec3 ray, vec3 color) {
    float away = -from.y / ray.y;
    if (away > 1e-3 && away < min(hit.distance, 90.0))
        hit = Hit(away, vec3(0, 1, 0), color, vec3(0));
}

void hit_sphere(inout Hit hit, vec3 from, vec3 ray, vec3 centre, float radius, vec3 color, vec3 glow) {
    vec3 apart = from - centre;
    float along = dot(apart, ray), gap = along * along - dot(apart, apart) + radius * radius;
    float away = -along - sqrt(max(gap, 0.0));
    if (gap > 0.0 && away > 1e-3 && away < hit.distance)
        hit = Hit(away, (apart + ray * away) / radius, color, glow);
}

void hit_box(inout Hit hit, vec3 from, vec3 ray, vec3 centre, vec3 half_size, vec3 color, vec3 glow) {
    vec3 middle = (centre - from) / ray, spread = half_size / abs(ray);
    vec3 enter = middle - spread, leave = middle + spread;
    float away = max(enter.x, max(enter.y, enter.z));
    if (away > 1e-3 && away < min(min(leave.x, leave.y), min(leave.z, hit.distance)))
        hit = Hit(away, -sign(ray) * step(away, enter), color, glow);
}

vec3 shade(vec3 from, vec3 ray, out float away);

void main() {
    vec3 seen = normalize(vec3((clip + projection[2].xy) / vec2(projection[0].x, projection[1].y), -1.0));
    float away;
    result = vec4(shade(world[3].xyz, mat3(world) * seen, away), 1.0);
    vec4 place = projection * vec4(seen * away, 1.0);
    gl_FragDepth = min(0.5 + 0.5 * place.z / place.w, 1.0);
}
