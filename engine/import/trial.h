/* Tests a reloaded effect or material by drawing a few pixels, before it replaces the old one. */
#ifndef AG_IMPORT_TRIAL_H
#define AG_IMPORT_TRIAL_H

#include <afterglow/chain.h>

AgStatus ag_try_effect(AgRenderer *renderer, AgEffect effect);
/* Plans it for a view of this size, without drawing, to meet the limits that depend on size. */
AgStatus ag_try_size(AgRenderer *renderer, AgEffect effect, int width, int height);
AgStatus ag_try_material(AgRenderer *renderer, const AgMaterial *material);

#endif
