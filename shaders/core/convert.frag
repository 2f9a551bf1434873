// A copy between two encodings. Ahead of it are FROM and TO: each an AgEncoding, a comma, and
// whether the storage is float.
uniform sampler2D image;
in vec2 uv;
out vec4 result;

void main() {
    result = ag_encode(ag_decode(texture(image, uv), FROM), TO);
}
