// Numbers as text, the same in every locale. strtod() would read "1.5" as 1 in a German host.
#ifndef PARAM_NUMBER_H
#define PARAM_NUMBER_H

#include <stdbool.h>

enum {
    NUMBER_TEXT_MAX = 32
};

// Reads a decimal number at *cursor and moves past it. It stops before "..", and refuses "nan",
// "inf" and hexadecimal. A number too large for a double comes back as infinity.
bool number_read(const char **cursor, double *value);

// Reads text that holds one number and nothing else.
bool number_parse(const char *text, double *value);

// The shortest text that reads back as the same float.
void number_format(float value, char text[NUMBER_TEXT_MAX]);

#endif
