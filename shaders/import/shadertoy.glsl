// What Shadertoy gives each pass.
#define __VERSION__ 300
#define GL_ES 1
#define HW_PERFORMANCE 1
#define iGlobalTime iTime

uniform float iTime;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform float iSampleRate;
uniform int iFrame;
uniform vec3 iResolution;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;

vec2 ag_frag_position() { return gl_FragCoord.xy; }
vec4 ag_color_over(sampler2D under) {
    return ag_discarded ? texelFetch(under, ivec2(gl_FragCoord.xy), 0) : ag_color;
}
