// One point of the frame for each pixel of a single row. The points follow Roberts's R2 sequence, which
// covers the frame evenly and falls in step with no stripe or grid in it.
uniform sampler2D frame;
out vec4 result;

void main() {
    vec2 place = fract(0.5 + floor(gl_FragCoord.x) * vec2(0.7548776662, 0.5698402910));
    result = ag_finite(texelFetch(frame, ivec2(place * vec2(textureSize(frame, 0))), 0));
}
