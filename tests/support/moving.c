#include "support/moving.h"

enum { SPOKES = 24 };

AgNode *add_spokes(Stage *stage, AgColor color, float width) {
    static float corners[SPOKES][6][3];
    static AgGeometry wheel;
    for (int i = 0; i < SPOKES * 6; i++) {
        int spoke = i / 6;
        float angle = 0.04f + 6.2831853f * (float)spoke / SPOKES;
        float out = "011010"[i % 6] == '1' ? 1 : 0.1f;
        float aside = "001011"[i % 6] == '1' ? width / 2 : -width / 2;
        corners[spoke][i % 6][0] = out * cosf(angle) - aside * sinf(angle);
        corners[spoke][i % 6][1] = out * sinf(angle) + aside * cosf(angle);
    }
    wheel = ag_geometry(AG_TRIANGLES, SPOKES * 6);
    ag_geometry_set_attribute(&wheel, "position", 3, &corners[0][0][0]);
    AgNode *node = add_square(stage, 0, 3.8f, 4);
    stage->materials[stage->scene.node_count - 1] = ag_unlit_material(color);
    node->mesh.geometry = &wheel;
    return node;
}

AgNode *add_checks(Stage *stage, int count, float side, float distance, bool smooth) {
    static const AgShader shader = AG_SHADER(
        "in vec2 uv; uniform float count, filtered; out vec4 result;"
        "vec3 color(vec2 cell) {"
        "  return fract(cell.x * vec3(0.5, 0.37, 0.21) + cell.y * vec3(0.5, 0.62, 0.45) + 0.103); }"
        "void main() { vec2 at = uv * count, edge = round(at), cell = edge - 1.0;"
        "  vec2 f = clamp((at - edge) / (fwidth(at) * filtered + 1e-6) + 0.5, 0.0, 1.0);"
        "  result = vec4(0.03 + 0.7 * mix(mix(color(cell), color(vec2(edge.x, cell.y)), f.x),"
        "    mix(color(vec2(cell.x, edge.y)), color(edge), f.x), f.y), 1.0); }");
    AgNode *node = add_square(stage, 0, side, distance);
    AgMaterial *material = &stage->materials[stage->scene.node_count - 1];
    *material = ag_material(shader);
    ag_material_set(material, "count", ag_float((float)count));
    ag_material_set(material, "filtered", ag_float(smooth));
    return node;
}

void slide_camera(Stage *stage, float x, float y) {
    stage->camera.position[0] = stage->camera.look_at[0] = x;
    stage->camera.position[1] = stage->camera.look_at[1] = y;
}

AgImage reference_of(AgPicture picture, const AgView *view) {
    picture.chain.count = 0;
    picture.samples = 1;
    AgView plain = ag_view(view->width, view->height);
    RENDERS(ag_chain_state_create(renderer, &plain.state));
    AgImage image =
        render_frame(&picture, &plain, (AgTiles){.format = AG_FORMAT_RGBA8, .supersample = 8});
    ag_chain_state_destroy(renderer, plain.state);
    return image;
}

double rms_error(const AgImage *a, const AgImage *b) {
    double sum = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            for (int c = 0; c < 3; c++)
                sum += pow(bytes_at(a, x, y)[c] - bytes_at(b, x, y)[c], 2);
    return sqrt(sum / (3.0 * a->width * a->height));
}
