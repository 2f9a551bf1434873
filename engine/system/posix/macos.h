/* On macOS, every C file is compiled with this before it. */
#ifndef AG_SYSTEM_POSIX_MACOS_H
#define AG_SYSTEM_POSIX_MACOS_H

/* Asking for POSIX alone would hide memmem, the count of processors and the times of files. */
#define _DARWIN_C_SOURCE
#define st_ctim st_ctimespec

#endif
