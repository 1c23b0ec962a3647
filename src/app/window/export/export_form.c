// The form's fields, and changing them.
#include "app/window/input.h"
#include "param/number.h"
#include "param/words.h"

#include <string.h>

#define SWITCH_WORDS "off|on"

const export_field export_fields[EXPORT_FIELD_COUNT] = {
    {EXPORT_SHEET, "file", "-o", "png", NULL, true},
    {EXPORT_SHEET, "size", "--size", "2048x2048", NULL, false},
    {EXPORT_SHEET, "grid", "--grid", "8x8", NULL, true},
    {EXPORT_SHEET, "loop", "--loop", "off", SWITCH_WORDS, true},
    {EXPORT_SHEET, "from", "--from", "auto", NULL, true},
    {EXPORT_SHEET, "to", "--to", "auto", NULL, true},
    {EXPORT_SHEET, "alpha", "--alpha", "premultiplied", "premultiplied|straight", true},
    {EXPORT_SHEET, "emission", "--emission", "off", SWITCH_WORDS, false},
    {EXPORT_SHEET, "normals", "--normals", "off", SWITCH_WORDS, false},
    {EXPORT_SHEET, "motion", "--motion", "off", SWITCH_WORDS, false},
    {EXPORT_SHEET, "six-way light", "--six-way", "off", SWITCH_WORDS, false},
    {EXPORT_SHEET, "Godot scene", "--godot", "off", "off|2d|3d", false},
    {EXPORT_PICTURE, "file", "-o", "png", NULL, false},
    {EXPORT_PICTURE, "size", "--size", "1920x1080", NULL, false},
    {EXPORT_PICTURE, "time", "--time", "now", NULL, false},
    {EXPORT_VIDEO, "file", "-o", "mp4", NULL, false},
    {EXPORT_VIDEO, "size", "--size", "1280x720", NULL, false},
    {EXPORT_VIDEO, "from", "--from", "0", NULL, false},
    {EXPORT_VIDEO, "to", "--to", "5", NULL, false},
    {EXPORT_VIDEO, "frames a second", "--fps", "30", NULL, false},
};

const char *export_value(const export_form *form, const char *name) {
    for (int i = 0; i < EXPORT_FIELD_COUNT; i++) {
        if (export_fields[i].kind == form->kind && strcmp(export_fields[i].flag, name) == 0) {
            return form->values[i];
        }
    }
    return "";
}

float export_aspect(const export_form *form) {
    const char *size = export_value(form, "--size");
    double width = 0, height = 0;
    const bool is_read = number_read(&size, &width) && *size && number_parse(size + 1, &height);
    return is_read && width >= 1 && height >= 1 ? clampf((float)(width / height), 0.05f, 20) : 1;
}

// The scene itself previews a picture and a video: it stands at the one's time, and loops over the
// other's.
static void preview_in_window(window *self) {
    export_form *form = &self->exporting;
    double from = 0, to = 0, time = 0;
    form->needs_trial = true;
    form->outcome = (error){0};
    self->clock.loop[0] = self->clock.loop[1] = 0;
    if (form->kind == EXPORT_VIDEO && number_parse(export_value(form, "--from"), &from) &&
        number_parse(export_value(form, "--to"), &to) && to > from && from >= 0) {
        self->clock.loop[0] = from;
        self->clock.loop[1] = to;
        self->clock.paused = false;
        window_seek(self, from);
    } else if (form->kind == EXPORT_PICTURE && number_parse(export_value(form, "--time"), &time)) {
        self->clock.paused = true;
        window_seek(self, time);
    }
}

void export_open(window *self, int unused) {
    (void)unused;
    export_form *form = &self->exporting;
    for (int i = 0; i < EXPORT_FIELD_COUNT && !form->has_values; i++) {
        const export_field *each = &export_fields[i];
        const bool is_file = strcmp(each->flag, "-o") == 0;
        snprintf(form->values[i], sizeof form->values[i], "%s%s%s%s",
                 is_file ? window_scene(self)->name : "",
                 is_file && each->kind == EXPORT_SHEET ? "-sheet" : "", is_file ? "." : "",
                 each->initial);
    }
    if (!form->is_open) {
        memcpy(form->users_loop, self->clock.loop, sizeof form->users_loop);
        form->is_open = form->has_values = self->shows_panel = true;
        form->row = EXPORT_KIND_ROW;
        image_free(&form->preview.picture);
        preview_in_window(self);
    }
}

