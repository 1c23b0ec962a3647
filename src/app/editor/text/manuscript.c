#include "app/editor/text/manuscript.h"

#include "app/editor/text/references.h"
#include "app/editor/text/rewrite.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

static void release_page(const page *old) {
    shared_text_release(old->path);
    shared_text_release(old->saved);
    shared_text_release(old->text);
}

void manuscript_free(manuscript *old) {
    for (int i = 0; i < old->count; i++) {
        release_page(&old->pages[i]);
    }
    memory_release(&(allocator){0}, old->pages);
    *old = (manuscript){0};
}

page *manuscript_find(const manuscript *within, const char *place) {
    for (int i = 0; i < within->count; i++) {
        if (words_equal(within->pages[i].place, place)) {
            return &within->pages[i];
        }
    }
    return NULL;
}

static bool append(manuscript *to, page like, error *problem) {
    page *pages =
        memory_reserve(&(allocator){0}, to->pages, sizeof like, &to->capacity, to->count + 1);
    if (!pages) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return false;
    }
    shared_text_hold(like.path);
    shared_text_hold(like.saved);
    shared_text_hold(like.text);
    to->pages = pages;
    pages[to->count++] = like;
    return true;
}

bool manuscript_add(manuscript *to, const char *place, page like, error *problem) {
    snprintf(like.place, sizeof like.place, "%s", place);
    const bool replaces = manuscript_find(to, like.place) != NULL;
    if (!append(to, like, problem)) {
        return false;
    }
    if (replaces) {
        manuscript_drop(to, like.place);
    }
    return true;
}

void manuscript_drop(manuscript *from, const char *place) {
    page *old = manuscript_find(from, place);
    if (old) {
        release_page(old);
        *old = from->pages[--from->count];
    }
}

bool manuscript_copy(manuscript *to, const manuscript *from, error *problem) {
    *to = (manuscript){0};
    bool ok = true;
    for (int i = 0; ok && i < from->count; i++) {
        ok = append(to, from->pages[i], problem);
    }
    return ok;
}

bool manuscript_has_changes(const manuscript *of) {
    for (int i = 0; i < of->count; i++) {
        if (!shared_text_equal(of->pages[i].saved, of->pages[i].text)) {
            return true;
        }
    }
    return false;
}

void manuscript_revert(manuscript *target) {
    for (int i = 0; i < target->count; i++) {
        shared_text_put(&target->pages[i].text, target->pages[i].saved);
    }
}

// Each file is read once, into `files`, however many pages it has.
static const page *read_file(manuscript *files, const char *path, error *problem) {
    for (int i = 0; i < files->count; i++) {
        if (strcmp(files->pages[i].path->bytes, path) == 0) {
            return &files->pages[i];
        }
    }
    file_data data;
    if (!file_read(path, TEXT_MAX_BYTES, &data, problem)) {
        return NULL;
    }
    const page read = {.path = shared_text_from(path),
                       .saved = shared_text_decode(data.bytes, data.size),
                       .encoding = text_encoding_of(data.bytes, data.size)};
    const bool ok = read.path && read.saved ? append(files, read, problem)
                                            : fail_plainly(problem, SOOT_NO_MEMORY);
    release_page(&read);
    file_free(&data);
    return ok ? &files->pages[files->count - 1] : NULL;
}

// A page that is new has no text yet.
static bool refresh(page *target, const page *file, merging *how, error *problem) {
    shared_text *merged = shared_text_hold(file->saved);
    how->place = target->place;
    const bool ok = !target->text || merge_texts(target->saved, target->text, &merged,
                                                 file->path->bytes, how, problem);
    if (ok) {
        shared_text_put(&target->path, file->path);
        shared_text_put(&target->saved, file->saved);
        shared_text_put(&target->text, merged);
        target->encoding = file->encoding;
    }
    shared_text_release(merged);
    return ok;
}

typedef struct settling {
    const manuscript *old;
    manuscript next, files;
    bool rereads;
    merging *how;
} settling;

// One whose file cannot be read gets no page, so that opening the scene says which line names it.
static bool settle_place(settling *self, const text_section *place, error *problem) {
    char name[PATH_MAX_BYTES], path[FILE_PATH_MAX];
    section_string(place, "effect", name);
    path_resolve(self->old->pages[0].path->bytes, name, path);

    const page *known = manuscript_find(self->old, place->name);
    page kept = known ? *known : (page){0};
    snprintf(kept.place, sizeof kept.place, "%s", place->name);
    if (kept.path && strcmp(kept.path->bytes, path) == 0 && !self->rereads) {
        return append(&self->next, kept, problem);
    }
    const page *file = read_file(&self->files, path, &(error){0});
    return !file || (append(&self->next, kept, problem) &&
                     refresh(&self->next.pages[self->next.count - 1], file, self->how, problem));
}

