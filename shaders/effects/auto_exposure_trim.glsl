// A cell this many stops from the mean keeps half its weight, and one twice as far a seventeenth.
const float SPREAD = 4.0;

float level_of(vec4 sums) {
    return sums.r / max(sums.g, 1e-20);
}

vec4 effect(vec4 cell, vec2 uv) {
    float away = (level_of(cell) - level_of(mean(uv))) / SPREAD;
    return cell / (1.0 + (away * away) * (away * away));
}