// An export that is running is cancelled first, and the form stays to say so.
void export_close(window *self, int unused) {
    (void)unused;
    export_form *form = &self->exporting;
    if (export_is_writing(form)) {
        export_start(self, 1);
    } else if (form->is_open) {
        form->is_open = false;
        memcpy(self->clock.loop, form->users_loop, sizeof form->users_loop);
    }
}

void export_choose_kind(window *self, int kind) {
    export_form *form = &self->exporting;
    if (!export_is_writing(form)) {
        form->kind = (export_kind)kind;
        form->row = EXPORT_KIND_ROW;
        image_free(&form->preview.picture);
        preview_in_window(self);
    }
}

static bool take_value(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from, (void)refusal;
    export_form *form = &self->exporting;
    const export_field *field = &export_fields[form->row];
    const bool is_file = strcmp(field->flag, "-o") == 0;
    const char *name = strrchr(text, '/');
    const bool lacks_extension = is_file && !strchr(name ? name : text, '.');
    snprintf(form->values[form->row], sizeof form->values[0], "%.4000s%s%s",
             text[0] ? text : field->initial, lacks_extension ? "." : "",
             lacks_extension ? field->initial : "");
    if (!is_file) {
        preview_in_window(self);
    }
    return true;
}

static void change_field(window *self, int direction) {
    export_form *form = &self->exporting;
    const export_field *field = &export_fields[form->row];
    char *value = form->values[form->row];
    if (field->choices) {
        int count = 1;
        while (words_pick(field->choices, count, (char[2]){0}, 2)) {
            count++;
        }
        words_pick(field->choices, (words_find(field->choices, value) + direction + count) % count,
                   value, sizeof form->values[0]);
        form->needs_trial = form->needs_trial || field->shapes_preview;
    } else if (strcmp(field->flag, "-o") == 0) {
        browse_files(self, "Export to", "", "png|mp4|webm|gif|webp", take_value);
        text_field_set(&self->typing.field, value, true);
    } else {
        prompt *opened = prompt_begin(self, PROMPT_VALUE, field->label, take_value);
        text_field_set(&opened->field, value, true);
    }
}

void export_click_field(window *self, int row) {
    if (!export_is_writing(&self->exporting)) {
        self->exporting.row = row;
        change_field(self, 1);
    }
}

bool export_take_key(window *self, const SDL_KeyboardEvent *event) {
    export_form *form = &self->exporting;
    const SDL_Keycode key = event->keysym.sym;
    const int down = (key == SDLK_DOWN) - (key == SDLK_UP);
    const int across = (key == SDLK_RIGHT) - (key == SDLK_LEFT);
    const bool enters = key == SDLK_RETURN || key == SDLK_KP_ENTER;
    const bool is_field = form->row > EXPORT_KIND_ROW && form->row < EXPORT_BUTTON_ROW;
    const char digit =
        (char)(input_shortcut(&event->keysym) ? 0 : input_number_letter(event->keysym.scancode));
    if (down != 0) {
        do {
            form->row =
                (form->row + 1 + down + EXPORT_FIELD_COUNT + 2) % (EXPORT_FIELD_COUNT + 2) - 1;
        } while (form->row > EXPORT_KIND_ROW && form->row < EXPORT_BUTTON_ROW &&
                 export_fields[form->row].kind != form->kind);
        form->follows = true;
    } else if (across != 0 && form->row == EXPORT_KIND_ROW) {
        export_choose_kind(self,
                           ((int)form->kind + across + EXPORT_KIND_COUNT) % EXPORT_KIND_COUNT);
    } else if (enters && !is_field && !event->repeat) {
        export_start(self, 1);
    } else if (is_field && !export_is_writing(form) &&
               (enters || (across != 0 && export_fields[form->row].choices))) {
        change_field(self, enters ? 1 : across);
    } else if (is_field && digit && !export_is_writing(form) && !export_fields[form->row].choices) {
        change_field(self, 1);
        text_field_type(&self->typing.field, (char[]){digit, '\0'});
    }

    // The inspector is out of sight, so its keys do nothing; nor does a digit leave the scene.
    return down != 0 || across != 0 || enters || digit || key == SDLK_BACKSPACE ||
           key == SDLK_DELETE || key == SDLK_INSERT;
}
