// The inspector: what is selected, the search, and the list of its parameters.
#include "app/window/panels/panel.h"
#include "param/words.h"

#define PAGE_SECONDS 3.0
#define READING_SECONDS 0.5

// Heights, in units.
#define EDITOR_HEIGHT 13.4f
#define HELP_HEIGHT 3.6f
#define BUTTON_HEIGHT 1.5f

enum {
    FEWEST_ROWS = 5 // The value's editor gives way to these.
};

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

static rect take_buttons(const ui *paint, rect *room) {
    const rect line = rect_take_top(room, ui_size(paint, BUTTON_HEIGHT));
    rect_take_top(room, ui_size(paint, 0.3f));
    return line;
}

// As many as fit in a quarter of the room. F1 lists them all.
static void draw_scene_keys(window *self, rect *room) {
    ui *paint = &self->paint;
    const float least_room = 0.75f * room->height;
    char label[2 * NAME_MAX_BYTES];
    rect line = {0};
    for (int i = 0; input_describe_trigger(window_scene(self), i, label, sizeof label); i++) {
        if (ui_button_width(paint, label) > line.width && room->height > least_room) {
            line = take_buttons(paint, room);
        }
        ui_next_button(paint, &line, false, label, false, input_fire_trigger, i);
    }
}

static void choose_handles(window *self, int tool) {
    self->tool = (handle_tool)tool;
}

static void draw_tools(window *self, rect *room, const outline_item *item) {
    static const char *const names[TOOL_COUNT] = {"move", "turn", "size"};
    ui *paint = &self->paint;
    const scene *current = window_scene(self);
    const int visible = item->it.place[0] ? param_sibling(current, item->param, "visible") : -1;
    gizmo handles;
    const bool has_handles = self->is_editing && gizmo_of(current, item, &handles);
    rect line = has_handles || visible >= 0 ? take_buttons(paint, room) : (rect){0};
    for (int tool = 0; has_handles && tool < TOOL_COUNT; tool++) {
        if (handles.keys[tool]) {
            ui_next_button(paint, &line, false, names[tool], (int)self->tool == tool,
                           choose_handles, tool);
        }
    }
    if (visible >= 0) {
        ui_next_button(paint, &line, true, "solo", edit_is_soloed(current, visible), edit_solo,
                       visible);
        ui_next_button(paint, &line, true, "mute", current->params[visible].muted, edit_mute,
                       visible);
    }
}

static void draw_subject(window *self, rect *room) {
    ui *paint = &self->paint;
    const int index = outline_find(&self->tree, self->list.subject);
    rect line = take_buttons(paint, room);
    if (self->typing.style == PROMPT_SEARCH) {
        ui_next_button(paint, &line, true, "close", false, prompt_close, -1);
        text_field_draw(&self->typing.field, paint, line, "Search every parameter");
        return;
    }
    ui_next_button(paint, &line, true, "search", false, ask_search, 1);
    if (index <= 0) {
        ui_text(paint, line, NORMAL(UI_ACCENT), "Start here");
        return;
    }

    const outline_item *item = &self->tree.items[index];
    if (!self->is_editing) {
        ui_next_button(paint, &line, true, "back", false, edit_select, 0);
    }
    const float width = ui_text(paint, line, NORMAL(UI_ACCENT), "%s", item->it.name);
    ui_spot(paint, (hot_spot){.area = rect_take_left(&line, width), .press = ask_new_name});
    ui_text(paint, rect_inset(line, ui_size(paint, 0.6f), 0), SMALL(UI_FAINT), "%s",
            words_equal(item->kind, item->it.name) ? "" : item->kind);
    draw_tools(self, room, item);
}

static void click_heading(window *self, int row) {
    param_list_select(&self->list, window_scene(self), row);
    param_list_fold(&self->list, window_scene(self));
    self->takes_digits = false;
}

static void draw_heading(window *self, rect line, int index) {
    ui *paint = &self->paint;
    const scene *current = window_scene(self);
    const list_row *row = &self->list.rows[index];
    if (row->kind != ROW_SECTION) {
        ui_spot(paint, (hot_spot){.area = line, .press = click_heading, .argument = index});
        if (index == self->list.selected) {
            ui_box(paint, rect_inset(line, -ui_size(paint, 0.2f), 0), faded(UI_BLUE, 0x30));
        }
        ui_fold_mark(paint, rect_take_left(&line, ui_size(paint, 0.9f)), row->is_open, UI_DIM);
    }

    float width;
    if (row->kind == ROW_SECTION) {
        width =
            ui_text(paint, line, NORMAL(UI_ACCENT), "%.*s",
                    param_section_length(current, row->param), current->params[row->param].path);
    } else if (row->kind == ROW_GROUP) {
        width = ui_text(paint, line, SMALL(UI_BLUE), "%s", row->title);
    } else {
        width = ui_text(paint, line, SMALL(UI_FAINT), "%d that can do nothing now", row->count);
    }
    rect_take_left(&line, width + ui_size(paint, 0.5f));
    ui_rule(paint, line.x, line.y + line.height / 2, line.width);
}

static void draw_list(window *self, rect area) {
    param_list *list = &self->list;
    const float height = ui_size(&self->paint, ROW_HEIGHT);
    const int shown = maxi((int)(area.height / height), 1);
    if (list->count == 0) {
        ui_text(&self->paint, rect_take_top(&area, 2 * height), SMALL_CENTRED(UI_DIM),
                "No parameter has those words");
        return;
    }

    // The first row's heading is scrolled to with it.
    const bool is_first = list->selected == 1 && shown > 1;
    ui_scroll(&self->paint, area, &list->top, shown, list->count,
              !list->follows ? -1
              : is_first     ? 0
                             : list->selected);
    list->follows = false;
    for (int row = list->top; row < mini(list->top + shown, list->count); row++) {
        const rect strip = rect_take_top(&area, height);
        (list->rows[row].kind == ROW_PARAM ? panel_draw_row : draw_heading)(self, strip, row);
    }
}

// One who only watches gets the help alone, unless the value has no other way to be changed.
static void draw_foot(window *self, rect *room) {
    ui *paint = &self->paint;
    soot_param param = {.help = ""};
    edit_selected(self, &param);
    const bool wants_editor = self->is_editing || self->list.subject.name[0] ||
                              (param.type >= SOOT_COLOR && param.type <= SOOT_KEYFRAMES);
    const float spare = room->height - FEWEST_ROWS * ui_size(paint, ROW_HEIGHT);
    if (wants_editor && spare > ui_size(paint, EDITOR_HEIGHT)) {
        const rect foot = rect_take_bottom(room, ui_size(paint, EDITOR_HEIGHT));
        ui_rule(paint, foot.x, foot.y, foot.width);
        value_editor_draw(self, foot);
    } else if (spare > ui_size(paint, HELP_HEIGHT)) {
        ui_paragraph(paint, rect_take_bottom(room, ui_size(paint, HELP_HEIGHT)), SMALL(UI_DIM),
                     param.help);
    }
}

void inspector_draw(window *self, rect area) {
    rect room = ui_dock(&self->paint, area);
    draw_scene_keys(self, &room);
    draw_subject(self, &room);
    draw_readings(self, &room);
    draw_foot(self, &room);
    draw_list(self, room);
}
