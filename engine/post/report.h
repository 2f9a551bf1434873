/* What is observed of each pass: its name, its time, and whether its result is finite. */
#ifndef AG_POST_REPORT_H
#define AG_POST_REPORT_H

#include "post/run.h"

typedef struct AgPassRecord {
    AgPassInfo info;
    AgId timer;
    bool timing; /* its timer runs now */
    bool stale;  /* its timer's next result is of another pass */
} AgPassRecord;

typedef struct AgReport {
    AG_LIST(AgPassRecord) records;
    int count;                /* of those that the last run filled */
    uint64_t objects_created; /* when the present pass began, if it may be timed again */
} AgReport;

/* The name, size and format of the pass that ag_pass_begin listed, for these texels. */
AgPassInfo ag_describe_pass(const AgRun *run, AgBox box, AgFormat format);

/* These bracket the pass that ag_pass_begin listed. The end returns `status`, or its own failure.
 */
AgStatus ag_report_begin(const AgRun *run, AgLayer layer, const char **label);
AgStatus ag_report_end(const AgRun *run, AgLayer layer, AgStatus status);
/* True, once, if the time so far includes compiling or uploading. Draw the pass again then. */
bool ag_report_retimes(AgPlan *plan);
void ag_report_free(AgRenderer *renderer, AgReport *report);

#endif
