// For the edge below a pixel: how much of this pixel belongs to the one below, and how much of that
// one to this. Blue and alpha are the same for the edge on the left. Comments describe the first
// case, and the second swaps the axes. A pair of values is for the left and right ends of a run.

// A tap a quarter of the way to the next row reads two rows at once. In quarters, it gives:
const float NEITHER = 0.0, FAR_ROW = 1.0, NEAR_ROW = 3.0;

// The edge below a pixel, and the one on its left, which crosses that.
vec2 edges_at(vec2 uv, vec2 offset, bool swapped) {
    vec2 edges = source(uv + (swapped ? offset.yx : offset) * (1.0 / ag_size)).rg;
    return floor(4.0 * (swapped ? edges : edges.yx) + 0.5);
}

// Whether a crossing edge goes up (1) or down (-1). Both ways, or none, is 0.
vec2 turn_of(vec2 crossing) {
    return vec2(equal(crossing, vec2(NEAR_ROW))) - vec2(equal(crossing, vec2(FAR_ROW)));
}

// The true outline runs from the middle of each crossing edge to the middle of the run.
vec2 level_areas(vec2 ends, vec2 turns) {
    float run = ends.x + ends.y;
    vec2 near = max(0.5 - (ends - 0.5) / run, 0.0), far = max(0.5 - (ends + 0.5) / run, 0.0);
    vec2 areas = 0.5 * run * (near * near - far * far);
    return vec2(dot(areas, max(turns, 0.0)), dot(areas, max(-turns, 0.0)));
}

// A run of single steps ends where the outline has drifted half a pixel from the diagonal. `steeper`
// is 1 at an end that takes a taller step, and -1 at one that takes a longer step.
vec2 diagonal_areas(vec2 ends, vec2 steeper, float rise) {
    float run = ends.x + ends.y;
    vec2 drift = steeper * max(0.5 - ends / run, 0.0);
    float slope = max(1.0 + 0.5 * (steeper.x + steeper.y) / run, 0.5);
    vec2 heights = max(0.5 * slope + vec2(rise, -rise) * (drift.y - drift.x), 0.0);
    return heights * heights / (2.0 * slope);
}

vec2 areas_of(vec2 uv, bool swapped) {
    vec2 own = edges_at(uv, vec2(0.0, -0.25), swapped);
    if (own.x < NEAR_ROW)
        return vec2(0.0);
    vec2 next = edges_at(uv, vec2(1.0, -0.25), swapped);
    vec2 crossings = vec2(own.y, next.y), turns = turn_of(crossings), ends = vec2(0.5);
    bool is_diagonal = turns.x * turns.y < 0.0;
    float rise = is_diagonal ? turns.y : 0.0;

    // One loop follows either kind of run, because llvmpipe would run both of two.
    vec2 searching = vec2(own.y == NEITHER, next.y == NEITHER && next.x >= NEAR_ROW);
    vec4 places = vec4(0.0, -0.25, 1.0, -0.25);
    if (is_diagonal) {
        searching = vec2(1.0);
        places = vec4(0.0, 0.25, 0.0, -0.25) * rise;
    }
    vec2 lines = vec2(NEAR_ROW);
    do {
        places += vec4(-1.0, -rise, 1.0, rise);
        vec4 found = vec4(edges_at(uv, places.xy, swapped), edges_at(uv, places.zw, swapped));
        vec2 goes_on = step(NEAR_ROW, found.xz);
        // A tap to the right of a level run sees the end of the pixel before it.
        vec2 counts = searching * vec2(goes_on.x, is_diagonal ? goes_on.y : 1.0);
        ends += counts;
        lines = mix(lines, found.xz, searching);
        crossings = mix(crossings, found.yw, counts);
        searching *= goes_on * (is_diagonal ? vec2(1.0) : step(found.yw, vec2(NEITHER)));
    } while (searching != vec2(0.0) && places.x > -farthest);

    if (is_diagonal)
        return diagonal_areas(ends, vec2(equal(lines, vec2(NEITHER))) - vec2(equal(lines, vec2(FAR_ROW))), rise);

    // A crossing edge that goes on for a second pixel is a real corner, which stays sharp.
    turns = turn_of(crossings);
    vec2 nearer = ends.x < ends.y ? vec2(0.5 - ends.x, turns.x) : vec2(0.5 + ends.y, turns.y);
    bool is_corner = nearer.y != 0.0 && edges_at(uv, vec2(nearer.x, 1.5 * nearer.y - 0.5), swapped).y >= NEAR_ROW;
    return is_corner ? vec2(0.0) : level_areas(ends, turns);
}

// No area is over a half, so doubling them uses all 8 bits.
vec4 effect(vec2 uv) {
    return 2.0 * vec4(areas_of(uv, false), areas_of(uv, true));
}
