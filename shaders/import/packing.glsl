// GLSL ES 3.00 has these functions. GLSL 3.30 has them only by an extension, which Apple's lacks.
#extension GL_ARB_shading_language_packing : enable
#if !defined(GL_ES) && !defined(GL_ARB_shading_language_packing)
uint ag_join_shorts(uvec2 parts) { return (parts.x & 0xffffu) | (parts.y << 16); }
uvec2 ag_split_shorts(uint both) { return uvec2(both & 0xffffu, both >> 16); }

// Rounds to the nearest half float, and to the even one at a tie.
uint ag_half_bits(float value) {
    uint bits = floatBitsToUint(value), size = bits & 0x7fffffffu;
    uint normal = min((size - 0x38000000u + 0xfffu + ((size >> 13) & 1u)) >> 13, 0x7c00u);
    uint subnormal = uint(roundEven(min(abs(value), 1.0) * 16777216.0));
    return ((bits >> 16) & 0x8000u) | (size > 0x7f800000u ? 0x7e00u : size < 0x38800000u ? subnormal : normal);
}

float ag_half_value(uint bits) {
    uint size = bits & 0x7fffu;
    uint normal = (size << 13) + (size < 0x7c00u ? 0x38000000u : 0x70000000u);
    uint subnormal = floatBitsToUint(float(size) / 16777216.0);
    return uintBitsToFloat(((bits & 0x8000u) << 16) | (size < 0x400u ? subnormal : normal));
}

uint ag_pack_half(vec2 v) { return ag_join_shorts(uvec2(ag_half_bits(v.x), ag_half_bits(v.y))); }
uint ag_pack_snorm(vec2 v) { return ag_join_shorts(uvec2(ivec2(roundEven(clamp(v, -1.0, 1.0) * 32767.0)))); }
uint ag_pack_unorm(vec2 v) { return ag_join_shorts(uvec2(roundEven(clamp(v, 0.0, 1.0) * 65535.0))); }
vec2 ag_unpack_half(uint both) { return vec2(ag_half_value(both & 0xffffu), ag_half_value(both >> 16)); }
vec2 ag_unpack_snorm(uint both) { return max(vec2(ivec2(ag_split_shorts(both) << 16) >> 16) / 32767.0, -1.0); }
vec2 ag_unpack_unorm(uint both) { return vec2(ag_split_shorts(both)) / 65535.0; }

#define packHalf2x16 ag_pack_half
#define packSnorm2x16 ag_pack_snorm
#define packUnorm2x16 ag_pack_unorm
#define unpackHalf2x16 ag_unpack_half
#define unpackSnorm2x16 ag_unpack_snorm
#define unpackUnorm2x16 ag_unpack_unorm
#endif
