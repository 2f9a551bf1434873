#include "folder.h"

#include "fail.h"
#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool is_plain_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

const char *file_name(const char *path) {
    for (const char *slash; (slash = strpbrk(path, SLASHES));)
        path = slash + 1;
    return path;
}

AgStatus list_folder(const char *path, VisitFn visit, void *user, AgError *error) {
    struct dirent **names;
    int count = scandir(path, &names, NULL, alphasort);
    if (count < 0)
        return FAIL(error, AG_ERROR_FILE, "cannot read '%s': %s", path, strerror(errno));
    AgStatus status = AG_OK;
    for (int i = 0; i < count; i++) {
        if (status == AG_OK && names[i]->d_name[0] != '.')
            status = visit(user, names[i]->d_name, error);
        free(names[i]);
    }
    free(names);
    return status;
}

void make_folders_for(char *path) {
    for (char *slash = path; *slash && (slash = strpbrk(slash + 1, SLASHES));) {
        char kept = *slash;
        *slash = '\0';
        mkdir(path, 0777);
        *slash = kept;
    }
}

AgStatus folder_note_fault(FolderPicture *picture, const char *message, AgError *error) {
    picture->fault = picture->fault ? picture->fault : strdup(message);
    return picture->fault ? AG_OK : OUT_OF_MEMORY(error);
}

static bool skip(const char **text, const char *word) {
    bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

/* Fills in {name} and {ext}. Returns NULL if memory runs out. */
static char *expand(const char *pattern, const char *file) {
    const char *dot = strrchr(file, '.');
    char *path = malloc(strlen(pattern) * strlen(file) + sizeof "./"), *end = path;
    if (!path)
        return NULL;
    /* A picture such as -.png must not stand for standard output. */
    end += sprintf(end, "%s", *file == '-' && *pattern == '{' ? "./" : "");
    while (*pattern) {
        if (skip(&pattern, "{name}"))
            end += sprintf(end, "%.*s", (int)(dot - file), file);
        else if (skip(&pattern, "{ext}"))
            end += sprintf(end, "%s", dot + 1);
        else
            *end++ = *pattern++;
    }
    *end = '\0';
    return path;
}

static void leave_out(Folder *folder, const char *name) {
    folder->others++;
    const char *dot = strrchr(name, '.');
    char *kinds = folder->other_kinds;
    size_t used = strlen(kinds);
    if (!dot || used + 1 + strlen(dot) >= sizeof folder->other_kinds)
        return;
    for (const char *seen = kinds; (seen = strstr(seen, dot)); seen++)
        if (strcspn(seen, " ") == strlen(dot))
            return;
    sprintf(kinds + used, " %s", dot);
}

static AgStatus add_file(void *user, const char *name, AgError *error) {
    Folder *folder = user;
    const Request *request = folder->request;
    const char *source = request->stages[0];
    char path[8192];
    snprintf(path, sizeof path, "%s%s%s", source,
             strchr(SLASHES, source[strlen(source) - 1]) ? "" : "/", name);
    if (is_folder(path))
        return AG_OK;
    /* Reading a pipe could wait for ever. */
    struct stat info;
    if (!ag_is_image_file(name) || (stat(path, &info) == 0 && !S_ISREG(info.st_mode))) {
        leave_out(folder, name);
        return AG_OK;
    }
    FolderPicture *grown = realloc(folder->pictures, ((size_t)folder->count + 1) * sizeof *grown);
    if (!grown)
        return OUT_OF_MEMORY(error);
    folder->pictures = grown;
    FolderPicture *picture = &folder->pictures[folder->count++];
    *picture = (FolderPicture){strdup(path), calloc((size_t)folder->output_count, sizeof(char *))};
    bool got = picture->path && picture->outputs;
    for (int i = 0; got && i < folder->output_count; i++) {
        picture->outputs[i] = expand(request->outputs[i].job.path, name);
        got = picture->outputs[i];
    }
    return got ? AG_OK : OUT_OF_MEMORY(error);
}

/* A picture's use of a file. One that exists is known by its identity, whatever it is called. */
typedef struct Claim {
    FolderPicture *picture;
    const char *path;
    bool writes;
    uint64_t device, inode;
} Claim;

static Claim claim(FolderPicture *picture, const char *path, bool writes) {
    struct stat info;
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): the list is whole by now
    return stat(path, &info) == 0
               ? (Claim){picture, path, writes, (uint64_t)info.st_dev, info.st_ino}
               : (Claim){picture, path, writes};
}

static int by_file(const void *first, const void *second) {
    const Claim *a = first, *b = second;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    if (a->inode != b->inode)
        return a->inode < b->inode ? -1 : 1;
    return a->inode ? 0 : strcmp(a->path, b->path);
}

/* A picture may replace itself, but no other picture, and no other's output. */
static AgStatus settle(const Claim *first, const Claim *end, AgError *error) {
    for (const Claim *own = first; own < end; own++) {
        const Claim *rival = first;
        /* Whoever would replace this picture is refused, which leaves it free to replace itself. */
        bool is_its_source = false;
        for (const Claim *other = first; other < end; other++)
            is_its_source |= !other->writes && other->picture == own->picture;
        while (rival < end && (rival->picture == own->picture || (is_its_source && rival->writes)))
            rival++;
        if (!own->writes || rival == end)
            continue;
        AgError fault;
        ag_set_error(&fault, AG_ERROR_FILE,
                     "'%s' is not written to '%s', which %s '%s': change -o, or add {ext} to it",
                     own->picture->path, own->path,
                     rival->writes ? "is also the output of" : "would replace",
                     rival->picture->path);
        AG_TRY(folder_note_fault(own->picture, fault.message, error));
    }
    return AG_OK;
}

static AgStatus find_clashes(Folder *folder, AgError *error) {
    Claim *claims =
        calloc((size_t)folder->count * (size_t)(folder->output_count + 1), sizeof *claims);
    if (!claims)
        return OUT_OF_MEMORY(error);
    Claim *end = claims;
    for (FolderPicture *each = folder->pictures; each < folder->pictures + folder->count; each++) {
        *end++ = claim(each, each->path, false);
        for (int i = 0; i < folder->output_count; i++)
            *end++ = claim(each, each->outputs[i], true);
    }
    qsort(claims, (size_t)(end - claims), sizeof *claims, by_file);
    AgStatus status = AG_OK;
    for (const Claim *next = claims; next < end && status == AG_OK;) {
        const Claim *first = next;
        while (next < end && by_file(first, next) == 0)
            next++;
        status = settle(first, next, error);
    }
    free(claims);
    return status;
}

AgStatus folder_list(Folder *folder, const Request *request, AgError *error) {
    *folder = (Folder){request, .output_count = request->output_count};
    const char *source = request->stages[0];
    for (int i = 0; i < request->output_count; i++)
        if (!strstr(request->outputs[i].job.path, "{name}"))
            return WRONG_USAGE(
                error, "'%s' is a folder, so -o needs {name} in it, as in 'done/{name}.jpg'",
                source);
    AG_TRY(list_folder(source, add_file, folder, error));
    if (folder->count == 0)
        return FAIL(error, AG_ERROR_FILE, "there is no picture in '%s'", source);
    return find_clashes(folder, error);
}

void folder_free(Folder *folder) {
    for (int i = 0; i < folder->count; i++) {
        FolderPicture *picture = &folder->pictures[i];
        for (int j = 0; picture->outputs && j < folder->output_count; j++)
            free(picture->outputs[j]);
        free(picture->outputs);
        free(picture->path);
        free(picture->fault);
    }
    free(folder->pictures);
}
