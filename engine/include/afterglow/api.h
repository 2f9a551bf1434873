/* Macros for the other headers. AG_API_BEGIN and AG_API_END give the declarations between them C
 * linkage and export them. The library exports nothing else. */
#ifndef AFTERGLOW_API_H
#define AFTERGLOW_API_H

/* clang-format off */
#ifdef __cplusplus
#define AG_API_BEGIN extern "C" { _Pragma("GCC visibility push(default)")
#define AG_API_END _Pragma("GCC visibility pop") }
#else
#define AG_API_BEGIN _Pragma("GCC visibility push(default)")
#define AG_API_END _Pragma("GCC visibility pop")
#endif
/* clang-format on */

/* Lets the compiler check a printf-style call. The arguments are positions, counted from 1. */
#ifdef __GNUC__
#define AG_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define AG_PRINTF(format_at, values_at)
#endif

#endif
