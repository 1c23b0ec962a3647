// Files that are dropped on the window. No tool can drag one there, so SDL is handed the event.
#include "app/output.h"
#include "app/window/input.h"
#include "support/editors.h"

static window *open_window(const char *name) {
    static const options given = {.seed = UNSET, .threads = 1};
    static window self;
    const display screen = self.screen;
    self = (window){.given = &given, .screen = screen};

    error problem;
    assert_true(screen.drawer || display_open_offscreen(&self.screen, DRAW_GL, &problem));
    assert_true(editor_open(&self.work, name, &given, true, &problem));
    window_begin_scene(&self);
    return &self;
}

static void close_window(window *self) {
    renderer_forget_scene(self->screen.drawer);
    param_list_free(&self->list);
    outline_free(&self->tree);
    editor_close(&self->work);
    for (int i = 0; i < self->shelved_count; i++) {
        editor_close(&self->shelved[i]);
    }
}

static void drop(window *self, const char *path) {
    SDL_Event event = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}};
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): whoever takes the event frees its path.
    assert_int_equal(SDL_PushEvent(&event), 1);
    input_handle(self, 0);
}

TEST(an_image_becomes_the_selected_layers_sprite) {
    window *self = open_window(
        scratch_file("two.soot", "format = 1\n[particles a]\n[particles b]\ncolumns = 2\n"));
    while (strcmp(self->list.path, "b.rate") != 0) {
        edit_move_section(self, 1);
    }

    drop(self, scratch_file("broken.png", "no image"));
    assert_contains(self->message.text, "broken.png");
    assert_false(editor_has_changes(&self->work));

    const char *path = scratch_file("spark #1.png", "%s", "");
    assert_true(output_png(
        path, &(image){.pixels = (uint8_t[4]){9, 9, 9, 9}, .width = 1, .height = 1}, &(error){0}));
    drop(self, path);
    assert_true(window_save(self, NULL, false, &(error){0}));

    editor saved = open_editor(editor_path(&self->work));
    assert_string_equal(value_of(&saved, "a.texture"), "none");
    assert_string_equal(value_of(&saved, "b.texture"), "spark #1.png");
    assert_string_equal(value_of(&saved, "b.columns"), "1");
    editor_close(&saved);
    close_window(self);
}

static float height_after_a_second(const window *self) {
    scene_restart(window_scene(self));
    const rig falling = rig_of(&self->work.playing);
    run(falling, 1);
    return only_particle(falling).position.y;
}

TEST(a_mesh_becomes_a_collider) {
#ifndef SOOTLIGHT_HAS_ASSIMP
    skip();
#endif
    window *self = open_window(scratch_file(
        "fall.soot",
        "format = 1\n[particles p]\nburst = 1\nlife = 9\nposition = 0 3 0\nbounce = 0\n"));
    drop(self, scratch_file("my shelf.obj", "v -1 2 -1\nv 1 2 -1\nv 0 2 1\nf 1 2 3\n"));
    assert_string_equal(self->list.path, "my_shelf.position");
    assert_near(height_after_a_second(self), 2, 0.01);

    edit_retrace(self, -1);
    assert_near(height_after_a_second(self), 0, 0.01);
    edit_retrace(self, 1);
    assert_true(window_save(self, NULL, false, &(error){0}));
    assert_contains(editor_path(&self->work), "fall.scene");
    assert_near(height_after_a_second(self), 2, 0.01);

    scratch_file("my shelf.obj", "v -1 1.5 -1\nv 1 1.5 -1\nv 0 1.5 1\nf 1 2 3\n");
    for (int look = 0; look < 2; look++) {
        self->poll_at = 0;
        window_watch_files(self);
    }
    assert_near(height_after_a_second(self), 1.5, 0.01);
    close_window(self);
}

TEST(a_scene_is_opened_and_the_earlier_one_is_kept) {
    window *self = open_window("classic");
    assert_true(window_set(self, "explosion.burst", "12"));

    drop(self, scratch_file("bad.scene", "format = 1\n[wrold]\n"));
    assert_contains(self->message.text,
                    "bad.scene:2: unknown kind of section 'wrold'; did you mean 'world'?");
    drop(self, scratch_file("notes.txt", "hello"));
    assert_contains(self->message.text, "is not a scene");
    assert_string_equal(window_scene(self)->name, "classic");

    drop(self, scratch_file("empty.scene", "format = 1\n"));
    assert_string_equal(window_scene(self)->name, "empty");
    window_go_back(self, 1);
    assert_string_equal(value_of(&self->work, "explosion.burst"), "12");
    close_window(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {CASE(an_image_becomes_the_selected_layers_sprite),
                                       CASE(a_mesh_becomes_a_collider),
                                       CASE(a_scene_is_opened_and_the_earlier_one_is_kept)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, NULL);
}
