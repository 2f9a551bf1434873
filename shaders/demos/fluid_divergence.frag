// How much more leaves each cell than enters it.
in vec2 uv;
uniform sampler2D velocity;
uniform vec2 grid;
out vec4 result;

// Past a wall the flow is mirrored, so that nothing goes through.
vec2 flow(float x, float y) {
    vec2 at = uv + vec2(x, y) / grid;
    return texture(velocity, at).xy * (at == clamp(at, 0.0, 1.0) ? 1.0 : -1.0);
}

void main() {
    result = vec4(0.5 * (flow(1.0, 0.0).x - flow(-1.0, 0.0).x + flow(0.0, 1.0).y - flow(0.0, -1.0).y));
}
