/* On Windows, every C file is compiled with this before it. It supplies the part of POSIX that the
 * sources use and mingw-w64 lacks, and replaces the calls that take a path with ones that take
 * UTF-8, whatever the host program's code page. */
#ifndef AG_SYSTEM_WINDOWS_POSIX_H
#define AG_SYSTEM_WINDOWS_POSIX_H

#define __USE_MINGW_ANSI_STDIO 0 /* the Universal C Runtime's own printf follows C99 */
#define SDL_MAIN_HANDLED
#define WIN32_LEAN_AND_MEAN

/* These come first, so that the macros below leave their declarations alone. */
#include <dirent.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Files. All are binary, are inherited by no other program, and may be renamed while open. */

#define O_CLOEXEC 0
#define O_NOCTTY 0

/* The C library's stat has no inode numbers, and its times are whole seconds. */
struct ag_posix_stat {
    uint64_t st_dev, st_ino;
    mode_t st_mode;
    int64_t st_size;
    struct timespec st_ctim;
};

struct ag_posix_dirent {
    char d_name[3 * FILENAME_MAX];
};

int ag_posix_open(const char *path, int flags, ...);
FILE *ag_posix_fopen(const char *path, const char *mode);
/* Only for reading. */
FILE *ag_posix_fmemopen(void *bytes, size_t size, const char *mode);
int ag_posix_stat(const char *path, struct ag_posix_stat *info);
int ag_posix_fstat(int descriptor, struct ag_posix_stat *info);
int ag_posix_access(const char *path, int mode);
int ag_posix_mkdir(const char *path, mode_t mode);
int ag_posix_rename(const char *from, const char *to);
int ag_posix_unlink(const char *path);
/* Both follow every link, and give an absolute path with forward slashes. `unused` is NULL. */
char *ag_posix_realpath(const char *path, char *unused);
ssize_t ag_posix_readlink(const char *path, char *target, size_t size);
typedef struct AgPosixFolder AgPosixFolder;
AgPosixFolder *ag_posix_opendir(const char *path);
struct ag_posix_dirent *ag_posix_readdir(AgPosixFolder *folder);
int ag_posix_closedir(AgPosixFolder *folder);
/* Lists every name, in the order of their bytes. */
int ag_posix_scandir(const char *path, struct ag_posix_dirent ***entries);

#undef stat
#undef fstat
#undef ftruncate
#undef access
#define stat ag_posix_stat
#define dirent ag_posix_dirent
#define open(...) ag_posix_open(__VA_ARGS__)
#define fopen ag_posix_fopen
#define fmemopen ag_posix_fmemopen
#define fstat ag_posix_fstat
#define access ag_posix_access
#define mkdir ag_posix_mkdir
#define rename(from, to) ag_posix_rename(from, to)
#define unlink ag_posix_unlink
#define realpath ag_posix_realpath
#define readlink ag_posix_readlink
#define DIR AgPosixFolder
#define opendir ag_posix_opendir
#define readdir ag_posix_readdir
#define closedir ag_posix_closedir
#define scandir(path, entries, filter, order) ag_posix_scandir(path, entries)
#define ftruncate _chsize_s
#define getc_unlocked _getc_nolock
#define read(descriptor, bytes, size) _read(descriptor, bytes, ag_posix_piece(size))

/* The most that one call reads or writes. */
static inline unsigned ag_posix_piece(size_t size) {
    return size < 1 << 24 ? (unsigned)size : 1 << 24;
}

/* Text. */

void *ag_posix_memmem(const void *bytes, size_t size, const void *wanted, size_t length);
/* Knows %Y, %m, %d, %H, %M and %S. */
char *ag_posix_strptime(const char *text, const char *format, struct tm *parts);
#define memmem ag_posix_memmem
#define strptime ag_posix_strptime

/* Enough to switch one thread's numbers to the C locale and back. */
typedef struct AgPosixLocale *locale_t;
locale_t ag_posix_c_locale(void);
locale_t ag_posix_uselocale(locale_t locale);
#define newlocale(categories, name, base) ag_posix_c_locale()
#define uselocale ag_posix_uselocale
#define freelocale free

/* Signals. The C library raises SIGBREAK when the console is closed. */

#define SIGHUP SIGBREAK
#define SA_RESTART 0

struct sigaction {
    void (*sa_handler)(int);
    int sa_flags;
};

static inline int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    void (*handler)(int) = signal(number, action ? action->sa_handler : SIG_GET);
    if (old)
        *old = (struct sigaction){handler};
    return handler == SIG_ERR ? -1 : 0;
}

#endif
