// Normals and velocity, written beside a material's own outputs. They are worked out from
// gl_FragCoord, so they need nothing of the material's vertex shader.
uniform vec3 ag_picture_scale, ag_picture_offset;

// Normalised device coordinates in the whole picture, without jitter.
vec3 ag_picture_point() {
    return gl_FragCoord.xyz * ag_picture_scale + ag_picture_offset;
}

#ifdef AG_NORMAL_SLOT
layout(location = AG_NORMAL_SLOT) out vec4 ag_normal_layer;
uniform mat4 ag_clip_to_camera;
uniform float ag_handedness; // -1 if the projection flips the picture
#ifdef AG_STANDARD_VERTEX
in vec3 ag_vertex_normal;
#else
const vec3 ag_vertex_normal = vec3(0.0);
#endif

vec3 ag_unit_or(vec3 vector, vec3 otherwise) {
    float size = max(abs(vector.x), max(abs(vector.y), abs(vector.z)));
    return size > 1e-35 ? normalize(vector / size) : otherwise;
}

vec3 ag_surface_normal() {
    vec3 point = (ag_clip_to_camera * vec4(ag_picture_point(), 1.0)).xyz / gl_FragCoord.w;
    vec3 face = ag_unit_or(ag_handedness * cross(dFdx(point), dFdy(point)), vec3(0.0, 0.0, 1.0));
    vec3 normal = ag_unit_or(ag_vertex_normal, face);
    return dot(normal, face) < 0.0 ? -normal : normal;
}
#endif

#ifdef AG_VELOCITY_SLOT
layout(location = AG_VELOCITY_SLOT) out vec4 ag_velocity_layer;
// From this frame's clip space to the last one's, less the identity, so that stillness is exact.
uniform mat4 ag_reprojection;

vec2 ag_surface_velocity() {
    vec3 point = ag_picture_point();
    vec4 change = ag_reprojection * vec4(point, 1.0);
    // A point that was behind the camera comes from far outside the picture.
    return clamp(0.5 * (point.xy * change.w - change.xy) / max(1.0 + change.w, 1e-6), -1e3, 1e3);
}
#endif

void ag_write_layers() {
#ifdef AG_NORMAL_SLOT
    ag_normal_layer = vec4(ag_surface_normal(), 1.0);
#endif
#ifdef AG_VELOCITY_SLOT
    ag_velocity_layer = vec4(ag_surface_velocity(), 0.0, 1.0);
#endif
}
