#include "post/output.h"

#include "base/encoding.h"
#include "post/chain.h"
#include "post/samples.h"

#include "export_layer.glsl.h"
#include "show.glsl.h"
#include "supersample.glsl.h"

static AgLayer plan_output(AgPlan *plan, AgLayer layer, const AgDestination *destination) {
    const AgRenderTarget *target = destination->target;
    int factor = destination->supersample;
    AgStep step = ag_copy_step("output", layer);
    if (factor > 1) {
        step = (AgStep){"supersample",
                        AG_KIND_GATHER,
                        &supersample_glsl,
                        layer,
                        {AG_NEARBY, AG_NEARBY},
                        .width = plan->view->width / factor,
                        .height = plan->view->height / factor};
    }
    step.encoding = target->encoding;
    AgLayer output = ag_plan_step(plan, step);
    if (factor > 1) {
        ag_plan_set(plan, "factor", ag_int(factor));
        ag_plan_define_int(plan, "encoding", (int)target->encoding);
    }
    if (output)
        ag_layer(plan, output)->unbounded = ag_format_is_float(target->format);
    return output;
}

/* Adds a step that takes a layer's nearest texel for each pixel. */
static AgLayer add_viewer(AgPlan *plan, const char *label, const AgShader *shader, AgLayer layer,
                          AgContent content) {
    AgLayer result = ag_plan_step(plan, (AgStep){label, .shader = shader});
    ag_plan_read(plan, "layer", layer, (AgReach){AG_NEARBY, AG_NEARBY});
    ag_plan_define_int(plan, "content", (int)content);
    return result;
}

static AgLayer plan_shown_layer(AgPlan *plan, AgContent content) {
    AgLayer layer = ag_plan_source(plan, content);
    AgLayer centre = content == AG_CONTENT_DEPTH ? ag_plan_pick(plan, layer, 0.5f, 0.5f) : layer;
    AgLayer shown = add_viewer(plan, ag_content_name(content), &show_glsl, layer, content);
    ag_plan_read(plan, "centre", centre,
                 centre == layer ? (AgReach){0} : (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    return shown;
}

AgLayer ag_plan_frame(AgPlan *plan, const AgDestination *destination) {
    AgContent content = destination->content, shown = plan->picture->chain.show_layer;
    AgLayer layer = ag_plan_picture(plan, content == AG_CONTENT_COLOR);
    if (content != AG_CONTENT_COLOR)
        layer = add_viewer(plan, ag_content_name(content), &export_layer_glsl,
                           ag_plan_source(plan, content), content);
    else if (shown != AG_CONTENT_COLOR)
        layer = plan_shown_layer(plan, shown);
    return ag_plan_samples(plan, plan_output(plan, layer, destination));
}

AgLayer ag_plan_shown_pass(AgPlan *plan, AgLayer pass, const AgDestination *destination) {
    AgLayer shown = add_viewer(plan, "show", &show_glsl, pass, AG_CONTENT_COLOR);
    ag_plan_read(plan, "centre", pass, (AgReach){0});
    return plan_output(plan, shown, destination);
}
