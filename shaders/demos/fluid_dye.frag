// Dye drifts with the flow and fades. A moving spoon adds more.
in vec2 uv;
uniform sampler2D velocity, dye;
uniform vec4 spoons[4];
uniform vec3 colors[4];
uniform vec2 grid;
uniform float seconds;
out vec4 result;

void main() {
    vec2 before = uv - seconds * texture(velocity, uv).xy / grid;
    vec3 color = texture(dye, before).rgb * exp(-0.45 * seconds);
    for (int i = 0; i < 4; i++) {
        vec2 away = (uv - spoons[i].xy) * grid;
        color += colors[i] * exp(-dot(away, away) / 16.0) * min(0.35 * length(spoons[i].zw), 90.0) * seconds;
    }
    result = vec4(color, 1.0);
}
