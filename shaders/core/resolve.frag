// Follows samples.glsl, and resolves a target with it. Desktop GL only.
uniform sampler2DMS stored;
out vec4 result;

void main() {
    for (int i = 0; i < samples; i++)
        add_sample(texelFetch(stored, ivec2(gl_FragCoord.xy), i));
    result = mean_of_samples();
}
