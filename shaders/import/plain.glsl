// What the hosts of plain GLSL pass from their vertex shaders. A file declares those that it reads.
#define __VERSION__ 300
#define GL_ES 1

vec2 v_texcoord = gl_FragCoord.xy / ag_resolution;
vec2 v_uv = v_texcoord, vUv = v_texcoord, vTexCoord = v_texcoord;
vec4 v_position = vec4(v_texcoord * 2.0 - 1.0, 0.0, 1.0);
vec4 v_color = vec4(1.0);
vec3 v_normal = vec3(0.0, 0.0, 1.0);
vec2 surfacePosition = (gl_FragCoord.xy - 0.5 * ag_resolution) / ag_resolution.y;
