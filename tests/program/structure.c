// Adding, duplicating, renaming, moving and deleting a scene's sections.
#include "app/editor/structure/angles.h"
#include "app/editor/text/references.h"
#include "app/editor/views/gizmo.h"
#include "app/editor/views/lane.h"
#include "app/editor/views/param_list.h"
#include "param/words.h"
#include "scene/catalog.h"
#include "scene/warnings.h"
#include "support/editors.h"

static const char effect[] =
    "format = 1\n"
    "[input pace]\ndrives = shell.rate ^ 2, *.size, stars.burst\n"
    "[panel]\nfirst = shell.life, world.wind\n\n"
    "# The one that goes up.\n[particles shell] # mine\nrate = 2\nstart = 0.5\n"
    "trigger = go\n\n"
    "[particles stars]\nparent = Shell\nburst = 9\n\n"
    "[force pull]\nlayers = shell, stars\n";

static const char stage[] = "format = 1\n[camera]\non = cart\n"
                            "[object cart]\nshape = box\nposition = 1 0 0\nrotation = 0 90 0\n"
                            "[lamp bulb]\nposition = 1 2 3\n"
                            "[place show]\neffect = show.soot\non = cart\ninputs = pace 2\n"
                            "[trigger go]\ntime = 1\n"
                            "[force gale]\nlayers = shell\n"
                            "[animate fade]\nparameter = shell.drag\n";

static editor open_show(void) {
    scratch_file("show.soot", effect);
    return open_editor(scratch_file("show.scene", stage));
}

static void give_name(editor *work, const char *place, const char *name, const char *next) {
    thing which = thing_named(place, name);
    error problem = {0};
    const bool ok = structure_rename(work, &which, next, &problem);
    assert_string_equal(ok ? "" : problem.text, "");
}

static void move_under(editor *work, thing which, thing parent) {
    error problem = {0};
    const bool ok = structure_reparent(work, &which, parent, &problem);
    assert_string_equal(ok ? "" : problem.text, "");
}

TEST(references_follow_a_rename) {
    editor work = open_show();
    give_name(&work, "show", "shell", "rocket");
    give_name(&work, "show", "pace", "tempo");
    give_name(&work, "", "go", "launch");
    give_name(&work, "", "cart", "wagon");
    give_name(&work, "", "show", "display");
    assert_int_equal(save(&work, NULL), SAVE_DONE);

    assert_string_equal(
        text_of("show.soot"),
        "format = 1\n"
        "[input tempo]\ndrives = rocket.rate ^ 2, *.size, stars.burst\n"
        "[panel]\nfirst = rocket.life, world.wind\n\n"
        "# The one that goes up.\n[particles rocket] # mine\nrate = 2\nstart = 0.5\n"
        "trigger = launch\n\n"
        "[particles stars]\nparent = rocket\nburst = 9\n\n"
        "[force pull]\nlayers = rocket, stars\n");
    assert_string_equal(text_of("show.scene"),
                        "format = 1\n[camera]\non = wagon\n"
                        "[object wagon]\nshape = box\nposition = 1 0 0\nrotation = 0 90 0\n"
                        "[lamp bulb]\nposition = 1 2 3\n"
                        "[place display]\neffect = show.soot\non = wagon\ninputs = tempo 2\n"
                        "[trigger launch]\ntime = 1\n"
                        "[force gale]\nlayers = rocket\n"
                        "[animate fade]\nparameter = rocket.drag\n");
    editor_close(&work);
}

TEST(a_bad_name_is_refused_with_the_reason) {
    static const char *const cases[][2] = {{"two words", "one word"}, {"a#b", "one word"},
                                           {"", "one word"},          {"STARS", "is taken"},
                                           {"cart", "is taken"},      {"none", "is taken"}};
    editor work = open_show();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        thing which = thing_named("show", "shell");
        error problem;
        assert_false(structure_rename(&work, &which, cases[i][0], &problem));
        assert_contains(problem.text, cases[i][1]);
    }
    assert_false(editor_has_changes(&work));
    editor_close(&work);
}

