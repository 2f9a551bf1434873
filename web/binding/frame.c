/* The renderer, and drawing a frame. */
#include "binding.h"

#include "premultiply.glsl.h"

Web web;

/* clang-format off */
EM_JS(bool, page_draw, (uint32_t framebuffer, int width, int height, const float *projection, int attachments), {
    return Module["draw"](framebuffer, width, height, HEAPF32.slice(projection >> 2, (projection >> 2) + 16), attachments);
})
/* clang-format on */

AgStatus with_message(AgStatus status) {
    if (status != AG_OK)
        ag_set_error(&web.error, status, "%s", ag_renderer_error(web.renderer));
    return status;
}

EXPORT const char *web_error(void) {
    return web.error.message;
}

/* In a page, a loader only says that the current context is to be used. */
static AgGlFunction load_function(const char *name) {
    (void)name;
    return NULL;
}

EXPORT AgStatus web_create_renderer(bool exclusive) {
    AgRendererOptions options = {.loader = load_function, .exclusive = exclusive};
    return ag_renderer_create(&web.renderer, &options, &web.error);
}

EXPORT void web_destroy_renderer(bool lost) {
    if (lost && web.renderer)
        ag_renderer_abandon(web.renderer);
    ag_renderer_destroy(web.renderer);
    web.renderer = NULL;
}

/* The result lasts until the next call. A format of 0 is depth. */
EXPORT const AgTexture *web_texture(uint32_t name, int width, int height, AgFormat format,
                                    AgEncoding encoding) {
    static AgTexture texture;
    texture =
        format ? ag_host_texture(name, width, height, format) : ag_host_depth(name, width, height);
    texture.encoding = encoding;
    return &texture;
}

static AgStatus draw(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                     void *user) {
    (void)user;
    uint32_t framebuffer;
    float projection[16];
    AG_TRY(ag_target_gl_framebuffer(renderer, target, &framebuffer));
    ag_camera_projection_matrix(&web.camera, view, projection);
    int attachments = 1;
    while (attachments < AG_MAX_ATTACHMENTS && target->extra[attachments - 1])
        attachments++;
    return page_draw(framebuffer, target->width, target->height, projection, attachments)
               ? AG_OK
               : ag_fail(renderer, AG_ERROR_CANCELLED, "the scene's draw() failed");
}

/* Starts the description of a frame's source, which the next two calls add to. */
EXPORT void web_source(bool is_drawn, int samples, bool stencil, AgFit fit, float near_distance,
                       float far_distance) {
    web.picture = is_drawn ? ag_drawn_picture(draw, NULL) : ag_image_picture((AgTexture){0});
    web.picture.samples = samples;
    web.picture.stencil = stencil;
    web.picture.fit = fit;
    web.picture.depth_range[0] = near_distance;
    web.picture.depth_range[1] = far_distance;
    /* Until a camera is given, distances are seen through the command's default one. */
    web.camera = ag_perspective_camera(50, 0.1f, 1000);
    web.picture.camera = far_distance > 0 ? &web.camera : NULL;
}

EXPORT void web_source_layer(AgContent content, const AgTexture *texture) {
    AgPicture *picture = &web.picture;
    AgTexture *layers[] = {&picture->image, &picture->depth, &picture->ids, &picture->normals,
                           &picture->velocity};
    *layers[content] = *texture;
    layers[content]->label = ag_content_name(content);
}

/* `matrices` holds the projection, then the camera's place in the world. */
EXPORT void web_source_camera(const float matrices[32], float aspect, float far_plane,
                              float log_depth) {
    const float *world = matrices + 16;
    AgCamera *camera = &web.camera;
    *camera = (AgCamera){AG_CUSTOM_PROJECTION, .far_plane = far_plane, .aspect = aspect,
                         .log_depth = log_depth};
    for (int i = 0; i < 16; i++)
        camera->matrix[i] = matrices[i];
    for (int axis = 0; axis < 3; axis++) {
        camera->position[axis] = world[12 + axis];
        camera->look_at[axis] = world[12 + axis] - world[8 + axis];
        camera->up[axis] = world[4 + axis];
    }
    web.picture.camera = camera;
}

EXPORT bool *web_keys(void) {
    return web.keys;
}

/* Moves on to this frame or, if it is negative, the next. The sound's samples lead up to it, and
 * must outlast it. */
EXPORT void web_advance(int width, int height, float pixel_ratio, double time, double frame,
                        double duration, const float *samples, int sample_count, int rate,
                        float mouse_x, float mouse_y, bool mouse_down) {
    AgView before = web.view;
    web.view = ag_view(width, height);
    web.view.pixel_ratio = pixel_ratio;
    web.view.time = time;
    if (before.width) {
        web.view.frame = before.frame + 1;
        web.view.delta = time > before.time ? time - before.time : before.delta;
    }
    if (frame >= 0)
        web.view.frame = (int64_t)frame;
    AgSamples sound = {samples, (size_t)sample_count, 1, rate, time - (double)sample_count / rate};
    feed_shader_files(sound, mouse_x, mouse_y, mouse_down);
    AgMoment moment = {time, web.view.frame, duration};
    if (ag_look_needs(web.look).loudness)
        moment.loudness = ag_loudness(sound, time);
    ag_look_update(web.look, moment);
}

/* A canvas holds sRGB values multiplied by alpha, which is none of the engine's encodings. */
static AgChain chain_for_canvas(void) {
    static const AgEffectType premultiply = {"canvas", .shader = &premultiply_glsl};
    static AgEffect effects[AG_MAX_EFFECTS + 1];
    AgChain chain = ag_look_chain(web.look);
    for (int i = 0; i < chain.count; i++)
        effects[i] = chain.effects[i];
    effects[chain.count++] = ag_custom_effect(&premultiply);
    chain.effects = effects;
    return chain;
}

EXPORT AgStatus web_draw(uint32_t framebuffer, AgFormat format, AgEncoding encoding,
                         bool premultiplied, int show_pass) {
    AgRenderTarget target = ag_host_target(framebuffer, web.view.width, web.view.height, format);
    AgPicture picture = web.picture;
    premultiplied &= !show_pass;
    target.encoding = premultiplied ? AG_ENCODING_LINEAR : encoding;
    picture.chain = premultiplied ? chain_for_canvas() : ag_look_chain(web.look);
    picture.chain.show_pass = show_pass;
    return with_message(ag_render_picture(web.renderer, &picture, &web.view, &target));
}

static AgPassInfo passes[AG_MAX_EFFECTS];

EXPORT int web_list_passes(void) {
    int count = ag_chain_passes(web.renderer, NULL, passes, AG_MAX_EFFECTS);
    return count < AG_MAX_EFFECTS ? count : AG_MAX_EFFECTS;
}

EXPORT const char *web_pass_text(int index, bool format) {
    return format ? ag_format_name(passes[index].format) : passes[index].label;
}

EXPORT int web_pass_side(int index, bool height) {
    return height ? passes[index].height : passes[index].width;
}
