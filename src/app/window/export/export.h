// Exporting from the window: a form that stands for the flags of `bake` and `render`.
#ifndef APP_WINDOW_EXPORT_EXPORT_H
#define APP_WINDOW_EXPORT_EXPORT_H

#include "app/ui/widgets.h"
#include "app/window/export/export_job.h"

#include <SDL.h>

typedef enum export_kind {
    EXPORT_SHEET,
    EXPORT_PICTURE,
    EXPORT_VIDEO,
    EXPORT_KIND_COUNT
} export_kind;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): its table reads best in this order.
typedef struct export_field {
    export_kind kind;
    const char *label, *flag;
    const char *initial; // Of the file, its extension. `auto` and `off` give no flag.
    const char *choices; // Null if it is typed.
    bool shapes_preview; // A trial is given it too.
} export_field;

enum {
    EXPORT_FIELD_COUNT = 20,

    // Rows of the form that are not fields.
    EXPORT_KIND_ROW = -1,
    EXPORT_BUTTON_ROW = EXPORT_FIELD_COUNT
};

extern const export_field export_fields[EXPORT_FIELD_COUNT];

typedef struct export_form {
    bool is_open, has_values;
    double users_loop[2]; // The timeline's, which the preview of a video borrows.
    export_kind kind;
    char values[EXPORT_FIELD_COUNT][FILE_PATH_MAX];
    int row, top;
    bool follows;

    export_job *job;
    bool is_trial, is_cancelled;
    bool needs_trial; // The preview is of other values.
    unsigned tried_edits;
    export_progress progress;
    export_preview preview;
    error outcome; // Of the latest job, or "".
} export_form;

window_action export_open, export_close;
window_action export_start; // Or cancels the export that is running.
window_action export_choose_kind, export_click_field;

// False if the key is not for the form.
bool export_take_key(window *self, const SDL_KeyboardEvent *event);

// Call it once a frame.
void export_carry_on(window *self);
void export_end(window *self);

// Of the field that stands for this flag.
const char *export_value(const export_form *form, const char *name);

// The output's width over its height.
float export_aspect(const export_form *form);

static inline bool export_is_writing(const export_form *form) {
    return form->job && !form->is_trial;
}

// Whether the picture gives way to a sheet's cells, or to the frames that are being written.
static inline bool export_covers_picture(const export_form *form) {
    return form->is_open && (form->kind == EXPORT_SHEET || export_is_writing(form));
}

void export_draw_form(window *self, rect area);
void export_draw_preview(window *self, rect area);

#endif
