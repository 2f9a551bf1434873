/* The command line that every windowed program shares. */
#include "base/fail.h"
#include "window/window.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

AgWindowOptions ag_window_options(const char *title) {
    return (AgWindowOptions){.title = title,
                             .width = 960,
                             .height = 540,
                             .export_scale = 2,
                             .screenshot_key = "F12",
                             .record_key = "F10",
                             .export_key = "F9",
                             .hud_key = "F1",
                             .quit_key = "Escape",
                             .fullscreen_key = "F11"};
}

const char *ag_window_usage(void) {
    return "  --size WxH            the window's size\n"
           "  --fullscreen          fill the screen\n"
           "  --headless            open no window, and step by a sixtieth of a second\n"
           "  --frames N            stop after N frames (60 when headless)\n"
           "  --screenshot FILE     save the last frame\n"
           "  --export FILE         save the last frame, drawn again at a larger size\n"
           "  --export-scale N      how many times larger (2)\n"
           "  --record FILE         record every frame, as a video or numbered images\n"
           "  --hud                 include the HUD in screenshots and recordings\n"
           "  --probe               say when frames are blank, or do not reach the screen\n"
           "  --screenshot-key KEY  the key for screenshots (F12)\n"
           "  --press 'KEY...'      press these keys before the first frame\n"
           "  --gles                use OpenGL ES\n"
           "  --device N            the EGL device, when headless\n";
}

/* Digits alone, ended by `last`. Returns what follows that, or NULL. */
static const char *read_count(const char *text, char last, int least, int *count) {
    char *end;
    long long number = strtoll(text, &end, 10);
    if (!isdigit((unsigned char)*text) || tolower((unsigned char)*end) != last || number < least ||
        number > INT_MAX)
        return NULL;
    *count = (int)number;
    return end + 1;
}

/* Where an option's value goes. One with only a flag takes no value. */
typedef struct Option {
    const char *name;
    bool *flag;
    const char **text;
    int *count, least;
    int *height; /* after the count and an x */
} Option;

static AgStatus set_value(const Option *option, const char *value, AgError *error) {
    if (!value || !*value || strncmp(value, "--", 2) == 0)
        return AG_FAIL(error, AG_ERROR_INVALID, "%s needs a value", option->name);
    if (option->text) {
        *option->text = value;
    } else if (option->height) {
        const char *rest = read_count(value, 'x', 1, option->count);
        if (!rest || !read_count(rest, '\0', 1, option->height))
            return AG_FAIL(error, AG_ERROR_INVALID, "%s takes a size such as 1280x720, not '%s'",
                           option->name, value);
    } else if (!read_count(value, '\0', option->least, option->count)) {
        return AG_FAIL(error, AG_ERROR_INVALID, "%s takes a whole number from %d up, not '%s'",
                       option->name, option->least, value);
    }
    return AG_OK;
}

static const Option *find_option(const Option *table, const char *argument) {
    size_t length = strcspn(argument, "=");
    for (; table->name; table++)
        if (strlen(table->name) == length && strncmp(table->name, argument, length) == 0)
            return table;
    return NULL;
}

AgStatus ag_window_parse(AgWindowOptions *options, int argc, char **argv, AgError *error) {
    const Option table[] = {
        {"--size", .count = &options->width, .height = &options->height},
        {"--fullscreen", .flag = &options->fullscreen},
        {"--headless", .flag = &options->headless},
        {"--frames", .count = &options->frames, .least = 1},
        {"--screenshot", .text = &options->screenshot_path},
        {"--export", .text = &options->export_path},
        {"--export-scale", .count = &options->export_scale, .least = 1},
        {"--record", .text = &options->record_path},
        {"--hud", .flag = &options->capture_hud},
        {"--probe", .flag = &options->probe},
        {"--screenshot-key", .text = &options->screenshot_key},
        {"--press", .text = &options->press},
        {"--gles", .flag = &options->renderer.gles},
        {"--device", &options->renderer.choose_device, .count = &options->renderer.device},
        {NULL},
    };
    for (int i = 1; i < argc; i++) {
        const Option *option = find_option(table, argv[i]);
        const char *equals = strchr(argv[i], '=');
        bool takes_value = option && (option->text || option->count);
        if (!option || (equals && !takes_value))
            return AG_FAIL(error, AG_ERROR_INVALID, "unknown option '%s'", argv[i]);
        if (option->flag)
            *option->flag = true;
        if (takes_value)
            AG_TRY(set_value(option, equals ? equals + 1 : ++i < argc ? argv[i] : NULL, error));
    }
    return AG_OK;
}
