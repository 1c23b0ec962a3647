// The split view's left side: the same scene with the same seed, which later changes do not reach.
#ifndef APP_WINDOW_SPLIT_H
#define APP_WINDOW_SPLIT_H

#include "app/editor/editor.h"

enum {
    MAX_DIFFERENCES = 4,
    DIFFERENCE_MAX_BYTES = 160
};

typedef struct split {
    player left; // It has no scene while the view is whole. Its threads are the editor's.
    manuscript texts;

    // The first few parameters that differ, as each side has them.
    char differences[MAX_DIFFERENCES][2][DIFFERENCE_MAX_BYTES];
    int difference_count;
} split;

// The left side has the values of the files or, if it `keeps_changes`, the present ones.
bool split_open(split *self, const editor *right, bool keeps_changes, error *problem);
void split_close(split *self);

// These do nothing while the view is whole. A failure closes the split.
bool split_reopen(split *self, const editor *right, error *problem);
void split_describe(split *self, const scene *right);

#endif
