/* Draws one pass: a layer's step, with the steps that were fused into it. Those are its stages. */
#ifndef AG_POST_PASS_H
#define AG_POST_PASS_H

#include "post/run.h"
#include "renderer/services.h"

typedef struct AgPassLists {
    AG_LIST(AgLayer) stages; /* in the order that they apply */
    AG_LIST(AgScope) scopes; /* the prelude's uniforms, then each stage's inputs and its own */
    AG_LIST(AgUniform) uniforms;
} AgPassLists;

/* How a shader reads one input: the switches of input.glsl. It is hashed, so it has no padding. */
typedef struct AgInputForm {
    int by_hand; /* the shader does the bilinear filtering, not the sampler */
    int snapped; /* the shader finds the nearest texel */
    int encoding, unbounded;
    int ids;
    int multisampled, block;
    int converts_depth;
    int taps_texels; /* the sampler is nearest and clamped, so a tap can stand for a fetch */
} AgInputForm;

/* Lists the stages of the pass that makes `layer`. */
AgStatus ag_pass_begin(AgRun *run, AgLayer layer);
/* Draws what is needed of that layer into its target. */
AgStatus ag_pass_draw(AgRun *run, AgLayer layer, const char *label);

/* The first of a stage's inputs that comes from a texture, not from the stage before. */
static inline int ag_first_sampled(const AgRun *run, AgLayer stage) {
    return ag_fusion(run, ag_main_input(&run->plan, stage))->inlined;
}

AgInputForm ag_input_form(const AgRun *run, AgLayer stage, int index);

#endif
