// The outline: a click selects a thing, a double click renames it, and a drag moves it under
// another.
#include "app/window/panels/panel.h"
#include "param/words.h"

#define INDENT 0.8f // Units

static void point_at_item(window *self, const hot_spot *spot, pointer at) {
    const outline *tree = &self->tree;
    const int item = spot->argument;
    if (item >= tree->count) {
        return;
    }
    if (at.phase == POINTER_PRESS || at.phase == POINTER_RIGHT_CLICK) {
        edit_select(self, item);
    }
    const bool is_beside = at.across < 0 || at.across > 1;
    const int under = is_beside ? -1 : outline_at_line(tree, spot->part + (int)floorf(at.down));
    const int parent = edit_can_reparent(tree, item, under) ? under : -1;
    self->drop_target = at.phase == POINTER_DRAG ? parent : -1;

    if (at.phase == POINTER_RIGHT_CLICK) {
        menu_selection(self, 1);
    } else if (at.phase == POINTER_CLICK && at.is_double && item > 0) {
        ask_new_name(self, 1);
    } else if (at.phase == POINTER_DROP && parent >= 0) {
        edit_reparent(self, parent);
    }
}

static uint32_t color_of_kind(const char *kind) {
    return words_find("particles|gas|hair", kind) >= 0 ? UI_GREEN
           : words_equal(kind, "place")                ? UI_ACCENT
           : words_find("force|air", kind) >= 0        ? UI_BLUE
           : words_find("object|lamp", kind) >= 0      ? UI_VIOLET
                                                       : UI_FAINT;
}

static void draw_item(window *self, rect area, int index) {
    ui *paint = &self->paint;
    const outline_item *item = &self->tree.items[index];
    const scene *current = window_scene(self);
    ui_spot(
        paint,
        (hot_spot){.area = area, .point = point_at_item, .argument = index, .part = item->line});
    if (index == self->drop_target) {
        ui_box(paint, area, faded(UI_ACCENT, 0x70));
    } else if (thing_is(&item->it, &self->list.subject)) {
        ui_box(paint, area, faded(UI_BLUE, 0x48));
    }

    rect_take_left(&area, ui_size(paint, INDENT) * (float)mini(item->depth, 6));
    const rect mark = rect_take_left(&area, ui_size(paint, 1.1f));
    if (item->has_children) {
        ui_fold_mark(paint, mark, item->is_open, color_of_kind(item->kind));
        ui_spot(paint, (hot_spot){.area = mark, .press = edit_fold, .argument = index});
    } else {
        ui_dot(paint, mark.x + mark.width / 2, mark.y + mark.height / 2, 0.16f * paint->unit,
               color_of_kind(item->kind));
    }

    const int visible = item->it.place[0] ? param_sibling(current, item->param, "visible") : -1;
    const bool is_muted = visible >= 0 && current->params[visible].muted;
    rect_take_left(&area, ui_text(paint, area, SMALL(is_muted ? UI_FAINT : UI_BRIGHT), "%s",
                                  index > 0 ? item->it.name : "Start here"));
    const char *note = is_muted                           ? "muted"
                       : words_equal(item->kind, "place") ? "effect"
                                                          : item->kind;
    area = rect_inset(area, ui_size(paint, 0.3f), 0);
    if (!words_equal(note, item->it.name) && !words_equal(note, "particles") &&
        ui_text_width(paint, TEXT_SMALL, note) <= area.width) {
        ui_text(paint, area, SMALL_RIGHT(UI_FAINT), "%s", note);
    }
}

void outline_panel_draw(window *self, rect area) {
    ui *paint = &self->paint;
    const outline *tree = &self->tree;
    rect room = ui_dock(paint, area);
    rect buttons = rect_take_top(&room, ui_size(paint, 1.6f));
    ui_next_button(paint, &buttons, false, "Add", false, menu_add, 1);
    ui_next_button(paint, &buttons, false, "Delete", false, edit_delete, 1);
    ui_next_button(paint, &buttons, false, "More", false, menu_selection, 1);
    rect_take_top(&room, ui_size(paint, 0.4f));

    const float height = ui_size(paint, 1.4f);
    const int shown = (int)(room.height / height),
              selected = outline_find(tree, self->list.subject);
    ui_scroll(paint, room, &self->outline_top, shown, tree->lines,
              self->outline_follows && selected >= 0 ? tree->items[selected].line : -1);
    self->outline_follows = false;
    for (int i = 0; i < tree->count; i++) {
        const int line = tree->items[i].line - self->outline_top;
        if (tree->items[i].line >= 0 && line >= 0 && line < shown) {
            draw_item(self, (rect){room.x, room.y + (float)line * height, room.width, height}, i);
        }
    }
}
