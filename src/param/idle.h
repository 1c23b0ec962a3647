// Finds keys that have been set, but that the other values leave with nothing to do.
#ifndef PARAM_IDLE_H
#define PARAM_IDLE_H

#include "param/document.h"

typedef struct warning_sink {
    void (*visit)(void *host, const soot_warning *warning);
    void *host;
    bool wants_defaults; // It is told of idle keys that have not been set, too.
} warning_sink;

typedef struct idle_rule {
    bool holds;
    const char *keys;   // With '|' between them.
    const char *reason; // Ends the sentence "KEY does nothing ...".
} idle_rule;

// `key` gives the line; with null, that is the section's own.
void warn(const warning_sink *to, const section *about, const char *key, const char *format, ...)
    PRINTF_LIKE(4);

// Warns once of each key that a rule which holds names.
void warn_of_idle_keys(const warning_sink *to, const section *about, const idle_rule *rules,
                       int count);

#endif
