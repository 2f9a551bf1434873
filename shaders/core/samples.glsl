// The mean of a pixel's samples. If `weighs` is set, they count as a Reinhard curve would show them,
// so that one bright sample cannot fill its pixel. Coverage stays the plain mean.
vec4 weighted = vec4(0.0);
float coverage = 0.0;

void add_sample(vec4 color) {
    color = weighs ? ag_finite(color) : color;
    vec3 straight = ag_straight(color);
    weighted += weighs ? color / (1.0 + max(max(straight.r, straight.g), max(straight.b, 0.0))) : color;
    coverage += color.a;
}

vec4 mean_of_samples() {
    float scale = weighs && weighted.a > 0.0 ? coverage / weighted.a : 1.0;
    return vec4(weighted.rgb * scale, coverage) / float(samples);
}
