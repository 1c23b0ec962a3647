// The panel: the scene's name and state, the search, and the list of parameters.
#include "app/window/panel.h"

#include "app/bench/statistics.h"
#include "param/words.h"

#define PAGE_SECONDS 3.0
#define READING_SECONDS 0.5
#define KEEPING_UP 0.9 // The pace below which the user is told.

// Heights, in units.
#define ROW_HEIGHT 1.55f
#define INSPECTOR_HEIGHT 13.4f

enum {
    FEWEST_ROWS = 5 // The inspector gives way to these.
};

static void draw_title(window *self, rect line) {
    ui *paint = &self->paint;
    line = rect_inset(line, 0, ui_size(paint, 0.3f));
    ui_button(paint, rect_take_right(&line, ui_button_width(paint, "F1 keys")), "F1 keys", false,
              act_help, 1);
    if (self->unsaved > 0) {
        char label[32];
        snprintf(label, sizeof label, "Save %d change%s", self->unsaved,
                 self->unsaved > 1 ? "s" : "");
        rect_take_right(&line, ui_size(paint, 0.3f));
        ui_button(paint, rect_take_right(&line, ui_button_width(paint, label)), label, true,
                  act_save, 1);
    }
    ui_text(paint, line, (text_style){UI_BRIGHT, TEXT_LARGE, 0}, "%s", window_scene(self)->name);
}

static void draw_state(window *self, rect *room) {
    ui *paint = &self->paint;
    const timeline *clock = &self->clock;
    const float height = ui_size(paint, 1.15f);

    char level[16];
    words_pick(QUALITY_NAMES, (int)self->picture.level, level, sizeof level);
    rect line = rect_take_top(room, height);
    ui_text(paint, line, SMALL(UI_DIM), "%zu particles", scene_info(window_scene(self)).particles);
    if (self->quality.adapts) {
        ui_text(paint, line, SMALL_RIGHT(UI_DIM), "auto: %s, %.0f%%", level,
                100 * shot_scale(&self->picture));
    } else {
        ui_text(paint, line, SMALL_RIGHT(UI_DIM), "%s quality", level);
    }

    line = rect_take_top(room, height);
    if (clock->seeking || clock->paused) {
        ui_text(paint, line, SMALL(UI_DIM), "%s",
                clock->warming   ? "Warming up"
                : clock->seeking ? "Seeking"
                                 : "Paused");
        return;
    }
    if (self->records) {
        ui_text(paint, line, SMALL(UI_ALARM), "Recording, at %.0f frames a second", CLIP_FPS);
    } else if (clock->pace < KEEPING_UP) {
        ui_text(paint, line, SMALL(UI_ACCENT), "Falling behind: %.2f" UI_TIMES " real time",
                clock->pace * clock->speed);
    } else {
        ui_text(paint, line, SMALL(UI_DIM), "Running");
    }
    if (self->frame_seconds > 0) {
        ui_text(paint, line, SMALL_RIGHT(UI_DIM), "%.*f fps",
                fps_decimals(1 / self->frame_seconds, 0), 1 / self->frame_seconds);
    }
}

// Readings take a pass over the particles, and would be unreadable if they changed every frame.
static void draw_readings(window *self, rect *room) {
    const double time = timeline_now(&self->clock);
    if (fabs(time - self->read_at) >= (self->clock.paused ? 1e-9 : READING_SECONDS)) {
        self->read_at = time;
        self->reading_count = 0;
        for (probe_reading next;
             scene_read_probe(window_scene(self), self->reading_count, &next);) {
            probe_reading *all = memory_reserve(&(allocator){0}, self->readings, sizeof next,
                                                &self->reading_capacity, self->reading_count + 1);
            if (!all) {
                break;
            }
            self->readings = all;
            all[self->reading_count++] = next;
        }
    }

    // More than fit in half of the panel take turns.
    ui *paint = &self->paint;
    const float height = ui_size(paint, 1.15f);
    const int count = self->reading_count,
              rows = mini(maxi((int)(room->height / 2 / height), 1), count);
    const int pages = rows < count ? (count + rows - 1) / rows : 1;
    const int first = (int)fmod(clock_now() / PAGE_SECONDS, pages) * rows;
    self->needs_redraw = self->needs_redraw || rows < count;
    for (int i = first; i < first + rows; i++) {
        const probe_reading *each = &self->readings[i % count];
        ui_text(paint, rect_take_top(room, height), SMALL(UI_BRIGHT),
                "%.12s: smoke above %.1f m" UI_DOT "see %s%.*f m", each->name, each->layer_height,
                each->visibility >= MAX_VISIBILITY - 1 ? ">" : "", each->visibility < 10,
                each->visibility);
    }
}

static void click_search(window *self, int unused) {
    (void)unused;
    if (self->typing.kind == PROMPT_SEARCH) {
        prompt_close(self, -1);
    } else {
        prompt_open(self, PROMPT_SEARCH);
    }
}

static void draw_search(window *self, rect area) {
    ui *paint = &self->paint;
    ui_spot(paint, (hot_spot){.area = area, .press = click_search});
    if (self->typing.kind == PROMPT_SEARCH) {
        prompt_draw_field(&self->typing, paint, area);
        return;
    }
    ui_box(paint, area, UI_WELL);
    area = rect_inset(area, ui_size(paint, 0.5f), 0);
    ui_text(paint, area, SMALL(UI_FAINT), "Search %d parameters", window_scene(self)->param_count);
    ui_text(paint, area, SMALL_RIGHT(UI_FAINT), "Ctrl+F");
}

