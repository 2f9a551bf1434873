/* Records each pass's name and time for ag_chain_passes, and does the check of `check_finite`. */
#ifndef AG_POST_REPORT_H
#define AG_POST_REPORT_H

#include "post/run.h"

typedef struct AgPassRecord {
    AgPassInfo info;
    AgId timer;
    bool timing; /* its timer runs now */
    bool stale;  /* its timer's pending result belongs to another pass */
} AgPassRecord;

typedef struct AgReport {
    AG_LIST(AgPassRecord) records;
    int count;                /* the records that the last run filled */
    uint64_t objects_created; /* the count when this pass began; UINT64_MAX once it is retimed */
} AgReport;

/* The name, size and format of the pass that ag_pass_begin listed, for these texels. */
AgPassInfo ag_describe_pass(const AgRun *run, AgBox box, AgFormat format);

/* Call these before and after drawing the pass that ag_pass_begin listed. The second returns
 * `status`, or the failure of its own check. */
AgStatus ag_report_begin(const AgRun *run, AgLayer layer, const char **label);
AgStatus ag_report_end(const AgRun *run, AgLayer layer, AgStatus status);
/* Returns true, at most once, if the pass's time includes compiling or uploading. Its timer is then
 * restarted, and the caller must draw the pass again. */
bool ag_report_retimes(AgPlan *plan);
void ag_report_free(AgRenderer *renderer, AgReport *report);

#endif
