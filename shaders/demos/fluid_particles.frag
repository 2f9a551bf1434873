// Each texel is a particle: its place, and the share of its life that is left. A new target is all
// zeros, so every particle is born on the first frame.
in vec2 uv;
uniform sampler2D velocity, particles;
uniform vec2 grid;
uniform float seconds;
out vec4 result;

// PCG3D, by Jarzynski and Olano.
vec3 random(uvec3 v) {
    v = v * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++) {
        v.x += v.y * v.z;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v ^= v >> 16u;
    }
    return vec3(v >> 8u) / 16777216.0;
}

void main() {
    vec4 particle = texture(particles, uv);
    // Taking the velocity halfway through the step keeps particles from spiralling out of eddies.
    vec2 halfway = particle.xy + 0.5 * seconds * texture(velocity, particle.xy).xy / grid;
    particle.xy += seconds * texture(velocity, halfway).xy / grid;
    particle.z -= seconds / 5.0;
    if (particle.z <= 0.0) {
        vec3 dice = random(uvec3(gl_FragCoord.xy, particle.w));
        particle = vec4(dice.xy, particle.w > 0.0 ? 1.0 : dice.z, particle.w + 1.0);
    }
    result = particle;
}
