/* The pictures in a folder, and the names of their outputs. */
#ifndef CLI_FOLDER_H
#define CLI_FOLDER_H

#include "request.h"

typedef struct FolderPicture {
    char *path;
    char **outputs; /* one for each -o */
    char *fault;    /* why it failed, or cannot be written without a loss; NULL if all is well */
} FolderPicture;

typedef struct Folder {
    const Request *request;
    FolderPicture *pictures; /* by name */
    int count, output_count;
    int others;           /* files that are not pictures */
    char other_kinds[64]; /* as many of their extensions as fit, each once: " .MOV .DNG" */
} Folder;

bool is_folder(const char *path);
bool is_plain_file(const char *path);
/* What follows the path's last slash. */
const char *file_name(const char *path);
/* Visits each name in a folder that is not hidden, in order, until a visit fails. */
typedef AgStatus (*VisitFn)(void *user, const char *name, AgError *error);
AgStatus list_folder(const char *path, VisitFn visit, void *user, AgError *error);
/* Lists the request's source. Hidden files and other folders are passed over. Free it even if this
 * fails. */
AgStatus folder_list(Folder *folder, const Request *request, AgError *error);
void folder_free(Folder *folder);
/* Keeps the picture's first fault. */
AgStatus folder_note_fault(FolderPicture *picture, const char *message, AgError *error);
/* Makes the folders that lead to a file. One that cannot be made shows when the file is checked. */
void make_folders_for(char *path);

#endif
