#include "param/words.h"

#include "base/maths.h"

#include <stdio.h>
#include <string.h>

enum {
    WORD_MAX = 96
};

// Not tolower(), which turns 'I' into a dotless i in a Turkish locale.
static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

int words_compare(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return lower(*a) - lower(*b);
}

bool words_equal(const char *a, const char *b) {
    return words_compare(a, b) == 0;
}

static bool has_part(const char *text, const char *part, size_t length) {
    for (; *text; text++) {
        size_t same = 0;
        while (same < length && lower(text[same]) == lower(part[same])) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return false;
}

bool words_all_occur(const char *words, const char *text, const char *other) {
    for (size_t length = 0; *(words += strspn(words, " ")); words += length) {
        length = strcspn(words, " ");
        if (!has_part(text, words, length) && !has_part(other, words, length)) {
            return false;
        }
    }
    return true;
}

bool words_pick(const char *list, int index, char *word, size_t capacity) {
    for (; index > 0 && list; index--) {
        list = strchr(list, '|');
        list = list ? list + 1 : NULL;
    }
    if (!list || !*list) {
        return false;
    }
    snprintf(word, capacity, "%.*s", (int)strcspn(list, "|"), list);
    return true;
}

int words_find(const char *list, const char *word) {
    char candidate[WORD_MAX];
    for (int index = 0; words_pick(list, index, candidate, sizeof candidate); index++) {
        if (words_equal(candidate, word)) {
            return index;
        }
    }
    return -1;
}

// Edits between two words, where swapping two neighbouring letters counts as one.
static int edit_distance(const char *a, const char *b) {
    const int a_length = mini((int)strlen(a), WORD_MAX - 1);
    const int b_length = mini((int)strlen(b), WORD_MAX - 1);
    int rows[3][WORD_MAX] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        const int *two_above = rows[(i + 1) % 3];
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const int replace = above[j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
            row[j] = mini(replace, mini(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = mini(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

bool words_next(const char **list, char *word, size_t capacity) {
    const char *start = *list + strspn(*list, ", ");
    const size_t length = strcspn(start, ", "), kept = length < capacity ? length : capacity - 1;
    memcpy(word, start, kept);
    word[kept] = '\0';
    *list = start + length;
    return length > 0;
}

bool words_include(const char *list, const char *name) {
    char word[128];
    bool found = words_equal(list, "all");
    while (!found && words_next(&list, word, sizeof word)) {
        found = words_equal(word, name);
    }
    return found;
}

suggestion suggestion_for(const char *typed) {
    return (suggestion){.typed = typed, .distance = mini(2 + (int)strlen(typed) / 4, 4)};
}

void suggestion_consider(suggestion *search, const char *candidate) {
    const int distance = edit_distance(search->typed, candidate);
    if (distance < search->distance) {
        search->distance = distance;
        snprintf(search->best, sizeof search->best, "%s", candidate);
    }
}

bool suggestion_fail(const suggestion *search, const char *what, error *problem) {
    if (search->best[0]) {
        return fail(problem, SOOT_NOT_FOUND, "unknown %s '%.100s'; did you mean '%s'?", what,
                    search->typed, search->best);
    }
    return fail(problem, SOOT_NOT_FOUND, "unknown %s '%.100s'", what, search->typed);
}
