#include <afterglow/chain.h>

extern "C" {
#include "bench/movit.h"
}

#include <epoxy/gl.h>
#include <movit/blur_effect.h>
#include <movit/effect_chain.h>
#include <movit/flat_input.h>
#include <movit/glow_effect.h>
#include <movit/init.h>
#include <movit/lift_gamma_gain_effect.h>
#include <movit/multiply_effect.h>
#include <movit/overlay_effect.h>
#include <movit/resample_effect.h>
#include <movit/saturation_effect.h>
#include <movit/unsharp_mask_effect.h>
#include <movit/vignette_effect.h>
#include <movit/white_balance_effect.h>

using namespace movit;

namespace {

const ImageFormat srgb = {COLORSPACE_sRGB, GAMMA_sRGB};

void accepted(bool was) {
    if (!was)
        die("Movit", "it refused a call");
}

Input *add_photo(EffectChain &chain, const AgImage *photo) {
    auto *input = new FlatInput(srgb, FORMAT_RGBA_POSTMULTIPLIED_ALPHA, GL_UNSIGNED_BYTE,
                                unsigned(photo->width), unsigned(photo->height));
    input->set_pixel_data(static_cast<const unsigned char *>(photo->pixels));
    return chain.add_input(input);
}

void add_multiply(EffectChain &chain) {
    const float factor[] = {1.2f, 1.2f, 1.2f, 1};
    accepted(chain.add_effect(new MultiplyEffect)->set_vec4("factor", factor));
}

void add_grade(EffectChain &chain) {
    const float gamma[] = {1.1f, 1.1f, 1.1f};
    accepted(chain.add_effect(new WhiteBalanceEffect)->set_float("output_color_temperature", 5500));
    accepted(chain.add_effect(new SaturationEffect)->set_float("saturation", 1.2f));
    accepted(chain.add_effect(new LiftGammaGainEffect)->set_vec3("gamma", gamma));
}

void add_job(EffectChain &chain, const Bench *bench, const AgImage *source, MovitJob job,
             float radius) {
    Input *photo = add_photo(chain, source);
    bool all_five = job == MOVIT_FIVE_COLOR_EFFECTS;
    if (job == MOVIT_MULTIPLY || all_five)
        add_multiply(chain);
    if (job == MOVIT_GRADE || all_five)
        add_grade(chain);
    if (job == MOVIT_VIGNETTE || all_five)
        chain.add_effect(new VignetteEffect);
    if (job == MOVIT_BLUR)
        accepted(chain.add_effect(new BlurEffect)->set_float("radius", radius));
    if (job == MOVIT_GLOW)
        accepted(chain.add_effect(new GlowEffect)->set_float("radius", radius));
    if (job == MOVIT_UNSHARP_MASK)
        accepted(chain.add_effect(new UnsharpMaskEffect)->set_float("radius", radius));
    if (job == MOVIT_DITHER)
        chain.set_dither_bits(8);
    if (job == MOVIT_OVERLAY)
        chain.add_effect(new OverlayEffect, photo, add_photo(chain, source));
    if (job == MOVIT_RESAMPLE) {
        Effect *resample = chain.add_effect(new ResampleEffect);
        accepted(resample->set_int("width", bench->width) &&
                 resample->set_int("height", bench->height));
    }
}

struct Frame {
    const Bench *bench;
    EffectChain *chain;
    GLuint framebuffer;
};

void draw_frame(void *user) {
    const auto *frame = static_cast<Frame *>(user);
    frame->chain->render_to_fbo(frame->framebuffer, unsigned(frame->bench->width),
                                unsigned(frame->bench->height));
    glFinish();
}

} // namespace

double movit_time(const Bench *bench, const AgImage *source, MovitJob job, float radius) {
    AgRenderer *context = open_peer_context(bench);
    accepted(init_movit(bench->movit_shaders, MOVIT_DEBUG_OFF));

    GLuint texture, framebuffer;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bench->width, bench->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    double milliseconds;
    {
        EffectChain chain(static_cast<float>(bench->width), static_cast<float>(bench->height));
        add_job(chain, bench, source, job, radius);
        chain.add_output(srgb, OUTPUT_ALPHA_FORMAT_POSTMULTIPLIED);
        chain.finalize();
        Frame frame = {bench, &chain, framebuffer};
        milliseconds = best_time(draw_frame, &frame);
    }
    ag_renderer_destroy(context);
    return milliseconds;
}
