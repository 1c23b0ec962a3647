#include "param/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static double scale_by_ten(double value, int exponent) {
    double factor = 1;
    for (int left = exponent < 0 ? -exponent : exponent; left > 0 && factor < 1e300; left--) {
        factor *= 10;
    }
    return exponent < 0 ? value / factor : value * factor;
}

static bool read_sign(const char **cursor) {
    const char sign = **cursor;
    if (sign == '-' || sign == '+') {
        ++*cursor;
    }
    return sign == '-';
}

static int read_exponent(const char **cursor) {
    const char *at = *cursor;
    if (*at != 'e' && *at != 'E') {
        return 0;
    }
    at++;
    const bool negative = read_sign(&at);
    if (!is_digit(*at)) {
        return 0;
    }
    int exponent = 0;
    for (; is_digit(*at); at++) {
        exponent = exponent < 10000 ? exponent * 10 + (*at - '0') : exponent;
    }
    *cursor = at;
    return negative ? -exponent : exponent;
}

bool number_read(const char **cursor, double *value) {
    const char *at = *cursor;
    const bool negative = read_sign(&at);
    uint64_t digits = 0;
    int exponent = 0;
    bool any_digit = false;
    bool past_point = false;

    for (;; at++) {
        if (*at == '.' && !past_point && at[1] != '.') {
            past_point = true;
        } else if (!is_digit(*at)) {
            break;
        } else if (digits < UINT64_MAX / 100) {
            digits = digits * 10 + (uint64_t)(*at - '0');
            exponent -= past_point;
            any_digit = true;
        } else {
            exponent += !past_point;
        }
    }
    if (!any_digit) {
        return false;
    }

    exponent += read_exponent(&at);
    const double size = scale_by_ten((double)digits, exponent);
    *value = negative && size != 0 ? -size : size;
    *cursor = at;
    return true;
}

bool number_parse(const char *text, double *value) {
    return number_read(&text, value) && *text == '\0';
}

// printf writes the locale's decimal mark, which may be several bytes long.
static void restore_point(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (is_digit(*in) || *in == '-' || *in == '+' || *in == 'e') {
            *out++ = *in;
        } else if (out == text || out[-1] != '.') {
            *out++ = '.';
        }
    }
    *out = '\0';
}

void number_format(float value, char text[NUMBER_TEXT_MAX]) {
    // Most values by far, and printf is slow.
    if (value >= 0 && value <= 9 && value == (float)(int)value && !signbit(value)) {
        text[0] = (char)('0' + (int)value);
        text[1] = '\0';
        return;
    }
    for (int digits = 7; digits <= 9; digits++) {
        snprintf(text, NUMBER_TEXT_MAX, "%.*g", digits, (double)value);
        restore_point(text);
        double read_back;
        if (number_parse(text, &read_back) && (float)read_back == value) {
            return;
        }
    }
}
