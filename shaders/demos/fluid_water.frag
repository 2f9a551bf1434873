// The dye, lit from the top left as if it were thicker where there is more.
in vec2 uv;
uniform sampler2D dye;
uniform vec2 grid;
out vec4 result;

float thickness(vec2 at) {
    return sqrt(dot(texture(dye, at).rgb, vec3(1.0)));
}

void main() {
    vec2 toward_light = vec2(-0.4, 0.4) / grid;
    float slope = thickness(uv - toward_light) - thickness(uv + toward_light);
    vec3 color = texture(dye, uv).rgb * clamp(0.3 + 1.2 * slope, 0.08, 0.8);
    result = vec4(color + vec3(0.004, 0.006, 0.016), 1.0);
}
