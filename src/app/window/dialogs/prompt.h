// A line that the user types, a question, or a list to choose from. While one is open, it has the
// keyboard.
#ifndef APP_WINDOW_DIALOGS_PROMPT_H
#define APP_WINDOW_DIALOGS_PROMPT_H

#include "app/ui/chooser.h"
#include "app/ui/text_field.h"
#include "scene/files.h"

typedef enum prompt_style {
    PROMPT_NONE,
    PROMPT_SEARCH, // Its field is part of the inspector.
    PROMPT_LINE,
    PROMPT_VALUE,    // A line that lies over the selected row.
    PROMPT_QUESTION, // Whether to overwrite something. The answer is its subject.
    PROMPT_MENU,     // Choices where the mouse is.
    PROMPT_LIST,     // Choices that what is typed narrows.
    PROMPT_FILES     // A path, over the files that it could become.
} prompt_style;

typedef struct prompt prompt;

// A refusal leaves the prompt open, as it was.
typedef bool prompt_answer(window *self, const prompt *from, const char *text, error *refusal);

struct prompt {
    prompt_style style;
    prompt_answer *answer;
    char title[1024];
    char
        subject[FILE_PATH_MAX]; // For the answer's use. For files, it is the folder that is listed.
    const char *extensions;     // Of the files to list, with '|' between them.
    text_field field;
    unsigned seen_changes; // Of the field.
    chooser choices;
    rect anchor;     // What a menu hangs from, or a value lies over. With no width, it is centred.
    bool skips_text; // That of the key which opened it.
    error refusal;
};

static inline const char *prompt_search(const prompt *from) {
    return from->style == PROMPT_SEARCH ? from->field.text : "";
}

// Opens one in place of any other. If choices are then added, call prompt_narrow().
prompt *prompt_begin(window *self, prompt_style style, const char *title, prompt_answer *answer);

// Brings the choices in line with what has been typed.
void prompt_narrow(window *self);

// Takes what was typed or chosen if `answer` is positive, and otherwise drops it.
window_action prompt_close;
window_action prompt_pick; // The choice with this index.

void prompt_take_key(window *self, const SDL_KeyboardEvent *event);
void prompt_take_text(window *self, const char *text);

// Any prompt but the search.
void prompt_draw(window *self, rect room);

// ---- questions.c ----

window_action ask_search, ask_time, ask_save_as, ask_new_name;

// The selected parameter's value, or with a negative direction its picker. A `first` letter above 1
// is typed at once.
window_action ask_value;
void ask_to_overwrite(window *self, const char *question, const char *subject,
                      prompt_answer *answer);

// ---- pickers.c ----

// Whatever suits the selected parameter. False if it has nothing but typing.
bool pick_value(window *self);

// Gives the selected layer, or else the first, this image as its sprite.
bool pick_sprite_file(window *self, const char *path, error *problem);

// ---- file_browser.c ----

#define IMAGE_EXTENSIONS "png|jpg|jpeg|tga|bmp|gif"
#define MESH_EXTENSIONS "obj|stl|ply|gltf|glb"

void browse_files(window *self, const char *title, const char *start, const char *extensions,
                  prompt_answer *answer);
window_action browse_to_open;
void browser_list(prompt *self);
void browser_complete(prompt *self);

// Gives the path that was typed or chosen. If that is a folder, it goes there and returns false.
bool browser_settle(prompt *self, char path[FILE_PATH_MAX]);

// ---- scene_browser.c, adding.c and menus.c ----

window_action browse_scenes, menu_add, menu_parent, menu_selection, menu_view, menu_loop;

#endif
