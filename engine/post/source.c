#include "post/source.h"

#include "base/numbers.h"
#include "post/crop.h"
#include "post/depth.h"
#include "post/motion.h"
#include "post/resample.h"
#include "renderer/services.h"

#include "derive_normals.glsl.h"

#include <stdio.h>
#include <string.h>

static AgLayer add_drawing(AgPlan *plan) {
    const AgPicture *picture = plan->picture;
    AgEncoding encoding = picture->draw ? picture->draw_encoding : AG_ENCODING_LINEAR;
    if ((unsigned)encoding > AG_ENCODING_DISPLAY)
        return ag_plan_fail(plan, AG_ERROR_INVALID, "the picture's draw_encoding is out of range");
    int samples = 1;
    if (!ag_plan_try(plan, ag_sample_count(plan->renderer, picture->samples, &samples)))
        return 0;
    return ag_plan_add(
        plan, (AgLayerSpec){AG_FROM_DRAWING, .step = {.label = "source", .encoding = encoding},
                            .grid = ag_grid_of_size(plan->view->width, plan->view->height),
                            .unbounded = true, .samples = samples});
}

AgLayer ag_plan_source_color(AgPlan *plan) {
    const AgPicture *picture = plan->picture;
    memcpy(plan->source.jitter, plan->view->jitter, sizeof plan->source.jitter);
    if (picture->scene && !picture->draw && !picture->camera)
        return ag_plan_fail(plan, AG_ERROR_INVALID, "the picture has a scene but no camera");
    if (ag_is_drawn(picture))
        plan->source.color = add_drawing(plan);
    else if (picture->image.id)
        plan->source.color = ag_plan_plain_texture(plan, ag_plan_crop(plan, picture->image));
    return plan->source.color;
}

const AgTexture *ag_source_texture(const AgPicture *picture, AgContent content) {
    const AgTexture *textures[] = {&picture->image, &picture->depth, &picture->ids,
                                   &picture->normals, &picture->velocity};
    return textures[content];
}

static bool is_supplied(const AgPicture *picture, AgContent content) {
    if (!ag_is_drawn(picture))
        return ag_source_texture(picture, content)->id;
    if (picture->draw && content == AG_CONTENT_NORMALS)
        return picture->draws_normals;
    return !picture->draw || content != AG_CONTENT_VELOCITY || picture->draws_velocity;
}

bool ag_source_has(const AgPicture *picture, AgContent content) {
    /* Raw depth means nothing without its camera. */
    if (content == AG_CONTENT_DEPTH && !picture->camera && !ag_depth_is_distance(picture))
        return false;
    return is_supplied(picture, content) ||
           (content >= AG_CONTENT_NORMALS && ag_source_has(picture, AG_CONTENT_DEPTH));
}

bool ag_plan_has_source(const AgPlan *plan, AgContent content) {
    return ag_content_name(content) && ag_source_has(plan->picture, content);
}

static AgLayer refuse(AgPlan *plan, AgContent content) {
    if (content != AG_CONTENT_IDS && is_supplied(plan->picture, AG_CONTENT_DEPTH))
        return ag_plan_fail(plan, AG_ERROR_INVALID,
                            "it needs the camera that the depth was drawn with; set the picture's");
    char message[160];
    const char *name = ag_content_name(content);
    snprintf(message, sizeof message,
             "it needs %s, and the source has none; draw a scene, or set the picture's `%s`%s",
             name, name, content >= AG_CONTENT_NORMALS ? " or `depth`" : "");
    return ag_plan_fail(plan, AG_ERROR_INVALID, message);
}

static AgLayer add_attachment(AgPlan *plan, AgContent content) {
    static const AgFormat formats[] = {AG_FORMAT_NONE, AG_FORMAT_R32F, AG_FORMAT_ID,
                                       AG_FORMAT_RGBA16F, AG_FORMAT_RGBA16F};
    AgLayer drawing = plan->source.color;
    plan->source.wanted[content] = true;
    return ag_plan_add(plan, (AgLayerSpec){AG_FROM_ALIAS,
                                           .step = {.input = drawing, .format = formats[content]},
                                           .grid = ag_layer(plan, drawing)->grid,
                                           .content = content, .is_data = true});
}

