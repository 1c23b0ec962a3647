// The menus: of the selected thing, of its new parent, of the view, and of the loop.
#include "app/editor/text/references.h"
#include "app/window/input.h"
#include "param/words.h"

static void offer(window *self, const char *label, window_action *press, int argument, bool is_on) {
    char keys[64];
    input_name_keys(press, argument, keys, sizeof keys);
    chooser_add(&self->typing.choices, (choice){.label = label,
                                                .detail = keys,
                                                .press = press,
                                                .argument = argument,
                                                .is_marked = is_on});
}

// The marks are switches, so the selection starts at the top.
static void show_from_top(window *self) {
    prompt_narrow(self);
    self->typing.choices.selected = 0;
}

void menu_selection(window *self, int unused) {
    (void)unused;
    const int item = outline_find(&self->tree, window_selected_thing(self));
    const char *kind = item > 0 ? self->tree.items[item].kind : "world";
    prompt_begin(self, PROMPT_MENU, "", NULL);
    offer(self, "Add...", menu_add, 1, false);
    if (words_find("world|camera|stage", kind) < 0) {
        offer(self, "Rename...", ask_new_name, 1, false);
        offer(self, "Duplicate", edit_duplicate, 1, false);
        offer(self, "Move under...", menu_parent, 1, false);
        offer(self, "Delete", edit_delete, 1, false);
    }
    if (item > 0 && self->tree.items[item].has_children) {
        offer(self, self->tree.items[item].is_open ? "Fold" : "Unfold", edit_fold, item, false);
    }
    if (words_find("particles|hair", kind) >= 0) {
        offer(self, "Mute", edit_mute, -1, false);
        offer(self, "Solo", edit_solo, -1, false);
    }
    show_from_top(self);
}

static bool can_hold(const outline_item *parent, const outline_item *child) {
    if (!child->it.place[0]) {
        return reference_parent_key(child->kind) &&
               (parent->param < 0 || (!parent->it.place[0] && reference_parent_key(parent->kind)));
    }
    return words_equal(parent->kind, "place") ||
           (words_equal(parent->kind, "particles") && words_equal(child->kind, "particles"));
}

bool edit_can_reparent(const outline *tree, int item, int parent) {
    return item > 0 && parent >= 0 && can_hold(&tree->items[parent], &tree->items[item]) &&
           !outline_is_under(tree, parent, item) && maxi(tree->items[item].parent, 0) != parent;
}

void menu_parent(window *self, int unused) {
    (void)unused;
    const int item = outline_find(&self->tree, window_selected_thing(self));
    chooser *choices = &prompt_begin(self, PROMPT_LIST, "Move it under", NULL)->choices;
    for (int i = 0; i < self->tree.count; i++) {
        const outline_item *each = &self->tree.items[i];
        if (edit_can_reparent(&self->tree, item, i)) {
            chooser_add(choices, (choice){.label = i > 0 ? each->it.name : "nothing",
                                          .detail = each->it.place[0] ? each->it.place : each->kind,
                                          .press = edit_reparent,
                                          .argument = i});
        }
    }
    prompt_narrow(self);
}

void menu_view(window *self, int unused) {
    (void)unused;
    static const char *const overlays[] = {"Wind and air", "Emitters",          "Colliders",
                                           "Overdraw",     "Plots of the cost", "Plots of forces"};
    prompt_begin(self, PROMPT_MENU, "", NULL);
    offer(self, "Split view", act_split, 1, self->comparison.left.scene != NULL);
    for (int i = 0; i < COUNT_OF(overlays); i++) {
        offer(self, overlays[i], act_show, 1 << i, self->shown & (1U << i));
    }
    offer(self, "Camera back", act_camera, 1, false);
    offer(self, "Keep this view as the camera", act_camera, -1, false);
    offer(self, "Next quality", act_quality, 1, false);
    offer(self, "Full screen", act_full_screen, 1, false);
    offer(self, "Screenshot", act_screenshot, 1, false);
    offer(self, self->records ? "End the clip" : "Record a clip", capture_toggle_clip, 1,
          self->records);
    offer(self, "Export...", export_open, 1, false);
    offer(self, "Save a copy...", act_save, -1, false);
    show_from_top(self);
}

static void set_loop(window *self, int seconds) {
    self->clock.loop[0] = 0;
    self->clock.loop[1] = seconds;
    if (seconds > 0) {
        self->clock.span = seconds;
        window_seek(self, timeline_aim(&self->clock) < seconds ? timeline_aim(&self->clock) : 0);
    }
}

void menu_loop(window *self, int unused) {
    (void)unused;
    static const int lengths[] = {0, 1, 2, 3, 5, 10, 20, 60};
    prompt_begin(self, PROMPT_MENU, "", NULL);
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        char label[32];
        snprintf(label, sizeof label, lengths[i] ? "Every %d s" : "No loop", lengths[i]);
        offer(self, label, set_loop, lengths[i], self->clock.loop[1] == lengths[i]);
    }
    prompt_narrow(self);
}
