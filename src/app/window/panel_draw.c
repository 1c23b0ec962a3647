// Draws the panel, the list of keys and messages.
#include "app/window/nudge.h"
#include "app/window/panel.h"
#include "param/words.h"

#include <string.h>

#define BACKGROUND 0x0e1014d0U
#define RULE 0xffffff22U
#define BRIGHT 0xf2f2f2ffU
#define DIM 0x9aa0aaffU
#define ACCENT 0xffa94dffU
#define SELECTED 0xffa94d38U

// Columns, in letters.
enum {
    NAME_WIDTH = 19,
    VALUE_WIDTH = 14,
    UNIT_WIDTH = 6,
    PANEL_WIDTH = NAME_WIDTH + VALUE_WIDTH + UNIT_WIDTH
};
enum {
    HEADER_LINES = 3,
    HELP_LINES = 3,
    MAX_ROWS = 16,
    KEYS_WIDTH = 18,
    ACTIONS_WIDTH = 36
};

#define FONT_POINTS 15.0f
#define READING_SECONDS 0.5

// Writes on a grid of letters.
typedef struct pen {
    overlay *sheet;
    text_metrics font;
    float left, top;
} pen;

static void write_at(const pen *at, int column, int width, uint32_t rgba, const char *text) {
    overlay_text(at->sheet, at->left + (float)column * at->font.advance, at->top, width, rgba,
                 text);
}

static void fill_lines(const pen *at, int width, float lines, float margin, uint32_t rgba) {
    overlay_box(at->sheet, at->left - at->font.advance, at->top - margin,
                (float)(width + 2) * at->font.advance, lines * at->font.line + 2 * margin, rgba);
}

static void draw_rule(pen *at) {
    at->top += roundf(at->font.line / 4);
    overlay_box(at->sheet, at->left, at->top, PANEL_WIDTH * at->font.advance,
                maxf(roundf(at->font.line / 20), 1), RULE);
    at->top += roundf(at->font.line / 4);
}

static void draw_header(const window *self, pen *at) {
    const soot_world_info info = scene_info(self->playing.stage);
    char line[128], level[16];
    write_at(at, 0, PANEL_WIDTH - 9, ACCENT, self->playing.stage->name);
    write_at(at, PANEL_WIDTH - 8, 8, DIM, "F1: keys");
    at->top += at->font.line;

    snprintf(line, sizeof line, "%.0f fps   %zu particles", 1 / self->frame_seconds,
             info.particles);
    write_at(at, 0, PANEL_WIDTH, BRIGHT, line);
    at->top += at->font.line;

    words_pick(QUALITY_NAMES, (int)self->quality.level, level, sizeof level);
    snprintf(line, sizeof line, "%.2f s%s   %s quality%s", info.time, self->paused ? " paused" : "",
             level, self->quality.adapts ? " (auto)" : "");
    write_at(at, 0, PANEL_WIDTH, DIM, line);
    at->top += at->font.line;
}

// Readings take a pass over the particles, and would be unreadable if they changed every frame.
static void refresh_readings(window *self) {
    const double time = scene_info(self->playing.stage).time;
    if (fabs(time - self->read_at) < READING_SECONDS) {
        return;
    }
    self->read_at = time;
    self->reading_count = 0;
    while (self->reading_count < MAX_READINGS &&
           scene_read_probe(self->playing.stage, self->reading_count,
                            &self->readings[self->reading_count])) {
        self->reading_count++;
    }
}

static void draw_readings(const window *self, pen *at) {
    for (const probe_reading *each = self->readings; each < self->readings + self->reading_count;
         each++) {
        char line[128];
        snprintf(line, sizeof line, "smoke above %.1f m, visibility %s%.*f m", each->layer_height,
                 each->visibility >= MAX_VISIBILITY - 1 ? ">" : "", each->visibility < 10,
                 each->visibility);
        write_at(at, 0, PANEL_WIDTH, BRIGHT, line);
        at->top += at->font.line;
    }
}

static void draw_row(const window *self, const pen *at, selection row) {
    const scene *stage = self->playing.stage;
    soot_param param;
    scene_describe_param(stage, row.param, &param);
    const bool changed = scene_param_changed(stage, row.param);
    const bool selected = row.param == self->selected.param && row.part == self->selected.part;
    const uint32_t ink = selected || changed || param.line > 0 ? BRIGHT : DIM;

    char name[NAME_MAX_BYTES + 8];
    snprintf(name, sizeof name, "%s", param.key);
    if (param_part_count(&param) > 1) {
        float numbers[4];
        param_numbers(&param, numbers);
        snprintf(name, sizeof name, "%s %c", param.key,
                 (param.type == SOOT_COLOR ? "rgba" : "xyz")[row.part]);
        snprintf(param.value, sizeof param.value, "%.4g", (double)numbers[row.part]);
    }
    if (selected) {
        fill_lines(at, PANEL_WIDTH, 1, 0, SELECTED);
    }
    write_at(at, 1, NAME_WIDTH - 2, ink, name);
    write_at(at, NAME_WIDTH, VALUE_WIDTH - 1 + (param.unit[0] ? 0 : UNIT_WIDTH),
             changed ? ACCENT : ink, param.value);
    write_at(at, NAME_WIDTH + VALUE_WIDTH - (strlen(param.unit) > UNIT_WIDTH ? 2 : 0),
             UNIT_WIDTH + 2, DIM, param.unit);
}

