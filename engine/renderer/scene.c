/* Drawing a scene. */
#include "renderer/layers.h"
#include "renderer/outputs.h"
#include "renderer/renderer.h"
#include "scene/check.h"
#include "scene/walk.h"

#include <cglm/cglm.h>

enum { SCENE_UNIFORMS = AG_VIEW_UNIFORMS + 6 };
/* This many like meshes in a row are worth a second program, which draws them all at once. */
enum { MIN_INSTANCES = 32 };

typedef struct Listing {
    AgRenderer *renderer;
    const AgRenderTarget *target;
    bool reversed_depth;
    const AgSceneLayers *layers; /* or NULL */
    AgLayerMatrices layer_matrices;
    float view_matrix[16];
    AgUniform built_in[SCENE_UNIFORMS + AG_LAYER_UNIFORMS];
    const AgMaterial *material; /* of the latest draw, which the next is likely to share */
    AgDraw draw;
    int run; /* how many meshes in a row have differed only in place and colour */
} Listing;

static AgValue light_color(AgColor color) {
    return ag_vec3(color.r, color.g, color.b);
}

static AgValue projection_for(const AgGl *gl, const AgCamera *camera, const AgView *view) {
    float matrix[16];
    ag_camera_projection_matrix(camera, view, matrix);
    /* From -1..1 to the 0..1 that reversed depth is clipped to. */
    for (int i = 0; camera->reversed_depth && gl->api.ClipControl && i < 16; i += 4)
        matrix[i + 2] = (matrix[i + 2] + matrix[i + 3]) / 2;
    return ag_mat4(matrix);
}

static void set_built_ins(Listing *listing, const AgScene *scene, const AgCamera *camera,
                          const AgView *view) {
    vec3 light;
    memcpy(light, scene->light.direction, sizeof light);
    glm_vec3_normalize(light);
    ag_camera_view_matrix(camera, listing->view_matrix);
    ag_view_uniforms(view, listing->built_in);
    AgUniform *next = listing->built_in + AG_VIEW_UNIFORMS;
    *next++ = (AgUniform){"ag_view", ag_mat4(listing->view_matrix)};
    *next++ = (AgUniform){"ag_projection", projection_for(&listing->renderer->gl, camera, view)};
    *next++ = (AgUniform){"ag_camera_position",
                          ag_vec3(camera->position[0], camera->position[1], camera->position[2])};
    *next++ = (AgUniform){"ag_light_direction", ag_vec3(light[0], light[1], light[2])};
    *next++ = (AgUniform){"ag_light_color", light_color(scene->light.color)};
    *next = (AgUniform){"ag_ambient_color", light_color(scene->light.ambient)};
}

static AgStatus gather_uniforms(Listing *listing, AgDraw *draw) {
    static const AgUniform white = {"color", {.type = AG_TYPE_COLOR, .color = {1, 1, 1, 1}}};
    const AgMaterial *material = listing->material;
    AgScope own = {material->uniforms, material->uniform_count};
    if (draw->instance_count > 0 && ag_plain_color(material))
        own.uniforms = &white;
    AgUniformSource source = {
        material->label,
        &own,
        1,
        {listing->built_in, SCENE_UNIFORMS + (listing->layers ? AG_LAYER_UNIFORMS : 0)},
        listing->target};
    return ag_gather_uniforms(listing->renderer, draw->program, &source, &draw->bindings);
}

static AgStatus switch_material(Listing *listing, const AgMaterial *material) {
    AgRenderer *renderer = listing->renderer;
    AgDraw *draw = &listing->draw;
    const AgMaterial *previous = listing->material;
    AG_TRY(ag_material_state(renderer, material, listing->target, &draw->state));
    draw->state.reversed_depth = listing->reversed_depth;
    if (!previous || previous->blend != material->blend ||
        previous->depth_write != material->depth_write ||
        previous->vertex.source != material->vertex.source ||
        previous->fragment.source != material->fragment.source) {
        AgProgram *program;
        AG_TRY(ag_material_program(renderer, material, AG_DRAW_MESH, listing->layers,
                                   listing->target, &program));
        draw->program = program;
    }
    listing->material = material;
    return gather_uniforms(listing, draw);
}

static bool is_mirrored(const float m[16]) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
               m[2] * (m[4] * m[9] - m[5] * m[8]) <
           0;
}

