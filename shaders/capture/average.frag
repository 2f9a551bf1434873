// One pixel from a square of them, by their mean light. They are stored as the file will store them,
// so a highlight is clipped before it is averaged, and its edge stays smooth.
uniform sampler2D image;
uniform int factor;
uniform bool encoded;
out vec4 result;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * factor;
    vec4 sum = vec4(0.0);
    for (int y = 0; y < factor; y++) {
        for (int x = 0; x < factor; x++) {
            vec4 stored = texelFetch(image, corner + ivec2(x, y), 0);
            sum += encoded ? ag_decode(stored, AG_ENCODING_SRGB, false) : stored;
        }
    }
    vec4 mean = sum / float(factor * factor);
    result = encoded ? ag_encode(mean, AG_ENCODING_SRGB, false) : mean;
}
