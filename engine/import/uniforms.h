/* The values that each format promises a shader. */
#ifndef AG_IMPORT_UNIFORMS_H
#define AG_IMPORT_UNIFORMS_H

#include "import/document.h"

/* A parameter as the shader sees it. */
AgValue ag_shader_value(const AgDocument *document, const AgEffect *effect, int param,
                        const AgView *view);
/* The decimal that a float was read from, so that 0.7 of 100 pixels does not round down to 69. */
double ag_as_typed(float number);
/* For the latest step, which is the pass `index`, makes `result` and has these layers on its
 * channels. `frame` is the shader's own count. */
void ag_set_pass_uniforms(AgPlan *plan, const AgEffect *effect, int index, int64_t frame,
                          AgLayer result, const AgLayer *layers);

#endif
