// The inspector's list: which rows it has, and which is selected.
#ifndef APP_EDITOR_VIEWS_PARAM_LIST_H
#define APP_EDITOR_VIEWS_PARAM_LIST_H

#include "app/editor/value_keys.h"
#include "app/editor/views/folds.h"
#include "app/editor/views/siblings.h"

enum {
    IDLE_REASON_MAX = 96
};

typedef enum row_kind {
    ROW_PARAM,
    ROW_SECTION, // Heads a section's matches in a search. It cannot be selected.
    ROW_GROUP,   // Folds the rows under it.
    ROW_IDLE     // Shows or hides the keys that can do nothing.
} row_kind;

typedef struct list_row {
    row_kind kind;
    int param;         // For a heading, the first under it.
    const char *title; // Of a group.
    bool is_open;
    int count;                  // Of the rows that it stands for.
    char idle[IDLE_REASON_MAX]; // Why the parameter can do nothing now; or "".
} list_row;

typedef struct param_list {
    thing subject; // With no name, the list has the most telling parameters.
    list_row *rows;
    int count, capacity;
    int selected;
    value_part part;
    char path[PARAM_PATH_MAX]; // The selected parameter's, or a heading's title. It outlasts the
                               // rows.
    folds groups;
    bool shows_idle;
    int top;      // The first row that is shown.
    bool follows; // The selection has moved, and must be scrolled to.
} param_list;

// Lists the subject's parameters or, with a `search`, all in the scene that have its words. The
// selection stays on its parameter, or else goes to the first.
void param_list_fill(param_list *list, const scene *current, const char *search);

// The same, but it selects the best match: a whole key or path, or else the first.
void param_list_search(param_list *list, const scene *current, const char *search);
void param_list_free(param_list *old);

// Makes the parameter's section the subject, unless it is listed already, and selects it.
void param_list_show(param_list *list, const scene *current, int index);

// The selected parameter's index in the scene; -1 if no parameter is selected.
int param_list_selected(const param_list *list);
void param_list_select(param_list *list, const scene *current, int row);

// One channel or row down or up.
void param_list_move(param_list *list, const scene *current, int direction);

// Opens or closes the selected row. False if it is not of a kind that folds.
bool param_list_fold(param_list *list, const scene *current);

#endif
