// How the edited texts differ from the files.
#include "app/editor/editor.h"
#include "app/editor/text/contents.h"
#include "app/editor/value_keys.h"

#include <stdlib.h>
#include <string.h>

typedef struct survey {
    const editor *of;
    const page *at;
    int count;
    FILE *out;
} survey;

static void compare_pages(survey *self, section_visitor *visit) {
    const manuscript *files = &self->of->files;
    for (self->at = files->pages; self->at < files->pages + files->count; self->at++) {
        contents_compare(self->at->saved, self->at->text, visit, self, &(error){0});
    }
}

static int find_param(const survey *self, const text_section *owner, const char *key) {
    char path[PARAM_PATH_MAX];
    snprintf(path, sizeof path, "%.63s%s%.63s.%.62s", self->at->place,
             self->at->place[0] ? "." : "", owner->name, key);
    return scene_find_param(self->of->playing.scene, path, &(error){0});
}

// Every scene has these, whether or not its text does.
static bool is_implied(const text_section *which) {
    return strcmp(which->kind, "world") == 0 || strcmp(which->kind, "stage") == 0 ||
           strcmp(which->kind, "camera") == 0;
}

static bool is_structural(const text_section *before, const text_section *after) {
    return before && after ? strcmp(before->name, after->name) != 0 : !(after && is_implied(after));
}

static bool mark_section(void *user, const text_section *before, const text_section *after,
                         error *problem) {
    (void)problem;
    const survey *self = user;
    scene *current = self->of->playing.scene;
    const char *key;
    for (int at = 0; after && (key = sections_next_difference(before, after, &at)) != NULL;) {
        const int index = find_param(self, after, key);
        if (index >= 0) {
            soot_param param;
            char usual[SOOT_VALUE_MAX];
            scene_describe_param(current, index, &param);
            param_tidy(&param, section_value(before, key), usual);
            free(current->params[index].original);
            current->params[index].original = strdup(usual);
        }
    }
    return true;
}

void editor_mark_changes(editor *self) {
    compare_pages(&(survey){.of = self}, mark_section);
}

bool editor_has_changes(const editor *self) {
    return self->waiting.count > 0 || manuscript_has_changes(&self->files);
}

static bool count_section(void *user, const text_section *before, const text_section *after,
                          error *problem) {
    (void)problem;
    survey *self = user;
    self->count += is_structural(before, after);
    for (int at = 0;
         after && (before || is_implied(after)) && sections_next_difference(before, after, &at);) {
        self->count++;
    }
    return true;
}

int editor_count_changes(const editor *self) {
    survey counted = {.of = self, .count = self->waiting.count};
    compare_pages(&counted, count_section);
    return maxi(counted.count, editor_has_changes(self));
}

static bool print_section(void *user, const text_section *before, const text_section *after,
                          error *problem) {
    (void)problem;
    survey *self = user;
    if (!is_structural(before, after)) {
        return true;
    }
    if (self->count++ == 0) {
        fprintf(self->out, "Not saved in %s:\n", self->of->playing.scene->name);
    }
    if (before) {
        fprintf(self->out, "# No [%s %s]\n", before->kind, before->name);
    }
    if (after) {
        const bool is_named = after->name != after->kind;
        fprintf(self->out, "[%s%s%s]\n", after->kind, is_named ? " " : "",
                is_named ? after->name : "");
        for (int i = 0; i < after->key_count; i++) {
            fprintf(self->out, "%s = %s\n", after->keys[i].key, after->keys[i].value);
        }
    }
    return true;
}

// Flags alone would not make a scene whose sections have changed, so they follow what is printed of
// those.
void editor_print_changes(const editor *self, FILE *flags, FILE *rest) {
    survey printed = {.of = self, .out = rest};
    compare_pages(&printed, print_section);
    changes_print(self->playing.scene, printed.count > 0 ? rest : flags);
    for (const change *each = self->waiting.items; each < self->waiting.items + self->waiting.count;
         each++) {
        fprintf(rest, "Not saved in %s, which has no place for it now: %s = %s\n",
                self->playing.scene->name, each->path, each->value);
    }
}
