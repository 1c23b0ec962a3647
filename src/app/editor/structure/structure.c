#include "app/editor/structure/structure.h"

#include "app/editor/structure/angles.h"
#include "app/editor/structure/restructure.h"
#include "app/editor/text/references.h"
#include "app/editor/text/rewrite.h"
#include "param/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define UNIQUE_KINDS "world|camera|stage"

thing thing_named(const char *place, const char *name) {
    thing named = {0};
    snprintf(named.place, sizeof named.place, "%.63s", place);
    snprintf(named.name, sizeof named.name, "%.63s", name);
    return named;
}

bool thing_is(const thing *a, const thing *b) {
    return words_equal(a->name, b->name) && words_equal(a->place, b->place);
}

static bool begin(restructuring *work, const editor *self, error *problem) {
    *work = (restructuring){.running = self->playing.scene};
    return manuscript_copy(&work->next, &self->files, problem);
}

// The line is one of a text that the user has never seen.
static void drop_line_number(error *problem) {
    const char *rest = strstr(problem->text, ": "), *digits = rest;
    while (digits && digits > problem->text && isdigit((unsigned char)digits[-1])) {
        digits--;
    }
    if (digits != rest && digits > problem->text && digits[-1] == ':') {
        memmove(problem->text, rest + 2, strlen(rest + 2) + 1);
    }
}

static bool finish(editor *self, restructuring *work, bool ok, const char *verb, const char *name,
                   error *problem) {
    char label[PARAM_PATH_MAX];
    snprintf(label, sizeof label, "%s %s", verb, name);
    editor_begin_step(self);
    ok = ok && editor_revise(self, &work->next, label, problem);
    editor_begin_step(self);
    manuscript_free(&work->next);
    if (!ok) {
        drop_line_number(problem);
    }
    return ok;
}

static bool find_own(const editor *self, thing which, const char *verb, char kind[NAME_MAX_BYTES],
                     error *problem) {
    if (!which.name[0]) {
        return fail(problem, SOOT_BAD_ARGUMENT, "First choose what is to be %s", verb);
    }
    if (!which.place[0] && words_find(UNIQUE_KINDS, which.name) >= 0) {
        return fail(problem, SOOT_BAD_ARGUMENT, "Every scene has one %s, so it cannot be %s",
                    which.name, verb);
    }
    return restructure_find(&self->files, which, kind, problem);
}

static bool graft_from_file(restructuring *work, specimen from, const char *place, thing *added,
                            error *problem) {
    file_data data;
    if (!file_read(from.file, TEXT_MAX_BYTES, &data, problem)) {
        return false;
    }
    const page origin = {.path = shared_text_from(from.file),
                         .text = shared_text_decode(data.bytes, data.size)};
    const bool ok =
        origin.path && origin.text
            ? restructure_graft(&work->next, (graft){&origin, from.name, from.new_name, place},
                                added, problem)
            : fail_plainly(problem, SOOT_NO_MEMORY);
    shared_text_release(origin.path);
    shared_text_release(origin.text);
    file_free(&data);
    return ok;
}

// A scene that has no effect gets an empty one.
static bool choose_effect(restructuring *work, thing near, thing *place, error *problem) {
    const page *chosen = manuscript_find(&work->next, near.place[0] ? near.place : near.name);
    chosen = chosen && chosen->place[0] ? chosen
             : work->next.count > 1     ? work->next.pages + 1
                                        : NULL;
    if (chosen) {
        *place = thing_named("", chosen->place);
        return true;
    }
    return graft_from_file(work, (specimen){SCENE_TEMPLATES, "effect", NULL}, "", place, problem) &&
           manuscript_settle(&work->next, false, &(merging){0}, problem) &&
           rewrite_remove(&work->next.pages[1].text, "dots", problem);
}

bool structure_add(editor *self, specimen from, thing near, thing *added, error *problem) {
    restructuring work;
    thing place = {0};
    char kind[NAME_MAX_BYTES] = "";
    const bool ok =
        begin(&work, self, problem) &&
        (!path_has_extension(from.file, ".soot") || choose_effect(&work, near, &place, problem)) &&
        graft_from_file(&work, from, place.name, added, problem) &&
        restructure_find(&work.next, *added, kind, problem) &&
        (added->place[0] || !reference_parent_key(kind) || restructure_qualify(&work, problem));
    return finish(self, &work, ok, "adding", ok ? added->name : "", problem);
}

