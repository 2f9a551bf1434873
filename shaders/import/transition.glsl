// What gl-transitions gives each transition.
#define __VERSION__ 100
#define GL_ES 1

uniform sampler2D startImage, endImage;
uniform float progress;
float ratio = ag_resolution.x / ag_resolution.y;

vec4 getFromColor(vec2 uv) { return textureLod(startImage, uv, 0.0); }
vec4 getToColor(vec2 uv) { return textureLod(endImage, uv, 0.0); }
vec2 ag_position() { return gl_FragCoord.xy / ag_resolution; }
