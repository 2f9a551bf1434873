// Draws each instance where its particle is, as a streak along the flow in the dye's colour.
in vec3 position;
uniform sampler2D velocity, dye, particles;
uniform vec2 grid, ag_resolution;
uniform mat4 ag_view, ag_projection;
out vec2 corner;
out vec3 light;

void main() {
    int columns = textureSize(particles, 0).x;
    vec4 particle = texelFetch(particles, ivec2(gl_InstanceID % columns, gl_InstanceID / columns), 0);
    vec2 flow = texture(velocity, particle.xy).xy + 1e-3;
    vec2 along = normalize(flow), across = vec2(-along.y, along.x);

    // A streak that would be too thin for the pixels is drawn wider and dimmer.
    float width = max(0.3, 2.0 * min(grid.x / ag_resolution.x, grid.y / ag_resolution.y));
    float reach = width + min(0.05 * length(flow), 5.0);
    vec2 place = (particle.xy - 0.5) * grid + position.x * reach * along + position.y * width * across;
    gl_Position = ag_projection * ag_view * vec4(place, 0.0, 1.0);
    corner = 2.0 * position.xy;

    float rank = fract(0.618034 * float(gl_InstanceID % 4181)), fade = sin(3.14159 * particle.z);
    vec3 color = 2.5 * texture(dye, particle.xy).rgb + vec3(0.03, 0.07, 0.16);
    light = color * fade * (0.1 + 3.0 * pow(rank, 12.0)) * 0.3 / width;
}
