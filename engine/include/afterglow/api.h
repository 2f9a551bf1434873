/* Macros for the other headers. AG_API_BEGIN and AG_API_END give the declarations between them C
 * linkage and export them. The library exports nothing else. */
#ifndef AFTERGLOW_API_H
#define AFTERGLOW_API_H

/* clang-format off */
/* A DLL lists its exports when it is linked, so its declarations need no mark. */
#if defined __GNUC__ && !defined _WIN32
#define AG_EXPORTS_BEGIN _Pragma("GCC visibility push(default)")
#define AG_EXPORTS_END _Pragma("GCC visibility pop")
#else
#define AG_EXPORTS_BEGIN
#define AG_EXPORTS_END
#endif
#ifdef __cplusplus
#define AG_API_BEGIN extern "C" { AG_EXPORTS_BEGIN
#define AG_API_END AG_EXPORTS_END }
#else
#define AG_API_BEGIN AG_EXPORTS_BEGIN
#define AG_API_END AG_EXPORTS_END
#endif
/* clang-format on */

/* Lets the compiler check a printf-style call. The arguments are positions, counted from 1. */
#if defined __MINGW32__ && !defined __clang__
#define AG_PRINTF(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#elif defined __GNUC__
#define AG_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define AG_PRINTF(format_at, values_at)
#endif

#endif
