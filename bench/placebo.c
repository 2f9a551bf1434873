#include "bench/placebo.h"

#include <epoxy/gl.h>
#include <libplacebo/opengl.h>
#include <libplacebo/renderer.h>

typedef struct Frame {
    pl_gpu gpu;
    pl_renderer renderer;
    struct pl_frame source, target;
    struct pl_render_params params;
} Frame;

static void draw_frame(void *user) {
    const Frame *frame = user;
    if (!pl_render_image(frame->renderer, &frame->source, &frame->target, &frame->params))
        die("libplacebo", "it cannot render");
    pl_gpu_finish(frame->gpu);
}

static struct pl_frame frame_of(pl_gpu gpu, const AgImage *image, GLint format,
                                enum pl_color_transfer transfer) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, format, image->width, image->height, 0, GL_RGBA, GL_FLOAT,
                 image->pixels);
    pl_tex texture = pl_opengl_wrap(
        gpu, pl_opengl_wrap_params(.texture = name, .target = GL_TEXTURE_2D, .iformat = format,
                                   .width = image->width, .height = image->height));
    if (!texture)
        die("libplacebo", "it cannot use a texture");
    return (struct pl_frame){
        .num_planes = 1,
        .planes = {{.texture = texture, .components = 4, .component_mapping = {0, 1, 2, 3}}},
        .repr = {.sys = PL_COLOR_SYSTEM_RGB,
                 .levels = PL_COLOR_LEVELS_FULL,
                 .alpha = PL_ALPHA_PREMULTIPLIED},
        .color = {.primaries = PL_COLOR_PRIM_BT_709, .transfer = transfer},
    };
}

double placebo_time(const Bench *bench, const AgImage *source, PlaceboJob job,
                    const AgLutTable *cube) {
    AgRenderer *context = open_peer_context(bench);
    pl_opengl gl = pl_opengl_create(NULL, pl_opengl_params(.allow_software = true));
    if (!gl)
        die("libplacebo", "it cannot use the context");
    Frame frame = {
        gl->gpu, pl_renderer_create(NULL, gl->gpu),
        frame_of(gl->gpu, source, GL_RGBA16F, PL_COLOR_TRC_LINEAR),
        frame_of(gl->gpu, &(AgImage){bench->width, bench->height}, GL_RGBA8, PL_COLOR_TRC_SRGB),
        pl_render_fast_params};
    frame.target.repr.bits = (struct pl_bit_encoding){8, 8};
    frame.params.skip_target_clearing = true;

    struct pl_color_map_params map = pl_color_map_default_params;
    map.tone_mapping_function = job == PLACEBO_REINHARD ? &pl_tone_map_reinhard : &pl_tone_map_clip;
    map.tone_mapping_mode = PL_TONE_MAP_RGB;
    frame.params.color_map_params = &map;
    frame.source.color.hdr.max_luma = (job == PLACEBO_REINHARD ? 5 : 1) * PL_COLOR_SDR_WHITE;
    struct pl_color_adjustment grade = {.contrast = 1.1f, .saturation = 1.2f, .gamma = 1.1f};
    struct pl_custom_lut lut = {1, {cube->size, cube->size, cube->size}, cube->rgb};
    frame.params.color_adjustment = job == PLACEBO_GRADE ? &grade : NULL;
    frame.target.lut = job == PLACEBO_LUT ? &lut : NULL;
    frame.target.lut_type = PL_LUT_NATIVE;
    frame.params.dither_params = job == PLACEBO_DITHER ? &pl_dither_default_params : NULL;
    frame.params.upscaler = frame.params.downscaler = &pl_filter_catmull_rom;
    double milliseconds = best_time(draw_frame, &frame);

    pl_renderer_destroy(&frame.renderer);
    pl_tex_destroy(gl->gpu, &frame.source.planes[0].texture);
    pl_tex_destroy(gl->gpu, &frame.target.planes[0].texture);
    pl_opengl_destroy(&gl);
    ag_renderer_destroy(context);
    return milliseconds;
}
