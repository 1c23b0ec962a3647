// The built-in scenes and the user's recent files, as pictures.
#include "app/window/dialogs/scene_browser.h"

#include "app/window/dialogs/recents.h"

#include <string.h>

#define SCENE_CELL_WIDTH 10.2f // Units

static void add_scene(chooser *choices, const catalog_entry *entry, const char *label,
                      const char *present) {
    char path[FILE_PATH_MAX], about[2 * sizeof entry->about];
    snprintf(about, sizeof about, entry->digit ? "%s (key %c)" : "%s", entry->about, entry->digit);
    choice added = {.label = label,
                    .detail = about,
                    .value = entry->name,
                    .is_marked = strcmp(entry->name, present) == 0};
    snprintf(path, sizeof path, BUILTIN "thumbnails/%s.jpg", entry->name);
    image_load(path, &added.picture, &(error){0});
    chooser_add(choices, added);
}

chooser *scene_browser_begin(window *self, const char *title, prompt_answer *answer) {
    chooser *choices = &prompt_begin(self, PROMPT_LIST, title, answer)->choices;
    choices->cell_width = SCENE_CELL_WIDTH;
    choices->cell_aspect = 16.0f / 9;
    return choices;
}

void scene_browser_add_builtins(window *self) {
    const scene *current = window_scene(self);
    for (int i = 0; i < self->scenes.count; i++) {
        const catalog_entry *each = &self->scenes.entries[i];
        if (strcmp(each->name, BLANK_SCENE) != 0) {
            add_scene(&self->typing.choices, each, each->name,
                      path_is_builtin(current->path) ? current->name : "");
        }
    }
    prompt_narrow(self);
}

static bool take_scene(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from;
    return window_open_scene(self, text, refusal);
}

void browse_scenes(window *self, int unused) {
    (void)unused;
    chooser *choices = scene_browser_begin(self, "Open a scene", take_scene);
    chooser_add(choices, (choice){.label = "Your own", .is_heading = true});
    add_scene(choices, &self->scenes.entries[catalog_find(&self->scenes, BLANK_SCENE)],
              "new effect", "");
    chooser_add(choices, (choice){.label = "a file...",
                                  .detail = "Look for a scene or an effect (Ctrl+O)",
                                  .press = browse_to_open});
    recents_offer(choices);
    chooser_add(choices, (choice){.label = "Built in", .is_heading = true});
    scene_browser_add_builtins(self);
}
