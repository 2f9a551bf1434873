/* Stepping through the looks of a folder, and saving a new one. */
#include "folder.h"
#include "recipe.h"
#include "viewer.h"

#include <stdio.h>
#include <string.h>

void viewer_find_look(Viewer *viewer) {
    const Request *request = &viewer->request;
    for (int i = 1; i < request->stage_count; i++)
        if (is_look_file(request->stages[i]))
            snprintf(viewer->look_path, sizeof viewer->look_path, "%s", request->stages[i]);
}

/* A search through a folder's names for the one that follows `from` in a ring. */
typedef struct Search {
    const char *from;
    int direction;
    char found[PATH_MAX];
} Search;

static bool comes_before(const Search *search, const char *a, const char *b) {
    return search->direction > 0 ? strcmp(a, b) < 0 : strcmp(a, b) > 0;
}

static AgStatus consider(void *user, const char *name, AgError *error) {
    (void)error;
    Search *search = user;
    bool is_ahead = comes_before(search, search->from, name);
    bool found_is_ahead = comes_before(search, search->from, search->found);
    bool is_nearer =
        is_ahead == found_is_ahead ? comes_before(search, name, search->found) : is_ahead;
    if (is_nearer && is_look_file(name))
        snprintf(search->found, sizeof search->found, "%s", name);
    return AG_OK;
}

void viewer_step_look(Viewer *viewer, AgWindow *window, int direction) {
    char *path = viewer->look_path;
    if (!*path) {
        ag_window_notify(window, "To step through a folder's looks, give one of them with -e");
        return;
    }
    Search search = {file_name(path), direction};
    int folder_length = (int)(search.from - path);
    char next[2 * PATH_MAX];
    snprintf(search.found, sizeof search.found, "%s", search.from);
    snprintf(next, sizeof next, "%.*s.", folder_length, path);
    AgError error;
    AgStatus status = list_folder(next, consider, &search, &error);
    snprintf(next, sizeof next, "%.*s%s", folder_length, path, search.found);
    if (status == AG_OK)
        status = ag_look_swap_file(viewer->project.look, path, next, &error);
    if (status != AG_OK)
        ag_window_notify(window, error.message);
    else
        snprintf(path, sizeof viewer->look_path, "%.*s", PATH_MAX - 1, next);
}

void viewer_save_look(Viewer *viewer, AgWindow *window) {
    char name[NEW_NAME_SIZE];
    choose_new_name(name, "saved", "look");
    AgError outcome;
    if (ag_look_save(viewer->project.look, name, &outcome) == AG_OK)
        ag_set_error(&outcome, AG_OK, "Saved %s", name);
    ag_window_notify(window, outcome.message);
    fprintf(stderr, "%s%s\n", outcome.status == AG_OK ? "" : "afterglow: ", outcome.message);
}
