uniform int ag_face;

// The direction of a texel, by the table of cube map faces in the OpenGL specification.
vec3 ag_direction() {
    vec2 st = ag_frag_position() / ag_resolution * 2.0 - 1.0;
    float side = ag_face % 2 == 0 ? 1.0 : -1.0;
    if (ag_face < 2)
        return normalize(vec3(side, -st.y, -side * st.x));
    return normalize(ag_face < 4 ? vec3(st.x, side, side * st.y) : vec3(side * st.x, -st.y, side));
}

void main() {
    ag_initialise();
    mainCubemap(ag_color, ag_frag_position(), vec3(0.0), ag_direction());
    ag_result = ag_final_color();
}
