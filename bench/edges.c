/* How well antialiasing restores edges: the RMS error in sRGB codes, against 64 samples a pixel.
 * Each pattern fills a quarter of the picture. */
#include "bench/bench.h"

#include "base/numbers.h"
#include "bench/pmndrs.h"

#include <afterglow/readback.h>

#include <stdio.h>

static const AgShader patterns_frag = AG_SHADER(
    "uniform vec2 ag_resolution; uniform int side; out vec4 result;"
    "vec3 color_at(vec2 at) {"
    "  vec2 quarter = floor(2.0 * at / ag_resolution);"
    "  vec2 p = at - (quarter + 0.5) * 0.5 * ag_resolution + vec2(0.3, 0.17);"
    "  float r = length(p), turn = atan(p.y, p.x) / 6.2831853 + 0.003;"
    "  if (quarter == vec2(0, 1)) return fract(r / 23.0) < 0.5 ? vec3(0.9, 0.5, 0.1) : vec3(0.02, "
    "0.05, 0.3);"
    "  if (quarter == vec2(0, 0)) return vec3(abs(fract(turn * 23.0) - 0.5) * r < 2.7 ? 1.0 : "
    "0.01);"
    "  if (quarter == vec2(1, 0)) return vec3(fract(turn * 19.0) < 0.5 ? 0.8 : 0.05);"
    "  vec2 cell = floor(p / 40.0), q = p - 40.0 * cell - 20.0;"
    "  float a = 2.4 * cell.x + 0.9 * cell.y + 0.1;"
    "  q = abs(mat2(cos(a), sin(a), -sin(a), cos(a)) * q);"
    "  return max(q.x, q.y) < 13.0 ? 0.5 + 0.5 * sin(a * vec3(3, 5, 7)) : vec3(0.18);"
    "}"
    "void main() {"
    "  vec3 sum = vec3(0);"
    "  for (int i = 0; i < side * side; i++)"
    "    sum += color_at(floor(gl_FragCoord.xy) + (vec2(i % side, i / side) + 0.5) / float(side));"
    "  result = vec4(sum / float(side * side), 1);"
    "}");

static AgRenderTarget draw_patterns(const Bench *bench, int side) {
    AgRenderTarget target = ag_color_target(bench->width, bench->height, AG_FORMAT_RGBA16F);
    AgMaterial material = ag_material(patterns_frag);
    ag_material_set(&material, "side", ag_int(side));
    MUST_RENDER(bench->renderer, ag_render_pass(bench->renderer, &material, NULL, &target));
    return target;
}

/* Frees the image. */
static void list_errors(AgImage image, const AgImage *truth, char *text, size_t size) {
    double sums[4] = {0};
    for (int y = 0; y < truth->height; y++) {
        const uint8_t *got = ag_image_row(&image, y), *right = ag_image_row(truth, y);
        for (int i = 0; i < 4 * truth->width; i++)
            sums[2 * y / truth->height * 2 + i / 2 / truth->width] += pow(got[i] - right[i], 2);
    }
    double count = 0.75 * truth->width * truth->height;
    snprintf(text, size, "%.2f, %.2f, %.2f, %.2f", sqrt(sums[0] / count), sqrt(sums[1] / count),
             sqrt(sums[2] / count), sqrt(sums[3] / count));
    ag_image_free(&image);
}

static void compare_with_pmndrs(const Bench *bench, const AgRenderTarget *jagged, const char *job,
                                const AgImage *truth, char *errors, size_t size) {
    AgImage color = read_back(bench, ag_target_color(jagged), AG_FORMAT_RGBA32F), depth, result;
    MUST(ag_image_create(&depth, bench->width, bench->height, AG_FORMAT_R32F, &bench_error));
    double milliseconds;
    pmndrs_times(&color, &depth, &job, 1, &milliseconds);
    peer("pmndrs", milliseconds);
    char path[4096];
    snprintf(path, sizeof path, PMNDRS_FOLDER "/%s.png", job);
    MUST(ag_image_load(&result, path, &bench_error));
    list_errors(result, truth, errors, size);
    ag_image_free(&color);
    ag_image_free(&depth);
}

BENCH(edges) {
    const char *name = "jagged edges through smaa";
    if (!wanted(name))
        return;
    AgRenderTarget jagged = draw_patterns(bench, 1), smooth = draw_patterns(bench, 8);
    AgImage truth = read_back(bench, ag_target_color(&smooth), AG_FORMAT_SRGBA8);
    AgEffect effect = ag_effect("smaa");
    AgPicture picture = ag_image_picture(ag_target_color(&jagged));
    picture.chain = ag_chain(&effect, 1);
    picture_row(bench, name, &picture);

    char ours[40], theirs[40] = "not run";
    MUST_RENDER(bench->renderer, ag_render_picture(bench->renderer, &picture, NULL, &smooth));
    list_errors(read_back(bench, ag_target_color(&smooth), AG_FORMAT_SRGBA8), &truth, ours,
                sizeof ours);
    if (bench->peers)
        compare_with_pmndrs(bench, &jagged, "smaa", &truth, theirs, sizeof theirs);
    note("error on rings, tiles, spokes and wedges: %s; pmndrs %s", ours, theirs);
    ag_image_free(&truth);
}
