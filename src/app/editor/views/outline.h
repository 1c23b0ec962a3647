// A scene and its effects as a tree: each effect's sections under its placement, layers under their
// parents, and riders under what they ride on.
#ifndef APP_EDITOR_VIEWS_OUTLINE_H
#define APP_EDITOR_VIEWS_OUTLINE_H

#include "app/editor/views/folds.h"
#include "app/editor/views/siblings.h"

// It lasts until the scene is opened again.
typedef struct outline_item {
    thing it;
    const char *kind;
    int param;  // Its first; -1 for the item that stands for the most telling parameters.
    int parent; // An item, or -1.
    int depth;
    bool has_children, is_open;
    int line; // Among those that are shown; -1 if it is folded away.
} outline_item;

typedef struct outline {
    outline_item *items; // Each comes before its children. The first has no name.
    int count, lines;
    folds folded;
} outline;

void outline_fill(outline *self, const scene *current);
void outline_free(outline *old);

// These give an item's index, or -1.
int outline_find(const outline *self, thing which);
int outline_at_line(const outline *self, int line);

bool outline_is_under(const outline *self, int item, int ancestor);
void outline_fold(outline *self, int item, bool is_open);

// Opens all that stands above an item.
void outline_reveal(outline *self, int item);

#endif
