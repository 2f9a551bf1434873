// Lays a rectangle out top row first, as the bytes that the caller wants. Only RGBA8 and RGBA32F
// can be read back on every driver, so depth, ids and 16-bit colour travel as RGBA8.
uniform sampler2D image;
uniform usampler2D ids;
uniform vec2 corner; // the texel at the rectangle's top left
out vec4 result;

vec4 bytes_of(uint word) {
    return vec4((uvec4(word) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
}

// FROM and TO are AgEncodings. Values that are already right pass through exactly.
vec4 to_file(vec4 stored) {
    if (FROM == AG_ENCODING_DISPLAY)
        return vec4(stored.rgb, 1.0);
    return FROM == TO ? stored : ag_encode(ag_finite(ag_decode(stored, FROM, true)), TO, false);
}

ivec2 source_texel(int texels_per_pixel) {
    return ivec2(corner) + ivec2(int(gl_FragCoord.x) / texels_per_pixel, -int(gl_FragCoord.y));
}

void main() {
#if defined(READ_ID)
    result = bytes_of(texelFetch(ids, source_texel(1), 0).r);
#elif defined(READ_R32F)
    result = bytes_of(floatBitsToUint(texelFetch(image, source_texel(1), 0).r));
#elif defined(READ_SRGBA16)
    vec4 color = to_file(texelFetch(image, source_texel(2), 0));
    uvec4 codes = uvec4(clamp(color, 0.0, 1.0) * 65535.0 + 0.5);
    uvec2 pair = (int(gl_FragCoord.x) & 1) == 0 ? codes.rg : codes.ba;
    result = bytes_of(pair.x | pair.y << 16);
#elif defined(READ_SRGBA8)
    result = to_file(texelFetch(image, source_texel(1), 0));
#else
    result = texelFetch(image, source_texel(1), 0);
#endif
}
