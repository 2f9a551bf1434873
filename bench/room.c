#include "bench/room.h"

#include "base/numbers.h"

void build_room(Room *room, const AgMaterial *material) {
    MUST(ag_sphere_geometry(&room->sphere, 0.6f, 48, &bench_error));
    MUST(ag_box_geometry(&room->walls, 40, 40, 40, &bench_error));
    for (int i = 0; i < AG_COUNT(room->nodes); i++) {
        AgNode *node = &room->nodes[i];
        *node = ag_node(i ? &room->sphere : &room->walls, material);
        node->position[0] = i ? (float)(i * 5 % 7) - 3 : 0;
        node->position[1] = i ? -0.6f : 18.8f;
        node->position[2] = i ? 2 - (float)i : 0;
    }
    room->scene = ag_scene(room->nodes, AG_COUNT(room->nodes));
}

void free_room(Room *room) {
    ag_geometry_free(&room->sphere);
    ag_geometry_free(&room->walls);
}

AgRenderTarget draw_hdr_scene(const Bench *bench, const AgCamera *camera) {
    static const AgShader backdrop =
        AG_SHADER("uniform sampler2D photo; uniform vec2 ag_resolution; out vec4 result;"
                  "void main() { vec3 c = texture(photo, gl_FragCoord.xy / ag_resolution).rgb;"
                  "result = vec4(c * (1.0 + 4.0 * c * c), 1.0); }");
    AgMaterial material = ag_material(backdrop);
    ag_material_set_texture(&material, "photo", ag_texture_from_image(bench->photo));
    Room room;
    build_room(&room, &material);
    AgRenderTarget target = ag_color_target(bench->width, bench->height, AG_FORMAT_RGBA16F);
    target.depth = AG_DEPTH_TEXTURE;
    MUST_RENDER(bench->renderer, ag_render(bench->renderer, &room.scene, camera, &target));
    free_room(&room);
    return target;
}