bool structure_add_mesh(editor *self, const char *file, thing *added, error *problem) {
    char name[NAME_MAX_BYTES / 2], relative[FILE_PATH_MAX];
    path_relative(editor_path(self), file, relative);
    path_stem(file, name, sizeof name);
    for (char *at = name; *at; at++) {
        *at = (char)(isalnum((unsigned char)*at) ? *at : '_');
    }

    restructuring work;
    bool ok = begin(&work, self, problem) &&
              graft_from_file(&work, (specimen){SCENE_TEMPLATES, "mesh", name}, "", added, problem);
    shared_text **text = ok ? &work.next.pages[0].text : NULL;
    ok = ok && rewrite_set_string(text, "object", added->name, "file", relative, problem) &&
         rewrite_set(text, "object", added->name, "draggable", "on", problem);
    return finish(self, &work, ok, "adding", ok ? added->name : "", problem);
}

bool structure_duplicate(editor *self, thing which, thing *added, error *problem) {
    restructuring work;
    char kind[NAME_MAX_BYTES];
    const bool ok =
        begin(&work, self, problem) && find_own(self, which, "duplicated", kind, problem) &&
        (which.place[0] || !reference_parent_key(kind) || restructure_qualify(&work, problem)) &&
        restructure_graft(
            &work.next,
            (graft){manuscript_find(&work.next, which.place), which.name, NULL, which.place}, added,
            problem);
    return finish(self, &work, ok, "duplicating", which.name, problem);
}

static bool check_name(const editor *self, thing which, const char *name, error *problem) {
    bool is_word = name[0] && !strspn(name, "+-@");
    for (const char *at = name; *at; at++) {
        is_word = is_word && (unsigned char)*at > ' ' && !strchr(".,=\"'#[]^*|", *at) &&
                  text_blank_length(at) == 0;
    }
    if (!is_word) {
        return fail(problem, SOOT_BAD_TEXT, "a name is one word, such as big_sparks");
    }
    if (strlen(name) >= NAME_MAX_BYTES) {
        return fail(problem, SOOT_OVER_LIMIT, "the name is longer than the limit of %d bytes",
                    NAME_MAX_BYTES - 1);
    }
    return words_equal(name, which.name) || !restructure_has_name(&self->files, name) ||
           fail(problem, SOOT_BAD_TEXT, "the name '%s' is taken", name);
}

bool structure_rename(editor *self, thing *which, const char *name, error *problem) {
    char kind[NAME_MAX_BYTES];
    if (!find_own(self, *which, "renamed", kind, problem)) {
        return false;
    }
    if (strcmp(name, which->name) == 0) {
        return true;
    }
    if (words_find("air|panel", kind) >= 0) {
        return fail(problem, SOOT_BAD_ARGUMENT, "[%s] takes no name", kind);
    }

    restructuring work;
    const thing next = thing_named(which->place, name);
    bool ok = begin(&work, self, problem) && check_name(self, *which, name, problem) &&
              rewrite_rename(&manuscript_find(&work.next, which->place)->text, which->name, name,
                             problem) &&
              restructure_follow(&work, *which, next, kind, problem);
    page *effect =
        ok && words_equal(kind, "place") ? manuscript_find(&work.next, which->name) : NULL;
    if (effect) {
        memcpy(effect->place, next.name, sizeof effect->place);
    }
    ok = finish(self, &work, ok, "renaming", which->name, problem);
    *which = ok ? next : *which;
    return ok;
}

// The branch leaves its old effect before it joins the new one, so that it can keep its names.
static bool move_to_effect(restructuring *work, thing *which, const char *place, error *problem) {
    const page *old = manuscript_find(&work->next, which->place);
    const page origin = {.path = shared_text_hold(old->path), .text = shared_text_hold(old->text)};
    restructuring vacated = {.running = work->running};
    contents all = {0};
    bool ok = manuscript_copy(&vacated.next, &work->next, problem) &&
              restructure_delete(&vacated, *which, problem) &&
              contents_read(&all, origin.text, origin.path->bytes, problem);

    // What the scene says of the sections that leave is kept, where deleting would drop it.
    for (const text_section *each = all.sections; ok && each < all.sections + all.count; each++) {
        const thing part = thing_named(which->place, each->name);
        char kind[NAME_MAX_BYTES];
        if (!restructure_find(&vacated.next, part, kind, problem) &&
            (thing_is(&part, which) || words_equal(each->kind, "particles"))) {
            ok =
                restructure_qualify(work, problem) &&
                restructure_follow(work, part, thing_named(place, each->name), each->kind, problem);
        }
    }
    if (ok) {
        shared_text_put(&manuscript_find(&work->next, which->place)->text,
                        manuscript_find(&vacated.next, which->place)->text);
    }
    const thing top = *which;
    ok = ok &&
         restructure_graft(&work->next, (graft){&origin, top.name, NULL, place}, which, problem);

    contents_free(&all);
    manuscript_free(&vacated.next);
    shared_text_release(origin.path);
    shared_text_release(origin.text);
    return ok;
}

