// Saving, undoing and reloading, as the window does them but without one.
#include "app/editor/drafts.h"
#include "app/editor/structure/structure.h"
#include "app/editor/text/rewrite.h"
#include "scene/catalog.h"
#include "support/editors.h"
#include "system/files.h"

#include <unistd.h>

static const char jet[] = "format = 1\n[particles p]\nrate = 100\nspeed = 3\nspread = 20\n";

TEST(only_the_changed_values_are_written) {
    scratch_file("a.soot", "\xef\xbb\xbf# Mine\r\nformat=1\r\n\r\n[Particles P] # sparks\r\n"
                           "\tRATE  =\t100   # a second\r\n\tcolor = #ff0000 # red\r\n"
                           "\tlife  = 2.50\r\n\r\n# The end\r\n[particles q]");
    editor work = open_editor("a.soot");
    edit(&work, "p.rate", "2000");
    edit(&work, "p.color", "#00ff00");
    edit(&work, "p.drag", "0.5");
    edit(&work, "q.burst", "3");
    edit(&work, "q.size", "0.1");
    assert_int_equal(save(&work, NULL), SAVE_DONE);
    assert_string_equal(
        text_of("a.soot"),
        "\xef\xbb\xbf# Mine\r\nformat=1\r\n\r\n[Particles P] # sparks\r\n"
        "\tRATE  =\t2000  # a second\r\n\tcolor = #00ff00ff # red\r\n"
        "\tlife  = 2.50\r\n\tdrag  = 0.5\r\n\r\n# The end\r\n[particles q]\r\nburst = 3");
    assert_int_equal(save(&work, NULL), SAVE_NEEDLESS);
    assert_null(sources_poll(work.sources));
    editor_close(&work);
}

TEST(utf16_stays_utf16) {
    static const uint16_t before[] = u"\ufeff#\u706b\U0001f525\rformat=1\r[air]\rcell=1\r";
    static const uint16_t after[] = u"\ufeff#\u706b\U0001f525\rformat=1\r[air]\rcell=0.25\r";
    shared_text *text = shared_text_decode((const char *)before, sizeof before - 2);
    assert_true(rewrite_set(&text, "air", "air", "cell", "0.25", &(error){0}));
    size_t length;
    char *bytes = shared_text_encode(text, TEXT_UTF16_LITTLE, &length);
    assert_int_equal(length, sizeof after - 2);
    assert_memory_equal(bytes, after, length);
    free(bytes);
    shared_text_release(text);
}

TEST(a_copy_of_each_builtin_scene_runs_as_the_original_does) {
    catalog scenes;
    catalog_load(&scenes);
    for (const catalog_entry *each = scenes.entries; each < scenes.entries + scenes.count; each++) {
        editor work = open_editor(each->name);
        edit(&work, "world.wind", "1 0 0.5");
        const uint64_t hash = hash_at(work.playing.scene, 0.05);
        assert_int_equal(save(&work, NULL), SAVE_DONE);
        assert_false(path_is_builtin(work.playing.scene->path) || editor_has_changes(&work));
        assert_int_equal(hash_at(work.playing.scene, 0.05), hash);
        editor_close(&work);
    }
}

TEST(nothing_is_overwritten_unasked) {
    scratch_file("mine.soot", "unrelated");
    editor work = open_editor("classic");
    assert_int_equal(save(&work, "mine"), SAVE_WOULD_OVERWRITE);
    assert_string_equal(text_of("mine.soot"), "unrelated");
    assert_int_not_equal(access("mine.scene", F_OK), 0);
    assert_int_equal(editor_save(&work, "mine", true, &(error){0}), SAVE_DONE);

    edit(&work, "explosion.burst", "7");
    scratch_file("mine.soot", "%s# mine\n", text_of("mine.soot"));
    assert_int_equal(save(&work, NULL), SAVE_WOULD_OVERWRITE);
    assert_true(editor_reload(&work, &(error){0}));
    assert_int_equal(save(&work, NULL), SAVE_DONE);
    assert_contains(text_of("mine.soot"), "= 7\n");
    assert_contains(text_of("mine.soot"), "# mine\n");
    editor_close(&work);
}

TEST(a_change_reaches_only_its_own_placement) {
    scratch_file("twin.soot", jet);
    scratch_file("twins.scene",
                 "format = 1\n[place a]\neffect = twin.soot\n[place b]\n"
                 "effect = twin.soot\n[object ball]\nshape = sphere\n[object floor]\n");
    editor work = open_editor("twins.scene");
    edit(&work, "b.p.rate", "30");
    edit(&work, "ball.radius", "0.5");
    const uint64_t hash = hash_at(work.playing.scene, 1);
    assert_int_equal(save(&work, NULL), SAVE_DONE);
    assert_string_equal(text_of("twin.soot"), jet);
    assert_int_equal(hash_of_file("twins.scene", 1), hash);
    editor_close(&work);
}

