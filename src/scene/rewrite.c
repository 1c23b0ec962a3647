#include "scene/rewrite.h"

#include "base/maths.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

enum {
    LINE_MAX_BYTES = 2 * SOOT_VALUE_MAX,
    WIDEST_ALIGNMENT = 60
};

static const allocator heap = {0};

bool rewrite_open(rewrite *opened, const char *bytes, size_t length, error *problem) {
    *opened = (rewrite){.text = memory_allocate(&heap, 2 * length + 2),
                        .encoding = text_encoding_of(bytes, length)};
    if (!opened->text) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    opened->length = text_copy_as_utf8(opened->text, bytes, length);

    const char *end = opened->text + strcspn(opened->text, "\r\n");
    opened->line_end = end[0] != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
    return true;
}

void rewrite_free(rewrite *old) {
    memory_release(&heap, old->text);
    *old = (rewrite){0};
}

// Puts `middle` in place of the text from `from` up to `to`.
static bool splice(rewrite *target, const char *from, const char *to, const char *middle,
                   error *problem) {
    const size_t before = (size_t)(from - target->text);
    const size_t after = target->length - (size_t)(to - target->text);
    char *joined = memory_allocate(&heap, before + 2 * strlen(middle) + after + 1);
    if (!joined) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    memcpy(joined, target->text, before);
    size_t used = before;
    for (; *middle; middle++) {
        const size_t length = *middle == '\n' ? strlen(target->line_end) : 1;
        memcpy(joined + used, *middle == '\n' ? target->line_end : middle, length);
        used += length;
    }
    memcpy(joined + used, to, after);

    memory_release(&heap, target->text);
    target->text = joined;
    target->length = used + after;
    return true;
}

static bool add_at_end(rewrite *target, const char *text, error *problem) {
    const char *end = target->text + target->length;
    return splice(target, end, end, text, problem);
}

bool rewrite_append(rewrite *target, const char *lines, error *problem) {
    const bool line_is_open =
        target->length > 0 && !strchr("\r\n", target->text[target->length - 1]);
    return (!line_is_open || add_at_end(target, "\n", problem)) &&
           add_at_end(target, lines, problem);
}

typedef struct key_search {
    const char *kind, *name, *key;
    int key_line;              // 0 if absent,
    int first_line, last_line; // as are its section's.
} key_search;

static bool look_at_entry(void *user, const text_entry *entry, error *problem) {
    (void)problem;
    key_search *search = user;
    if (words_equal(entry->kind, search->kind) &&
        words_equal(entry->name[0] ? entry->name : entry->kind, search->name)) {
        search->first_line = entry->key ? search->first_line : entry->line;
        search->last_line = entry->line;
        if (entry->key && words_equal(entry->key, search->key)) {
            search->key_line = entry->line;
        }
    }
    return true;
}

static const char *line_stop(const char *line) {
    return line + strcspn(line, "\r\n");
}

static const char *find_line(const char *text, int number) {
    for (; number > 1; number--) {
        text = line_stop(text);
        text += text[0] == '\r' && text[1] == '\n' ? 2 : 1;
    }
    return text;
}

static bool replace_value(rewrite *target, const char *line, const char *value, error *problem) {
    const char *start = strchr(line, '=') + 1;
    while (text_blank_length(start) > 0) {
        start += text_blank_length(start);
    }
    const char *comment = line + text_length_before_comment(line);
    const char *end = comment;
    while (end > start && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }

    // A comment that spaces had pushed out to a column stays in that column.
    const int gap = (int)(comment - end);
    if (*comment != '#' || gap < 2 || (int)strspn(end, " ") != gap) {
        return splice(target, start, end, value, problem);
    }
    char padded[LINE_MAX_BYTES];
    snprintf(padded, sizeof padded, "%-*s ", mini((int)(comment - start) - 1, SOOT_VALUE_MAX),
             value);
    return splice(target, start, comment, padded, problem);
}

// Its '=' lines up with that of the line before.
static bool add_key_after(rewrite *target, const char *line, const char *key, const char *value,
                          error *problem) {
    const char *equals = memchr(line, '=', text_length_before_comment(line));
    const int indent = equals ? mini((int)strspn(line, " \t"), WIDEST_ALIGNMENT) : 0;
    const int width = equals ? clampi((int)(equals - line) - indent - 1, 0, WIDEST_ALIGNMENT) : 0;

    char added[LINE_MAX_BYTES];
    snprintf(added, sizeof added, "\n%.*s%-*s = %s", indent, line, width, key, value);
    return splice(target, line_stop(line), line_stop(line), added, problem);
}

bool rewrite_set(rewrite *target, const char *kind, const char *name, const char *key,
                 const char *value, error *problem) {
    key_search search = {.kind = kind, .name = name, .key = key};
    if (!text_read(&heap, name, target->text, target->length, look_at_entry, &search, problem)) {
        return false;
    }
    if (search.key_line) {
        return replace_value(target, find_line(target->text, search.key_line), value, problem);
    }
    if (search.last_line) {
        return add_key_after(target, find_line(target->text, search.last_line), key, value,
                             problem);
    }
    if (!words_equal(kind, name)) {
        return fail(problem, SOOT_NOT_FOUND, "the file has no [%s %s]", kind, name);
    }

    char added[LINE_MAX_BYTES];
    snprintf(added, sizeof added, "\n[%s]\n%s = %s\n", kind, key, value);
    return rewrite_append(target, added, problem);
}

bool rewrite_remove(rewrite *target, const char *kind, const char *name, error *problem) {
    key_search search = {.kind = kind, .name = name, .key = ""};
    if (!text_read(&heap, name, target->text, target->length, look_at_entry, &search, problem)) {
        return false;
    }
    if (!search.first_line) {
        return true;
    }

    // With the blank line that set it apart.
    const char *above = find_line(target->text, search.first_line - 1);
    const char *from = above == line_stop(above) ? above : find_line(above, 2);
    const char *last = find_line(target->text, search.last_line);
    return splice(target, from, *line_stop(last) ? find_line(last, 2) : line_stop(last), "",
                  problem);
}

const char *rewrite_quote_for(const char *value) {
    const size_t length = strlen(value);
    const bool has_blank_end = length > 0 && (value[0] == ' ' || value[length - 1] == ' ');
    return strchr(value, '#') || has_blank_end ? "\"" : "";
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

bool rewrite_finish(rewrite *target, error *problem) {
    if (target->encoding == TEXT_UTF8 || target->encoding == TEXT_UTF8_MARKED) {
        return splice(target, target->text, target->text,
                      target->encoding == TEXT_UTF8 ? "" : "\xef\xbb\xbf", problem);
    }

    char *encoded = memory_allocate(&heap, 2 * target->length + 4);
    if (!encoded) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    const bool little = target->encoding == TEXT_UTF16_LITTLE;
    char *out = put_utf16(encoded, 0xfeff, little);
    for (const unsigned char *in = (const unsigned char *)target->text; *in;) {
        out = put_utf16(out, take_utf8(&in), little);
    }

    memory_release(&heap, target->text);
    target->text = encoded;
    target->length = (size_t)(out - encoded);
    return true;
}
