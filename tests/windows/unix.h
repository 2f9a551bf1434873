/* What the suites use of Linux, for running them under wine. Every test file is compiled with this
 * before it. */
#ifndef TESTS_WINDOWS_UNIX_H
#define TESTS_WINDOWS_UNIX_H

enum { SKIPPED = 77 };
_Noreturn int skip_test(const char *need);

/* These run on the Linux side, so that its tools make and judge the files. */
int unix_system(const char *command);
FILE *unix_popen(const char *command, const char *mode);
int unix_pclose(FILE *output);
#undef popen
#undef pclose
#define system unix_system
#define popen unix_popen
#define pclose unix_pclose

int set_variable(const char *name, const char *value, int replace);
#define setenv set_variable
#define unsetenv(name) set_variable(name, "", 1)

#define symlink(target, path) skip_test("symbolic links")
#define pipe(ends) _pipe(ends, 0, O_BINARY)
#define mkfifo(path, mode) skip_test("FIFOs")

#endif