/* Turns the latest draws into one, unless their shaders need uniforms for each node. */
static AgStatus merge_run(Listing *listing) {
    AgRenderer *renderer = listing->renderer;
    AgDrawList *list = &renderer->draws;
    AgDraw *run = &list->draws.items[list->draws.count - MIN_INSTANCES];
    if (listing->material->vertex.source || run->program->node_id >= 0 ||
        run->state.blend != AG_BLEND_NONE)
        return AG_OK;
    AgProgram *program;
    AG_TRY(ag_material_program(renderer, listing->material, AG_DRAW_INSTANCES, listing->layers,
                               listing->target, &program));
    if (program->model >= 0 || program->normal_matrix >= 0)
        return AG_OK;
    if (!AG_RESERVE(list->instances, MIN_INSTANCES))
        return AG_OUT_OF_MEMORY(&renderer->error);
    run->program = program;
    run->first_instance = list->instances.count;
    for (; run->instance_count < MIN_INSTANCES; run->instance_count++)
        list->instances.items[list->instances.count++] = run[run->instance_count].place;
    list->draws.count -= MIN_INSTANCES - 1;
    return gather_uniforms(listing, run);
}

static AgStatus list_node(const AgVisit *visit, void *user) {
    Listing *listing = user;
    const AgNode *node = visit->node;
    const float *world = visit->world;
    int reprojection = 0;
    if (listing->layers && listing->layers->velocity_slot)
        AG_TRY(ag_list_reprojection(listing->renderer, &listing->layer_matrices, visit,
                                    &reprojection));
    AgDrawList *list = &listing->renderer->draws;
    AgDraw *draw = &listing->draw;
    bool mirrored = is_mirrored(world);
    const AgMaterial *material = node->mesh.material;
    bool alike =
        node->mesh.geometry == draw->geometry && mirrored == draw->state.mirrored &&
        reprojection == draw->reprojection &&
        (material == listing->material || ag_differ_only_in_color(material, listing->material));
    const AgColor *color = ag_plain_color(material);
    draw->place.color = color ? *color : (AgColor){1, 1, 1, 1};
    listing->run = alike ? listing->run + 1 : 1;
    memcpy(draw->place.world, world, sizeof draw->place.world);
    if (alike && list->draws.items[list->draws.count - 1].instance_count > 0) {
        list->draws.items[list->draws.count - 1].instance_count++;
        return AG_PUSH(list->instances, draw->place) ? AG_OK
                                                     : AG_OUT_OF_MEMORY(&listing->renderer->error);
    }

    if (material != listing->material)
        AG_TRY(switch_material(listing, material));
    draw->geometry = node->mesh.geometry;
    draw->node_id = node->id;
    draw->reprojection = reprojection;
    draw->state.mirrored = mirrored;
    const float *view = listing->view_matrix;
    AG_TRY(ag_list_draw(listing->renderer, draw,
                        view[2] * world[12] + view[6] * world[13] + view[10] * world[14]));
    return listing->run == MIN_INSTANCES ? merge_run(listing) : AG_OK;
}

static AgStatus render(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                       const AgView *wanted, const AgSceneLayers *layers,
                       const AgRenderTarget *target) {
    AgView view;
    if (!scene)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID, "there is no scene to render");
    AG_TRY(ag_camera_check(camera, &renderer->error));
    AG_TRY(ag_resolve_view(renderer, wanted, target, &view));
    Listing listing = {renderer, target, camera->reversed_depth};
    set_built_ins(&listing, scene, camera, &view);
    ag_draw_list_empty(&renderer->draws);
    unsigned layer_bits = 0;
    if (layers && (layers->normal_slot || layers->velocity_slot)) {
        AG_TRY(ag_begin_layers(renderer, layers, camera, &view, target, &listing.layer_matrices,
                               listing.built_in + SCENE_UNIFORMS));
        listing.layers = layers;
        layer_bits = ag_layer_attachments(layers->normal_slot, layers->velocity_slot);
    }
    AG_TRY(ag_scene_walk(scene, list_node, &listing, &renderer->error));
    return ag_submit(renderer, &(AgSubmission){.target = target,
                                               .view = &view,
                                               .clear = scene->clear,
                                               .background = scene->background,
                                               .reversed_depth = camera->reversed_depth,
                                               .layers = layer_bits});
}

AgStatus ag_render_layers(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                          const AgView *view, const AgSceneLayers *layers,
                          const AgRenderTarget *target) {
    target = ag_destination(renderer, target);
    ag_enter(renderer);
    return ag_leave(renderer,
                    target ? render(renderer, scene, camera, view, layers, target) : AG_OK);
}

AgStatus ag_render_view(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                        const AgView *view, const AgRenderTarget *target) {
    return ag_render_layers(renderer, scene, camera, view, NULL, target);
}

AgStatus ag_render(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                   const AgRenderTarget *target) {
    return ag_render_view(renderer, scene, camera, NULL, target);
}
