/* The linker puts this in place of a demo's ag_window_main. It fails if a steady frame allocates
 * memory or GL objects, and then exports the picture at twice the size, whole and in tiles. */
#include <afterglow/afterglow.h>

#include <stdatomic.h>

enum { WARM_FRAMES = 2, STEADY_FRAMES = 3, TILE = 100 };

static atomic_int allocations;
static const AgPicture *shown;

#define COUNT(Type, name, parameters, arguments)             \
    Type real_##name parameters __asm__("__real_" #name);    \
    Type wrapped_##name parameters __asm__("__wrap_" #name); \
    Type wrapped_##name parameters {                         \
        allocations++;                                       \
        return real_##name arguments;                        \
    }

COUNT(void *, malloc, (size_t size), (size))
COUNT(void *, calloc, (size_t count, size_t size), (count, size))
COUNT(void *, realloc, (void *old, size_t size), (old, size))
COUNT(char *, strdup, (const char *text), (text))

static AgStatus show_frames(AgWindow *window, int count) {
    for (int frame = 0; frame < count; frame++) {
        if (!ag_window_begin(window))
            return ag_fail(ag_window_renderer(window), AG_ERROR_INVALID, "the run ended early");
        AG_TRY(ag_window_draw(window, shown));
        ag_window_end(window);
    }
    return AG_OK;
}

static AgStatus probe(AgWindow *window, void *user) {
    (void)user;
    AgRenderer *renderer = ag_window_renderer(window);
    AG_TRY(show_frames(window, WARM_FRAMES));
    uint64_t created = ag_renderer_stats(renderer).objects_created;
    if (atomic_exchange(&allocations, 0) == 0)
        return ag_fail(renderer, AG_ERROR_INVALID, "allocations are not being counted");
    AG_TRY(show_frames(window, STEADY_FRAMES));
    if (allocations > 0 || ag_renderer_stats(renderer).objects_created != created)
        return ag_fail(renderer, AG_ERROR_MEMORY, "a steady frame allocated");

    AgView view = *ag_window_view(window);
    view.width *= 2;
    view.height *= 2;
    const AgExport jobs[] = {{"whole.png", view}, {"tiled.png", view, .tile = TILE}};
    return ag_export_all(renderer, shown, jobs, 2);
}

int run_probe(AgWindowOptions options, const AgPicture *picture, int argc,
              char **argv) __asm__("__wrap_ag_window_main");
int run_probe(AgWindowOptions options, const AgPicture *picture, int argc, char **argv) {
    shown = picture;
    return ag_window_main_loop(options, probe, argc, argv);
}
