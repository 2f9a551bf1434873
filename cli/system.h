/* What the command needs that differs between systems. The files in system/ provide it. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <stdbool.h>

#define SLASHES (AG_WINDOWS_PATHS ? "/\\" : "/")
enum { PROGRAM_PATH_SIZE = 4096 };

/* Readies the standard streams, before anything else is opened. */
void prepare_streams(void);
bool is_terminal(int descriptor);
/* The width of the terminal that shows standard error, or 0. */
int terminal_columns(void);

/* The path of a program in the same folder as this one. On failure, errno says why. */
bool find_beside_program(const char *name, char path[PROGRAM_PATH_SIZE]);
/* Runs it in this one's place, with this one's arguments. Returns only on failure, with errno set.
 */
void hand_over_to(const char *path, char *const *arguments);

#endif
