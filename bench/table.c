/* Prints rows as a Markdown table. */
#include "bench/bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct Row {
    char name[128], peers[256], note[128];
    char passes[16], megabytes[16];
    double milliseconds, best_peer;
} Row;

static Row pending;
static char size[32];
static const char *path;
static double copy_time;

static int decimals(double milliseconds) {
    return milliseconds < 1 ? 3 : milliseconds < 100;
}

void print_heading(void) {
    puts("| Job | Size | Path | ms | Copies | Passes | MB | Peers, ms | Speed-up | Note |");
    puts("|---|---|---|--:|--:|--:|--:|---|--:|---|");
}

void print_rows_of(const Bench *bench, double copy_milliseconds) {
    snprintf(size, sizeof size, "%dx%d", bench->width, bench->height);
    path = ag_renderer_driver(bench->renderer)->software ? "software" : "hardware";
    copy_time = copy_milliseconds;
}

void finish_row(void) {
    if (!pending.name[0])
        return;
    char ratio[16] = "";
    if (pending.best_peer > 0)
        snprintf(ratio, sizeof ratio, "%.2f", pending.best_peer / pending.milliseconds);
    printf("| %s | %s | %s | %.*f | %.1f | %s | %s | %s | %s | %s |\n", pending.name, size, path,
           decimals(pending.milliseconds), pending.milliseconds, pending.milliseconds / copy_time,
           pending.passes, pending.megabytes, pending.peers, ratio, pending.note);
    fflush(stdout);
    pending = (Row){0};
}

void row(const char *name, double milliseconds) {
    finish_row();
    snprintf(pending.name, sizeof pending.name, "%s", name);
    pending.milliseconds = milliseconds;
}

void work(int passes, double megabytes_written) {
    snprintf(pending.passes, sizeof pending.passes, "%d", passes);
    snprintf(pending.megabytes, sizeof pending.megabytes, "%.1f", megabytes_written);
}

void peer(const char *name, double milliseconds) {
    size_t length = strlen(pending.peers);
    snprintf(pending.peers + length, sizeof pending.peers - length, "%s%s %.*f", length ? ", " : "",
             name, decimals(milliseconds), milliseconds);
    if (!length || milliseconds < pending.best_peer)
        pending.best_peer = milliseconds;
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(pending.note, sizeof pending.note, format, arguments);
    va_end(arguments);
}
