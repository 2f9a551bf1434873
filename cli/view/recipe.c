#include "recipe.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static void print_quoted(const char *text) {
    bool plain = true;
    for (const char *c = text; *c; c++)
        plain = plain && (isalnum((unsigned char)*c) || strchr("_-./,:+%@", *c));
    if (plain) {
        fputs(text, stdout);
        return;
    }
    putchar('\'');
    for (const char *c = text; *c; c++)
        if (*c == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*c);
    putchar('\'');
}

static void print_word(const char *before, const char *word) {
    fputs(before, stdout);
    print_quoted(word);
}

static void print_setting(const char *key, const char *value) {
    print_word(" ", key);
    print_word("=", value);
}

/* `user` points to whether the effect is the source, whose name is printed apart. */
static AgStatus print_part(void *user, const char *key, const char *text, AgError *error) {
    (void)error;
    if (key)
        print_setting(key, text);
    else if (!*(const bool *)user)
        print_word(text[0] == '-' ? " -e ./" : " -e ", text);
    return AG_OK;
}

static void print_stages(const Project *project) {
    const char *source = project->request->stages[0];
    print_word(source[0] == '-' ? " ./" : " ", source);
    if (project->footage && request_value(project->request, 0, "layer"))
        print_setting("layer", request_value(project->request, 0, "layer"));
    for (int i = 0; i < stage_count(project); i++)
        if (i == 0 || ag_look_effect(project->look, i)->enabled)
            ag_look_describe(project->look, i, print_part, &(bool){i == 0}, NULL);
}

static void print_number(const char *option, double number) {
    char text[32];
    snprintf(text, sizeof text, "%g", number);
    if (strtod(text, NULL) != number)
        snprintf(text, sizeof text, "%.17g", number);
    print_word(option, text);
}

static void print_date(time_t date) {
    char text[64];
    struct tm local;
    if (localtime_r(&date, &local) && strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &local))
        print_word(" --date ", text);
}

static void print_options(const Project *project) {
    const Request *request = project->request;
    if (request->fps > 0 || project->source.still || ag_footage_info(project->footage).uneven)
        print_number(" --fps ", project->source.fps);
    if (request->duration > 0)
        print_number(" --duration ", request->duration);
    if (request->common.crop.text)
        print_word(" --crop ", request->common.crop.text);
    if (request->fit == AG_FIT_COVER)
        fputs(" --fit cover", stdout);
    if (request->seed)
        printf(" --seed %" PRIu32, request->seed);
    if (request->sound)
        print_word(" --sound ", request->sound);
    if (request->dated)
        print_date((time_t)request->date);
    if (request->no_fuse)
        fputs(" --no-fuse", stdout);
    if (request->renderer.gles)
        fputs(" --gles", stdout);
    if (request->common.background)
        print_word(" --background ", request->common.background);
}

void choose_new_name(char name[NEW_NAME_SIZE], const char *stem, const char *extension) {
    snprintf(name, NEW_NAME_SIZE, "%s.%s", stem, extension);
    for (int number = 2; access(name, F_OK) == 0; number++)
        snprintf(name, NEW_NAME_SIZE, "%s-%d.%s", stem, number, extension);
}

void print_recipe(const Project *project, const AgView *view, bool at_its_size) {
    fputs("afterglow render", stdout);
    print_stages(project);
    print_options(project);

    /* Pasting the command must not replace a file, which could be the source. */
    char name[NEW_NAME_SIZE];
    choose_new_name(name, "out", "png");
    if (at_its_size)
        printf(" --size %dx%d", view->width, view->height);
    else if (project->request->common.size)
        print_word(" --size ", project->request->common.size);
    printf(" --frames %" PRId64 ":%" PRId64 " -o %s\n", view->frame, view->frame + 1, name);
}
