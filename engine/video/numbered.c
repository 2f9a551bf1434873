#include "video/numbered.h"

#include "base/fail.h"
#include "base/list.h"
#include "system/folder.h"
#include "system/input.h"

#include <afterglow/footage.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 15 };

typedef struct Place {
    const char *start, *end; /* NULL if there is none */
    int digits;
} Place;

static Place find_place(const char *path) {
    for (const char *at = ag_path_name(path); *at; at++) {
        if (at[0] != '%')
            continue;
        char *end = (char *)at + 1;
        long digits = at[1] >= '0' && at[1] <= '9' ? strtol(at + 1, &end, 10) : 0;
        /* A name from the web, such as my%20dog.png, has no place for a number. */
        if (*end == 'd' && digits <= MAX_DIGITS)
            return (Place){at, end + 1, (int)digits};
        at += at[1] == '%';
    }
    return (Place){0};
}

bool ag_is_numbered(const char *path) {
    return find_place(path).start != NULL;
}

AgStatus ag_numbered_name(char name[AG_PATH_SIZE], const char *pattern, int64_t number,
                          AgError *error) {
    if (strlen(pattern) + 20 >= AG_PATH_SIZE)
        return AG_FAIL(error, AG_ERROR_FILE, "'%.80s...': the name is too long", pattern);
    Place place = find_place(pattern);
    const char *last_part = ag_path_name(pattern);
    for (const char *at = pattern; *at;) {
        if (at == place.start) {
            name += sprintf(name, "%0*" PRId64, place.digits, number);
            at = place.end;
        } else {
            *name++ = *at;
            at += at >= last_part && at[0] == '%' && at[1] == '%' ? 2 : 1;
        }
    }
    *name = '\0';
    return AG_OK;
}

typedef struct Search {
    const char *pattern; /* with no folder */
    int64_t lowest, highest, count;
} Search;

/* The name's own text may have digits next to the number's, so each run of them is tried. */
static int64_t number_in(const char *name, const char *pattern) {
    for (const char *start = name; *start; start++) {
        int64_t number = 0;
        for (int i = 0; i < MAX_DIGITS && start[i] >= '0' && start[i] <= '9'; i++) {
            number = 10 * number + (start[i] - '0');
            char expected[AG_PATH_SIZE];
            if (ag_numbered_name(expected, pattern, number, NULL) == AG_OK &&
                strcmp(expected, name) == 0)
                return number;
        }
    }
    return -1;
}

static void consider(void *context, const char *name) {
    Search *search = context;
    int64_t number = number_in(name, search->pattern);
    if (number < 0)
        return;
    search->lowest = number < search->lowest ? number : search->lowest;
    search->highest = number > search->highest ? number : search->highest;
    search->count++;
}

AgStatus ag_find_numbered(const char *pattern, int64_t *first, int64_t *count, AgError *error) {
    Search search = {ag_path_name(pattern), INT64_MAX};
    char path[AG_PATH_SIZE];
    ag_folder_of(pattern, path);
    AG_TRY(ag_list_folder(path, consider, &search, error));
    if (!search.count)
        return AG_FAIL(error, AG_ERROR_FILE, "no file has a name like '%s'", pattern);
    *first = search.lowest;
    *count = search.count;
    if (search.highest - search.lowest < search.count)
        return AG_OK;
    int64_t missing = search.lowest;
    do
        AG_TRY(ag_numbered_name(path, pattern, ++missing, error));
    while (ag_file_exists(path));
    return AG_FAIL(error, AG_ERROR_FILE, "'%s' is missing from files that go on to number %" PRId64,
                   path, search.highest);
}

typedef struct Files {
    const char *pattern;
    AG_LIST(uint64_t) identities;
    bool out_of_memory;
} Files;

static void add_file(Files *files, const char *path) {
    uint64_t identity = ag_file_identity(path);
    files->out_of_memory |= identity && !AG_PUSH(files->identities, identity);
}

static void add_if_matching(void *context, const char *name) {
    Files *files = context;
    int64_t number = number_in(name, ag_path_name(files->pattern));
    char path[AG_PATH_SIZE];
    if (number >= 0 && ag_numbered_name(path, files->pattern, number, NULL) == AG_OK)
        add_file(files, path);
}

/* A folder that cannot be listed has nothing that could be read as numbered images either. */
static void find_files(Files *files, bool numbered) {
    add_file(files, files->pattern);
    char folder[AG_PATH_SIZE];
    ag_folder_of(files->pattern, folder);
    if (numbered && ag_is_numbered(files->pattern))
        ag_list_folder(folder, add_if_matching, files, NULL);
}

static int by_identity(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

AgStatus ag_paths_overlap(const char *input, const char *output, bool *overlap, AgError *error) {
    Files read = {input}, written = {output};
    find_files(&read, !ag_file_exists(input));
    find_files(&written, true);
    size_t count = (size_t)read.identities.count;
    if (count)
        qsort(read.identities.items, count, sizeof(uint64_t), by_identity);
    *overlap = false;
    for (int i = 0; count && i < written.identities.count; i++)
        *overlap |= bsearch(&written.identities.items[i], read.identities.items, count,
                            sizeof(uint64_t), by_identity) != NULL;
    free(read.identities.items);
    free(written.identities.items);
    return read.out_of_memory || written.out_of_memory ? AG_OUT_OF_MEMORY(error) : AG_OK;
}
