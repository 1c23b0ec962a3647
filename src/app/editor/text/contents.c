#include "app/editor/text/contents.h"

#include "param/words.h"

#include <stdlib.h>
#include <string.h>

static const char *keep_string(contents *into, const char *string) {
    const size_t bytes = strlen(string) + 1;
    into->next_string += bytes;
    return memcpy(into->next_string - bytes, string, bytes);
}

static bool take_entry(void *user, const text_entry *entry, error *problem) {
    (void)problem;
    contents *into = user;
    if (!entry->key) {
        const char *kind = keep_string(into, entry->kind);
        into->sections[into->count++] =
            (text_section){.kind = kind,
                           .name = entry->name[0] ? keep_string(into, entry->name) : kind,
                           .line = entry->line,
                           .last_line = entry->line,
                           .keys = into->keys + into->key_count};
        return true;
    }
    text_section *owner = &into->sections[into->count - 1];
    const char *key = keep_string(into, entry->key);
    into->keys[into->key_count++] = (text_key){key, keep_string(into, entry->value), entry->line};
    owner->key_count++;
    owner->last_line = entry->line;
    return true;
}

static size_t count_letter(const shared_text *text, char letter) {
    size_t count = 0;
    for (size_t i = 0; i < text->length; i++) {
        count += text->bytes[i] == letter;
    }
    return count;
}

bool contents_read(contents *read, const shared_text *text, const char *file, error *problem) {
    // A line's brackets, or its '=' and its end, leave room for the zeros after its strings.
    *read = (contents){.sections = calloc(count_letter(text, '[') + 1, sizeof(text_section)),
                       .keys = calloc(count_letter(text, '=') + 1, sizeof(text_key)),
                       .strings = malloc(text->length + 2)};
    read->next_string = read->strings;
    const bool ok =
        read->sections && read->keys && read->strings
            ? text_read(&(allocator){0}, file, text->bytes, text->length, take_entry, read, problem)
            : fail_plainly(problem, SOOT_NO_MEMORY);
    if (!ok) {
        contents_free(read);
    }
    return ok;
}

void contents_free(contents *old) {
    free(old->sections);
    free(old->keys);
    free(old->strings);
    *old = (contents){0};
}

const text_section *contents_find(contents *within, const char *name) {
    for (int i = 0; i < within->count; i++) {
        const int index = (within->cursor + i) % within->count;
        if (words_equal(within->sections[index].name, name)) {
            within->cursor = index;
            return &within->sections[index];
        }
    }
    return NULL;
}

const text_key *section_find_key(const text_section *owner, const char *key) {
    for (int i = 0; owner && i < owner->key_count; i++) {
        if (words_equal(owner->keys[i].key, key)) {
            return &owner->keys[i];
        }
    }
    return NULL;
}

const char *section_value(const text_section *owner, const char *key) {
    const text_key *found = section_find_key(owner, key);
    return found ? found->value : NULL;
}

void section_string(const text_section *owner, const char *key, char value[PATH_MAX_BYTES]) {
    const char *written = section_value(owner, key);
    value[0] = '\0';
    if (written) {
        value_parse(&(param_row){.key = key, .type = SOOT_TEXT, .words = ""}, written, value,
                    &(error){0});
    }
}

bool values_equal(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

const char *sections_next_difference(const text_section *before, const text_section *after,
                                     int *at) {
    const int new_count = after ? after->key_count : 0;
    while (after && *at < new_count) {
        const text_key *each = &after->keys[(*at)++];
        if (!values_equal(each->value, section_value(before, each->key))) {
            return each->key;
        }
    }
    while (before && *at - new_count < before->key_count) {
        const text_key *each = &before->keys[(*at)++ - new_count];
        if (!section_find_key(after, each->key)) {
            return each->key;
        }
    }
    return NULL;
}

bool sections_have_equal_keys(const text_section *a, const text_section *b) {
    return !sections_next_difference(a, b, &(int){0});
}

static const text_section *namesake(contents *within, const text_section *of) {
    const text_section *found = of ? contents_find(within, of->name) : NULL;
    return found && words_equal(found->kind, of->kind) ? found : NULL;
}

static bool walk_together(contents *before, contents *after, section_visitor *visit, void *user,
                          error *problem) {
    bool ok = true;
    for (int i = 0, j = 0; ok && (i < before->count || j < after->count);) {
        const text_section *old = i < before->count ? &before->sections[i] : NULL;
        const text_section *next = j < after->count ? &after->sections[j] : NULL;
        const text_section *earlier = namesake(before, next);
        const bool is_gone = old && !namesake(after, old), is_new = next && !earlier;
        if (is_gone && is_new && words_equal(old->kind, next->kind)) {
            ok = visit(user, old, next, problem);
            i++;
            j++;
        } else if (is_gone) {
            ok = visit(user, old, NULL, problem);
            i++;
        } else if (is_new) {
            ok = visit(user, NULL, next, problem);
            j++;
        } else {
            if (next && (strcmp(earlier->name, next->name) != 0 ||
                         !sections_have_equal_keys(earlier, next))) {
                ok = visit(user, earlier, next, problem);
            }
            i++;
            j++;
        }
    }
    return ok;
}

bool contents_compare(const shared_text *before, const shared_text *after, section_visitor *visit,
                      void *user, error *problem) {
    contents old = {0}, next = {0};
    const bool ok = shared_text_equal(before, after) ||
                    (contents_read(&old, before, "the earlier text", problem) &&
                     contents_read(&next, after, "the edited text", problem) &&
                     walk_together(&old, &next, visit, user, problem));
    contents_free(&old);
    contents_free(&next);
    return ok;
}
