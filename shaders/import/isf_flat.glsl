// For an ISF fragment shader with no vertex shader of its own.
uniform vec2 ag_texel;
vec2 isf_FragNormCoord = gl_FragCoord.xy * ag_texel;
