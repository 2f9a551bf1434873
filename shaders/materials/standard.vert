in vec3 position;
in vec3 normal;
in vec2 texcoord;
#ifdef AG_NO_VERTEX_COLOR
const vec4 color = vec4(1.0);
#else
in vec4 color;
#endif

// The inverse transpose, which stays defined for a flattened mesh.
mat3 normal_matrix(mat4 m) {
    mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    float volume = dot(m[0].xyz, cofactors[0]);
    return cofactors * (abs(volume) > 1.2e-38 ? 1.0 / volume : 1.0);
}

#ifdef AG_MERGED
in mat4 ag_merged_world;
in vec4 ag_merged_color;
#define ag_model ag_merged_world
#define ag_normal_matrix normal_matrix(ag_merged_world)
#else
uniform mat4 ag_model;
uniform mat3 ag_normal_matrix;
const vec4 ag_merged_color = vec4(1.0);
#endif

// Each of these is read only if the node's instances have it.
in vec3 instance_position, instance_scale;
in vec4 instance_rotation;
#ifdef AG_INSTANCE_MATRIX
in mat4 instance_matrix;
#endif

uniform mat4 ag_view, ag_projection;
uniform float point_size;

out vec2 uv;
out vec3 world_position;
out vec3 world_normal;
out vec4 tint;
#ifdef AG_NORMAL_SLOT
out vec3 ag_vertex_normal;
#endif

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

void place_instance(inout vec3 point, inout vec3 direction) {
#if defined(AG_INSTANCE_SIZE)
    point *= instance_scale.x;
#elif defined(AG_INSTANCE_SCALE)
    point *= instance_scale;
    direction *= instance_scale.yzx * instance_scale.zxy;
#endif
#ifdef AG_INSTANCE_ROTATION
    vec4 turn = instance_rotation * inversesqrt(max(dot(instance_rotation, instance_rotation), 1e-30));
    point = rotate(turn, point);
    direction = rotate(turn, direction);
#endif
#ifdef AG_INSTANCE_POSITION
    point += instance_position;
#endif
#ifdef AG_INSTANCE_MATRIX
    point = (instance_matrix * vec4(point, 1.0)).xyz;
    direction = normal_matrix(instance_matrix) * direction;
#endif
}

void main() {
    vec3 point = position, direction = normal;
    place_instance(point, direction);
    vec4 world = ag_model * vec4(point, 1.0);
    uv = texcoord;
    world_position = world.xyz;
    world_normal = ag_normal_matrix * direction;
#ifdef AG_NORMAL_SLOT
    ag_vertex_normal = mat3(ag_view) * world_normal;
#endif
    tint = color * ag_merged_color;
    tint.rgb *= tint.a;
#ifndef AG_NO_POINTS
    gl_PointSize = max(point_size, 1.0);
#endif
    gl_Position = ag_projection * (ag_view * world);
}
