// The window's dealings with files: saving, reloading, and taking those that are dropped on it.
#include "app/editor/save.h"
#include "app/window/window.h"
#include "param/words.h"

#include <string.h>

#define POLL_SECONDS 0.1
#define RETRY_SECONDS 1.0
#define RETRY_SHARE 0.05 // Of the time, at most, goes into trying a faulty file again.

static bool save_anyway(window *self, const prompt *from, const char *name, error *refusal) {
    (void)from;
    if (!window_save(self, name[0] ? name : NULL, true, refusal)) {
        window_complain(self, refusal);
    }
    return true;
}

bool window_save(window *self, const char *name, bool overwrite, error *problem) {
    const save_result result = editor_save(&self->work, name, overwrite, problem);
    window_catch_up(self);

    if (result == SAVE_WOULD_OVERWRITE) {
        ask_to_overwrite(self, problem->text, name ? name : "", save_anyway);
    } else if (result == SAVE_FAILED) {
        fail_within(problem, "Not saved, and your changes are still here: ");
        fprintf(stderr, "%s\n", problem->text);
    } else {
        self->is_noted = false;
        self->fault.code = result == SAVE_DONE && overwrite ? SOOT_OK : self->fault.code;
        display_set_title(&self->screen, window_scene(self));
        window_report(self, "%s", problem->text);
    }
    return result != SAVE_FAILED;
}

// That the file has won stays on screen until it is answered.
static void report_reload(window *self, const char *path) {
    const editor *work = &self->work;
    if (work->overruled > 0) {
        snprintf(self->overruling, sizeof self->overruling,
                 "Reloaded %.200s. Its %s replaces yours%s.", path, work->first_overruled,
                 work->overruled > 1 ? ", as do others" : "");
        self->overruling_step = work->past.done;
        fprintf(stderr, "%s Ctrl+Z brings yours back.\n", self->overruling);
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
    snprintf(path, sizeof path, "%s", changed ? changed->path : editor_path(&self->work));

    error problem;
    if (editor_reload(&self->work, &problem)) {
        self->fault.code = SOOT_OK;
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

static bool take_mesh(window *self, const char *path, error *problem) {
    thing added;
    if (!structure_add_mesh(&self->work, path, &added, problem)) {
        return false;
    }
    char position[PARAM_PATH_MAX];
    snprintf(position, sizeof position, "%s.position", added.name);
    window_select(self, added);
    window_show_param(self, scene_find_param(window_scene(self), position, problem));
    window_report(self, "Added [object %s] as a collider", added.name);
    return true;
}

bool window_take_file(window *self, const char *path, error *problem) {
    const char *extension = strrchr(path, '.') ? strrchr(path, '.') + 1 : "";
    if (words_find(IMAGE_EXTENSIONS, extension) >= 0) {
        return pick_sprite_file(self, path, problem);
    }
    if (words_find(MESH_EXTENSIONS, extension) >= 0) {
        return take_mesh(self, path, problem);
    }
    if (words_find("scene|soot", extension) >= 0 || !strpbrk(path, "./")) {
        return window_open_scene(self, path, problem);
    }
    return fail(problem, SOOT_UNSUPPORTED,
                "'%s' is not a scene, an effect, an image (%s) or a mesh (%s)", path,
                IMAGE_EXTENSIONS, MESH_EXTENSIONS);
}
