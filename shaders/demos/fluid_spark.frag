in vec2 corner;
in vec3 light;
out vec4 result;

void main() {
    vec2 falloff = 1.0 - corner * corner;
    result = vec4(light * falloff.x * falloff.y, 0.0);
}
