#ifndef AG_POST_SAMPLES_H
#define AG_POST_SAMPLES_H

#include "post/graph.h"

/* Decides which steps run for each sample of a multisampled source, and averages their results.
 * That inserts layers, so it returns the new number of `output`. */
AgLayer ag_plan_samples(AgPlan *plan, AgLayer output);
/* Whether a step reads this input one sample at a time. */
bool ag_reads_samples(const AgPlan *plan, AgLayer reader, const AgInput *input);

#endif
