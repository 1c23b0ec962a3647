// Changing scenes and parameters from the window.
#include "app/window/window.h"

#include <stdarg.h>
#include <string.h>

#define MESSAGE_SECONDS 4.0

void window_say(window *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->message, sizeof self->message, format, arguments);
    va_end(arguments);
    self->message_until = clock_now() + MESSAGE_SECONDS;
}

void window_begin_scene(window *self) {
    scene *stage = self->playing.stage;
    scene_frame_effects(stage);
    soot_advance(stage->world, stage->stage->prewarm, 0);
    renderer_forget_scene(self->screen.drawer);
    display_set_title(&self->screen, stage->name);
    self->camera = *stage->camera;
    self->sprite_choice = 0;
    self->read_at = -1;
    panel_select_first(self);
}

void window_switch_scene(window *self, int catalog_index) {
    // The --set flags were for the first scene, whose paths the others do not have.
    player next;
    error problem;
    if (!player_open(&next, self->scenes.entries[catalog_index].name, self->given, false,
                     &problem)) {
        window_say(self, "%s", problem.text);
        return;
    }
    window_print_changes(self);
    player_close(&self->playing);
    self->playing = next;
    self->paused = false;
    window_begin_scene(self);
}

bool window_set(window *self, const char *path, const char *value) {
    error problem;
    const bool is_camera = strncmp(path, "camera.", strlen("camera.")) == 0;
    if (!scene_set(self->playing.stage, path, value, &problem)) {
        window_say(self, "%s", problem.text);
        return false;
    }
    if (is_camera) {
        self->camera = *self->playing.stage->camera;
    }
    return true;
}

// In single quotes, if a shell would otherwise change it.
static void print_word(const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,:=/+-";
    if (word[strspn(word, plain)] == '\0') {
        fputs(word, stdout);
        return;
    }
    putchar('\'');
    for (; *word; word++) {
        printf("%.*s", *word == '\'' ? 4 : 1, *word == '\'' ? "'\\''" : word);
    }
    putchar('\'');
}

void window_print_changes(const window *self) {
    const scene *stage = self->playing.stage;
    int printed = 0;
    for (int i = 0; i < stage->param_count; i++) {
        if (!scene_param_changed(stage, i)) {
            continue;
        }
        if (printed++ == 0) {
            fprintf(stderr, "Changes to %s:\n", stage->name);
        }
        soot_param param;
        char assignment[PARAM_PATH_MAX + SOOT_VALUE_MAX];
        scene_describe_param(stage, i, &param);
        snprintf(assignment, sizeof assignment, "%s=%s", stage->params[i].path, param.value);
        fputs(printed > 1 ? " --set " : "--set ", stdout);
        print_word(assignment);
    }
    if (printed > 0) {
        putchar('\n');
        fflush(stdout);
    }
}
