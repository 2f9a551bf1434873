// One Jacobi step towards the pressure that cancels the divergence.
in vec2 uv;
uniform sampler2D pressure, divergence;
uniform vec2 grid;
out vec4 result;

float near(float x, float y) {
    return texture(pressure, uv + vec2(x, y) / grid).r;
}

void main() {
    // The slight leak keeps the mean from drifting out of a half float's precision.
    float mean = 0.2497 * (near(1.0, 0.0) + near(-1.0, 0.0) + near(0.0, 1.0) + near(0.0, -1.0));
    result = vec4(mean - 0.25 * texture(divergence, uv).r);
}
