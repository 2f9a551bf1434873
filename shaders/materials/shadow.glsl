// ag_shadow gives the share of the scene's light that reaches a point with a unit normal.
#ifdef AG_SHADOWS
uniform sampler2DShadow ag_shadow_map;
uniform mat4 ag_shadow_matrix; // from the world to the map's uv and depth
uniform vec3 ag_shadow_axis;   // of the camera that drew it
uniform vec3 ag_shadow_texel;  // its size in uv, and in the world where the matrix gives a w of 1

float ag_shadow(vec3 position, vec3 normal) {
    // A surface would shadow itself where it is slanted across the texels that the filter reaches.
    // So the point is lifted off it, just far enough to clear them.
    float facing = dot(normal, ag_shadow_axis);
    float texel = ag_shadow_texel.z * (ag_shadow_matrix * vec4(position, 1.0)).w;
    position += normal * texel * (0.5 + 2.2 * sqrt(max(1.0 - facing * facing, 0.0)));
    vec4 projected = ag_shadow_matrix * vec4(position, 1.0);
    vec3 at = projected.xyz / projected.w;
    // What is past the far plane is compared as if it lay on it.
    at.z = clamp(at.z, 0.0, 1.0);

    float light = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1) - 0.5;
        light += 0.25 * textureLod(ag_shadow_map, at + vec3(corner * ag_shadow_texel.xy, 0.0), 0.0);
    }
    return projected.w > 0.0 && at.xy == clamp(at.xy, 0.0, 1.0) ? light : 1.0;
}
#else
float ag_shadow(vec3 position, vec3 normal) {
    return 1.0;
}
#endif
