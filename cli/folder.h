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
    FolderPicture *pictures; /* by name */
    int count, output_count;
    int others;           /* files that are not pictures */
    char other_kinds[64]; /* as many of their extensions as fit, each once: " .MOV .DNG" */
} Folder;

bool is_folder(const char *path);
bool is_plain_file(const char *path);
const char *file_name(const char *path);
/* Calls `visit` with each name in a folder, in no order. */
AgStatus list_folder(const char *path, void (*visit)(void *user, const char *name), void *user,
                     AgError *error);
/* Lists the request's source. Hidden files and other folders are passed over. Free it even if this
 * fails. */
AgStatus folder_list(Folder *folder, const Request *request, AgError *error);
void folder_free(Folder *folder);
/* Keeps the picture's first fault. */
AgStatus folder_note_fault(FolderPicture *picture, const char *message, AgError *error);
/* Makes the folders that lead to a file. One that cannot be made shows when the file is checked. */
void make_folders_for(char *path);

#endif
