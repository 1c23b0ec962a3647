// A list, or a grid of pictures, to choose one thing from.
#ifndef APP_UI_CHOOSER_H
#define APP_UI_CHOOSER_H

#include "app/ui/widgets.h"

typedef struct choice {
    const char *label;
    const char *detail;   // Beside the label. Null is none, as for the value.
    const char *value;    // What choosing it answers.
    window_action *press; // Or what it does.
    int argument;
    bool is_heading, is_marked;
    image picture;

    int line, column; // Where it is laid out. A line of -1 means that it is filtered out.
} choice;

typedef struct chooser {
    choice *items;
    int count, capacity;
    int selected; // -1 for none.
    int columns, lines, top;
    float cell_width; // In units; 0 for a list.
    float cell_aspect;
    bool follows; // The selection must be scrolled to.
} chooser;

// It copies the strings, and takes over the picture.
void chooser_add(chooser *self, choice added);
void chooser_clear(chooser *self);

// Leaves the choices that have all these words, and selects the one whose label fits them
// best; with no words, the marked one.
void chooser_filter(chooser *self, const char *words);
void chooser_move(chooser *self, int across, int down);
const choice *chooser_selected(const chooser *self);

// The size that would show all of a list.
void chooser_measure(const chooser *self, ui *paint, float *width, float *height);

// A click calls `pick` with the choice's index.
void chooser_draw(chooser *self, ui *paint, rect area, window_action *pick);

#endif
