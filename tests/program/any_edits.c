// Seeded sequences of every kind of edit. Set SOOTLIGHT_TEST_SEEDS to run more of them.
#include "app/editor/drafts.h"
#include "app/editor/views/nudge.h"
#include "app/editor/views/outline.h"
#include "param/words.h"
#include "support/editors.h"

#define SECONDS 0.1

enum {
    EDITS = 25,
    USUAL_SEEDS = 16
};

// As people write them: with comments, tabs, odd case, and no end to the last line.
static const char effect[] =
    "\xef\xbb\xbf# Mine\r\nformat=1\r\n\r\n[input pace]\r\ndrives = shell.rate^2, *.size\r\n\r\n"
    "# It goes up.\r\n[Particles Shell]  # first\r\n\tRATE  =\t100   # a second\r\n\tspeed = "
    "3.50\r\n"
    "\tuntil = halt\r\n\r\n[force pull]\r\nlayers = shell\r\n[panel]\r\nfirst = stars.burst\r\n"
    "# The end\r\n[particles stars]\r\nparent = shell\r\nwhen = birth\r\nburst = 2";

static const char stage[] =
    "format = 1\n\n[object floor] # level\n\n[object cart]\nshape    = box\n"
    "velocity = 1 0 0   # slow\n\n[place show]\neffect = e.soot\non = cart\n"
    "inputs = pace 2\n\n[trigger halt]\ntime = 0.05\n\n"
    "[animate fade]\nparameter = shell.drag\nvalues = 0:0, 1:2\n\n# Done\n";

typedef struct dice {
    uint32_t seed, rolls;
} dice;

static int roll(dice *from, int sides) {
    return (int)(random_bits(from->seed, from->rolls++) % (uint32_t)sides);
}

static bool change_value(editor *work, dice *luck, const outline_item *item) {
    const scene *current = work->playing.scene;
    int count = 1;
    while (item->param + count < current->param_count &&
           !param_starts_section(current, item->param + count)) {
        count++;
    }
    const int index = item->param + roll(luck, count);
    soot_param param;
    char path[PARAM_PATH_MAX], value[SOOT_VALUE_MAX];
    scene_describe_param(current, index, &param);
    scene_full_path(current, index, path);
    if (param.type == SOOT_PATH) {
        snprintf(value, sizeof value, "%s",
                 words_equal(param.key, "effect") ? "builtin:blank.soot"
                                                  : "builtin:sprites/dot.png");
    } else if (roll(luck, 5) == 0 ||
               !param_nudge(&param, (nudge){{0, ALL_KEYS}, 2 * roll(luck, 2) - 1, false, 0},
                            value)) {
        snprintf(value, sizeof value, "%s", param.default_value);
    }
    editor_begin_step(work);
    return editor_set(work, path, value, &(error){0});
}

static bool add_something(editor *work, dice *luck, thing near, error *problem) {
    static const specimen specimens[] = {
        {EFFECT_TEMPLATES, "sparks", NULL},       {EFFECT_TEMPLATES, "trail", NULL},
        {EFFECT_TEMPLATES, "vortex", NULL},       {EFFECT_TEMPLATES, "size", NULL},
        {SCENE_TEMPLATES, "effect", NULL},        {SCENE_TEMPLATES, "box", NULL},
        {SCENE_TEMPLATES, "lamp", NULL},          {SCENE_TEMPLATES, "fire", NULL},
        {BUILTIN "fireworks.soot", "stars", NULL}};
    return structure_add(work, specimens[roll(luck, COUNT_OF(specimens))], near, &(thing){0},
                         problem);
}

// Returns whether it was made. Deleting and renaming a section must never be refused.
static bool make_any_edit(editor *work, dice *luck) {
    outline tree = {0};
    outline_fill(&tree, work->playing.scene);
    const outline_item item = tree.items[1 + roll(luck, tree.count - 1)];
    const thing other = tree.items[roll(luck, tree.count)].it;
    outline_free(&tree);

    thing which = item.it;
    const bool is_named = !words_equal(item.kind, which.name);
    char name[NAME_MAX_BYTES];
    snprintf(name, sizeof name, "n\xc3\xa4me_%ux", luck->rolls);
    error problem = {0};
    bool ok = true;
    switch (roll(luck, 10)) {
    case 0:
    case 1:
        return add_something(work, luck, which, &problem);
    case 2:
        return structure_duplicate(work, which, &(thing){0}, &problem);
    case 3:
        ok = !is_named || structure_rename(work, &which, name, &problem);
        break;
    case 4:
        return structure_reparent(work, &which, other, &problem);
    case 5:
        ok = !is_named || structure_delete(work, which, &problem) > 0;
        break;
    case 6:
        return editor_retrace(work, 2 * roll(luck, 2) - 1, &problem) != NULL;
    default:
        return change_value(work, luck, &item);
    }
    assert_string_equal(ok ? "" : problem.text, "");
    return is_named;
}