/* The texture covers the image, whatever its own size and shape. */
static AgLayer add_texture(AgPlan *plan, AgContent content) {
    AgLayer layer =
        ag_plan_data(plan, ag_plan_crop(plan, *ag_source_texture(plan->picture, content)));
    if (!layer)
        return 0;
    AgGrid grid = ag_layer(plan, layer)->grid;
    AgGrid image = plan->source.color ? ag_layer(plan, plan->source.color)->grid : grid;
    AgGrid placed = ag_grid_placed(image, plan->view, plan->picture->fit);
    for (int axis = 0; axis < 2; axis++) {
        double ratio = grid.extent[axis] / image.extent[axis];
        grid.extent[axis] = placed.extent[axis] * ratio;
        grid.offset[axis] = placed.offset[axis] * ratio;
    }
    return ag_plan_alias(plan, layer, grid);
}

static AgLayer derive_normals(AgPlan *plan) {
    AgLayer depth = ag_plan_source(plan, AG_CONTENT_DEPTH);
    AgLayer normals = ag_plan_step(plan, (AgStep){"normals",
                                                  AG_KIND_GATHER,
                                                  &derive_normals_glsl,
                                                  depth,
                                                  {AG_WIDEST_SLOPE, AG_WIDEST_SLOPE},
                                                  .like = depth});
    ag_plan_define_int(plan, "WIDEST", AG_WIDEST_SLOPE);
    return normals;
}

/* Where no node has moved, the camera accounts for all of a scene's velocity. */
static bool gives_velocity(AgPlan *plan) {
    return ag_plan_scene(plan) ? ag_plan_nodes_moved(plan)
                               : is_supplied(plan->picture, AG_CONTENT_VELOCITY);
}

bool ag_plan_may_move(AgPlan *plan) {
    AgMatrices camera = ag_plan_matrices(plan);
    return gives_velocity(plan) || !ag_same_floats(camera.view, camera.previous_view, 16) ||
           !ag_same_floats(camera.projection, camera.previous_projection, 16);
}

/* The layer as the source itself gives it, or 0 if it does not. */
static AgLayer add_supplied(AgPlan *plan, AgContent content) {
    const AgPicture *picture = plan->picture;
    bool supplied =
        content == AG_CONTENT_VELOCITY ? gives_velocity(plan) : is_supplied(picture, content);
    return supplied ? (ag_is_drawn(picture) ? add_attachment : add_texture)(plan, content) : 0;
}

static AgLayer add_layer(AgPlan *plan, AgContent content) {
    AgLayer layer = add_supplied(plan, content);
    if (content == AG_CONTENT_DEPTH)
        ag_plan_describe_depth(plan, layer);
    if (content == AG_CONTENT_VELOCITY)
        return ag_plan_complete_velocity(plan, layer, false);
    return layer || content != AG_CONTENT_NORMALS ? layer : derive_normals(plan);
}

AgLayer ag_plan_nearest_velocity(AgPlan *plan) {
    if (!ag_source_has(plan->picture, AG_CONTENT_VELOCITY))
        return refuse(plan, AG_CONTENT_VELOCITY);
    return ag_plan_complete_velocity(plan, add_supplied(plan, AG_CONTENT_VELOCITY), true);
}

AgLayer ag_plan_source(AgPlan *plan, AgContent content) {
    if (content == AG_CONTENT_COLOR || !ag_content_name(content))
        return ag_plan_fail(plan, AG_ERROR_INVALID,
                            "ag_plan_source gives depth, ids, normals or velocity");
    AgLayer *layer = &plan->source.layers[content];
    if (*layer || plan->status != AG_OK)
        return *layer;
    if (!ag_source_has(plan->picture, content))
        return refuse(plan, content);
    *layer = add_layer(plan, content);
    if (*layer)
        ag_layer(plan, *layer)->is_data = true;
    return *layer;
}

