// Polished metal, which shows a cube map of what is round it, and a glint of the sun.
in vec3 world_position, world_normal;
uniform vec3 ag_camera_position, ag_light_direction, ag_light_color;
uniform samplerCube surroundings;
out vec4 result;

void main() {
    vec3 normal = normalize(world_normal);
    vec3 ray = reflect(normalize(world_position - ag_camera_position), normal);
    float glint = 4.0 * pow(max(dot(ray, ag_light_direction), 0.0), 400.0) * ag_shadow(world_position, normal);
    result = vec4(0.85 * texture(surroundings, ray).rgb + glint * ag_light_color, 1.0);
}
