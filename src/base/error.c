#include "base/error.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *soot_result_text(soot_result result) {
#define RESULT_TEXT(name, text) text,
    static const char *const texts[] = {SOOT_RESULTS(RESULT_TEXT)};
    return (unsigned)result < (unsigned)COUNT_OF(texts) ? texts[result] : "unknown result";
}

bool fail(error *problem, soot_result code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    problem->code = code;
    return false;
}

bool fail_plainly(error *problem, soot_result code) {
    return fail(problem, code, "%s", soot_result_text(code));
}

bool fail_within(error *problem, const char *format, ...) {
    char joined[sizeof problem->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(joined, sizeof joined / 2, format, arguments);
    va_end(arguments);

    const size_t used = strlen(joined);
    snprintf(joined + used, sizeof joined - used, "%s", problem->text);
    memcpy(problem->text, joined, sizeof joined);
    return false;
}

bool fail_at(error *problem, const char *file, int line) {
    return line > 0 ? fail_within(problem, "%s:%d: ", file, line)
                    : fail_within(problem, "%s: ", file);
}