TEST(an_effect_opened_alone_gets_a_scene_for_its_stage) {
    scratch_file("lone.soot", jet);
    scratch_file("lone.scene", "unrelated");
    editor work = open_editor("lone.soot");
    const v3 eye = work.playing.scene->camera->position;
    edit(&work, "world.gravity", "0 -3 0");
    edit(&work, "camera.fov", "30");
    const uint64_t hash = hash_at(work.playing.scene, 1);
    assert_int_equal(save(&work, NULL), SAVE_DONE);

    assert_string_equal(text_of("lone.scene"), "unrelated");
    assert_int_equal(hash_of_file("lone-2.scene", 1), hash);
    assert_memory_equal(&work.playing.scene->camera->position, &eye, sizeof eye);
    editor_close(&work);
}

TEST(a_reload_keeps_the_changes_that_it_can) {
    scratch_file("live.soot", "%s[particles q]\n", jet);
    editor work = open_editor("live.soot");
    edit(&work, "p.rate", "5");
    edit(&work, "p.speed", "6");
    edit(&work, "q.burst", "7");

    error problem;
    scratch_file("live.soot", "format = 1\n[particles p]\nraet = 1\n");
    assert_null(sources_poll(work.sources));
    assert_non_null(sources_poll(work.sources));
    assert_false(editor_reload(&work, &problem));
    assert_contains(problem.text, "live.soot:3: unknown key 'raet'");
    assert_string_equal(value_of(&work, "q.burst"), "7");

    scratch_file("live.soot", "format = 1\n[particles p]\nrate = 100\nspeed = 9\n");
    assert_true(editor_reload(&work, &problem));
    assert_string_equal(value_of(&work, "p.rate"), "5");
    assert_string_equal(value_of(&work, "p.speed"), "9");
    assert_non_null(editor_retrace(&work, -1, &problem));
    assert_string_equal(value_of(&work, "p.speed"), "6");

    scratch_file("live.soot", "format = 1\n[particles q]\n");
    assert_true(editor_reload(&work, &problem));
    assert_string_equal(value_of(&work, "q.burst"), "7");
    editor_close(&work);
}

TEST(an_outside_edit_to_the_world_wins_as_any_other) {
    editor work = open_editor(scratch_file("windy.scene", "format = 1\n[world]\nwind = 1 0 0\n"));
    edit(&work, "world.wind", "2 0 0");
    edit(&work, "world.seed", "7");

    scratch_file("windy.scene", "format = 1\n[world]\nwind = 3 0 0\n");
    assert_true(editor_reload(&work, &(error){0}));
    assert_int_equal(work.overruled, 1);
    assert_int_equal(save(&work, NULL), SAVE_DONE);
    assert_string_equal(text_of("windy.scene"), "format = 1\n[world]\nwind = 3 0 0\nseed = 7\n");
    editor_close(&work);
}

TEST(a_change_that_waits_is_not_lost_in_silence) {
    editor work = open_editor(scratch_file("renamed.soot", jet));
    edit(&work, "p.rate", "5");
    scratch_file("renamed.soot", "format = 1\n[particles q]\n");
    assert_true(editor_reload(&work, &(error){0}));
    assert_true(editor_has_changes(&work));

    FILE *out = fopen("leftovers.txt", "w");
    assert_non_null(out);
    editor_print_changes(&work, out, out);
    fclose(out);
    assert_contains(text_of("leftovers.txt"), "p.rate = 5");
    editor_close(&work);
}

TEST(an_object_becomes_a_mesh_and_back) {
    const char *const mesh = "builtin:models/fragment.model";
    editor work = open_editor(scratch_file("solid.scene", "format = 1\n[object a]\nshape = box\n"));
    edit(&work, "a.file", mesh);
    edit(&work, "a.shape", "mesh");
    assert_int_equal(save(&work, NULL), SAVE_DONE);
    assert_int_equal(hash_of_file("solid.scene", 0.1), hash_at(work.playing.scene, 0.1));

    edit(&work, "a.shape", "sphere");
    assert_int_equal(save(&work, NULL), SAVE_DONE);
    player opened =
        open_scene("solid.scene", "a.shape=mesh", "a.file=builtin:models/fragment.model", NULL);
    player_close(&opened);

    assert_non_null(editor_retrace(&work, -1, &(error){0}));
    assert_string_equal(value_of(&work, "a.shape"), "mesh");
    assert_string_equal(value_of(&work, "a.file"), mesh);
    editor_close(&work);
}

TEST(a_step_is_undone_and_redone_as_one) {
    editor work = open_editor(scratch_file("steps.soot", jet));
    error problem;
    edit(&work, "p.rate", "1");
    editor_set(&work, "p.speed", "2", &problem);
    editor_set(&work, "p.rate", "3", &problem);
    edit(&work, "p.rate", "4");
    assert_int_equal(save(&work, NULL), SAVE_DONE);

    editor_retrace(&work, -1, &problem);
    assert_string_equal(value_of(&work, "p.rate"), "3");
    editor_retrace(&work, -1, &problem);
    assert_null(editor_retrace(&work, -1, &problem));
    assert_string_equal(value_of(&work, "p.rate"), "100");
    assert_string_equal(value_of(&work, "p.speed"), "3");
    assert_true(editor_has_changes(&work));

    editor_retrace(&work, 1, &problem);
    assert_string_equal(value_of(&work, "p.speed"), "2");
    edit(&work, "p.drag", "1");
    assert_null(editor_retrace(&work, 1, &problem));
    editor_close(&work);
}

