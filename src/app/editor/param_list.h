// The panel's list: which rows it has, and which is selected.
#ifndef APP_EDITOR_PARAM_LIST_H
#define APP_EDITOR_PARAM_LIST_H

#include "app/editor/value_keys.h"
#include "scene/scene.h"

typedef struct list_row {
    int param; // For a heading, the first under it.
    bool is_heading;
    bool is_featured; // It is among the most telling, which are listed again at the top.
} list_row;

typedef struct param_list {
    list_row *rows;
    int count, capacity;
    int selected; // A row, and never a heading.
    value_part part;
    char path[PARAM_PATH_MAX]; // The selected parameter's, which outlasts the rows.
    bool is_featured;
    int top;      // The first row that is shown.
    bool follows; // The selection has moved, and must be scrolled to.
} param_list;

// Lists the parameters that have every word of `search`, or all of them. The selection stays on its
// parameter, or else goes to the first numeric one.
void param_list_fill(param_list *list, const scene *current, const char *search);

// The same, but it selects the best match: a whole key or path, or else the first.
void param_list_search(param_list *list, const scene *current, const char *search);
void param_list_free(param_list *old);

// The selected parameter's index in the scene; -1 if the list is empty.
int param_list_selected(const param_list *list);
void param_list_select(param_list *list, const scene *current, int row);

// One channel or row down or up, and one heading.
void param_list_move(param_list *list, const scene *current, int direction);
void param_list_move_section(param_list *list, const scene *current, int direction);

// The length of a parameter's path without its key.
int param_section_length(const scene *current, int index);
bool param_starts_section(const scene *current, int index);

// The index of the parameter with this key in the same section, or -1.
int param_sibling(const scene *current, int index, const char *key);

#endif
