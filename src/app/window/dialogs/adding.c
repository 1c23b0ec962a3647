// The lists of what can be added: the templates, and the parts of any built-in scene.
#include "app/editor/text/contents.h"
#include "app/window/dialogs/scene_browser.h"
#include "app/window/input.h"
#include "param/words.h"

#include <string.h>

static bool read_contents(const char *path, contents *all) {
    file_data data;
    *all = (contents){0};
    shared_text *text = file_read(path, TEXT_MAX_BYTES, &data, &(error){0})
                            ? shared_text_decode(data.bytes, data.size)
                            : NULL;
    const bool ok = text && contents_read(all, text, path, &(error){0});
    shared_text_release(text);
    file_free(&data);
    return ok;
}

// Each answers with its name, a space and its file. `abouts` may be null.
static void offer_sections(chooser *choices, const char *heading, const char *path,
                           const catalog *abouts) {
    contents all;
    read_contents(path, &all);
    chooser_add(choices, (choice){.label = heading, .is_heading = true});
    for (const text_section *each = all.sections; each < all.sections + all.count; each++) {
        const int known = abouts ? catalog_find(abouts, each->name) : -1;
        const char *kind = words_equal(each->kind, "place") ? "the whole effect" : each->kind;
        char value[FILE_PATH_MAX + NAME_MAX_BYTES];
        snprintf(value, sizeof value, "%s %s", each->name, path);
        if (known >= 0 || words_find("world|camera|stage|panel|input|animate", each->kind) < 0) {
            chooser_add(choices,
                        (choice){.label = each->name,
                                 .detail = known >= 0 ? abouts->entries[known].about : kind,
                                 .value = value});
        }
    }
    contents_free(&all);
}

static bool take_section(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from;
    char name[NAME_MAX_BYTES];
    const char *file = strchr(text, ' ');
    snprintf(name, sizeof name, "%.*s", (int)(file - text), text);
    return edit_add(self, (specimen){file + 1, name, NULL}, refusal);
}

static bool take_source(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from, (void)refusal;
    char path[FILE_PATH_MAX], title[2 * NAME_MAX_BYTES];
    snprintf(path, sizeof path, BUILTIN "%.63s.scene", text);
    snprintf(title, sizeof title, "Add a part of %.63s", text);
    chooser *choices = &prompt_begin(self, PROMPT_LIST, title, take_section)->choices;

    contents all;
    read_contents(path, &all);
    char latest[PATH_MAX_BYTES] = "";
    for (const text_section *each = all.sections; each < all.sections + all.count; each++) {
        char name[PATH_MAX_BYTES], effect[FILE_PATH_MAX];
        section_string(each, "effect", name);
        path_resolve(path, name, effect);
        if (name[0] && strcmp(name, latest) != 0) {
            offer_sections(choices, name, effect, NULL);
            memcpy(latest, name, sizeof latest);
        }
    }
    contents_free(&all);
    offer_sections(choices, path + strlen(BUILTIN), path, NULL);
    prompt_narrow(self);
    return true;
}

static void choose_source(window *self, int unused) {
    (void)unused;
    scene_browser_begin(self, "Add a part of which scene?", take_source);
    scene_browser_add_builtins(self);
}

void menu_add(window *self, int unused) {
    (void)unused;
    catalog abouts;
    catalog_load_from(&abouts, BUILTIN "templates/catalog.txt");
    chooser *choices = &prompt_begin(self, PROMPT_LIST, "Add", take_section)->choices;
    chooser_add(choices, (choice){.label = "from a built-in scene...",
                                  .detail = "Any of its layers, effects or objects",
                                  .press = choose_source});
    offer_sections(choices, "To the effect", EFFECT_TEMPLATES, &abouts);
    offer_sections(choices, "To the scene", SCENE_TEMPLATES, &abouts);
    prompt_narrow(self);
}
