#include "app/editor/text/merge.h"

#include "app/editor/text/contents.h"
#include "app/editor/text/rewrite.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

typedef struct merger {
    const shared_text *mine;
    contents my_contents, their_contents; // As they were at the start.
    shared_text **result;
    merging *how;
} merger;

static void overrule(merging *how, const char *name, const char *key) {
    if (how->overruled++ == 0) {
        snprintf(how->first_overruled, sizeof how->first_overruled, "%.63s%s%.63s", name,
                 key[0] ? "." : "", key);
    }
}

static bool keep_waiting(merging *how, const text_section *before, const text_section *after,
                         error *problem) {
    const char *key;
    for (int at = 0; (key = sections_next_difference(before, after, &at)) != NULL;) {
        char path[PARAM_PATH_MAX];
        const char *value = section_value(after, key);
        snprintf(path, sizeof path, "%.63s%s%.63s.%.62s", how->place, how->place[0] ? "." : "",
                 after->name, key);
        if (value && !changes_add(&how->waiting, path, value)) {
            return fail_plainly(problem, SOOT_NO_MEMORY);
        }
    }
    return true;
}

static bool merge_keys(merger *self, const text_section *before, const text_section *after,
                       const text_section *theirs, error *problem) {
    const char *key;
    for (int at = 0; (key = sections_next_difference(before, after, &at)) != NULL;) {
        const char *mine = section_value(after, key), *their = section_value(theirs, key);
        if (values_equal(mine, their)) {
            continue;
        }

        // A line that they only took out leaves no value of theirs to lose.
        if (their && !values_equal(their, section_value(before, key)) && !self->how->insists) {
            overrule(self->how, after->name, key);
        } else if (!rewrite_set(self->result, after->kind, after->name, key, mine, problem)) {
            return false;
        }
    }
    return true;
}

static bool add_section(merger *self, const text_section *added, error *problem) {
    const text_section *listed = contents_find(&self->my_contents, added->name);
    shared_text *lines = rewrite_copy(self->mine, added->name, problem);
    const bool ok =
        lines &&
        rewrite_insert(self->result, lines->bytes,
                       listed > self->my_contents.sections ? listed[-1].name : "", problem);
    shared_text_release(lines);
    return ok;
}

static bool merge_section(void *user, const text_section *before, const text_section *after,
                          error *problem) {
    merger *self = user;
    const text_section *wanted = after ? contents_find(&self->their_contents, after->name) : NULL;
    const text_section *theirs = before ? contents_find(&self->their_contents, before->name) : NULL;
    const bool is_renamed = before && after && strcmp(before->name, after->name) != 0;
    if (!after) {
        if (!theirs) {
            return true;
        }
        if (!sections_have_equal_keys(before, theirs) && !self->how->insists) {
            overrule(self->how, theirs->name, "");
            return true;
        }
        return rewrite_remove(self->result, theirs->name, problem);
    }

    if (is_renamed && theirs && (!wanted || wanted == theirs)) {
        return rewrite_rename(self->result, theirs->name, after->name, problem) &&
               merge_keys(self, before, after, theirs, problem);
    }
    if (wanted && !words_equal(wanted->kind, after->kind)) {
        overrule(self->how, after->name, "");
        return true;
    }
    if (wanted) {
        return merge_keys(self, before, after, wanted, problem);
    }
    return !before || is_renamed ? add_section(self, after, problem)
                                 : keep_waiting(self->how, before, after, problem);
}

bool merge_texts(const shared_text *base, shared_text *mine, shared_text **theirs, const char *file,
                 merging *how, error *problem) {
    if (shared_text_equal(base, *theirs)) {
        shared_text_put(theirs, mine);
        return true;
    }
    if (shared_text_equal(base, mine)) {
        return true;
    }
    merger self = {.mine = mine, .result = theirs, .how = how};
    const bool ok = contents_read(&self.their_contents, *theirs, file, problem) &&
                    contents_read(&self.my_contents, mine, file, problem) &&
                    contents_compare(base, mine, merge_section, &self, problem);
    contents_free(&self.my_contents);
    contents_free(&self.their_contents);
    return ok;
}

static bool give_way(void *user, const text_section *before, const text_section *after,
                     error *problem) {
    if (before && after && strcmp(before->name, after->name) == 0) {
        return keep_waiting(user, before, after, problem);
    }
    const text_section *lost = after ? after : before;
    overrule(user, lost ? lost->name : "", "");
    return true;
}

bool merge_give_way(const shared_text *base, const shared_text *mine, merging *how,
                    error *problem) {
    return contents_compare(base, mine, give_way, how, problem);
}
