// The bar along the top: the way to other scenes, to editing and to the view, and how all is going.
#include "app/bench/statistics.h"
#include "app/window/panels/panel.h"
#include "param/words.h"

#include <string.h>

#define KEEPING_UP 0.9 // The pace below which the user is told.

// From the right, and only if it fits whole.
static void add_fact(ui *paint, rect *line, uint32_t rgba, const char *text) {
    const float width = ui_text_width(paint, TEXT_SMALL, text) + paint->unit;
    if (width <= line->width) {
        ui_text(paint, rect_take_right(line, width), SMALL(rgba), "%s", text);
    }
}

static void draw_state(window *self, rect line) {
    ui *paint = &self->paint;
    const timeline *clock = &self->clock;
    char text[64], level[16];
    if (clock->seeking || clock->paused) {
        add_fact(paint, &line, UI_DIM,
                 clock->warming   ? "Warming up"
                 : clock->seeking ? "Seeking"
                                  : "Paused");
    } else if (self->records) {
        add_fact(paint, &line, UI_ALARM, "Recording");
    } else if (clock->pace < KEEPING_UP) {
        snprintf(text, sizeof text, "Falling behind: %.2f" UI_TIMES, clock->pace * clock->speed);
        add_fact(paint, &line, UI_ACCENT, text);
    } else if (self->frame_seconds > 0) {
        snprintf(text, sizeof text, "%3.*f fps", fps_decimals(1 / self->frame_seconds, 0),
                 1 / self->frame_seconds);
        add_fact(paint, &line, UI_DIM, text);
    }

    snprintf(text, sizeof text, "%5zu particles", scene_info(window_scene(self)).particles);
    add_fact(paint, &line, UI_FAINT, text);
    words_pick(QUALITY_NAMES, (int)self->picture.level, level, sizeof level);
    snprintf(text, sizeof text, self->quality.adapts ? "auto: %s, %.0f%%" : "%s quality", level,
             100 * (double)shot_scale(&self->picture));
    add_fact(paint, &line, UI_FAINT, text);
}

void top_bar_draw(window *self, rect area) {
    ui *paint = &self->paint;
    rect line = ui_dock(paint, area);
    ui_next_button(paint, &line, false, "Scenes", false, browse_scenes, 1);
    ui_next_button(paint, &line, false, "Edit", self->is_editing, act_edit, 1);
    ui_next_button(paint, &line, true, "F1 keys", false, act_help, 1);
    ui_next_button(paint, &line, true, "View", false, menu_view, 1);
    if (self->is_editing) {
        ui_next_button(paint, &line, true, "Export", self->exporting.is_open,
                       self->exporting.is_open ? export_close : export_open, 1);
    }
    if (self->unsaved > 0) {
        char label[32];
        snprintf(label, sizeof label, "Save %d change%s", self->unsaved,
                 self->unsaved > 1 ? "s" : "");
        ui_next_button(paint, &line, true, label, true, act_save, 1);
    }
    if (self->is_editing) {
        ui_next_button(paint, &line, false, "Undo", false, edit_retrace, -1);
        ui_next_button(paint, &line, false, "Redo", false, edit_retrace, 1);
    }

    const scene *current = window_scene(self);
    const char *file = strrchr(current->path, '/');
    rect_take_left(&line, ui_size(paint, 0.6f));
    rect_take_left(&line, ui_text(paint, line, NORMAL(UI_BRIGHT), "%s",
                                  path_is_builtin(current->path) ? current->name
                                  : file                         ? file + 1
                                                                 : current->path) +
                              paint->unit);
    draw_state(self, line);
}
