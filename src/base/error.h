// An error is a result code with a sentence for the user.
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "sootlight.h"

#if defined(__MINGW32__)
#define PRINTF_LIKE(at) __attribute__((format(gnu_printf, (at), (at) + 1)))
#else
#define PRINTF_LIKE(at) __attribute__((format(printf, (at), (at) + 1)))
#endif

typedef struct error {
    soot_result code;
    char text[1024];
} error;

// These return false, so that a failing function can end with `return fail(...)`.
bool fail(error *problem, soot_result code, const char *format, ...) PRINTF_LIKE(3);
bool fail_plainly(error *problem, soot_result code);

// Puts context in front of the sentence that is already there.
bool fail_within(error *problem, const char *format, ...) PRINTF_LIKE(2);

// Puts "file:line: " in front, or "file: " if the line is 0.
bool fail_at(error *problem, const char *file, int line);

#endif
