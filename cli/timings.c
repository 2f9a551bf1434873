#include "timings.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool is_same_pass(const AgPassInfo *a, const AgPassInfo *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           strcmp(a->label, b->label) == 0;
}

void timings_add(Timings *timings, AgRenderer *renderer, AgChainState *state) {
    ag_finish(renderer);
    int count = ag_chain_passes(renderer, state, timings->latest, MAX_TIMED_PASSES);
    /* Each search starts after the last match, so that twins in one run keep a row each. */
    int row = 0;
    for (int i = 0; i < count; i++, row++) {
        while (row < timings->count && !is_same_pass(&timings->rows[row].pass, &timings->latest[i]))
            row++;
        if (row == MAX_TIMED_PASSES) {
            timings->incomplete = true;
            return;
        }
        if (row == timings->count) {
            timings->rows[timings->count++] = (struct TimedPass){timings->latest[i], 1};
        } else {
            timings->rows[row].pass.milliseconds += timings->latest[i].milliseconds;
            timings->rows[row].runs++;
        }
    }
}

void timings_print(const Timings *timings, const char *title) {
    fprintf(stderr, "%s\n%11s  %-8s %6s %9s  %s\n", title, "size", "format", "runs", "ms each",
            "pass");
    double total = 0;
    for (const struct TimedPass *row = timings->rows; row < timings->rows + timings->count; row++) {
        char size[32], each[32] = "-";
        snprintf(size, sizeof size, "%dx%d", row->pass.width, row->pass.height);
        if (row->pass.milliseconds >= 0)
            snprintf(each, sizeof each, "%.3f", row->pass.milliseconds / (double)row->runs);
        fprintf(stderr, "%11s  %-8s %6" PRId64 " %9s  %s\n", size, ag_format_name(row->pass.format),
                row->runs, each, row->pass.label);
        total += row->pass.milliseconds;
    }
    if (timings->incomplete)
        fprintf(stderr, "Only the first %d passes are listed.\n", MAX_TIMED_PASSES);
    else if (total >= 0)
        fprintf(stderr, "%.3f ms in all\n", total);
    else
        fputs("This driver cannot time its passes.\n", stderr);
}
