#include "app/printable.h"

#include <stdint.h>
#include <string.h>

// The length of the character at `text`, or 0 if it is malformed or a control character.
static size_t printable_length(const unsigned char *text) {
    static const uint32_t lowest[] = {0, ' ', 0xa0, 0x800, 0x10000};

    const size_t length = text[0] < 0x80   ? 1
                          : text[0] < 0xc0 ? 0
                          : text[0] < 0xe0 ? 2
                          : text[0] < 0xf0 ? 3
                          : text[0] < 0xf8 ? 4
                                           : 0;

    uint32_t code = length == 1 ? text[0] : text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3fU);
    }

    const int is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < lowest[length] || code == 0x7f || code > 0x10ffff || is_surrogate ? 0 : length;
}

void copy_printable(char *to, size_t capacity, const char *text) {
    size_t used = 0;
    while (*text) {
        const size_t length = printable_length((const unsigned char *)text);
        const size_t taken = length > 0 ? length : 1;
        if (used + taken >= capacity) {
            break;
        }

        memcpy(to + used, length > 0 ? text : "?", taken);
        used += taken;
        text += taken;
    }
    to[used] = '\0';
}
