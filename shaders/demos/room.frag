// Plaster, tiles and paint, in sunlight and in the light that comes back from the walls.
in vec2 uv;
in vec3 world_position, world_normal;
in vec4 tint;
uniform vec3 ag_camera_position, ag_light_direction, ag_light_color, ag_ambient_color;
uniform sampler2D image;
uniform vec4 color;
uniform float gloss, tile_size;
out vec4 result;

const vec3 ROOM = vec3(5.0, 4.2, 5.0);

// The sky from above, and a warm glow from the floor and the pink and yellow walls. Corners see less.
vec3 ambient(vec3 at, vec3 normal) {
    vec3 light = ag_ambient_color * (0.6 + 0.4 * normal.y) * (0.7 + 0.12 * at.y) +
                 vec3(0.5, 0.33, 0.2) * (0.5 - 0.5 * normal.y) * exp(-0.2 * at.y) +
                 vec3(0.45, 0.1, 0.12) * (0.5 - 0.5 * normal.z) * exp(-0.3 * (at.z + ROOM.z)) +
                 vec3(0.4, 0.22, 0.03) * (0.5 - 0.5 * normal.x) * exp(-0.3 * (at.x + ROOM.x));
    vec3 gap = max(vec3(ROOM.x - abs(at.x), at.y, ROOM.z - abs(at.z)), 0.0);
    vec3 open = 1.0 - 0.45 * exp(-2.2 * gap) * (1.0 - abs(normal));
    return light * open.x * open.y * open.z;
}

float tiles(vec2 at) {
    vec2 pixel = fwidth(at) + 1e-5, edge = 0.5 - abs(fract(at) - 0.5);
    vec2 joint = clamp(1.0 - edge / max(pixel, 0.012), 0.0, 1.0) * min(0.012 / pixel, 1.0);
    return (1.0 - 0.7 * max(joint.x, joint.y)) * (0.93 + 0.07 * sin(dot(floor(at), vec2(12.9, 78.2))));
}

void main() {
    vec4 paint = color * tint * texture(image, uv);
    if (tile_size > 0.0)
        paint.rgb *= tiles(world_position.xz / tile_size);
    if (paint.a < 0.5)
        discard;
    vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec3 halfway = normalize(ag_light_direction + normalize(ag_camera_position - world_position));
    vec3 sun = ag_light_color * max(dot(normal, ag_light_direction), 0.0) * ag_shadow(world_position, normal);
    float shine = gloss * pow(max(dot(normal, halfway), 0.0), 150.0);
    result = vec4(paint.rgb / paint.a * (sun + ambient(world_position, normal)) + sun * shine, 1.0);
}
