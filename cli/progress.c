#include "progress.h"

#include "system.h"

#include <afterglow/clock.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LINE_WIDTH = 72 };
static const char bar[] = "##############################";
static const double quiet_seconds = 0.3, seconds_between_updates = 0.1;

Progress progress_begin(void) {
    double now = ag_clock_seconds();
    return (Progress){is_terminal(STDERR_FILENO), .began = now, .next_update = now + quiet_seconds};
}

/* A line that wrapped could not be written over. */
static void write_over_line(const char *line) {
    int columns = terminal_columns();
    int width = columns > 0 && columns <= LINE_WIDTH ? columns - 1 : LINE_WIDTH;
    fprintf(stderr, "\r%-*.*s\r", width, width, line);
}

void progress_show(Progress *progress, double done, const char *unit, int64_t number) {
    double now = ag_clock_seconds();
    if (!progress->on_terminal || now < progress->next_update)
        return;
    progress->next_update = now + seconds_between_updates;
    progress->shown = true;

    char line[2 * LINE_WIDTH] = "";
    if (done > 0) {
        int cells = (int)strlen(bar);
        long left = (long)((now - progress->began) * (1 - done) / done + 0.5);
        snprintf(line, sizeof line, "[%-*.*s] %3d%%  %ld:%02ld left  ", cells, (int)(done * cells),
                 bar, (int)(done * 100), left / 60, left % 60);
    }
    if (number > 0)
        snprintf(line + strlen(line), LINE_WIDTH / 2, "%s %" PRId64, unit, number);
    write_over_line(line);
}

void progress_end(Progress *progress) {
    if (progress->shown)
        write_over_line("");
}
