// One input of a step. Ahead of it are the switches of AgInputForm, and:
//   vec4 map           from the picture's uv to the texture's
//   vec4 held          the texture's first texel and its size
//   vec2 size, offset  a position is at uv * size + offset texels of the whole layer
uniform SAMPLER texels;

#if IDS
// A float counts exactly only to 2^24, so green and blue hold the id's two halves.
vec4 value_of(uvec4 id) {
    return vec4(id.r, id.r & 0xffffu, id.r >> 16, 1.0);
}
#else
vec4 value_of(vec4 stored) {
    return DECODE(stored);
}
#endif

vec4 fetch(ivec2 at) {
    at = clamp(at - ivec2(held.xy), ivec2(0), ivec2(held.zw) - 1);
#if MULTISAMPLED
    vec4 value = value_of(texelFetch(texels, at, ag_sample));
#else
    vec4 value = value_of(texelFetch(texels, at * BLOCK + ivec2(ag_sample % BLOCK, BLOCK > 1 ? ag_sample / BLOCK : 0), 0));
#endif
#if CONVERTS_DEPTH
    value.r = ag_standard_depth(value.r, (vec2(at) + held.xy + 0.5 - offset) / size);
#endif
    return value;
}

// The texel with this corner. Unlike a fetch, a tap can wrap, and llvmpipe does it faster.
vec4 tap(vec2 corner) {
#if MULTISAMPLED || BLOCK > 1 || CONVERTS_DEPTH
    return fetch(ivec2(corner));
#else
    return value_of(texture(texels, (corner + (0.5 - held.xy)) * (1.0 / held.zw)));
#endif
}

vec4 texel(ivec2 at) {
#if TAPS_TEXELS
    return tap(vec2(at));
#else
    return fetch(at);
#endif
}

vec4 nearest(vec2 uv) {
    return tap(floor(uv * size + offset));
}

vec4 filtered(vec2 uv) {
#if BY_HAND
    vec2 position = uv * size + (offset - 0.5), low = floor(position), weight = position - low;
    return mix(mix(tap(low), tap(low + vec2(1.0, 0.0)), weight.x),
               mix(tap(low + vec2(0.0, 1.0)), tap(low + 1.0), weight.x), weight.y);
#elif SNAPPED
    return nearest(uv);
#else
    return value_of(texture(texels, uv * map.xy + map.zw));
#endif
}