static bool is_before(selection a, selection b) {
    return a.param < b.param || (a.param == b.param && a.part < b.part);
}

static bool has_heading(const scene *stage, selection row) {
    return row.part == 0 && panel_starts_section(stage, row.param);
}

// The top row always has its section's heading above it.
static void scroll_to_selection(window *self, int lines) {
    const scene *stage = self->playing.stage;
    selection top = self->selected;
    for (int used = 2; is_before(self->first_shown, top);) {
        used += 1 + has_heading(stage, top);
        if (used > lines) {
            break;
        }
        panel_step_row(stage, &top, -1);
    }
    self->first_shown = top;
}

static void draw_rows(window *self, pen *at, int lines) {
    const scene *stage = self->playing.stage;
    scroll_to_selection(self, lines);
    pen cursor = *at;
    selection row = self->first_shown;
    for (int used = 0; used < lines;) {
        if (used == 0 || has_heading(stage, row)) {
            char heading[PARAM_PATH_MAX];
            snprintf(heading, sizeof heading, "%.*s", panel_section_length(stage, row.param),
                     stage->params[row.param].path);
            write_at(&cursor, 0, PANEL_WIDTH, ACCENT, heading);
            cursor.top += at->font.line;
            used++;
        }
        if (used++ < lines) {
            draw_row(self, &cursor, row);
            cursor.top += at->font.line;
        }
        if (!panel_step_row(stage, &row, 1)) {
            break;
        }
    }
    at->top += (float)lines * at->font.line;
}

static void draw_wrapped(pen *at, const char *text, int lines) {
    for (int line = 0; line < lines && *text; line++) {
        int length = (int)strlen(text);
        if (length > PANEL_WIDTH && line < lines - 1) {
            for (length = PANEL_WIDTH; length > 1 && text[length] != ' '; length--) {
            }
        }
        char part[256];
        snprintf(part, sizeof part, "%.*s", length, text);
        write_at(at, 0, PANEL_WIDTH, DIM, part);
        at->top += at->font.line;
        text += length + (text[length] == ' ');
    }
}

static void draw_panel(window *self, pen at, int height) {
    refresh_readings(self);
    const int other_lines = HEADER_LINES + self->reading_count + HELP_LINES + 1;
    const int rows = clampi((int)((float)height / at.font.line) - other_lines - 4, 2, MAX_ROWS);
    fill_lines(&at, PANEL_WIDTH, (float)(other_lines + rows), roundf(at.font.line / 3), BACKGROUND);
    draw_header(self, &at);
    draw_readings(self, &at);
    draw_rule(&at);
    draw_rows(self, &at, rows);
    draw_rule(&at);

    soot_param param;
    scene_describe_param(self->playing.stage, self->selected.param, &param);
    draw_wrapped(&at, param.help, HELP_LINES);
}

static void draw_keys(const scene *stage, pen at, int width) {
    char keys[64];
    const char *action;
    int count = 0;
    while (input_describe(stage, count, keys, sizeof keys, &action)) {
        count++;
    }
    at.left = maxf((float)width - (KEYS_WIDTH + ACTIONS_WIDTH + 2) * at.font.advance, at.left);
    fill_lines(&at, KEYS_WIDTH + ACTIONS_WIDTH, (float)count, roundf(at.font.line / 3), BACKGROUND);
    for (int i = 0; input_describe(stage, i, keys, sizeof keys, &action); i++) {
        write_at(&at, 0, KEYS_WIDTH - 1, ACCENT, keys);
        write_at(&at, KEYS_WIDTH, ACTIONS_WIDTH, BRIGHT, action);
        at.top += at.font.line;
    }
}

void panel_draw(window *self, int width, int height) {
    // Pixels per point cover HiDPI where the system reports it; the height covers the rest.
    int points_wide;
    SDL_GetWindowSize(self->screen.window, &points_wide, NULL);
    const float density = (float)width / (float)maxi(points_wide, 1);
    const float scale = maxf(density * minf((float)height / density / 600, 1), (float)height / 900);
    pen at = {.sheet = self->text,
              .font = overlay_begin(self->text, FONT_POINTS * maxf(scale, 0.75f))};
    at.left = 2 * at.font.advance;
    at.top = roundf(0.8f * at.font.line);

    if (self->shows_panel) {
        draw_panel(self, at, height);
    }
    if (self->shows_help) {
        draw_keys(self->playing.stage, at, width);
    }
    if (clock_now() < self->message_until) {
        const int letters =
            mini((int)strlen(self->message), (int)((float)width / at.font.advance) - 4);
        at.top = (float)height - 2 * at.font.line;
        fill_lines(&at, letters, 1, roundf(at.font.line / 4), BACKGROUND);
        write_at(&at, 0, letters, BRIGHT, self->message);
    }
    overlay_draw(self->text, self->screen.drawer);
}