TEST(deleting_takes_what_depends_on_it_and_leaves_no_dangling_name) {
    editor work = open_show();
    assert_int_equal(structure_delete(&work, thing_named("show", "shell"), &(error){0}), 5);
    assert_int_equal(save(&work, NULL), SAVE_DONE);
    assert_string_equal(text_of("show.soot"),
                        "format = 1\n[input pace]\ndrives = *.size\n[panel]\nfirst = world.wind\n");
    assert_null(strstr(text_of("show.scene"), "shell"));

    assert_int_equal(structure_delete(&work, thing_named("", "cart"), &(error){0}), 2);
    assert_string_equal(value_of(&work, "camera.on"), "none");

    // With no effect left, a layer gets one.
    thing added;
    assert_true(structure_add(&work, (specimen){EFFECT_TEMPLATES, "sparks", NULL}, (thing){0},
                              &added, &(error){0}));
    assert_string_equal(value_of(&work, "effect.sparks.rate"), "300");
    editor_close(&work);
}

TEST(a_duplicate_has_its_own_children_and_its_own_effect) {
    editor work = open_show();
    thing added;
    error problem;
    assert_true(structure_duplicate(&work, thing_named("show", "shell"), &added, &problem));
    assert_string_equal(value_of(&work, "stars2.parent"), "shell2");
    assert_string_equal(value_of(&work, "shell2.trigger"), "go");

    assert_true(structure_duplicate(&work, thing_named("", "cart"), &added, &problem));
    assert_string_equal(value_of(&work, "show2.on"), "cart2");
    assert_string_equal(value_of(&work, "fade.parameter"), "show.shell.drag");
    edit(&work, "show2.shell2.rate", "5");
    edit(&work, "show2.pace.value", "3");
    assert_string_equal(value_of(&work, "show.shell2.rate"), "2");
    assert_string_equal(value_of(&work, "show.pace.value"), "1");
    editor_close(&work);
}

TEST(a_rider_stays_where_it_was) {
    editor work = open_show();
    move_under(&work, thing_named("", "bulb"), thing_named("", "cart"));
    assert_string_equal(value_of(&work, "bulb.position"), "-3 2 0");
    assert_string_equal(value_of(&work, "bulb.rotation"), "0 -90 0");
    move_under(&work, thing_named("", "bulb"), (thing){0});
    assert_string_equal(value_of(&work, "bulb.position"), "1 2 3");

    thing cart = thing_named("", "cart");
    error problem;
    assert_false(structure_reparent(&work, &cart, thing_named("", "show"), &problem));
    assert_contains(problem.text, "rides on itself");
    editor_close(&work);
}

TEST(a_layer_moves_to_another_effect_with_its_children) {
    editor work = open_show();
    thing other;
    assert_true(structure_add(&work, (specimen){SCENE_TEMPLATES, "effect", NULL}, (thing){0},
                              &other, &(error){0}));
    move_under(&work, thing_named("show", "shell"), thing_named("effect", "dots"));
    assert_string_equal(value_of(&work, "effect.shell.parent"), "dots");
    assert_string_equal(value_of(&work, "effect.stars.parent"), "shell");
    assert_string_equal(value_of(&work, "fade.parameter"), "effect.shell.drag");
    assert_string_equal(value_of(&work, "gale.layers"), "shell");
    assert_string_equal(value_of(&work, "pace.drives"), "*.size");
    editor_close(&work);
}

TEST(angles_give_back_their_rotation) {
    for (uint32_t i = 0; i < 300; i++) {
        const v3 angles = {i % 10 ? 360 * random_unit(1, i) : 90, 360 * random_unit(2, i),
                           360 * random_unit(3, i)};
        const soot_quat rotation = quat_from_degrees(angles);
        const soot_quat back = quat_from_degrees(degrees_from_quat(rotation));
        assert_near(v3_length(quat_turn_between(rotation, back)), 0, 1e-3);
    }
}

static void fail_on_warning(void *user, const char *line) {
    (void)user;
    assert_contains(line, "waits for this one"); // A new trigger, which nothing names yet.
}

static int add_each_section(const char *file, bool is_template) {
    catalog abouts;
    catalog_load_from(&abouts, BUILTIN "templates/catalog.txt");
    shared_text *text = shared_text_from(text_of(file));
    contents all;
    assert_true(contents_read(&all, text, file, &(error){0}));
    editor work = open_editor("blank");
    for (const text_section *each = all.sections; each < all.sections + all.count; each++) {
        if (!is_template && words_find("world|camera|stage|panel|input|animate", each->kind) >= 0) {
            continue;
        }
        error problem = {0};
        thing added;
        if (!structure_add(&work, (specimen){file, each->name, NULL}, (thing){0}, &added,
                           &problem)) {
            fail_msg("%s of %s: %s", each->name, file, problem.text);
        }
        if (is_template) {
            assert_true(catalog_find(&abouts, each->name) >= 0);
            scene_each_warning(work.playing.scene, fail_on_warning, NULL);
        }
        assert_non_null(editor_retrace(&work, -1, &problem));
    }
    const int count = all.count;
    editor_close(&work);
    contents_free(&all);
    shared_text_release(text);
    return count;
}

