// Pressure pushes the flow from where it is high to where it is low.
in vec2 uv;
uniform sampler2D velocity, pressure;
uniform vec2 grid;
out vec4 result;

float near(float x, float y) {
    return texture(pressure, uv + vec2(x, y) / grid).r;
}

void main() {
    vec2 slope = 0.5 * vec2(near(1.0, 0.0) - near(-1.0, 0.0), near(0.0, 1.0) - near(0.0, -1.0));
    result = vec4(texture(velocity, uv).xy - slope, 0.0, 1.0);
}
