/* Drawing a scene. */
#include "renderer/built_ins.h"
#include "renderer/draw.h"
#include "renderer/layers.h"
#include "renderer/programs.h"
#include "renderer/renderer.h"
#include "renderer/uniforms.h"
#include "scene/check.h"
#include "scene/geometry.h"
#include "scene/material.h"
#include "scene/walk.h"

/* This many like meshes in a row are worth a second program, which draws them all at once. */
enum { MIN_MERGED = 32 };
enum { REMEMBERED_MATERIALS = 256 };

typedef struct Listing {
    AgRenderer *renderer;
    const AgScene *scene;
    const AgCamera *camera;
    const AgRenderTarget *target;
    AgBuiltIns *built_ins;
    AgLayerMatrices layer_matrices;
    AgVariant variant; /* what all draws ask of their shaders */

    /* The latest mesh, which the next is likely to resemble. */
    AgDraw draw;
    const AgMaterial *material;
    unsigned features;
    bool mirrored;
    int run; /* how many meshes in a row have differed only in place and colour */

    AgDrawSetup newest;
    int setups[REMEMBERED_MATERIALS]; /* by the material's address: where its setup may be */
} Listing;

static AgUniformSource source_of(const Listing *listing, const AgScope *own) {
    AgScope built_in = {listing->built_ins->uniforms, listing->built_ins->count};
    return (AgUniformSource){listing->material->label, own, 1, built_in, listing->target};
}

static AgStatus find_program(Listing *listing, AgDrawSetup *setup) {
    const AgMaterial *material = setup->material;
    AgVariant variant = listing->variant;
    variant.features |= setup->features;
    AgProgram *program;
    AG_TRY(ag_material_program(listing->renderer, material, variant, listing->target, &program));
    setup->program = program;
    AgScope own = {material->uniforms, material->uniform_count};
    AgUniformSource source = source_of(listing, &own);
    return ag_gather_built_ins(listing->renderer, &source, setup);
}

static AgStatus gather_uniforms(Listing *listing, AgDrawSetup *setup) {
    static const AgUniform white = {"color", {.type = AG_TYPE_COLOR, .color = {1, 1, 1, 1}}};
    const AgMaterial *material = setup->material;
    bool is_plain = ag_plain_color(material);
    AgScope own = {is_plain && setup->features & AG_MERGED ? &white : material->uniforms,
                   material->uniform_count};
    AgUniformSource source = source_of(listing, &own);
    AG_TRY(ag_gather_uniforms(listing->renderer, &source, setup));
    return is_plain ? AG_OK : ag_check_spelling(listing->renderer, material, setup);
}

static bool same_shaders(const AgMaterial *a, const AgMaterial *b) {
    return a->blend == b->blend && a->depth_write == b->depth_write &&
           a->vertex.source == b->vertex.source && a->fragment.source == b->fragment.source &&
           ag_is_lit_image(a) == ag_is_lit_image(b);
}

static AgStatus add_setup(Listing *listing, int *index) {
    const AgMaterial *material = listing->material;
    AgDrawSetup setup = listing->newest;
    bool keeps_program = setup.material && setup.features == listing->features &&
                         same_shaders(setup.material, material);
    setup.material = material;
    setup.features = listing->features;
    AG_TRY(ag_material_state(listing->renderer, material, &listing->scene->stencil, listing->target,
                             &setup.state));
    setup.state.reversed_depth = listing->camera->reversed_depth;
    setup.state.mirrored = listing->mirrored;
    setup.state.clips = listing->variant.features & AG_CLIP_PLANE;
    if (!keeps_program)
        AG_TRY(find_program(listing, &setup));
    AG_TRY(gather_uniforms(listing, &setup));
    listing->newest = setup;
    return ag_list_setup(listing->renderer, &setup, index);
}

/* A material is usually checked and bound only once, however many meshes it has. */
static AgStatus find_setup(Listing *listing) {
    const AgDrawList *list = &listing->renderer->draws;
    int *index =
        &listing->setups[(uintptr_t)listing->material / sizeof(AgMaterial) % REMEMBERED_MATERIALS];
    const AgDrawSetup *known = *index < list->setups.count ? &list->setups.items[*index] : NULL;
    if (!known || known->material != listing->material || known->features != listing->features ||
        known->state.mirrored != listing->mirrored)
        AG_TRY(add_setup(listing, index));
    listing->draw.setup = *index;
    return AG_OK;
}

/* Which of the standard vertex shader's inputs and outputs the node has a use for. */
static unsigned features_of(const AgNode *node) {
    const AgGeometry *geometry = node->mesh.geometry, *instances = node->instances;
    const AgAttribute *scale = ag_find_attribute(instances, "instance_scale");
    bool has_color = ag_find_attribute(geometry, "color") || ag_find_attribute(instances, "color");
    return (has_color ? 0 : AG_NO_VERTEX_COLOR) |
           (geometry->primitive == AG_POINTS ? 0 : AG_NO_POINTS) |
           (ag_find_attribute(instances, "instance_position") ? AG_INSTANCE_POSITION : 0) |
           (ag_find_attribute(instances, "instance_rotation") ? AG_INSTANCE_ROTATION : 0) |
           (ag_find_attribute(instances, "instance_matrix") ? AG_INSTANCE_MATRIX : 0) |
           (!scale                   ? 0
            : scale->components == 1 ? AG_INSTANCE_SIZE
                                     : AG_INSTANCE_SCALE);
}