TEST(every_template_and_every_part_of_a_built_in_can_be_added) {
    assert_true(add_each_section(EFFECT_TEMPLATES, true) > 10);
    assert_true(add_each_section(SCENE_TEMPLATES, true) > 10);
    static const char *const files[] = {"explosion.soot", "flares.soot",     "flares.scene",
                                        "portal.soot",    "lightning.scene", "flipbook.soot"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        char path[FILE_PATH_MAX];
        snprintf(path, sizeof path, BUILTIN "%s", files[i]);
        add_each_section(path, false);
    }
}

// So that a new key of such a type cannot be forgotten.
TEST(every_key_that_names_something_is_known) {
    scratch_file("all.soot",
                 "format = 1\n[particles p]\n[gas g]\ncount = 8\n[hair h]\nstrands = 16\n"
                 "[air]\n[force f]\n[input i]\n[panel]\n");
    editor work = open_editor(scratch_file(
        "all.scene", "format = 1\n[camera]\n[object o]\n[place e]\neffect = all.soot\n[force w]\n"
                     "[lamp l]\n[trigger t]\n[animate a]\nparameter = world.gust\n[probe r]\n"));
    for (int i = 0; i < work.playing.scene->param_count; i++) {
        soot_param param;
        scene_describe_param(work.playing.scene, i, &param);
        assert_int_equal(param.type == SOOT_PATH, words_find(FILE_KEYS, param.key) >= 0);
        assert_int_equal(reference_rule_for(param.kind, param.key) != NULL,
                         (param.type == SOOT_NAME || param.type == SOOT_TEXT) &&
                             words_find("about|key", param.key) < 0);
    }
    editor_close(&work);
}

TEST(the_outline_nests_and_the_lanes_add_up_their_delays) {
    editor work = open_show();
    edit(&work, "show.time_scale", "2");
    outline tree = {0};
    outline_fill(&tree, work.playing.scene);
    char listed[256] = "";
    for (int i = 1; i < tree.count; i++) {
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), "%d%s ",
                 tree.items[i].depth, tree.items[i].it.name);
    }
    assert_string_equal(listed,
                        "0cart 1show 2shell 3stars 2pull 2pace 2panel 0bulb 0gale 0go 0fade "
                        "0world 0camera 0stage ");

    // The trigger at 1 s; then the shell's start and its life, at twice the speed.
    const lane stars =
        lane_of(&tree, work.playing.scene, outline_find(&tree, thing_named("show", "stars")));
    assert_near(stars.origin, 1 + (0.5 + 1) / 2, 1e-6);
    assert_true(stars.has_burst && !stars.has_bar && !stars.start_key);
    outline_free(&tree);
    editor_close(&work);
}

static bool lists(const param_list *list, const editor *work, const char *path) {
    for (int i = 0; i < list->count; i++) {
        if (list->rows[i].kind == ROW_PARAM &&
            strcmp(work->playing.scene->params[list->rows[i].param].path, path) == 0) {
            return true;
        }
    }
    return false;
}

TEST(the_inspector_hides_keys_that_cannot_matter) {
    editor work = open_editor("blank");
    param_list list = {.subject = thing_named("effect", "dots")};
    edit(&work, "dots.hollow", "0.5");
    param_list_fill(&list, work.playing.scene, "");
    assert_true(lists(&list, &work, "dots.shape") && lists(&list, &work, "dots.hollow"));
    assert_false(lists(&list, &work, "dots.radius") || lists(&list, &work, "world.wind"));

    edit(&work, "dots.shape", "sphere");
    param_list_fill(&list, work.playing.scene, "");
    assert_true(lists(&list, &work, "dots.radius"));
    param_list_free(&list);
    editor_close(&work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(references_follow_a_rename),
        CASE(a_bad_name_is_refused_with_the_reason),
        CASE(deleting_takes_what_depends_on_it_and_leaves_no_dangling_name),
        CASE(a_duplicate_has_its_own_children_and_its_own_effect),
        CASE(a_rider_stays_where_it_was),
        CASE(a_layer_moves_to_another_effect_with_its_children),
        CASE(angles_give_back_their_rotation),
        CASE(every_template_and_every_part_of_a_built_in_can_be_added),
        CASE(every_key_that_names_something_is_known),
        CASE(the_outline_nests_and_the_lanes_add_up_their_delays),
        CASE(the_inspector_hides_keys_that_cannot_matter)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
