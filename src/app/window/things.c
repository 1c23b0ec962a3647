// Selecting things in the outline, and what can be done to the one that is selected.
#include "app/window/input.h"

thing window_selected_thing(const window *self) {
    const int param = param_list_selected(&self->list);
    const bool is_listed = self->list.subject.name[0] && self->typing.style != PROMPT_SEARCH;
    return is_listed || param < 0 ? self->list.subject : param_owner(window_scene(self), param);
}

static void follow_in_outline(window *self) {
    const int item = outline_find(&self->tree, self->list.subject);
    if (item >= 0) {
        outline_reveal(&self->tree, item);
    }
    self->outline_follows = self->lanes_follow = self->needs_redraw = true;
}

void window_select(window *self, thing which) {
    window_catch_up(self);
    if (self->typing.style == PROMPT_SEARCH) {
        prompt_close(self, -1);
    }
    if (!thing_is(&which, &self->list.subject)) {
        self->list.path[0] = '\0';
    }
    self->list.subject = which;
    self->takes_digits = false;
    param_list_fill(&self->list, window_scene(self), "");
    follow_in_outline(self);
}

void window_show_param(window *self, int index) {
    param_list_show(&self->list, window_scene(self), index);
    follow_in_outline(self);
}

void edit_select(window *self, int item) {
    if (item >= 0 && item < self->tree.count) {
        window_select(self, self->tree.items[item].it);
    }
}

void edit_move_section(window *self, int direction) {
    const outline *tree = &self->tree;
    const int item = maxi(outline_find(tree, self->list.subject), 0);
    if (tree->lines > 0) {
        self->is_editing = true;
        edit_select(self, outline_at_line(tree, (tree->items[item].line + direction + tree->lines) %
                                                    tree->lines));
    }
}

void edit_fold(window *self, int item) {
    outline *tree = &self->tree;
    outline_fold(tree, item, !tree->items[item].is_open);
    if (outline_is_under(tree, outline_find(tree, self->list.subject), item)) {
        edit_select(self, item);
    }
}

static void show_result(window *self, bool ok, thing result, const char *verb,
                        const error *problem) {
    if (!ok) {
        window_complain(self, problem);
        return;
    }
    self->is_editing = self->shows_panel = true;
    window_select(self, result);
    window_report(self, "%s %s", verb, result.name);
}

bool edit_add(window *self, specimen from, error *problem) {
    thing added = {0};
    const bool ok = structure_add(&self->work, from, window_selected_thing(self), &added, problem);
    if (ok) {
        show_result(self, true, added, "Added", problem);
    }
    return ok;
}

void edit_add_layer(window *self, int direction) {
    error problem;
    if (direction < 0) {
        menu_add(self, 1);
    } else if (!edit_add(self, (specimen){EFFECT_TEMPLATES, "dots", "layer"}, &problem)) {
        window_complain(self, &problem);
    }
}

void edit_duplicate(window *self, int unused) {
    (void)unused;
    error problem;
    thing added = {0};
    const bool ok = structure_duplicate(&self->work, window_selected_thing(self), &added, &problem);
    show_result(self, ok, added, "Added", &problem);
}

void edit_reparent(window *self, int parent) {
    error problem;
    thing moved = window_selected_thing(self);
    const bool ok = structure_reparent(&self->work, &moved, self->tree.items[parent].it, &problem);
    show_result(self, ok, moved, "Moved", &problem);
}

// The selection goes to what stood above it.
void edit_delete(window *self, int unused) {
    (void)unused;
    const thing old = window_selected_thing(self);
    const int item = outline_find(&self->tree, old);
    const thing above = item > 0 ? self->tree.items[item - 1].it : (thing){0};
    const bool was_subject = self->list.subject.name[0];

    error problem;
    const int count = structure_delete(&self->work, old, &problem);
    if (count == 0) {
        window_complain(self, &problem);
        return;
    }
    char others[64] = "";
    if (count > 1) {
        snprintf(others, sizeof others, ", and %d that depended on it", count - 1);
    }
    window_select(self, was_subject ? above : (thing){0});
    window_report(self, "Deleted %s%s. Ctrl+Z takes that back.", old.name, others);
}
