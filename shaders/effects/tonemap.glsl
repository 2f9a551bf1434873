// Matrices are written by row, and so multiply from the right.

// Stephen Hill's fit of the ACES reference and output transforms. Dividing by 0.6, as three.js
// does, keeps middle grey about where it was.
vec3 aces(vec3 light) {
    const mat3 to_working = mat3(0.59719, 0.35458, 0.04823,
                                 0.07600, 0.90834, 0.01566,
                                 0.02840, 0.13383, 0.83777) / 0.6;
    const mat3 to_display = mat3( 1.60475, -0.53108, -0.07367,
                                 -0.10208,  1.10813, -0.00605,
                                 -0.00327, -0.07276,  1.07602);
    vec3 x = light * to_working;
    return ((x + 0.0245786) * x - 0.000090537) / ((0.983729 * x + 0.4329510) * x + 0.238081) * to_display;
}

// Troy Sobotka's AgX in Rec. 2020, with the matrices of Filament and three.js; `inset` includes the
// step from Rec. 709. Its sigmoid of the logarithm and its power of 2.2 are fits, each within 0.0001.
vec3 agx(vec3 light) {
    const mat3 inset = mat3(0.54481208, 0.37379744, 0.08138096,
                            0.14041935, 0.75410778, 0.10539675,
                            0.08881714, 0.17885976, 0.73231543);
    const mat3 to_display = mat3( 1.6605, -0.5876, -0.0728,
                                 -0.1246,  1.1329, -0.0083,
                                 -0.0182, -0.1006,  1.1187);
    vec3 x = clamp(light * inset, exp2(-12.47393), exp2(4.026069)), s = sqrt(x), top, bottom;
    // agx_contrast, from tools/fit_curves.py
    top = ((20.1767847 * x + 2167.26349) * x + 4.72822163) * s + ((-172.052293 * x - 130.200303) * x - 0.048225334);
    bottom = (1515.33796 * x + 19.6170398) * s + ((10.7796231 * x + 855.091473) * x + 1.0);
    x = top / bottom;
    // Its outset matrix only pushes each channel away from one grey.
    x = max(1.26843034 * x - dot(x, vec3(0.14132976, 0.11060664, 0.01649394)), 0.0);
    vec3 xx = x * x;
    // agx_power, from tools/fit_curves.py
    top = (0.141653878 * xx + 0.598237261) * x + (2.0468281 * xx - 0.00579847301);
    bottom = 1.78094907 * x + 1.0;
    return top * (x / bottom) * to_display;
}

// Khronos PBR Neutral. Holding the toe and the peak at their knees takes the place of its cases.
vec3 neutral(vec3 light) {
    float toe = min(min(light.r, light.g), min(light.b, 0.08));
    float offset = toe - 6.25 * toe * toe;
    float peak = max(max(max(light.r, light.g), light.b) - offset, 0.76);
    // The new peak is top / bottom, and white / (bottom + white) of the colour fades to it. In this
    // form, no division waits for another.
    float top = peak - 0.5776, bottom = peak - 0.52, white = 0.15 * (peak - 0.76) * (peak - 0.76);
    return (light - offset) * (top / (peak * (bottom + white))) + top * white / (bottom * (bottom + white));
}

vec4 effect(vec4 color, vec2 uv) {
    float coverage = clamp(color.a, 0.0, 1.0);
    vec3 light = clamp(color.rgb * (1.0 / max(coverage, 1e-9)), 0.0, 65504.0);
    vec3 shown;
    if (operator == 0)
        shown = light / (1.0 + light);
    else if (operator == 1)
        shown = aces(light);
    else if (operator == 2)
        shown = agx(light);
    else
        shown = neutral(light);
    return vec4(clamp(shown, 0.0, 1.0) * coverage, color.a);
}