static void draw_heading(window *self, rect area, const list_row *row) {
    ui *paint = &self->paint;
    const scene *current = window_scene(self);
    rect line = rect_inset(area, 0, ui_size(paint, 0.15f));

    const int visible = row->is_featured || !current->params[row->param].place
                            ? -1
                            : param_sibling(current, row->param, "visible");
    if (visible >= 0) {
        ui_button(paint, rect_take_right(&line, ui_button_width(paint, "solo")), "solo",
                  edit_is_soloed(current, visible), edit_solo, visible);
        rect_take_right(&line, ui_size(paint, 0.2f));
        ui_button(paint, rect_take_right(&line, ui_button_width(paint, "mute")), "mute",
                  current->params[visible].muted, edit_mute, visible);
        rect_take_right(&line, ui_size(paint, 0.5f));
    }

    const float gap = ui_size(paint, 0.5f);
    if (row->is_featured) {
        rect_take_left(&line, ui_text(paint, line, NORMAL(UI_ACCENT), "Start here") + gap);
    } else {
        soot_param param;
        scene_describe_param(current, row->param, &param);
        rect_take_left(&line, gap + ui_text(paint, line, NORMAL(UI_ACCENT), "%.*s",
                                            param_section_length(current, row->param),
                                            current->params[row->param].path));
        if (!words_equal(param.kind, param.section)) {
            rect_take_left(&line, ui_text(paint, line, SMALL(UI_FAINT), "%s", param.kind) + gap);
        }
    }
    ui_rule(paint, line.x, line.y + line.height / 2, line.width);
}

static void point_at_scrollbar(window *self, const hot_spot *spot, pointer at) {
    self->list.top = (int)(clampf(at.down, 0, 1) * (float)self->list.count) - spot->argument / 2;
}

static void draw_scrollbar(window *self, rect area, int shown) {
    ui *paint = &self->paint;
    const param_list *list = &self->list;
    const rect track = {area.x + area.width, area.y, ui_size(paint, 0.9f), area.height};
    ui_spot(paint, (hot_spot){.area = track, .point = point_at_scrollbar, .argument = shown});

    rect thumb = rect_inset(track, ui_size(paint, 0.32f), 0);
    thumb.height = maxf(area.height * (float)shown / (float)list->count, 1.2f * paint->unit);
    thumb.y += (area.height - thumb.height) * (float)list->top / (float)(list->count - shown);
    ui_box(paint, thumb, faded(UI_BRIGHT, 0x38));
}

// The top line always holds a heading: that of the section which the list has scrolled into.
static void draw_list(window *self, rect area) {
    param_list *list = &self->list;
    const float height = ui_size(&self->paint, ROW_HEIGHT);
    const int shown = maxi((int)(area.height / height), 2);
    self->list_area = area;
    if (list->count == 0) {
        ui_text(&self->paint, rect_take_top(&area, 2 * height), SMALL_CENTRED(UI_DIM),
                "No parameter has those words");
        return;
    }

    if (list->follows) {
        const bool is_far =
            list->selected < list->top - 1 || list->selected > list->top + shown + 1;
        list->top = is_far ? list->selected - shown / 2 : list->top;
        list->top = clampi(list->top, list->selected - shown + 1, list->selected - 1);
        list->follows = false;
    }
    list->top = clampi(list->top, 0, maxi(list->count - shown, 0));
    if (list->count > shown) {
        draw_scrollbar(self, area, shown);
    }

    for (int line = 0; line < shown && list->top + line < list->count; line++) {
        int row = list->top + line;
        while (line == 0 && !list->rows[row].is_heading) {
            row--;
        }
        const rect strip = {area.x, area.y + (float)line * height, area.width, height};
        if (list->rows[row].is_heading) {
            draw_heading(self, strip, &list->rows[row]);
        } else {
            panel_draw_row(self, strip, row);
        }
    }
}

void panel_draw(window *self, rect area) {
    ui *paint = &self->paint;
    rect room = ui_card(paint, area);
    draw_title(self, rect_take_top(&room, ui_size(paint, 2)));
    draw_state(self, &room);
    draw_readings(self, &room);

    rect_take_top(&room, ui_size(paint, 0.5f));
    draw_search(self, rect_take_top(&room, ui_size(paint, 1.6f)));
    rect_take_top(&room, ui_size(paint, 0.4f));

    if (room.height > ui_size(paint, INSPECTOR_HEIGHT + FEWEST_ROWS * ROW_HEIGHT)) {
        const rect inspector = rect_take_bottom(&room, ui_size(paint, INSPECTOR_HEIGHT));
        ui_rule(paint, area.x, inspector.y, area.width);
        inspector_draw(self, inspector);
    } else if (room.height > ui_size(paint, 3.4f + FEWEST_ROWS * ROW_HEIGHT)) {
        soot_param param = {.help = ""};
        edit_selected(self, &param);
        ui_paragraph(paint, rect_take_bottom(&room, ui_size(paint, 3.4f)), SMALL(UI_DIM),
                     param.help);
    }
    draw_list(self, room);
}
