/* Reading files. */
#ifndef AG_SYSTEM_INPUT_H
#define AG_SYSTEM_INPUT_H

#include <afterglow/error.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Opens a stream that can seek, for fclose to close. A pipe is read to its end first. */
AgStatus ag_open_input(FILE **file, int64_t *size, const char *path, AgError *error);
/* Opens bytes in memory as a stream. They are borrowed until fclose. */
AgStatus ag_open_memory(FILE **file, const void *bytes, size_t size, AgError *error);
/* False if the file ends first, or cannot be read. */
bool ag_read_at(FILE *file, int64_t offset, void *bytes, size_t size);

/* The whole file with a zero after it, for free to free. One of more than `limit` bytes is refused
 * unread. `size` may be NULL. */
AgStatus ag_read_file(char **contents, size_t *size, const char *path, size_t limit,
                      AgError *error);

bool ag_file_exists(const char *path);
/* Whether it can be read only once. */
bool ag_file_is_pipe(const char *path);
/* 0 while it is missing. */
int64_t ag_file_size(const char *path);
/* The same for every name of one file, and different for any other; 0 while it is missing. */
uint64_t ag_file_identity(const char *path);
/* Changes whenever the file is written or replaced; 0 while it is missing. */
uint64_t ag_file_stamp(const char *path);
/* Calls `visit` with each name in a folder, in no order. */
AgStatus ag_list_folder(const char *path, void (*visit)(void *context, const char *name),
                        void *context, AgError *error);

#endif
