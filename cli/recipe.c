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

static void print_stage(const Project *project, int stage) {
    const char *name = project->request->stages[stage];
    const AgEffect *effect = &project->effects[stage];
    fputs(stage ? " -e " : " ", stdout);
    print_word(name[0] == '-' ? "./" : "", name);

    AgEffect fresh = ag_custom_effect(effect->type);
    for (int i = 0; i < param_count(effect->type); i++) {
        const AgParam *param = &effect->type->params[i];
        if (param->type == AG_TYPE_TEXTURE) {
            const char *file = request_value(project->request, stage, param->name);
            if (file)
                print_setting(param->name, file);
            continue;
        }
        char value[MAX_VALUE_TEXT], initial[MAX_VALUE_TEXT];
        ag_value_to_text(param, effect->values[i], value, sizeof value);
        ag_value_to_text(param, fresh.values[i], initial, sizeof initial);
        if (strcmp(value, initial) != 0)
            print_setting(param->name, value);
    }
}

static void print_rate(double fps) {
    char text[32];
    snprintf(text, sizeof text, "%g", fps);
    if (strtod(text, NULL) != fps)
        snprintf(text, sizeof text, "%.17g", fps);
    print_word(" --fps ", text);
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
        print_rate(project->source.fps);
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

void print_recipe(const Project *project, const AgView *view) {
    fputs("afterglow render", stdout);
    for (int stage = 0; stage < project->request->stage_count; stage++)
        if (stage == 0 || project->effects[stage].enabled)
            print_stage(project, stage);
    print_options(project);

    /* Pasting the command must not replace a file, which could be the source. */
    char name[32] = "out.png";
    for (int number = 2; access(name, F_OK) == 0; number++)
        snprintf(name, sizeof name, "out-%d.png", number);
    printf(" --size %dx%d --frames %" PRId64 ":%" PRId64 " -o %s\n", view->width, view->height,
           view->frame, view->frame + 1, name);
}
