/* The light above a threshold, at ever smaller sizes, for effects that spread it. */
#ifndef AG_POST_HIGHLIGHTS_H
#define AG_POST_HIGHLIGHTS_H

#include <afterglow/plan.h>

enum { AG_MAX_HIGHLIGHT_LEVEL = 20 };

/* Fills levels[1] to levels[top], where level n is reduced 2^n times. Alpha is the share of a
 * texel's filter that lies inside the picture. */
void ag_plan_highlights(AgPlan *plan, AgLayer input, float threshold, int top, AgLayer *levels);

/* A gather step that draws a layer the size of that level. */
AgLayer ag_plan_level(AgPlan *plan, const char *label, const AgShader *shader, AgLayer input,
                      int level, float reach);

#endif