static bool is_mirrored(const float m[16]) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
               m[2] * (m[4] * m[9] - m[5] * m[8]) <
           0;
}

/* Turns the latest draws into one, unless their shaders need uniforms for each node. */
static AgStatus merge_run(Listing *listing) {
    AgDrawList *list = &listing->renderer->draws;
    AgDraw *run = &list->draws.items[list->draws.count - MIN_MERGED];
    AgDrawSetup setup = list->setups.items[listing->draw.setup];
    if (listing->material->vertex.source || setup.program->node_id >= 0 ||
        setup.state.blend != AG_BLEND_NONE)
        return AG_OK;
    setup.features |= AG_MERGED;
    AG_TRY(find_program(listing, &setup));
    if (setup.program->model >= 0 || setup.program->normal_matrix >= 0)
        return AG_OK;
    if (!AG_RESERVE(list->merged, MIN_MERGED))
        return AG_OUT_OF_MEMORY(&listing->renderer->error);
    run->first_merged = list->merged.count;
    for (; run->merged_count < MIN_MERGED; run->merged_count++)
        list->merged.items[list->merged.count++] = run[run->merged_count].place;
    list->draws.count -= MIN_MERGED - 1;
    AG_TRY(gather_uniforms(listing, &setup));
    return ag_list_setup(listing->renderer, &setup, &run->setup);
}

static AgStatus list_mesh(Listing *listing, const AgVisit *visit, int reprojection) {
    AgDrawList *list = &listing->renderer->draws;
    AgDraw *draw = &listing->draw;
    const AgNode *node = visit->node;
    const float *world = visit->world;
    const AgMaterial *material =
        listing->scene->override_material ? listing->scene->override_material : node->mesh.material;
    bool mirrored = is_mirrored(world) != listing->built_ins->mirrored;
    bool same_shape = node->mesh.geometry == draw->vertices.geometry && !node->instances &&
                      !draw->instances.geometry;
    bool alike =
        same_shape && mirrored == listing->mirrored && reprojection == draw->reprojection &&
        (material == listing->material || ag_differ_only_in_color(material, listing->material));
    const AgColor *color = ag_plain_color(material);
    draw->place.color = color ? *color : (AgColor){1, 1, 1, 1};
    listing->run = alike ? listing->run + 1 : 1;
    memcpy(draw->place.world, world, sizeof draw->place.world);
    if (alike && list->draws.items[list->draws.count - 1].merged_count > 0) {
        list->draws.items[list->draws.count - 1].merged_count++;
        return AG_PUSH(list->merged, draw->place) ? AG_OK
                                                  : AG_OUT_OF_MEMORY(&listing->renderer->error);
    }

    listing->material = material;
    listing->mirrored = mirrored;
    if (!same_shape)
        listing->features = features_of(node);
    AG_TRY(find_setup(listing));
    draw->vertices.geometry = node->mesh.geometry;
    draw->instances = (AgBuffers){.geometry = node->instances};
    draw->node_id = visit->id_owner ? visit->id_owner->id : 0;
    draw->reprojection = reprojection;
    const float *view = listing->built_ins->view_matrix;
    AG_TRY(ag_list_draw(listing->renderer, draw,
                        view[2] * world[12] + view[6] * world[13] + view[10] * world[14]));
    return listing->run == MIN_MERGED ? merge_run(listing) : AG_OK;
}

static AgStatus list_node(const AgVisit *visit, void *user) {
    Listing *listing = user;
    int reprojection = 0;
    if (listing->variant.velocity_slot)
        AG_TRY(ag_list_reprojection(listing->renderer, &listing->layer_matrices, visit,
                                    &reprojection));
    uint32_t mask = listing->camera->layer_mask;
    return !mask || mask & visit->layers ? list_mesh(listing, visit, reprojection) : AG_OK;
}

static AgStatus render(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                       const AgView *wanted, const AgSceneLayers *layers,
                       const AgRenderTarget *target) {
    AgView view;
    AgBuiltIns built_ins;
    if (!scene)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID, "there is no scene to render");
    AG_TRY(ag_camera_check(camera, &renderer->error));
    AG_TRY(ag_resolve_view(renderer, wanted, target, &view));
    AG_TRY(ag_scene_built_ins(renderer, &scene->light, camera, &view, target, &built_ins));
    Listing listing = {renderer, scene,      camera,
                       target,   &built_ins, .variant = {built_ins.features}};
    ag_draw_list_empty(&renderer->draws);
    if (layers && (layers->normal_slot || layers->velocity_slot)) {
        AG_TRY(ag_begin_layers(renderer, layers, camera, &view, target, &listing.layer_matrices,
                               &built_ins));
        listing.variant.normal_slot = layers->normal_slot;
        listing.variant.velocity_slot = layers->velocity_slot;
    }
    AG_TRY(ag_scene_walk(scene, list_node, &listing, &renderer->error));
    return ag_submit(renderer, &(AgSubmission){.target = target,
                                               .view = &view,
                                               .clear = scene->clear,
                                               .clear_depth = scene->clear_depth,
                                               .background = scene->background,
                                               .reversed_depth = camera->reversed_depth,
                                               .layers = ag_layer_attachments(listing.variant)});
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