// The running scene has taken its values one by one, and the other has read them.
static void assert_same_values(const scene *running, const scene *read) {
    assert_int_equal(running->param_count, read->param_count);
    for (int i = 0; i < running->param_count; i++) {
        char path[PARAM_PATH_MAX];
        soot_param own, other;
        scene_full_path(running, i, path);
        scene_describe_param(running, i, &own);
        const bool is_in_step = strcmp(running->params[i].path, read->params[i].path) == 0;
        scene_describe_param(read, is_in_step ? i : scene_find_param(read, path, &(error){0}),
                             &other);
        if (own.type != SOOT_PATH && !words_equal(own.kind, "camera") &&
            strcmp(own.value, other.value) != 0) {
            fail_msg("%s is %s, but reads as %s", path, own.value, other.value);
        }
    }
}

static int seed_count(void) {
    const char *wanted = getenv("SOOTLIGHT_TEST_SEEDS");
    return wanted ? (int)strtol(wanted, NULL, 10) : USUAL_SEEDS;
}

static editor open_fresh(void) {
    scratch_file("e.soot", effect);
    scratch_file("s.scene", stage);
    return open_editor("s.scene");
}

static void assert_original_texts(const editor *work) {
    assert_int_equal(work->files.count, 2);
    assert_string_equal(work->files.pages[0].text->bytes, stage);
    assert_string_equal(work->files.pages[1].text->bytes, effect + 3);
}

TEST(undone_they_give_the_original_bytes) {
    int made = 0;
    for (int seed = 0; seed < seed_count(); seed++) {
        editor work = open_fresh();
        const uint64_t hash = hash_at(work.playing.scene, SECONDS);
        dice luck = {.seed = (uint32_t)seed};
        for (int i = 0; i < EDITS; i++) {
            made += make_any_edit(&work, &luck);
        }

        // Past a save too, unless that had to give an effect a file of its own.
        error report = {0};
        const bool saves = seed % 2 && work.files.count == 2 &&
                           strcmp(work.files.pages[1].path->bytes, "e.soot") == 0;
        assert_true(!saves || editor_save(&work, NULL, false, &report) <= SAVE_NEEDLESS);
        while (work.past.done > 0) {
            const bool ok = editor_retrace(&work, -1, &report) != NULL;
            assert_string_equal(ok ? "" : report.text, "");
        }
        assert_original_texts(&work);
        assert_true(saves || !editor_has_changes(&work));
        assert_true(save(&work, NULL) <= SAVE_NEEDLESS);
        assert_string_equal(text_of("e.soot"), effect);
        assert_string_equal(text_of("s.scene"), stage);
        assert_true(editor_reopen(&work, &report));
        assert_int_equal(hash_at(work.playing.scene, SECONDS), hash);
        editor_close(&work);
    }
    assert_true(made > seed_count() * EDITS / 2);
}

TEST(saved_and_reopened_they_give_the_same_hash) {
    for (int seed = 0; seed < seed_count(); seed++) {
        editor work = open_fresh();
        dice luck = {.seed = (uint32_t)seed + 1000000};
        for (int i = 0; i < EDITS; i++) {
            make_any_edit(&work, &luck);
        }
        error problem;
        scene *twin = editor_open_twin(&work, &work.files, &problem);
        assert_non_null(twin);
        scene_restart(work.playing.scene);
        assert_same_values(work.playing.scene, twin);
        const uint64_t hash = hash_at(twin, SECONDS);
        scene_close(twin);

        // So does their draft.
        assert_true(draft_keep(&work, &problem));
        editor later = open_editor("s.scene");
        const draft found = draft_find(&later);
        assert_true(!found.path[0] || draft_restore(&later, &found, &problem));
        assert_true(editor_reopen(&later, &problem));
        assert_int_equal(hash_at(later.playing.scene, SECONDS), hash);
        remove(later.draft);
        editor_close(&later);

        assert_true(editor_save(&work, seed % 2 ? NULL : "copy", true, &problem) <= SAVE_NEEDLESS);
        assert_false(editor_has_changes(&work));
        assert_int_equal(hash_of_file(editor_path(&work), SECONDS), hash);
        editor_close(&work);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(undone_they_give_the_original_bytes),
                                       CASE(saved_and_reopened_they_give_the_same_hash)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
