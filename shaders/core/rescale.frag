// Stretches every attachment of one target over those of another.
uniform sampler2D image0, image1, image2, image3;
uniform usampler2D ids;
in vec2 uv;
out vec4 result0;
out vec4 result1;
out vec4 result2;
out vec4 result3;
out uint id;

void main() {
    result0 = texture(image0, uv);
    result1 = texture(image1, uv);
    result2 = texture(image2, uv);
    result3 = texture(image3, uv);
    id = texture(ids, uv).r;
}
