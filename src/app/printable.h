// Makes text from outside, such as a file's name, safe to put in a report or on a terminal.
#ifndef APP_PRINTABLE_H
#define APP_PRINTABLE_H

#include <stddef.h>

// Copies whole UTF-8 characters while they fit. Control characters and stray bytes become '?'.
void copy_printable(char *to, size_t capacity, const char *text);

#endif
