#include "app/editor/save_plan.h"

#include "app/editor/text/references.h"
#include "app/editor/text/rewrite.h"
#include "system/files.h"

#include <stdlib.h>
#include <string.h>

enum {
    STEM_MAX = FILE_PATH_MAX - 2 * NAME_MAX_BYTES
};

typedef struct planner {
    save_plan *plan;
    const manuscript *from;
    char stem[FILE_PATH_MAX];
    bool copies;
} planner;

static bool are_twins(const page *a, const page *b) {
    return shared_text_equal(a->path, b->path) && shared_text_equal(a->text, b->text);
}

// Changes to one placement must not reach the others that name the same file.
static bool has_rival(const manuscript *from, const page *effect) {
    for (const page *each = from->pages + 1; each < from->pages + from->count; each++) {
        if (shared_text_equal(each->path, effect->path) && !are_twins(each, effect)) {
            return true;
        }
    }
    return false;
}

// For a file that the user did not ask for by name, and that therefore must replace none.
static void find_free_path(char path[FILE_PATH_MAX], const char *stem, const char *part,
                           const char *extension) {
    const char *dash = part[0] ? "-" : "";
    snprintf(path, FILE_PATH_MAX, "%.*s%s%s%s", STEM_MAX, stem, dash, part, extension);
    for (int number = 2; system_has_file(path); number++) {
        snprintf(path, FILE_PATH_MAX, "%.*s%s%s-%d%s", STEM_MAX, stem, dash, part, number,
                 extension);
    }
}

// The files that the page names are then named from its new place, but for the scene's effects.
static bool add_file(save_plan *plan, int index, const char *path, error *problem) {
    page *written = &plan->result.pages[index];
    const bool is_new = strcmp(written->path->bytes, path) != 0;
    plan->files[plan->count++] = (planned_file){.page = index, .is_new = is_new};

    shared_text *new_path = shared_text_from(path);
    const bool ok = new_path ? references_relocate(&written->text, written->path->bytes, path,
                                                   strchr(FILE_KEYS, '|') + 1, problem)
                             : fail_plainly(problem, SOOT_NO_MEMORY);
    if (ok) {
        shared_text_put(&written->path, new_path);
        shared_text_put(&written->saved, written->text);
    }
    shared_text_release(new_path);
    return ok;
}

static bool plan_effect(planner *self, int index, error *problem) {
    save_plan *plan = self->plan;
    const page *effect = &self->from->pages[index];
    if (!self->copies && shared_text_equal(effect->saved, effect->text)) {
        return true;
    }
    for (const planned_file *each = plan->files; each < plan->files + plan->count; each++) {
        if (are_twins(&self->from->pages[each->page], effect)) {
            const page *shared = &plan->result.pages[each->page];
            page *own = &plan->result.pages[index];
            shared_text_put(&own->path, shared->path);
            shared_text_put(&own->saved, shared->text);
            shared_text_put(&own->text, shared->text);
            return true;
        }
    }

    char path[FILE_PATH_MAX];
    snprintf(path, sizeof path, "%s", effect->path->bytes);
    if (self->copies && plan->count == 0) {
        snprintf(path, sizeof path, "%.*s.soot", STEM_MAX, self->stem);
    } else if (self->copies || path_is_builtin(path) || has_rival(self->from, effect)) {
        char part[NAME_MAX_BYTES];
        snprintf(part, sizeof part, "%s", effect->place);
        for (char *at = part; (at = strpbrk(at, "/\\:")) != NULL;) {
            *at = '_';
        }
        find_free_path(path, self->stem, part, ".soot");
    }
    return add_file(plan, index, path, problem);
}

// Makes each [place] name the file that its effect will be in, from the scene's file at `path`.
static bool name_effects(manuscript *result, const char *path, error *problem) {
    contents all;
    bool ok = contents_read(&all, result->pages[0].text, path, problem);
    for (const page *each = result->pages + 1; ok && each < result->pages + result->count; each++) {
        char name[PATH_MAX_BYTES], found[FILE_PATH_MAX];
        section_string(contents_find(&all, each->place), "effect", name);
        path_resolve(path, name, found);
        if (strcmp(found, each->path->bytes) != 0) {
            path_relative(path, each->path->bytes, found);
            ok = rewrite_set_string(&result->pages[0].text, "place", each->place, "effect", found,
                                    problem);
        }
    }
    contents_free(&all);
    return ok;
}

static bool plan_scene(planner *self, error *problem) {
    manuscript *result = &self->plan->result;
    const page *own = &result->pages[0];
    char path[FILE_PATH_MAX];
    snprintf(path, sizeof path, "%s", own->path->bytes);
    if (self->copies) {
        snprintf(path, sizeof path, "%.*s.scene", STEM_MAX, self->stem);
    } else if (manuscript_is_lone_effect(result)) {
        find_free_path(path, self->stem, "", ".scene");
    }
    return name_effects(result, path, problem) &&
           ((!self->copies && shared_text_equal(own->saved, own->text)) ||
            add_file(self->plan, 0, path, problem));
}

bool save_plan_make(save_plan *plan, const manuscript *from, const char *name, error *problem) {
    *plan = (save_plan){.files = calloc((size_t)from->count, sizeof(planned_file))};
    if (!plan->files) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    const char *path = from->pages[0].path->bytes;
    planner self = {.plan = plan, .from = from, .copies = name || path_is_builtin(path)};
    snprintf(self.stem, sizeof self.stem, "%s",
             name ? name : path + (self.copies ? strlen(BUILTIN) : 0));
    if (path_has_extension(self.stem, ".scene") || path_has_extension(self.stem, ".soot")) {
        *strrchr(self.stem, '.') = '\0';
    }

    bool ok = manuscript_copy(&plan->result, from, problem);
    for (int i = 1; ok && i < from->count; i++) {
        ok = plan_effect(&self, i, problem);
    }
    return ok && plan_scene(&self, problem);
}

void save_plan_free(save_plan *old) {
    for (int i = 0; i < old->count; i++) {
        output_abandon(&old->files[i].stream);
    }
    manuscript_free(&old->result);
    free(old->files);
}
