// A path that is typed, over the files in its folder that it could become.
#include "app/window/window.h"
#include "param/words.h"
#include "system/files.h"

#include <stdlib.h>
#include <string.h>

static bool is_folder(const char *path) {
    file_facts facts;
    return system_examine(path, &facts) && facts.is_folder;
}

// With a leading ~/ spelt out, and without spaces at its ends.
static void typed_path(const prompt *self, char path[FILE_PATH_MAX]) {
    const char *text = self->field.text + strspn(self->field.text, " "),
               *home = system_home_folder();
    const bool is_home = home && strncmp(text, "~/", 2) == 0;
    snprintf(path, FILE_PATH_MAX, "%s%.3000s", is_home ? home : "", text + is_home);
    system_tidy_path(path);
    for (size_t end = strlen(path); end > 0 && path[end - 1] == ' '; end--) {
        path[end - 1] = '\0';
    }
}

static const char *name_in(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static int compare_entries(const void *a, const void *b) {
    const choice *first = a, *second = b;
    return first->argument != second->argument ? second->argument - first->argument
                                               : words_compare(first->label, second->label);
}

// A folder has 1 as its argument.
static void add_entry(void *user, const char *name) {
    prompt *self = user;
    char path[FILE_PATH_MAX + 1024];
    const char *dot = strrchr(name, '.');
    snprintf(path, sizeof path, "%s%s", self->subject, name);
    const bool leads_on = is_folder(path);
    if ((name[0] != '.' || strcmp(name, "..") == 0) &&
        (leads_on || (dot && words_find(self->extensions, dot + 1) >= 0))) {
        snprintf(path, sizeof path, "%s%s%s", self->subject, name, leads_on ? "/" : "");
        chooser_add(
            &self->choices,
            (choice){.label = path + strlen(self->subject), .value = path, .argument = leads_on});
    }
}

static void read_folder(prompt *self) {
    chooser_clear(&self->choices);
    add_entry(self, "..");
    system_list_folder(self->subject[0] ? self->subject : ".", add_entry, self);
    if (self->choices.count > 0) {
        qsort(self->choices.items, (size_t)self->choices.count, sizeof(choice), compare_entries);
    }
}

// None is selected until the user moves to one, so that Enter takes what was typed.
void browser_list(prompt *self) {
    char path[FILE_PATH_MAX];
    typed_path(self, path);
    const char *name = name_in(path);
    const size_t length = (size_t)(name - path);
    if (self->choices.count == 0 || strlen(self->subject) != length ||
        strncmp(self->subject, path, length) != 0) {
        snprintf(self->subject, sizeof self->subject, "%.*s", (int)length, path);
        read_folder(self);
    }
    chooser_filter(&self->choices, name);
    self->choices.selected = -1;
    self->choices.top = 0;
    self->seen_changes = self->field.changes;
}

static void go_to(prompt *self, const char *path) {
    text_field_set(&self->field, path, false);
    self->refusal.code = SOOT_OK;
    browser_list(self);
}

// As far as all the names that start with what is typed agree.
void browser_complete(prompt *self) {
    char path[FILE_PATH_MAX], shared[FILE_PATH_MAX] = "";
    typed_path(self, path);
    const choice *chosen = chooser_selected(&self->choices);
    for (const choice *each = self->choices.items; each < self->choices.items + self->choices.count;
         each++) {
        if (chosen ? each != chosen : strncmp(each->value, path, strlen(path)) != 0) {
            continue;
        }
        size_t same = shared[0] ? 0 : strlen(each->value);
        while (shared[same] && shared[same] == each->value[same]) {
            same++;
        }
        while (same > 0 && ((unsigned char)each->value[same] & 0xc0U) == 0x80) {
            same--;
        }
        if (same == 0) {
            return;
        }
        snprintf(shared, sizeof shared, "%.*s", (int)same, each->value);
    }
    if (shared[0]) {
        go_to(self, shared);
    }
}

bool browser_settle(prompt *self, char path[FILE_PATH_MAX]) {
    const choice *chosen = chooser_selected(&self->choices);
    typed_path(self, path);
    if (chosen) {
        snprintf(path, FILE_PATH_MAX, "%s", chosen->value);
    }

    // A bare word may be a built-in scene's name, or a new file's, whatever folder shares it.
    if (path[0] && !(name_in(path)[0] == '\0' || (strpbrk(path, "./") && is_folder(path)))) {
        return true;
    }
    char inside[FILE_PATH_MAX + 2], folder[FILE_PATH_MAX];
    snprintf(inside, sizeof inside, "%s%s", path, name_in(path)[0] ? "/" : "");
    path_absolute(inside, folder);
    go_to(self, folder);
    if (!is_folder(folder)) {
        fail(&self->refusal, SOOT_NOT_FOUND, "there is no folder '%s'", path);
    }
    return false;
}

void browse_files(window *self, const char *title, const char *start, const char *extensions,
                  prompt_answer *answer) {
    prompt *opened = prompt_begin(self, PROMPT_FILES, title, answer);
    opened->extensions = extensions;
    go_to(opened, start);
}

static bool take_file(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from;
    return window_take_file(self, text, refusal);
}

void browse_to_open(window *self, int unused) {
    (void)unused;
    browse_files(self, "Open a scene, an effect, an image or a mesh", "",
                 "scene|soot|" IMAGE_EXTENSIONS "|" MESH_EXTENSIONS, take_file);
}