static bool settle_scene(settling *self, error *problem) {
    if (!append(&self->next, self->old->pages[0], problem)) {
        return false;
    }
    page *own = &self->next.pages[0];
    if (!self->rereads || manuscript_is_lone_effect(self->old)) {
        return true;
    }
    const page *file = read_file(&self->files, own->path->bytes, problem);
    return file && refresh(own, file, self->how, problem);
}

bool manuscript_settle(manuscript *target, bool rereads, merging *how, error *problem) {
    settling self = {.old = target, .rereads = rereads, .how = how};
    contents all = {0};
    bool ok = settle_scene(&self, problem) &&
              contents_read(&all, self.next.pages[0].text, target->pages[0].path->bytes, problem);
    for (int i = 0; ok && i < all.count; i++) {
        ok = !words_equal(all.sections[i].kind, "place") ||
             settle_place(&self, &all.sections[i], problem);
    }

    // The changes to an effect whose placement was taken out of the file wait for its return.
    for (const page *each = target->pages + 1;
         ok && rereads && each < target->pages + target->count; each++) {
        how->place = each->place;
        ok = shared_text_equal(each->saved, each->text) ||
             manuscript_find(&self.next, each->place) ||
             merge_give_way(each->saved, each->text, how, problem);
    }
    how->place = "";
    contents_free(&all);
    manuscript_free(&self.files);
    manuscript_free(ok ? target : &self.next);
    if (ok) {
        *target = self.next;
    }
    return ok;
}

// The text of the stage that scene_open() gives such an effect.
static bool imply_stage(page *own, const scene *opened, error *problem) {
    const char *ground = opened->doc.sections[0].name, *place = opened->doc.sections[1].name;
    const char *slash = strrchr(opened->path, '/');
    char text[256];
    snprintf(text, sizeof text, "format = %d\n\n[object %s]\nshape = plane\n\n[place %s]\n",
             TEXT_FORMAT, ground, place);
    own->text = shared_text_from(text);
    const bool ok = own->text ? rewrite_set_string(&own->text, "place", place, "effect",
                                                   slash ? slash + 1 : opened->path, problem)
                              : fail_plainly(problem, SOOT_NO_MEMORY);
    own->saved = shared_text_hold(own->text);
    return ok;
}

bool manuscript_read(manuscript *read, const scene *opened, error *problem) {
    *read = (manuscript){0};
    shared_text *path = shared_text_from(opened->path);
    const bool ok =
        (path ? append(read, (page){.path = path}, problem)
              : fail_plainly(problem, SOOT_NO_MEMORY)) &&
        (!manuscript_is_lone_effect(read) || imply_stage(&read->pages[0], opened, problem)) &&
        manuscript_settle(read, true, &(merging){0}, problem);
    shared_text_release(path);
    return ok;
}

// The file may have been saved under another name since `base` and `mine` were kept.
static bool merge_page(page *target, const page *base, const page *mine, merging *how,
                       error *problem) {
    if (shared_text_equal(base->text, mine->text)) {
        return true;
    }
    const char *to = target->path->bytes, *from = base->path ? base->path->bytes : to;
    shared_text *before = shared_text_hold(base->text), *after = shared_text_hold(mine->text);
    how->place = target->place;
    const bool ok = references_relocate(&before, from, to, FILE_KEYS, problem) &&
                    references_relocate(&after, from, to, FILE_KEYS, problem) &&
                    merge_texts(before, after, &target->text, to, how, problem);
    shared_text_release(before);
    shared_text_release(after);
    how->place = "";
    return ok;
}

// The page that `mine` was made from: that of its placement, or of one that it has renamed.
static const page *find_origin(const manuscript *base, const manuscript *all_mine,
                               const page *mine) {
    const page *origin = manuscript_find(base, mine->place);
    for (int i = 1; !origin && i < base->count; i++) {
        const page *each = &base->pages[i];
        origin =
            shared_text_equal(each->path, mine->path) && !manuscript_find(all_mine, each->place)
                ? each
                : NULL;
    }
    return origin && shared_text_equal(origin->path, mine->path) ? origin : NULL;
}

bool manuscript_merge(manuscript *target, const manuscript *base, const manuscript *mine,
                      merging *how, error *problem) {
    bool ok = merge_page(&target->pages[0], &base->pages[0], &mine->pages[0], how, problem);
    for (const page *each = mine->pages + 1; ok && each < mine->pages + mine->count; each++) {
        const page *origin = find_origin(base, mine, each);
        page *present = origin ? manuscript_find(target, origin->place) : NULL;
        if (present) {
            snprintf(present->place, sizeof present->place, "%s", each->place);
            ok = merge_page(present, origin, each, how, problem);
        } else {
            ok = manuscript_add(target, each->place,
                                (page){.saved = each->saved, .text = each->text}, problem);
        }
    }
    return ok;
}

static const char *text_of_place(const void *user, const char *place, size_t *length) {
    const page *found = manuscript_find(user, place);
    *length = found ? found->text->length : 0;
    return found ? found->text->bytes : NULL;
}

scene_texts manuscript_texts(const manuscript *of) {
    return (scene_texts){text_of_place, of};
}
