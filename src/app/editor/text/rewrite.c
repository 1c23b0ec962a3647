#include "app/editor/text/rewrite.h"

#include "app/editor/text/contents.h"
#include "base/maths.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    LINE_MAX_BYTES = 2 * SOOT_VALUE_MAX,
    WIDEST_ALIGNMENT = 60
};

static const char *line_end_of(const char *text) {
    const char *end = text + strcspn(text, "\r\n");
    return end[0] != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

// Puts `middle` in place of the text from `from` up to `to`, with the text's own line ends.
static bool splice(shared_text **target, const char *from, const char *to, const char *middle,
                   error *problem) {
    shared_text *old = *target;
    const char *line_end = line_end_of(old->bytes);
    const size_t before = (size_t)(from - old->bytes);
    const size_t after = old->length - (size_t)(to - old->bytes);
    shared_text *joined = shared_text_allocate(before + 2 * strlen(middle) + after);
    if (!joined) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    memcpy(joined->bytes, old->bytes, before);
    size_t used = before;
    for (; *middle; middle++) {
        const bool ends_line = *middle == '\n' || *middle == '\r';
        const size_t length = ends_line ? strlen(line_end) : 1;
        memcpy(joined->bytes + used, ends_line ? line_end : middle, length);
        used += length;
        middle += middle[0] == '\r' && middle[1] == '\n';
    }
    memcpy(joined->bytes + used, to, after);
    joined->length = used + after;

    *target = joined;
    shared_text_release(old);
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

static bool replace_value(shared_text **target, const char *line, const char *value,
                          error *problem) {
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
static bool add_key_after(shared_text **target, const char *line, const char *key,
                          const char *value, error *problem) {
    const char *equals = memchr(line, '=', text_length_before_comment(line));
    const int indent = equals ? mini((int)strspn(line, " \t"), WIDEST_ALIGNMENT) : 0;
    const int width = equals ? clampi((int)(equals - line) - indent - 1, 0, WIDEST_ALIGNMENT) : 0;

    char added[LINE_MAX_BYTES];
    snprintf(added, sizeof added, "\n%.*s%-*s = %s", indent, line, width, key, value);
    return splice(target, line_stop(line), line_stop(line), added, problem);
}

// Where a section and one of its keys are. Each is null for what is not there.
typedef struct whereabouts {
    const char *header, *last, *key;
} whereabouts;

// With no name, it is the first section.
static bool locate(const shared_text *text, const char *name, const char *key, whereabouts *found,
                   error *problem) {
    contents all;
    *found = (whereabouts){0};
    if (!contents_read(&all, text, "the edited text", problem)) {
        return false;
    }
    const text_section *owner = name            ? contents_find(&all, name)
                                : all.count > 0 ? all.sections
                                                : NULL;
    const text_key *entry = key ? section_find_key(owner, key) : NULL;
    if (owner) {
        found->header = find_line(text->bytes, owner->line);
        found->last = find_line(found->header, owner->last_line - owner->line + 1);
    }
    if (entry) {
        found->key = find_line(text->bytes, entry->line);
    }
    contents_free(&all);
    return true;
}

// The line before `line`, which must not be the first.
static const char *line_above(const char *text, const char *line) {
    line -= line - text >= 2 && line[-2] == '\r' && line[-1] == '\n' ? 2 : 1;
    while (line > text && line[-1] != '\n' && line[-1] != '\r') {
        line--;
    }
    return line;
}

// The comments that stand right above a header are part of its section. `format` is above them all.
static const char *section_start(const char *text, const char *header) {
    for (;;) {
        const char *above = line_above(text, header);
        if (above[strspn(above, " \t")] != '#') {
            return header;
        }
        header = above;
    }
}

// With the end of the line before them, so that a last line need not have one.
static bool cut_lines(shared_text **target, const char *first, const char *last, error *problem) {
    return splice(target, line_stop(line_above((*target)->bytes, first)), line_stop(last), "",
                  problem);
}

bool rewrite_set(shared_text **target, const char *kind, const char *name, const char *key,
                 const char *value, error *problem) {
    whereabouts at;
    if (!locate(*target, name, key, &at, problem)) {
        return false;
    }
    if (!value) {
        return !at.key || cut_lines(target, at.key, at.key, problem);
    }
    if (at.key) {
        return replace_value(target, at.key, value, problem);
    }
    if (at.last) {
        return add_key_after(target, at.last, key, value, problem);
    }
    if (!words_equal(kind, name)) {
        return fail(problem, SOOT_NOT_FOUND, "the file has no [%s %s]", kind, name);
    }

    char added[LINE_MAX_BYTES];
    snprintf(added, sizeof added, "[%s]\n%s = %s", kind, key, value);
    return rewrite_insert(target, added, NULL, problem);
}

bool rewrite_set_string(shared_text **target, const char *kind, const char *name, const char *key,
                        const char *value, error *problem) {
    const size_t length = strlen(value);
    const bool has_blank_end = length > 0 && (value[0] == ' ' || value[length - 1] == ' ');
    const char *quote = strchr(value, '#') || has_blank_end ? "\"" : "";
    char quoted[SOOT_VALUE_MAX + 2];
    snprintf(quoted, sizeof quoted, "%s%s%s", quote, value, quote);
    return rewrite_set(target, kind, name, key, quoted, problem);
}

bool rewrite_remove(shared_text **target, const char *name, error *problem) {
    whereabouts at;
    if (!locate(*target, name, NULL, &at, problem)) {
        return false;
    }
    if (!at.header) {
        return true;
    }

    // With the blank line that set it apart.
    const char *first = section_start((*target)->bytes, at.header);
    const char *above = line_above((*target)->bytes, first);
    return cut_lines(target, above == line_stop(above) ? above : first, at.last, problem);
}

bool rewrite_rename(shared_text **target, const char *name, const char *new_name, error *problem) {
    whereabouts at;
    if (!locate(*target, name, NULL, &at, problem)) {
        return false;
    }
    if (!at.header) {
        return fail(problem, SOOT_NOT_FOUND, "the file has no section named '%s'", name);
    }
    const char *start = strchr(at.header, ']') - strlen(name);
    while (strncasecmp(start, name, strlen(name)) != 0) {
        start--;
    }
    return splice(target, start, start + strlen(name), new_name, problem);
}

shared_text *rewrite_copy(const shared_text *from, const char *name, error *problem) {
    whereabouts at;
    if (!locate(from, name, NULL, &at, problem)) {
        return NULL;
    }
    if (!at.header) {
        fail(problem, SOOT_NOT_FOUND, "the file has no section named '%s'", name);
        return NULL;
    }
    const char *first = section_start(from->bytes, at.header);
    shared_text *copy = shared_text_allocate((size_t)(line_stop(at.last) - first));
    if (copy) {
        memcpy(copy->bytes, first, copy->length);
    } else {
        fail_plainly(problem, SOOT_NO_MEMORY);
    }
    return copy;
}

bool rewrite_insert(shared_text **target, const char *lines, const char *after, error *problem) {
    const bool goes_first = after && !after[0];
    whereabouts at = {0};
    if (after && !locate(*target, goes_first ? NULL : after, NULL, &at, problem)) {
        return false;
    }

    const char *text = (*target)->bytes, *end = text + (*target)->length;
    const char *place = !at.header   ? end
                        : goes_first ? section_start(text, at.header)
                                     : line_stop(at.last);
    const bool starts_line = place[-1] == '\n' || place[-1] == '\r';
    const bool is_ahead = at.header && goes_first;
    const char *before = is_ahead ? "" : starts_line ? "\n" : "\n\n";
    const char *behind = is_ahead ? "\n\n" : starts_line ? "\n" : "";

    shared_text *block = shared_text_allocate(strlen(lines) + 4);
    if (!block) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    snprintf(block->bytes, block->length, "%s%s%s", before, lines, behind);
    const bool ok = splice(target, place, place, block->bytes, problem);
    shared_text_release(block);
    return ok;
}
