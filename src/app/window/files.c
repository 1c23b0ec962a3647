// The window's dealings with files: saving, reloading, and taking those that are dropped on it.
#include "app/editor/save.h"
#include "app/window/window.h"
#include "param/words.h"

#include <string.h>

#define POLL_SECONDS 0.1
#define RETRY_SECONDS 1.0
#define RETRY_SHARE 0.05 // Of the time, at most, goes into trying a faulty file again.

#define IMAGE_EXTENSIONS "png|jpg|jpeg|tga|bmp|gif"
#define MESH_EXTENSIONS "obj|stl|ply|gltf|glb"

void window_save(window *self, const char *name, bool overwrite) {
    error report = {0};
    const save_result result = editor_save(&self->work, name, overwrite, &report);
    window_catch_up(self);

    if (result == SAVE_WOULD_OVERWRITE) {
        fprintf(stderr, "%s. Overwrite?\n", report.text);
        prompt_ask_to_overwrite(self, report.text, name);
    } else if (result == SAVE_FAILED) {
        fail_within(&report, "Not saved, and your changes are still here: ");
        fprintf(stderr, "%s\n", report.text);
        window_complain(self, &report);
    } else {
        display_set_title(&self->screen, window_scene(self)->name);
        window_report(self, "%s", report.text);
    }
}

static void report_reload(window *self, const char *path) {
    const editor *work = &self->work;
    if (work->overruled > 0) {
        window_report(self, "Reloaded %s. Its %s replaces yours, which Ctrl+Z brings back.", path,
                      work->history.items[work->done - 1].path);
    } else if (work->waiting.count > 0) {
        window_report(self, "Reloaded %s. Your change to %s waits until that exists again.", path,
                      work->waiting.items[0].path);
    } else {
        window_report(self, "Reloaded %s", path);
    }
}

void window_watch_files(window *self) {
    const double start = clock_now();
    if (start < self->poll_at) {
        return;
    }
    self->poll_at = start + POLL_SECONDS;

    // The cure for a fault may lie in a file that the last good version did not name.
    const source *changed = sources_poll(self->work.sources);
    if (!changed && (self->fault.code == SOOT_OK || start < self->retry_at)) {
        return;
    }
    char path[FILE_PATH_MAX];
    snprintf(path, sizeof path, "%s", changed ? changed->path : self->work.path);

    error problem;
    if (editor_reopen(&self->work, &problem)) {
        report_reload(self, path);
        window_show_warnings(self);
        window_catch_up(self);
        return;
    }
    if (self->fault.code == SOOT_OK || strcmp(self->fault.text, problem.text) != 0) {
        fprintf(stderr, "%s\n", problem.text);
        self->needs_redraw = true;
    }
    self->fault = problem;
    self->retry_at = start + fmax(RETRY_SECONDS, (clock_now() - start) / RETRY_SHARE);
}

// The selected layer's or, if that takes none, the first layer's that does; or -1.
static int find_texture(const window *self) {
    const scene *current = window_scene(self);
    const int selected = param_list_selected(&self->list);
    int found = selected >= 0 ? param_sibling(current, selected, "texture") : -1;
    for (int i = 0; found < 0 && current->params[i].place; i++) {
        found = param_starts_section(current, i) ? param_sibling(current, i, "texture") : -1;
    }
    return found;
}

static void take_image(window *self, const char *path) {
    const scene *current = window_scene(self);
    const int index = find_texture(self);
    if (index < 0) {
        window_say(self, "This scene has no layer of particles to take a sprite");
        return;
    }
    char name[FILE_PATH_MAX];
    path_relative(scene_file_of(current, index), path, name);

    editor_begin_step(&self->work);
    if (window_set(self, current->params[index].path, name)) {
        // The layer's old texture may have been a sheet.
        window_set(self, current->params[param_sibling(current, index, "columns")].path, "1");
        window_set(self, current->params[param_sibling(current, index, "rows")].path, "1");
        window_report(self, "%s = %s", current->params[index].path, name);
    }
}

static void take_mesh(window *self, const char *path) {
    char name[NAME_MAX_BYTES];
    error problem;
    if (!editor_add_mesh(&self->work, path, name, &problem)) {
        window_complain(self, &problem);
        return;
    }
    snprintf(self->list.path, sizeof self->list.path, "%s.position", name);
    self->list.part = (value_part){0, ALL_KEYS};
    window_catch_up(self);
    window_report(self, "Added [object %s] as a collider", name);
}

void window_take_file(window *self, const char *path) {
    const char *extension = strrchr(path, '.') ? strrchr(path, '.') + 1 : "";
    if (words_find(IMAGE_EXTENSIONS, extension) >= 0) {
        take_image(self, path);
    } else if (words_find(MESH_EXTENSIONS, extension) >= 0) {
        take_mesh(self, path);
    } else if (words_find("scene|soot", extension) >= 0 || !strpbrk(path, "./")) {
        window_open_scene(self, path);
    } else {
        error problem;
        fail(&problem, SOOT_UNSUPPORTED,
             "'%s' is not a scene, an effect, an image (%s) or a mesh (%s)", path, IMAGE_EXTENSIONS,
             MESH_EXTENSIONS);
        window_complain(self, &problem);
    }
}