static bool reparent_part(restructuring *work, thing *which, const char *kind, thing parent,
                          const char *parent_kind, error *problem) {
    const bool is_particles = words_equal(kind, "particles");
    const bool is_child = is_particles && words_equal(parent_kind, "particles");
    if (!is_child && !words_equal(parent_kind, "place")) {
        return fail(problem, SOOT_BAD_ARGUMENT, "%s can go under %sa placed effect", which->name,
                    is_particles ? "a layer of particles or " : "");
    }
    const char *place = is_child ? parent.place : parent.name;
    if (!words_equal(place, which->place) && !move_to_effect(work, which, place, problem)) {
        return false;
    }

    // A child starts and stops with its parent's particles.
    shared_text **text = &manuscript_find(&work->next, place)->text;
    return (!is_particles || rewrite_set(text, kind, which->name, "parent",
                                         is_child ? parent.name : NULL, problem)) &&
           (!is_child || (rewrite_set(text, kind, which->name, "trigger", NULL, problem) &&
                          rewrite_set(text, kind, which->name, "until", NULL, problem)));
}

static bool write_vector(shared_text **text, const node *of, const char *key, v3 next, v3 now,
                         error *problem) {
    char value[SOOT_VALUE_MAX];
    next = (v3){roundf(next.x * 1e4f) / 1e4f + 0, roundf(next.y * 1e4f) / 1e4f + 0,
                roundf(next.z * 1e4f) / 1e4f + 0};
    value_format(&(param_row){.type = SOOT_VECTOR, .words = ""}, &next, value);
    return v3_length(v3_sub(next, now)) < 1e-3f ||
           rewrite_set(text, of->source->table->kind, of->source->name, key, value, problem);
}

// Where its `position` and `rotation`, and those of its carriers, put it.
static soot_pose resting_pose(const node *of) {
    soot_pose pose = {.rotation = {0, 0, 0, 1}};
    for (const node *each = of; each; each = each->carrier) {
        const soot_pose own = {each->at->position, quat_from_degrees(each->at->rotation)};
        const transform frame = transform_from_pose(own);
        pose = (soot_pose){transform_point(&frame, pose.position),
                           quat_multiply(own.rotation, pose.rotation)};
    }
    return pose;
}

// It stays where it was.
static bool reparent_node(restructuring *work, thing which, thing parent, error *problem) {
    const node *rider = scene_find_node(work->running, which.name);
    const node *carrier = parent.place[0] ? NULL : scene_find_node(work->running, parent.name);
    if (!rider || (parent.name[0] && !carrier)) {
        return fail(problem, SOOT_BAD_ARGUMENT, "%s cannot ride on %s", which.name,
                    parent.name[0] ? parent.name : "anything");
    }
    const soot_pose pose = resting_pose(rider), under = resting_pose(carrier);
    const transform frame = transform_from_pose(under);
    const soot_quat back = {-under.rotation.x, -under.rotation.y, -under.rotation.z,
                            under.rotation.w};

    shared_text **text = &work->next.pages[0].text;
    return rewrite_set(text, rider->source->table->kind, which.name, "on",
                       carrier ? parent.name : NULL, problem) &&
           write_vector(text, rider, "position", transform_to_local(&frame, pose.position),
                        rider->at->position, problem) &&
           write_vector(text, rider, "rotation",
                        degrees_from_quat(quat_multiply(back, pose.rotation)), rider->at->rotation,
                        problem);
}

bool structure_reparent(editor *self, thing *which, thing parent, error *problem) {
    restructuring work;
    char kind[NAME_MAX_BYTES], parent_kind[NAME_MAX_BYTES] = "";
    thing moved = *which;
    restructure_find(&self->files, parent, parent_kind, problem);
    bool ok = begin(&work, self, problem) && find_own(self, *which, "moved", kind, problem) &&
              (which->place[0] ? reparent_part(&work, &moved, kind, parent, parent_kind, problem)
                               : reparent_node(&work, moved, parent, problem));
    ok = finish(self, &work, ok, "moving", which->name, problem);
    *which = ok ? moved : *which;
    return ok;
}

int structure_delete(editor *self, thing which, error *problem) {
    restructuring work;
    char kind[NAME_MAX_BYTES];
    const bool ok = begin(&work, self, problem) &&
                    find_own(self, which, "deleted", kind, problem) &&
                    restructure_delete(&work, which, problem);
    return finish(self, &work, ok, "deleting", which.name, problem) ? work.deleted : 0;
}