const AgScene *ag_plan_scene(const AgPlan *plan) {
    return plan->picture->draw ? NULL : plan->picture->scene;
}

void ag_plan_jitter(AgPlan *plan, float pixels[2]) {
    AgView view = *plan->view;
    if (ag_is_drawn(plan->picture) && view.jitter[0] == 0 && view.jitter[1] == 0) {
        ag_view_jitter(&view);
        /* A pixel's own samples cover it already, and need only move into the gaps between them. */
        const AgLayerSpec *drawing = ag_layer(plan, plan->source.color);
        for (int axis = 0; axis < 2 && drawing->view == plan->view; axis++)
            view.jitter[axis] /= sqrtf((float)ag_max(drawing->samples, 1));
    }
    memcpy(plan->source.jitter, view.jitter, sizeof view.jitter);
    memcpy(pixels, view.jitter, sizeof view.jitter);
}

/* The colour attachment that a drawing writes this layer to, or 0. */
static int slot_of(const AgPlan *plan, AgContent content) {
    const AgPicture *picture = plan->picture;
    const bool *wanted = plan->source.wanted;
    bool normals = picture->draw ? picture->draws_normals : wanted[AG_CONTENT_NORMALS];
    bool velocity = picture->draw ? picture->draws_velocity : wanted[AG_CONTENT_VELOCITY];
    if (content == AG_CONTENT_NORMALS)
        return normals;
    if (content == AG_CONTENT_VELOCITY)
        return velocity ? normals + 1 : 0;
    return content == AG_CONTENT_IDS && wanted[content] ? normals + velocity + 1 : 0;
}

void ag_source_storage(const AgPlan *plan, AgRenderTarget *target) {
    target->label = "picture";
    target->encoding = ag_layer(plan, plan->source.color)->step.encoding;
    target->depth = plan->source.has_depth ? AG_DEPTH_TEXTURE : AG_DEPTH_RENDERBUFFER;
    target->samples = ag_layer(plan, plan->source.color)->block > 1 ? 1 : plan->picture->samples;
    target->hdr_resolve = plan->picture->hdr_resolve;
    target->multisample_data = true;
    target->stencil = plan->picture->stencil;
    for (AgContent content = AG_CONTENT_IDS; content <= AG_CONTENT_VELOCITY; content++)
        if (slot_of(plan, content))
            target->extra[slot_of(plan, content) - 1] =
                content == AG_CONTENT_IDS ? AG_FORMAT_ID : AG_FORMAT_RGBA16F;
}

AgTexture ag_source_attachment(const AgPlan *plan, const AgRenderTarget *target,
                               AgContent content) {
    return content == AG_CONTENT_DEPTH ? ag_target_depth(target)
                                       : ag_target_attachment(target, slot_of(plan, content));
}

AgStatus ag_draw_source(AgPlan *plan, AgBox box, const AgRenderTarget *target) {
    const AgPicture *picture = plan->picture;
    const AgLayerSpec *drawing = ag_layer(plan, plan->source.color);
    AgView view = *drawing->view;
    view.tile = ag_rect_of_box(box, view.height);
    memcpy(view.jitter, plan->source.jitter, sizeof view.jitter);
    view = ag_view_multiplied(view, ag_max(drawing->block, 1));
    if (picture->draw) {
        int depth = ag_suspend(plan->renderer);
        ag_before_callback(plan->renderer);
        AgStatus status = picture->draw(plan->renderer, &view, target, picture->user);
        ag_resume(plan->renderer, depth);
        return ag_callback_status(plan->renderer, status, "draw");
    }
    /* The target holds nothing of use, so a scene that does not clear starts transparent. */
    AgScene scene = *picture->scene;
    if (!scene.clear)
        scene.background = (AgColor){0};
    scene.clear = true;
    AgSceneLayers layers = {slot_of(plan, AG_CONTENT_NORMALS), slot_of(plan, AG_CONTENT_VELOCITY)};
    if (layers.velocity_slot)
        ag_describe_last_frame(plan, drawing->view, &layers);
    return ag_render_layers(plan->renderer, &scene, picture->camera, &view, &layers, target);
}
