/* The effects that follow motion, and render scale, under a camera that turns. */
#include "bench/bench.h"

#include "base/numbers.h"
#include "bench/room.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Turns about the vertical by 16 pixels a frame at 1080p, and back. */
static AgStatus turn_camera(AgRenderer *renderer, const AgView *view, void *camera) {
    (void)renderer;
    ((AgCamera *)camera)->look_at[0] = 0.07f * (float)abs((int)(view->frame % 48) - 24);
    return AG_OK;
}

BENCH(effects_in_motion) {
    static const struct {
        const char *name, *chain;
    } jobs[] = {{"HDR taa, panning", "taa"},
                {"HDR motion-blur, panning", "motion-blur"},
                {"HDR taa from half the size, panning", "taa scale=0.5"},
                {"HDR upscale from half the size", "upscale"}};
    AgCamera camera = ag_perspective_camera(50, 0.1f, 100);
    for (int i = 0; i < AG_COUNT(jobs); i++) {
        if (!wanted(jobs[i].name))
            continue;
        Bench source = *bench;
        source.width /= strstr(jobs[i].name, "half") ? 2 : 1;
        source.height /= strstr(jobs[i].name, "half") ? 2 : 1;
        AgRenderTarget scene = draw_hdr_scene(&source, &camera);
        AgPicture picture = ag_image_picture(ag_target_color(&scene));
        picture.depth = ag_target_depth(&scene);
        picture.camera = &camera;
        picture.user = &camera;
        picture.update = turn_camera;
        picture.chain = parse_chain(bench, jobs[i].chain);
        picture_row(bench, jobs[i].name, &picture);
        ag_release(bench->renderer, scene.id);
    }
}

/* Spheres in a room, each pixel lit by 128 lamps. */
BENCH(render_scale) {
    static const AgShader lamps = AG_SHADER(
        "in vec3 world_position, world_normal; uniform vec3 ag_camera_position; out vec4 result;"
        "void main() { vec3 normal = normalize(world_normal), sum = vec3(0.02);"
        "  vec3 sight = normalize(ag_camera_position - world_position);"
        "  for (float i = 0.0; i < 128.0; i++) {"
        "    vec3 tint = fract(i * vec3(0.82, 0.67, 0.55));"
        "    vec3 to = tint * vec3(16.0, 3.0, 20.0) - vec3(8.0, 1.0, 16.0) - world_position;"
        "    vec3 way = normalize(to);"
        "    float gleam = pow(abs(dot(normal, normalize(way + sight))), 60.0);"
        "    sum += tint.yzx * abs(dot(normal, way)) * (0.1 + gleam) / dot(to, to); }"
        "  result = vec4(sum, 1.0); }");
    const char *name = "full stack on a heavy scene, scale=0.5";
    if (!wanted(name))
        return;
    AgMaterial material = ag_material(lamps);
    Room room;
    build_room(&room, &material);
    AgCamera camera = ag_perspective_camera(50, 0.1f, 100);
    AgPicture picture = ag_scene_picture(&room.scene, &camera);
    picture.user = &camera;
    picture.update = turn_camera;
    double milliseconds[2];
    for (int half = 0; half < 2; half++) {
        char text[256];
        snprintf(text, sizeof text,
                 "ssao;reflections;fog;taa scale=%g;motion-blur;auto-exposure;bloom;tonemap;grade;"
                 "vignette",
                 half ? 0.5 : 1);
        picture.chain = parse_chain(bench, text);
        milliseconds[half] =
            half ? picture_row(bench, name, &picture) : picture_time(bench, &picture);
    }
    note("%.2f of its time at full size", milliseconds[1] / milliseconds[0]);
    free_room(&room);
}