TEST(new_sections_survive_an_outside_edit) {
    editor work = open_editor(scratch_file("both.soot", jet));
    error problem;
    thing layer = thing_named("both", "p"), added;
    assert_true(structure_rename(&work, &layer, "jet", &problem));
    assert_true(
        structure_add(&work, (specimen){EFFECT_TEMPLATES, "push", NULL}, layer, &added, &problem));

    scratch_file("both.soot", "%sdrag = 2 # theirs\n", jet);
    assert_true(editor_reload(&work, &problem));
    assert_int_equal(work.overruled, 0);
    assert_string_equal(value_of(&work, "jet.drag"), "2");
    assert_string_equal(value_of(&work, "push.kind"), "push");

    assert_non_null(editor_retrace(&work, -1, &problem));
    assert_non_null(editor_retrace(&work, -1, &problem));
    assert_string_equal(value_of(&work, "p.drag"), "2");
    assert_false(editor_has_changes(&work));
    editor_close(&work);
}

TEST(a_file_that_my_changes_cannot_join_wins_and_undo_brings_mine_back) {
    editor work = open_editor(scratch_file("clash.soot", "%s[particles q]\n", jet));
    error problem;
    thing added;
    edit(&work, "q.parent", "p");
    edit(&work, "q.burst", "4");
    assert_true(structure_duplicate(&work, thing_named("clash", "q"), &added, &problem));

    scratch_file("clash.soot", "format = 1\n[particles q]\n");
    assert_true(editor_reload(&work, &problem));
    assert_string_equal(work.first_overruled, "q2");
    assert_string_equal(value_of(&work, "q.burst"), "4");
    assert_string_equal(work.waiting.items[0].path, "clash.q.parent");

    assert_non_null(editor_retrace(&work, -1, &problem));
    assert_string_equal(value_of(&work, "q2.parent"), "p");
    editor_close(&work);
}

TEST(a_draft_keeps_sections_and_meets_a_file_that_has_moved_on) {
    editor work = open_editor(scratch_file("kept.soot", jet));
    error problem;
    thing added;
    assert_true(structure_add(&work, (specimen){SCENE_TEMPLATES, "effect", "second"}, (thing){0},
                              &added, &problem));
    edit(&work, "second.dots.rate", "7");
    edit(&work, "p.speed", "8");
    assert_true(draft_keep(&work, &problem));
    editor_close(&work);

    work = open_editor(scratch_file("kept.soot", "%slife = 3\n", jet));
    const draft found = draft_find(&work);
    assert_int_equal(found.change_count, 3);
    assert_true(draft_restore(&work, &found, &problem));
    assert_string_equal(value_of(&work, "dots.rate"), "7");
    assert_string_equal(value_of(&work, "p.speed"), "8");
    assert_string_equal(value_of(&work, "p.life"), "3");
    assert_non_null(editor_retrace(&work, -1, &problem));
    assert_false(editor_has_changes(&work));
    editor_close(&work);
}

TEST(undoing_past_a_copy_in_another_folder_names_the_same_files) {
    editor work = open_editor("battle");
    const uint64_t hash = hash_at(work.playing.scene, 0.2);
    error problem;
    const thing first = thing_named("", work.files.pages[1].place);
    assert_true(structure_delete(&work, first, &problem) > 0);
    assert_true(system_make_folder("deep"));
    assert_int_equal(editor_save(&work, "deep/war", false, &problem), SAVE_DONE);
    assert_contains(problem.text, "/deep/");

    assert_non_null(editor_retrace(&work, -1, &problem));
    assert_int_equal(save(&work, NULL), SAVE_DONE);
    assert_int_equal(hash_of_file("deep/war.scene", 0.2), hash);
    editor_close(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(only_the_changed_values_are_written),
        CASE(utf16_stays_utf16),
        CASE(a_copy_of_each_builtin_scene_runs_as_the_original_does),
        CASE(nothing_is_overwritten_unasked),
        CASE(a_change_reaches_only_its_own_placement),
        CASE(an_effect_opened_alone_gets_a_scene_for_its_stage),
        CASE(a_reload_keeps_the_changes_that_it_can),
        CASE(an_outside_edit_to_the_world_wins_as_any_other),
        CASE(a_change_that_waits_is_not_lost_in_silence),
        CASE(an_object_becomes_a_mesh_and_back),
        CASE(a_step_is_undone_and_redone_as_one),
        CASE(new_sections_survive_an_outside_edit),
        CASE(a_file_that_my_changes_cannot_join_wins_and_undo_brings_mine_back),
        CASE(a_draft_keeps_sections_and_meets_a_file_that_has_moved_on),
        CASE(undoing_past_a_copy_in_another_folder_names_the_same_files)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
