in vec3 position;
in vec3 normal;
in vec2 texcoord;
in vec4 color;

#ifdef AG_INSTANCED
in mat4 ag_instance;
in vec4 ag_instance_color;
#define ag_model ag_instance
#define ag_normal_matrix normal_matrix(ag_instance[0].xyz, ag_instance[1].xyz, ag_instance[2].xyz)

mat3 normal_matrix(vec3 x, vec3 y, vec3 z) {
    mat3 cofactors = mat3(cross(y, z), cross(z, x), cross(x, y));
    float volume = dot(x, cofactors[0]);
    return cofactors * (abs(volume) > 1.2e-38 ? 1.0 / volume : 1.0);
}
#else
uniform mat4 ag_model;
uniform mat3 ag_normal_matrix;
const vec4 ag_instance_color = vec4(1.0);
#endif

uniform mat4 ag_view, ag_projection;
uniform float point_size;

out vec2 uv;
out vec3 world_position;
out vec3 world_normal;
out vec4 tint;
#ifdef AG_VERTEX_NORMALS
out vec3 ag_vertex_normal;
#endif

void main() {
    vec4 world = ag_model * vec4(position, 1.0);
    uv = texcoord;
    world_position = world.xyz;
    world_normal = ag_normal_matrix * normal;
#ifdef AG_VERTEX_NORMALS
    ag_vertex_normal = mat3(ag_view) * world_normal;
#endif
    tint = color * ag_instance_color;
    tint.rgb *= tint.a;
    gl_PointSize = max(point_size, 1.0);
    gl_Position = ag_projection * (ag_view * world);
}
