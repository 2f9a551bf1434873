// Follows any vertex shader when the camera has a clip plane.
#ifdef AG_STANDARD_VERTEX
uniform vec4 ag_world_clip_plane;
#define AG_CLEARANCE dot(ag_world_clip_plane, vec4(world_position, 1.0))
#else
uniform vec4 ag_projected_clip_plane;
#define AG_CLEARANCE dot(ag_projected_clip_plane, gl_Position)
#endif

#ifdef GL_ES
out float ag_clearance;
#else
#define ag_clearance gl_ClipDistance[0]
#endif

void main() {
    ag_material_main();
    ag_clearance = AG_CLEARANCE;
}
