#include "app/editor/history.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_HISTORY_BYTES = 256 << 20
};

// The texts that it did not change belong to other steps.
static size_t size_of(const revision *step) {
    size_t bytes = sizeof(page) * (size_t)(step->before.count + step->after.count);
    for (int i = 0; i < step->after.count; i++) {
        const shared_text *text = step->after.pages[i].text;
        bytes += i < step->before.count && step->before.pages[i].text == text ? 0 : text->length;
    }
    return bytes;
}

static void forget(history *from, int index) {
    revision *old = &from->steps[index];
    from->bytes -= size_of(old);
    manuscript_free(&old->before);
    manuscript_free(&old->after);
    memmove(old, old + 1, sizeof *old * (size_t)(--from->count - index));
}

bool history_record(history *to, const manuscript *before, const manuscript *after,
                    const char *label) {
    const bool joins = to->is_open && to->done > 0;
    revision *steps =
        memory_reserve(&(allocator){0}, to->steps, sizeof *steps, &to->capacity, to->done + 1);
    if (!steps) {
        return false;
    }
    to->steps = steps;

    revision step = {0};
    const revision *latest = &steps[to->done - joins];
    snprintf(step.label, sizeof step.label, "%s", joins ? latest->label : label);
    if (!manuscript_copy(&step.before, joins ? &latest->before : before, &(error){0}) ||
        !manuscript_copy(&step.after, after, &(error){0})) {
        manuscript_free(&step.before);
        manuscript_free(&step.after);
        return false;
    }

    while (to->count > to->done - joins) {
        forget(to, to->count - 1);
    }
    steps[to->count++] = step;
    to->bytes += size_of(&step);
    while (to->bytes > MAX_HISTORY_BYTES && to->count > 1) {
        forget(to, 0);
    }
    to->done = to->count;
    to->is_open = true;
    return true;
}

void history_note_save(history *of, const page *before, shared_text *saved) {
    for (int i = 0; i < 2 * of->count; i++) {
        const manuscript *kept = i % 2 ? &of->steps[i / 2].after : &of->steps[i / 2].before;
        for (page *each = kept->pages; each < kept->pages + kept->count; each++) {
            if (shared_text_equal(each->path, before->path) &&
                shared_text_equal(each->saved, before->saved)) {
                shared_text_put(&each->saved, saved);
            }
        }
    }
}

void history_free(history *old) {
    while (old->count > 0) {
        forget(old, old->count - 1);
    }
    memory_release(&(allocator){0}, old->steps);
    *old = (history){0};
}
