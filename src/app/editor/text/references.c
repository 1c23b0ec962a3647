#include "app/editor/text/references.h"

#include "app/editor/text/rewrite.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

#define NODES "object|place|force|lamp"

static const reference_rule rules[] = {
    {"particles", "parent", NAMES_SIBLING, .is_vital = true},
    {NODES, "on", NAMES_SIBLING, .is_vital = true},
    {"camera", "on", NAMES_SIBLING, .is_vital = false},
    {"place", "target", NAMES_SIBLING, .is_vital = false},
    {"particles|" NODES, "trigger", NAMES_TRIGGER, .is_vital = false},
    {"particles", "until", NAMES_TRIGGER, .is_vital = false},
    {"force", "layers", NAMES_LAYER, .is_list = true, .is_vital = true},
    {"input", "drives", NAMES_SIBLING, .is_list = true, .has_keys = true},
    {"panel", "first", NAMES_SIBLING, .is_list = true, .has_keys = true},
    {"place", "inputs", NAMES_INPUT, .is_list = true},
    {"animate", "parameter", NAMES_PARAMETER, .is_vital = true},
};

const reference_rule *reference_rule_for(const char *kind, const char *key) {
    for (const reference_rule *each = rules; each < rules + COUNT_OF(rules); each++) {
        if (words_equal(each->key, key) && words_find(each->kinds, kind) >= 0) {
            return each;
        }
    }
    return NULL;
}

const char *reference_parent_key(const char *kind) {
    return words_equal(kind, "particles") ? "parent" : words_find(NODES, kind) >= 0 ? "on" : NULL;
}

// An item is a name and what goes with it: a key, a power after '^', or an input's value.
static const char *item_end(const reference_rule *rule, const char *item) {
    if (!rule->is_list) {
        return item + strlen(item);
    }
    const char *end = item + strcspn(item, ", ^"), *next = end + strspn(end, " ");
    if (rule->role == NAMES_INPUT || *next == '^') {
        next += strspn(next, ", ^");
        end = next + strcspn(next, ", ");
    }
    return end;
}

// Returns whether any name changed.
static bool map_value(reference each, reference_mapper mapper, const char *value,
                      char mapped[SOOT_VALUE_MAX]) {
    const reference_rule *rule = each.rule;
    bool is_changed = false;
    mapped[0] = '\0';
    for (const char *item = value, *end; *(item += strspn(item, ", ")); item = end) {
        end = item_end(rule, item);
        const int length = (int)strcspn(item, rule->has_keys ? ", ^." : rule->is_list ? ", ^" : "");
        snprintf(each.name, sizeof each.name, "%.*s", length, item);
        const bool is_word = rule->has_keys ? item[length] != '.' || item[0] == '*'
                                            : rule->is_list && words_equal(each.name, "all");
        if (!is_word) {
            mapper.map(mapper.user, &each);
        }
        is_changed = is_changed || strlen(each.name) != (size_t)length ||
                     strncmp(each.name, item, (size_t)length) != 0;

        const size_t used = strlen(mapped);
        if (each.name[0]) {
            snprintf(mapped + used, SOOT_VALUE_MAX - used, "%s%s%.*s", used > 0 ? ", " : "",
                     each.name, (int)(end - item) - length, item + length);
        }
    }
    return is_changed;
}

static bool map_section(shared_text **text, const text_section *owner, reference_mapper mapper,
                        error *problem) {
    bool ok = true;
    for (const text_key *each = owner->keys; ok && each < owner->keys + owner->key_count; each++) {
        const reference_rule *rule = reference_rule_for(owner->kind, each->key);
        char value[PATH_MAX_BYTES], mapped[SOOT_VALUE_MAX];
        if (!rule) {
            continue;
        }
        section_string(owner, each->key, value);
        if (!map_value((reference){.rule = rule, .owner = owner}, mapper, value, mapped)) {
            continue;
        }
        ok = mapped[0]
                 ? rewrite_set_string(text, owner->kind, owner->name, each->key, mapped, problem)
                 : rewrite_set(text, owner->kind, owner->name, each->key, NULL, problem);
        if (!mapped[0] && rule->is_vital && mapper.orphan) {
            mapper.orphan(mapper.user, owner->name);
        }
    }
    return ok;
}

bool references_map(shared_text **text, reference_mapper mapper, error *problem) {
    contents all;
    bool ok = contents_read(&all, *text, "the edited text", problem);
    for (int i = 0; ok && i < all.count; i++) {
        ok = map_section(text, &all.sections[i], mapper, problem);
    }
    contents_free(&all);
    return ok;
}

static bool relocate_key(shared_text **text, const text_section *owner, const char *key,
                         const char *const files[2], error *problem) {
    char name[PATH_MAX_BYTES], meant[FILE_PATH_MAX], found[FILE_PATH_MAX];
    section_string(owner, key, name);
    path_resolve(files[0], name, meant);
    path_resolve(files[1], name, found);
    if (!name[0] || strcmp(meant, found) == 0) {
        return true;
    }
    path_relative(files[1], meant, found);
    return rewrite_set_string(text, owner->kind, owner->name, key, found, problem);
}

bool references_relocate(shared_text **text, const char *from, const char *to, const char *keys,
                         error *problem) {
    if (strcmp(from, to) == 0) {
        return true;
    }
    contents all;
    bool ok = contents_read(&all, *text, from, problem);
    for (const text_section *each = all.sections; ok && each < all.sections + all.count; each++) {
        for (int i = 0; ok && i < each->key_count; i++) {
            ok = words_find(keys, each->keys[i].key) < 0 ||
                 relocate_key(text, each, each->keys[i].key, (const char *[]){from, to}, problem);
        }
    }
    contents_free(&all);
    return ok;
}
