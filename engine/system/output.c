#include "system/output.h"

#include "base/fail.h"
#include "base/id.h"
#include "system/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The static functions here return an errno, or 0. */

enum { MAX_LINKS = 40, CREATE_NEW = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC };

static AgStatus report(const char *path, int cause, AgError *error) {
    if (!cause)
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_FILE, "cannot write '%s': %s", path,
                   cause == ENOENT ? "its folder does not exist" : strerror(cause));
}

static int folder_length(const char *path) {
    return (int)(ag_path_name(path) - path);
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static int follow_links(char path[AG_PATH_SIZE]) {
    for (int i = 0; i < MAX_LINKS; i++) {
        char target[AG_PATH_SIZE + 1] = "";
        ssize_t length = readlink(path, target, AG_PATH_SIZE);
        if (length < 0)
            return 0;
        int start = ag_path_is_absolute(target) ? 0 : folder_length(path);
        if (start + length >= AG_PATH_SIZE)
            return ENAMETOOLONG;
        memcpy(path + start, target, (size_t)length);
        path[start + length] = '\0';
    }
    return ELOOP;
}

/* The draft keeps the extension, from which ffmpeg picks a format. */
static int create_draft(AgOutput *output, mode_t permissions) {
    do {
        if (snprintf(output->draft, AG_PATH_SIZE, "%.*s.afterglow-%d-%" PRIu64 "%.16s",
                     folder_length(output->destination), output->destination, (int)getpid(),
                     ag_new_id(), ag_path_extension(output->path)) >= AG_PATH_SIZE)
            return ENAMETOOLONG;
        output->descriptor = open(output->draft, CREATE_NEW, permissions);
    } while (output->descriptor < 0 && errno == EEXIST);
    return output->descriptor < 0 ? errno : 0;
}

static int open_replacement(AgOutput *output) {
    struct stat old;
    bool exists = stat(output->path, &old) == 0;
    if (!exists && errno != ENOENT)
        return errno;
    if (exists && !S_ISREG(old.st_mode)) {
        output->descriptor = open(output->path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return output->descriptor < 0 ? errno : 0;
    }
    /* A rename would go through even where the user has protected the file. */
    if (exists && access(output->path, W_OK) != 0)
        return errno;
    int cause = follow_links(output->destination);
    if (!cause)
        cause = create_draft(output, exists ? 0600 : 0666);
    if (!cause && exists)
        ag_copy_permissions(output, &old);
    return cause;
}

AgStatus ag_output_check(const char *path, AgError *error) {
    struct stat old;
    if (stat(path, &old) == 0 && S_ISDIR(old.st_mode))
        return report(path, EISDIR, error);
    if (access(path, W_OK) == 0)
        return AG_OK;
    if (errno != ENOENT)
        return report(path, errno, error);
    char folder[AG_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
    return report(path, access(folder, W_OK) == 0 ? 0 : errno, error);
}

AgStatus ag_output_open(AgOutput *output, const char *path, AgOutputMode mode, AgError *error) {
    *output = (AgOutput){.mode = mode};
    if (snprintf(output->path, AG_PATH_SIZE, "%s", path) >= AG_PATH_SIZE)
        return AG_FAIL(error, AG_ERROR_FILE, "cannot write '%.80s...': the name is too long", path);
    memcpy(output->destination, output->path, AG_PATH_SIZE);
    int cause = mode == AG_OUTPUT_NEW_NAME ? create_draft(output, 0666) : open_replacement(output);
    output->open = !cause;
    return report(output->path, cause, error);
}

AgStatus ag_output_open_stdout(AgOutput *output, AgError *error) {
    *output = (AgOutput){.path = "standard output"};
    output->descriptor = ag_duplicate_stdout();
    output->open = output->descriptor >= 0;
    return report(output->path, output->open ? 0 : errno, error);
}

AgStatus ag_output_write(AgOutput *output, const void *bytes, size_t size, AgError *error) {
    return report(output->path, ag_write_all(output->descriptor, bytes, size), error);
}

AgStatus ag_output_seek(AgOutput *output, int64_t offset, AgError *error) {
    return report(output->path, lseek(output->descriptor, offset, SEEK_SET) < 0 ? errno : 0, error);
}

/* Creating an empty file claims a name against other processes, on any file system. */
static int claim_name(AgOutput *output) {
    const char *extension = ag_path_extension(output->destination);
    for (int number = 2;; number++) {
        int claim = open(output->path, CREATE_NEW, 0666);
        if (claim >= 0) {
            close(claim);
            return 0;
        }
        if (errno != EEXIST)
            return errno;
        if (snprintf(output->path, AG_PATH_SIZE, "%.*s-%d%s",
                     (int)(extension - output->destination), output->destination, number,
                     extension) >= AG_PATH_SIZE)
            return ENAMETOOLONG;
    }
}

static int move_to_free_name(AgOutput *output) {
    int cause = claim_name(output);
    if (!cause && rename(output->draft, output->path) != 0) {
        cause = errno;
        unlink(output->path);
    }
    return cause;
}

static int publish(AgOutput *output) {
    if (output->mode == AG_OUTPUT_REPLACE)
        return rename(output->draft, output->destination) == 0 ? 0 : errno;
    return move_to_free_name(output);
}

AgStatus ag_output_reveal(AgOutput *output, AgError *error) {
    if (!output->draft[0])
        return AG_OK;
    AgOutput moved = *output;
    memcpy(moved.path, output->destination, AG_PATH_SIZE);
    AG_TRY(report(output->path, move_to_free_name(&moved), error));
    memcpy(output->draft, moved.path, AG_PATH_SIZE);
    if (output->mode == AG_OUTPUT_NEW_NAME) {
        memcpy(output->path, moved.path, AG_PATH_SIZE);
        memcpy(output->destination, moved.path, AG_PATH_SIZE);
        output->mode = AG_OUTPUT_REPLACE;
    }
    return AG_OK;
}

void ag_output_keep_draft(AgOutput *output, int64_t size) {
    /* If it cannot be cut, a torn end is still better than no file. */
    (void)!ftruncate(output->descriptor, size);
    memcpy(output->path, output->draft, AG_PATH_SIZE);
    output->draft[0] = '\0';
    ag_output_abandon(output);
}

AgStatus ag_output_commit(AgOutput *output, AgError *error) {
    output->open = false;
    int cause = close(output->descriptor) == 0 ? 0 : errno;
    if (!cause && output->draft[0])
        cause = publish(output);
    if (cause && output->draft[0])
        unlink(output->draft);
    return report(output->path, cause, error);
}

void ag_output_abandon(AgOutput *output) {
    if (!output->open)
        return;
    output->open = false;
    close(output->descriptor);
    if (output->draft[0])
        unlink(output->draft);
}
