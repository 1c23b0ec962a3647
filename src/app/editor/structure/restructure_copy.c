// Copying a branch of sections into a manuscript.
#include "app/editor/structure/restructure.h"
#include "app/editor/text/references.h"
#include "app/editor/text/rewrite.h"
#include "param/words.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool restructure_find(const manuscript *within, thing which, char kind[NAME_MAX_BYTES],
                      error *problem) {
    const page *holder = manuscript_find(within, which.place);
    contents all = {0};
    const text_section *found = holder && contents_read(&all, holder->text, "", problem)
                                    ? contents_find(&all, which.name)
                                    : NULL;
    snprintf(kind, NAME_MAX_BYTES, "%s", found ? found->kind : "");
    for (char *at = kind; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    contents_free(&all);
    return kind[0] || fail(problem, SOOT_NOT_FOUND, "there is no '%s' in the files", which.name);
}

bool restructure_has_name(const manuscript *within, const char *name) {
    bool found = words_find("world|camera|stage|air|panel|none|all|scale|time_scale", name) >= 0;
    for (int i = 0; !found && i < within->count; i++) {
        contents all = {0};
        found = (i == 0 || within->pages[i].text != within->pages[i - 1].text) &&
                contents_read(&all, within->pages[i].text, "", &(error){0}) &&
                contents_find(&all, name);
        contents_free(&all);
    }
    return found;
}

typedef struct member {
    const text_section *origin;
    char name[NAME_MAX_BYTES]; // That of its copy.
} member;

typedef struct branch {
    contents all;
    member *members; // The top comes first, and each comes after its parent.
    int count;
    bool stays_in_file;
    const manuscript *target;
} branch;

static member *find_member(const branch *self, const char *name) {
    for (int i = 0; i < self->count; i++) {
        if (words_equal(self->members[i].origin->name, name)) {
            return &self->members[i];
        }
    }
    return NULL;
}

static bool is_taken(const branch *self, const char *name) {
    for (int i = 0; i < self->count; i++) {
        if (words_equal(self->members[i].name, name)) {
            return true;
        }
    }
    return restructure_has_name(self->target, name);
}

// A copy of sparks2 is sparks3.
static void add_member(branch *self, const text_section *origin, const char *wanted) {
    member added = {.origin = origin};
    snprintf(added.name, sizeof added.name, "%s", wanted);
    int stem = mini((int)strlen(wanted), NAME_MAX_BYTES - 12);
    while (stem > 1 && (isdigit((unsigned char)wanted[stem - 1]) ||
                        ((unsigned char)wanted[stem] & 0xc0U) == 0x80)) {
        stem--;
    }
    const bool has_name = origin->name != origin->kind;
    for (int number = 2; has_name && is_taken(self, added.name); number++) {
        snprintf(added.name, sizeof added.name, "%.*s%d", stem, wanted, number);
    }
    self->members[self->count++] = added;
}

static void gather(branch *self) {
    for (int done = 0; done < self->count && self->members[done].origin; done++) {
        for (const text_section *each = self->all.sections;
             each < self->all.sections + self->all.count; each++) {
            const char *key = reference_parent_key(each->kind);
            char parent[PATH_MAX_BYTES] = "";
            if (key) {
                section_string(each, key, parent);
            }
            if (words_equal(parent, self->members[done].origin->name) &&
                !find_member(self, each->name)) {
                add_member(self, each, each->name);
            }
        }
    }
}

static void map_copied(void *user, reference *each) {
    const branch *self = user;
    const reference_role role = each->rule->role;
    const member *copied =
        role == NAMES_SIBLING || role == NAMES_LAYER ? find_member(self, each->name) : NULL;
    char kind[NAME_MAX_BYTES] = "";
    if (role == NAMES_TRIGGER) {
        restructure_find(self->target, thing_named("", each->name), kind, &(error){0});
    }
    const bool has_meaning =
        self->stays_in_file || role == NAMES_INPUT ||
        (role == NAMES_PARAMETER && strncmp(each->name, "world.", strlen("world.")) == 0) ||
        words_equal(kind, "trigger") ||
        (role == NAMES_TRIGGER && words_find("start|stop", each->name) >= 0);
    if (copied || !has_meaning) {
        snprintf(each->name, sizeof each->name, "%s", copied ? copied->name : "");
    }
}

// The section is changed in a small file of its own, and then cut out of that again.
static shared_text *copy_member(branch *self, const member *each, const page *from, const char *to,
                                error *problem) {
    shared_text *lines = rewrite_copy(from->text, each->origin->name, problem);
    shared_text *file = shared_text_from("format = 1\n");
    const bool ok =
        lines && (file || fail_plainly(problem, SOOT_NO_MEMORY)) &&
        rewrite_insert(&file, lines->bytes, NULL, problem) &&
        rewrite_rename(&file, each->origin->name, each->name, problem) &&
        references_map(&file, (reference_mapper){.map = map_copied, .user = self}, problem) &&
        references_relocate(&file, from->path->bytes, to, FILE_KEYS, problem);
    shared_text *copy = ok ? rewrite_copy(file, each->name, problem) : NULL;
    shared_text_release(lines);
    shared_text_release(file);
    return copy;
}

// A duplicate follows its original. That of a placement has the changes to its effect too.
static bool insert_branch(branch *self, manuscript *target, const page *from, const char *place,
                          error *problem) {
    const char *after = self->stays_in_file ? self->members[self->count - 1].origin->name : NULL;
    bool ok = true;
    for (const member *each = self->members; ok && each < self->members + self->count; each++) {
        page *into = manuscript_find(target, place);
        shared_text *lines = copy_member(self, each, from, into->path->bytes, problem);
        ok = lines && rewrite_insert(&into->text, lines->bytes, after, problem);
        shared_text_release(lines);
        after = each->name;

        const page *effect = self->stays_in_file && words_equal(each->origin->kind, "place")
                                 ? manuscript_find(target, each->origin->name)
                                 : NULL;
        ok = ok && (!effect || manuscript_add(target, each->name, *effect, problem));
    }
    return ok;
}

bool restructure_graft(manuscript *target, graft what, thing *added, error *problem) {
    const page *into = manuscript_find(target, what.place);
    branch self = {.stays_in_file = what.from == into, .target = target};
    if (!contents_read(&self.all, what.from->text, what.from->path->bytes, problem)) {
        return false;
    }
    const text_section *top = contents_find(&self.all, what.name);
    self.members = calloc((size_t)self.all.count + 1, sizeof(member));

    // The pages may move while they are added to.
    const page from = {.path = shared_text_hold(what.from->path),
                       .text = shared_text_hold(what.from->text)};
    char kind[NAME_MAX_BYTES];
    bool ok = false;
    if (!top || !into || !self.members) {
        fail(problem, SOOT_NOT_FOUND, "cannot copy '%s' from %s", what.name, from.path->bytes);
    } else if (top->name == top->kind &&
               restructure_find(target, thing_named(what.place, top->name), kind, problem)) {
        fail(problem, SOOT_BAD_ARGUMENT, "%s has its [%s] already, and can have only one",
             what.place[0] ? what.place : "the scene", kind);
    } else {
        add_member(&self, top, what.new_name ? what.new_name : top->name);
        gather(&self);
        *added = thing_named(what.place, self.members[0].name);
        ok = insert_branch(&self, target, &from, added->place, problem);
    }
    shared_text_release(from.path);
    shared_text_release(from.text);
    free(self.members);
    contents_free(&self.all);
    return ok;
}
