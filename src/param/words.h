// Comparing words without regard to case, and finding the one that a typo was meant to be.
#ifndef PARAM_WORDS_H
#define PARAM_WORDS_H

#include "base/error.h"

bool words_equal(const char *a, const char *b);

// An order to sort by, as strcmp() gives, that likewise ignores case.
int words_compare(const char *a, const char *b);

// `list` has '|' between its words. Returns the index of `word`, or -1.
int words_find(const char *list, const char *word);

// Copies the list's word with this index; false if there is none.
bool words_pick(const char *list, int index, char *word, size_t capacity);

// Copies the next name of a list that commas or spaces part, and moves past it. False at its end.
bool words_next(const char **list, char *word, size_t capacity);

// Whether such a list has this name, or is "all".
bool words_include(const char *list, const char *name);

// Whether each of the words, which spaces part, is somewhere in one of the two texts.
bool words_all_occur(const char *words, const char *text, const char *other);

typedef struct suggestion {
    const char *typed;
    char best[96];
    int distance;
} suggestion;

suggestion suggestion_for(const char *typed);
void suggestion_consider(suggestion *search, const char *candidate);

// Fails with "unknown `what` 'typed'; did you mean 'best'?".
bool suggestion_fail(const suggestion *search, const char *what, error *problem);

#endif
