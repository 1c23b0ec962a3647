// Saving, undoing and reloading, as the window does them but without one.
#include "app/editor/save.h"
#include "scene/catalog.h"
#include "scene/rewrite.h"
#include "support/scenes.h"

#include <unistd.h>

static const char jet[] = "format = 1\n[particles p]\nrate = 100\nspeed = 3\nspread = 20\n";

static editor open_editor(const char *name) {
    editor opened;
    error problem = {0};
    editor_open(&opened, name, &(options){.seed = UNSET, .threads = 1}, true, &problem);
    assert_string_equal(problem.text, "");
    editor_frame(&opened);
    return opened;
}

static void edit(editor *work, const char *path, const char *value) {
    error problem = {0};
    editor_begin_step(work);
    editor_set(work, path, value, &problem);
    assert_string_equal(problem.text, "");
}

static const char *value_of(const editor *work, const char *path) {
    static soot_param param;
    const int index = scene_find_param(work->playing.scene, path, &(error){0});
    assert_true(index >= 0);
    scene_describe_param(work->playing.scene, index, &param);
    return param.value;
}

static const char *text_of(const char *path) {
    static char text[1 << 14];
    file_data data;
    assert_true(file_read(path, sizeof text - 1, &data, &(error){0}));
    memcpy(text, data.bytes, data.size + 1);
    file_free(&data);
    return text;
}

static save_result save(editor *work, const char *name) {
    return editor_save(work, name, false, &(error){0});
}

static uint64_t hash_at(scene *current, double time) {
    scene_restart(current);
    soot_advance(current->world, time, 0);
    return soot_hash(current->world);
}

static uint64_t hash_of_file(const char *name, double time) {
    player opened = open_scene(name, NULL);
    const uint64_t hash = hash_at(opened.scene, time);
    player_close(&opened);
    return hash;
}

static int enter_scratch_folder(void **state) {
    (void)state;
    char folder[FILE_PATH_MAX];
    path_resolve(scratch_file("empty", "%s", ""), ".", folder);
    return chdir(folder);
}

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
    rewrite text;
    error problem;
    assert_true(rewrite_open(&text, (const char *)before, sizeof before - 2, &problem) &&
                rewrite_set(&text, "air", "air", "cell", "0.25", &problem) &&
                rewrite_finish(&text, &problem));
    assert_int_equal(text.length, sizeof after - 2);
    assert_memory_equal(text.text, after, text.length);
    rewrite_free(&text);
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
    assert_true(editor_reopen(&work, &(error){0}));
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
    assert_false(editor_reopen(&work, &problem));
    assert_contains(problem.text, "live.soot:3: unknown key 'raet'");
    assert_string_equal(value_of(&work, "q.burst"), "7");

    scratch_file("live.soot", "format = 1\n[particles p]\nrate = 100\nspeed = 9\n");
    assert_true(editor_reopen(&work, &problem));
    assert_string_equal(value_of(&work, "p.rate"), "5");
    assert_string_equal(value_of(&work, "p.speed"), "9");
    assert_non_null(editor_retrace(&work, -1, &problem));
    assert_string_equal(value_of(&work, "p.speed"), "6");

    scratch_file("live.soot", "format = 1\n[particles q]\n");
    assert_true(editor_reopen(&work, &problem));
    assert_string_equal(value_of(&work, "q.burst"), "7");
    editor_close(&work);
}

TEST(an_outside_edit_to_the_world_wins_as_any_other) {
    editor work = open_editor(scratch_file("windy.scene", "format = 1\n[world]\nwind = 1 0 0\n"));
    edit(&work, "world.wind", "2 0 0");
    edit(&work, "world.seed", "7");

    scratch_file("windy.scene", "format = 1\n[world]\nwind = 3 0 0\n");
    assert_true(editor_reopen(&work, &(error){0}));
    assert_int_equal(work.overruled, 1);
    assert_int_equal(save(&work, NULL), SAVE_DONE);
    assert_string_equal(text_of("windy.scene"), "format = 1\n[world]\nwind = 3 0 0\nseed = 7\n");
    editor_close(&work);
}

TEST(a_change_that_waits_is_not_lost_in_silence) {
    editor work = open_editor(scratch_file("renamed.soot", jet));
    edit(&work, "p.rate", "5");
    scratch_file("renamed.soot", "format = 1\n[particles q]\n");
    assert_true(editor_reopen(&work, &(error){0}));
    assert_true(editor_has_changes(&work));

    FILE *out = fopen("leftovers.txt", "w");
    assert_non_null(out);
    editor_print_leftovers(&work, out);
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

int main(void) {
    const struct CMUnitTest tests[] = {CASE(only_the_changed_values_are_written),
                                       CASE(utf16_stays_utf16),
                                       CASE(a_copy_of_each_builtin_scene_runs_as_the_original_does),
                                       CASE(nothing_is_overwritten_unasked),
                                       CASE(a_change_reaches_only_its_own_placement),
                                       CASE(an_effect_opened_alone_gets_a_scene_for_its_stage),
                                       CASE(a_reload_keeps_the_changes_that_it_can),
                                       CASE(an_outside_edit_to_the_world_wins_as_any_other),
                                       CASE(a_change_that_waits_is_not_lost_in_silence),
                                       CASE(an_object_becomes_a_mesh_and_back),
                                       CASE(a_step_is_undone_and_redone_as_one)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
