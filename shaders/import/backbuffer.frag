// Shows what a GLSL Sandbox shader drew. Its alpha is kept only for the next frame to read.
uniform sampler2D backbuffer;
void main() { gl_FragColor = texelFetch(backbuffer, ivec2(gl_FragCoord.xy), 0); }
