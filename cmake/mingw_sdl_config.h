// Debian's SDL headers are configured for Linux. `scripts/check mingw` uses this in place of their
// configuration; it says only that there is a C library.
#define SDL_config_h_
#define HAVE_LIBC 1
#define STDC_HEADERS 1
#define HAVE_STDINT_H 1
#define HAVE_STDIO_H 1
#define HAVE_STDLIB_H 1
#define HAVE_STDARG_H 1
#define HAVE_STDDEF_H 1
#define HAVE_STRING_H 1
#define HAVE_MATH_H 1
#include <SDL_platform.h>
