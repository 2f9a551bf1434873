// Precedes every imported shader: what older GLSL had built in.
#define texture2D texture
#define textureCube texture
#define texture2DLod textureLod
#define texture2DLodEXT textureLod
#define texture2DGradEXT textureGrad
#define texture2DProj textureProj
#define texture2DProjLod textureProjLod
#define GL_OES_standard_derivatives 1
#define GL_FRAGMENT_PRECISION_HIGH 1

uniform vec2 ag_resolution;

// For a constant power from 2 to 8.
float ag_whole_pow(float base, float power) {
    int n = int(power);
    float square = base * base, fourth = square * square;
    float low = ((n & 1) != 0 ? base : 1.0) * ((n & 2) != 0 ? square : 1.0);
    return n == 8 ? fourth * fourth : n >= 4 ? low * fourth : low;
}
