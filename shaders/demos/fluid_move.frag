// The flow carries itself along, its eddies are wound up, and the spoons drag it with them.
in vec2 uv;
uniform sampler2D velocity;
uniform vec4 spoons[4];
uniform vec2 grid;
uniform float seconds, swirl;
out vec4 result;

vec2 flow(vec2 cells) {
    return texture(velocity, uv + cells / grid).xy;
}

float curl(vec2 at) {
    const vec2 x = vec2(1.0, 0.0), y = vec2(0.0, 1.0);
    return 0.5 * (flow(at + x).y - flow(at - x).y - flow(at + y).x + flow(at - y).x);
}

void main() {
    vec2 moved = flow(-seconds * flow(vec2(0.0))) * exp(-0.25 * seconds);

    // Vorticity confinement puts back the small eddies that a coarse grid smooths away.
    vec2 inward = vec2(abs(curl(vec2(1.0, 0.0))) - abs(curl(vec2(-1.0, 0.0))),
                       abs(curl(vec2(0.0, 1.0))) - abs(curl(vec2(0.0, -1.0))));
    moved += seconds * swirl * curl(vec2(0.0)) * vec2(inward.y, -inward.x) / (length(inward) + 0.01);

    for (int i = 0; i < 4; i++) {
        vec2 away = (uv - spoons[i].xy) * grid;
        float grip = exp(-dot(away, away) / 40.0) * min(length(spoons[i].zw), 1.0);
        moved = mix(moved, 2.0 * spoons[i].zw, grip * (1.0 - exp(-20.0 * seconds)));
    }
    result = vec4(clamp(moved, -1000.0, 1000.0), 0.0, 1.0);
}
