/* The benchmark: each row is one job at one size, beside the peers that do the same job. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <afterglow/chain.h>
#include <afterglow/clock.h>

typedef struct Bench {
    AgRenderer *renderer; /* new for each group and size */
    int width, height;
    AgImage photo; /* opaque 8-bit sRGB, at that size */
    bool peers;    /* false under --no-peers */
    bool passes;   /* true under --passes */
    const char *movit_shaders;
} Bench;

/* A group of rows, run once at each size, in a folder for its files. */
void register_group(const char *name, void (*group)(const Bench *));
#define BENCH(name)                                                  \
    static void name(const Bench *bench);                            \
    __attribute__((constructor)) static void register_##name(void) { \
        register_group(#name, name);                                 \
    }                                                                \
    static void name(const Bench *bench)

/* Whether the command line asks for a row of this name in the present group. */
bool wanted(const char *row);

/* The best of several warm calls, in milliseconds. `job` must wait for what it starts. */
double best_time(void (*job)(void *), void *user);
/* The same for two that take turns, so that a change in the machine's speed affects both. `second`
 * may be NULL. */
void best_times(void (*first)(void *), void (*second)(void *), void *user, double times[2]);
/* The same for a picture, drawn into 8-bit sRGB frame after frame, with its `update`. */
double picture_time(const Bench *bench, const AgPicture *picture);
/* The same, and starts a row with that time and the picture's passes. */
double picture_row(const Bench *bench, const char *name, const AgPicture *picture);
/* The same for a whole process, which must succeed. */
double command_time(const char *const *arguments);
/* One run, of a process that takes seconds. */
double command_time_once(const char *const *arguments);

/* A texture of the bench's size, in an image that the caller frees. */
AgImage read_back(const Bench *bench, AgTexture texture, AgFormat format);

/* Makes a new GL context current, with none of the bench's state, until the result is destroyed. */
AgRenderer *open_peer_context(const Bench *bench);

/* From effects with their parameters, between semicolons. It lasts until the next call. */
AgChain parse_chain(const Bench *bench, const char *text);

/* Starts a row, which is printed once its peers and note have been added. */
void row(const char *name, double milliseconds);
void work(int passes, double megabytes_written);
void peer(const char *name, double milliseconds);
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);
void print_heading(void);
void print_rows_of(const Bench *bench, double copy_milliseconds);
void finish_row(void);

__attribute__((noreturn)) void die(const char *what, const char *message);
/* For calls that take this error, and for calls that leave their message in the renderer. */
extern AgError bench_error;
#define MUST(call) ((call) == AG_OK ? (void)0 : die(#call, bench_error.message))
#define MUST_RENDER(renderer, call) \
    ((call) == AG_OK ? (void)0 : die(#call, ag_renderer_error(renderer)))

#endif
