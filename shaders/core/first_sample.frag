// Resolves data, which are never averaged, by taking their first sample. Desktop GL only.
#ifdef IDS
uniform usampler2DMS stored;
out uvec4 result;
#else
uniform sampler2DMS stored;
out vec4 result;
#endif

void main() {
    result = texelFetch(stored, ivec2(gl_FragCoord.xy), 0);
#ifdef DEPTH
    gl_FragDepth = result.r;
#endif
}
