#include "param/text.h"

#include "param/number.h"
#include "param/words.h"

#include <string.h>

typedef struct text_reader {
    text_entry entry;
    bool has_format;
} text_reader;

static char *put_utf8(char *out, uint32_t code) {
    static const unsigned char lead[] = {0, 0xc0, 0xe0, 0xf0};
    const int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(lead[extra] | code >> (6 * extra));
    for (int left = extra - 1; left >= 0; left--) {
        *out++ = (char)(0x80 | (code >> (6 * left) & 0x3f));
    }
    return out;
}

// Windows editors save "Unicode" as UTF-16, with a byte-order mark.
text_encoding text_encoding_of(const char *bytes, size_t length) {
    if (length >= 2 && memcmp(bytes, "\xff\xfe", 2) == 0) {
        return TEXT_UTF16_LITTLE;
    }
    if (length >= 2 && memcmp(bytes, "\xfe\xff", 2) == 0) {
        return TEXT_UTF16_BIG;
    }
    return length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? TEXT_UTF8_MARKED : TEXT_UTF8;
}

size_t text_copy_as_utf8(char *out, const char *bytes, size_t length) {
    const unsigned char *in = (const unsigned char *)bytes;
    const text_encoding encoding = text_encoding_of(bytes, length);
    const bool little = encoding == TEXT_UTF16_LITTLE, big = encoding == TEXT_UTF16_BIG;
    if (!little && !big) {
        const size_t mark = encoding == TEXT_UTF8_MARKED ? 3 : 0;
        memcpy(out, in + mark, length - mark);
        return length - mark;
    }

    char *end = out;
    uint32_t high_half = 0;
    for (size_t at = 2; at + 1 < length; at += 2) {
        const uint32_t unit = (uint32_t)in[at + little] << 8 | in[at + big];
        if (unit >= 0xd800 && unit < 0xdc00) {
            high_half = unit - 0xd800;
        } else if (unit >= 0xdc00 && unit < 0xe000) {
            end = put_utf8(end, 0x10000 + (high_half << 10) + (unit - 0xdc00));
        } else {
            end = put_utf8(end, unit);
        }
    }
    return (size_t)(end - out);
}

// Web pages and word processors leave no-break spaces.
size_t text_blank_length(const char *text) {
    return text[0] == '\xc2' && text[1] == '\xa0' ? 2 : text[0] == ' ' || text[0] == '\t';
}

static void simplify_spaces(char *line) {
    char *out = line;
    for (const char *in = line; *in;) {
        const size_t blank = text_blank_length(in);
        *out++ = (char)(blank ? ' ' : *in);
        in += blank ? blank : 1;
    }
    *out = '\0';
}

// A '#' spells a colour only where a value may start: after '=' or a gradient's ':'. In a quoted
// value it is a letter like any other.
size_t text_length_before_comment(const char *line) {
    const char *at = line, *end = line + strcspn(line, "\r\n");
    for (char before = '\0'; at < end;) {
        if (text_blank_length(at) > 0) {
            at += text_blank_length(at);
            continue;
        }
        const bool value_starts = before == '=' || before == ':';
        if (*at == '#' && !(value_starts && at + 1 < end && text_blank_length(at + 1) == 0)) {
            break;
        }

        const char *closing =
            *at == '"' && before == '=' ? memchr(at + 1, '"', (size_t)(end - at - 1)) : NULL;
        before = *at;
        at = (closing ? closing : at) + 1;
    }
    return (size_t)(at - line);
}

static char *trim(char *text) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        text[--length] = '\0';
    }
    return text;
}

static bool split_header(char *line, text_entry *entry, error *problem) {
    char *close = strchr(line, ']');
    if (!close || close[1] != '\0') {
        return fail(problem, SOOT_BAD_TEXT, "a section header must end with ']'");
    }
    *close = '\0';
    char *kind = trim(line + 1);
    char *name = kind + strcspn(kind, " ");
    if (*name) {
        *name++ = '\0';
    }
    *entry = (text_entry){.line = entry->line, .kind = kind, .name = trim(name)};
    return true;
}

static bool split_assignment(char *line, text_entry *entry, error *problem) {
    char *equals = strchr(line, '=');
    if (!equals || equals == line) {
        return fail(problem, SOOT_BAD_TEXT, "expected 'key = value' or '[section]', not '%.60s'",
                    line);
    }
    *equals = '\0';
    entry->key = trim(line);
    entry->value = trim(equals + 1);
    return true;
}

static bool check_format(const text_entry *entry, error *problem) {
    double format;
    if (!entry->key || !words_equal(entry->key, "format")) {
        return fail(problem, SOOT_BAD_TEXT, "the file must start with 'format = %d'", TEXT_FORMAT);
    }
    if (!number_parse(entry->value, &format) || format < TEXT_FORMAT) {
        return fail(problem, SOOT_BAD_TEXT, "'%.40s' is not a format number", entry->value);
    }
    if (format > TEXT_FORMAT) {
        return fail(problem, SOOT_BAD_TEXT,
                    "format %.40s needs a newer Sootlight; this one reads up to format %d",
                    entry->value, TEXT_FORMAT);
    }
    return true;
}

static bool read_line(text_reader *reader, char *line, text_visitor *visit, void *user,
                      error *problem) {
    simplify_spaces(line);
    line[text_length_before_comment(line)] = '\0';
    line = trim(line);
    if (*line == '\0') {
        return true;
    }

    text_entry *entry = &reader->entry;
    if (!(*line == '[' ? split_header : split_assignment)(line, entry, problem)) {
        return false;
    }
    if (!reader->has_format) {
        reader->has_format = true;
        return check_format(entry, problem);
    }
    if (!entry->kind) {
        return fail(problem, SOOT_BAD_TEXT, "'%.60s' needs a [section] above it", entry->key);
    }
    return visit(user, entry, problem);
}

bool text_read(const allocator *memory, const char *file, const char *bytes, size_t length,
               text_visitor *visit, void *user, error *problem) {
    if (length > TEXT_MAX_BYTES) {
        fail(problem, SOOT_OVER_LIMIT, "larger than the limit of %d MiB", TEXT_MAX_BYTES >> 20);
        return fail_at(problem, file, 0);
    }
    char *text = memory_allocate(memory, 2 * length + 2);
    if (!text) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    const char *end = text + text_copy_as_utf8(text, bytes, length);

    text_reader reader = {0};
    bool ok = true;
    for (char *line = text; ok && line < end;) {
        char *stop = line + strcspn(line, "\r\n");
        char *next = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
        reader.entry.line++;
        if (stop < end && *stop == '\0') {
            ok = fail(problem, SOOT_BAD_TEXT, "this is not a text file; save it as UTF-8");
        } else {
            *stop = '\0';
            ok = read_line(&reader, line, visit, user, problem);
        }
        line = next;
    }
    if (ok && !reader.has_format) {
        reader.entry.line = 1;
        ok = fail(problem, SOOT_BAD_TEXT, "the file is empty; it must start with 'format = %d'",
                  TEXT_FORMAT);
    }

    memory_release(memory, text);
    return ok || fail_at(problem, file, reader.entry.line);
}
