// Keeping references true when a section is renamed, moved or deleted.
#include "app/editor/structure/restructure.h"
#include "app/editor/text/references.h"
#include "app/editor/text/rewrite.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

typedef struct follower {
    const restructuring *work;
    thing old, next; // `next` has no name if it is deleted.
    const char *kind;
    const char *page_place; // Of the text that is being gone through.
    change_list orphans;    // Each is a placement and a name.
} follower;

static bool is_layer(const char *kind) {
    return words_find("particles|gas|hair", kind) >= 0;
}

static bool has_namesake_elsewhere(const follower *self) {
    const manuscript *all = &self->work->next;
    for (const page *each = all->pages + 1; each < all->pages + all->count; each++) {
        char kind[NAME_MAX_BYTES];
        if (!words_equal(each->place, self->old.place) &&
            restructure_find(all, thing_named(each->place, self->old.name), kind, &(error){0})) {
            return true;
        }
    }
    return false;
}

static void follow_parameter(const follower *self, char path[PARAM_PATH_MAX]) {
    const scene *running = self->work->running;
    const int index = scene_find_param(running, path, &(error){0});
    const node *place = index >= 0 ? running->params[index].place : NULL;
    if (!place) {
        return;
    }
    soot_param param;
    scene_describe_param(running, index, &param);
    const thing owner = thing_named(place->source->name, param.section);
    const thing its_place = thing_named("", owner.place);
    const bool is_its_place = thing_is(&its_place, &self->old);
    if (!is_its_place && !thing_is(&owner, &self->old)) {
        return;
    }

    const bool is_long = strchr(path, '.') != strrchr(path, '.');
    const thing next = is_its_place ? thing_named(self->next.name, owner.name) : self->next;
    snprintf(path, PARAM_PATH_MAX, "%s%s%s.%.62s", is_long ? next.place : "", is_long ? "." : "",
             next.name, param.key);
    if (!self->next.name[0]) {
        path[0] = '\0';
    }
}

static void follow_reference(void *user, reference *each) {
    const follower *self = user;
    const reference_role role = each->rule->role;
    if (role == NAMES_PARAMETER) {
        follow_parameter(self, each->name);
        return;
    }
    if (!words_equal(each->name, self->old.name)) {
        return;
    }

    const bool is_in_file = words_equal(self->page_place, self->old.place);
    const bool leaves = !words_equal(self->next.place, self->old.place);
    const char *name = self->next.name;
    if (role == NAMES_LAYER && !self->page_place[0] && is_layer(self->kind)) {
        // A scene's force acts on that name in every effect.
        const bool keeps = has_namesake_elsewhere(self) && !words_equal(name, self->old.name);
        snprintf(each->name, sizeof each->name, "%s%s%s", keeps ? self->old.name : "",
                 keeps && name[0] ? ", " : "", name);
    } else if (role == NAMES_TRIGGER ? words_equal(self->kind, "trigger") &&
                                           words_find("start|stop", self->old.name) < 0
               : role == NAMES_INPUT
                   ? words_equal(self->kind, "input") &&
                         words_equal(each->owner->name, self->old.place)
                   : is_in_file && (role == NAMES_SIBLING || is_layer(self->kind))) {
        snprintf(each->name, sizeof each->name, "%s", leaves ? "" : name);
    }
}

static void note_orphan(void *user, const char *name) {
    follower *self = user;
    changes_add(&self->orphans, self->page_place, name);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the sections are nested, which is limited.
bool restructure_follow(restructuring *self, thing old, thing next, const char *kind,
                        error *problem) {
    follower following = {.work = self, .old = old, .next = next, .kind = kind};
    const reference_mapper mapper = {follow_reference, note_orphan, &following};
    bool ok = true;
    for (page *each = self->next.pages; ok && each < self->next.pages + self->next.count; each++) {
        following.page_place = each->place;
        if (!each->place[0] || words_equal(each->place, old.place) ||
            words_equal(kind, "trigger")) {
            ok = references_map(&each->text, mapper, problem);
        }
    }
    for (int i = 0; ok && i < following.orphans.count; i++) {
        const change *each = &following.orphans.items[i];
        const thing orphan = thing_named(each->path, each->value);
        char its_kind[NAME_MAX_BYTES];
        ok = !restructure_find(&self->next, orphan, its_kind, problem) ||
             restructure_delete(self, orphan, problem);
    }
    changes_free(&following.orphans);
    return ok;
}

// NOLINTNEXTLINE(misc-no-recursion): as above.
bool restructure_delete(restructuring *self, thing which, error *problem) {
    char kind[NAME_MAX_BYTES];
    if (!restructure_find(&self->next, which, kind, problem) ||
        !rewrite_remove(&manuscript_find(&self->next, which.place)->text, which.name, problem)) {
        return false;
    }
    self->deleted++;
    if (words_equal(kind, "place")) {
        manuscript_drop(&self->next, which.name);
    }
    return restructure_follow(self, which, thing_named(which.place, ""), kind, problem);
}

static void qualify(void *running, reference *each) {
    const int index = each->rule->role == NAMES_PARAMETER
                          ? scene_find_param(running, each->name, &(error){0})
                          : -1;
    if (index >= 0) {
        scene_full_path(running, index, each->name);
    }
}

bool restructure_qualify(restructuring *self, error *problem) {
    return references_map(&self->next.pages[0].text,
                          (reference_mapper){.map = qualify, .user = (void *)self->running},
                          problem);
}
