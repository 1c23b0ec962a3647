// A grid of scenes, for whoever needs one chosen.
#ifndef APP_WINDOW_DIALOGS_SCENE_BROWSER_H
#define APP_WINDOW_DIALOGS_SCENE_BROWSER_H

#include "app/window/window.h"

chooser *scene_browser_begin(window *self, const char *title, prompt_answer *answer);

// Each answers with its name. They come last.
void scene_browser_add_builtins(window *self);

#endif
