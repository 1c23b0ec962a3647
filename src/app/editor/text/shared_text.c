#include "app/editor/text/shared_text.h"

#include <stdlib.h>
#include <string.h>

shared_text *shared_text_allocate(size_t length) {
    shared_text *made = calloc(1, sizeof *made + length + 1);
    if (made) {
        made->holders = 1;
        made->length = length;
    }
    return made;
}

shared_text *shared_text_from(const char *string) {
    shared_text *made = shared_text_allocate(strlen(string));
    if (made) {
        memcpy(made->bytes, string, made->length);
    }
    return made;
}

shared_text *shared_text_decode(const char *bytes, size_t length) {
    shared_text *made = shared_text_allocate(2 * length + 1);
    if (made) {
        made->length = text_copy_as_utf8(made->bytes, bytes, length);
    }
    return made;
}

static uint32_t take_utf8(const unsigned char **in) {
    uint32_t code = *(*in)++;
    const int extra = (code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);
    code &= extra > 0 ? 0x3fU >> extra : 0xffU;
    for (int i = 0; i < extra && (**in & 0xc0U) == 0x80; i++) {
        code = code << 6 | (*(*in)++ & 0x3fU);
    }
    return code;
}

static char *put_utf16(char *out, uint32_t code, bool little) {
    if (code >= 0x10000) {
        out = put_utf16(out, 0xd800 + ((code - 0x10000) >> 10 & 0x3ffU), little);
        code = 0xdc00 + (code & 0x3ffU);
    }
    out[little] = (char)(code >> 8);
    out[!little] = (char)code;
    return out + 2;
}

char *shared_text_encode(const shared_text *from, text_encoding encoding, size_t *length) {
    static const unsigned char utf8_mark[] = {0xef, 0xbb, 0xbf};
    char *encoded = malloc(2 * from->length + 4);
    if (!encoded) {
        return NULL;
    }
    if (encoding == TEXT_UTF8 || encoding == TEXT_UTF8_MARKED) {
        const size_t mark = encoding == TEXT_UTF8 ? 0 : sizeof utf8_mark;
        memcpy(encoded, utf8_mark, mark);
        memcpy(encoded + mark, from->bytes, from->length);
        *length = mark + from->length;
        return encoded;
    }

    const bool little = encoding == TEXT_UTF16_LITTLE;
    char *out = put_utf16(encoded, 0xfeff, little);
    for (const unsigned char *in = (const unsigned char *)from->bytes; *in;) {
        out = put_utf16(out, take_utf8(&in), little);
    }
    *length = (size_t)(out - encoded);
    return encoded;
}

shared_text *shared_text_hold(shared_text *which) {
    if (which) {
        which->holders++;
    }
    return which;
}

void shared_text_release(shared_text *old) {
    if (old && --old->holders == 0) {
        free(old);
    }
}

void shared_text_put(shared_text **slot, shared_text *next) {
    shared_text *old = *slot;
    *slot = shared_text_hold(next);
    shared_text_release(old);
}

bool shared_text_equal(const shared_text *a, const shared_text *b) {
    return a == b ||
           (a && b && a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0);
}
