/* Matching values to a program's uniforms. Anything that can fail, or that changes GL's bindings,
 * happens while they are gathered. Applying them later cannot fail. */
#ifndef AG_RENDERER_UNIFORMS_H
#define AG_RENDERER_UNIFORMS_H

#include "renderer/draw_list.h"
#include "renderer/services.h"

/* Where a draw's values come from, and what they must not sample. */
typedef struct AgUniformSource {
    const char *label;
    const AgScope *scopes;
    int scope_count;
    AgScope built_in;
    const AgRenderTarget *target;
} AgUniformSource;

/* Binds the uniforms of the setup's program whose names start with ag_. Those are the same for all
 * of a call's draws with that program. */
AgStatus ag_gather_built_ins(AgRenderer *renderer, const AgUniformSource *source,
                             AgDrawSetup *setup);
/* Binds the others. */
AgStatus ag_gather_uniforms(AgRenderer *renderer, const AgUniformSource *source,
                            AgDrawSetup *setup);
/* After that, refuses a value of the material that seems to be set under a wrong name. */
AgStatus ag_check_spelling(AgRenderer *renderer, const AgMaterial *material,
                           const AgDrawSetup *setup);
/* Sets those that differ from what the same program was last given, or all if `held` is NULL.
 * Programs share the texture units, so `units_kept` says that no other has run since. */
void ag_apply_uniforms(AgRenderer *renderer, AgBindingRange range, const AgBindingRange *held,
                       bool units_kept, const AgView *view);

enum { AG_VIEW_UNIFORMS = 4 };
void ag_view_uniforms(const AgView *view, const AgRenderTarget *target,
                      AgUniform uniforms[AG_VIEW_UNIFORMS]);

#endif
