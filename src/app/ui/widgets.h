// What the window's panel is drawn with. Each frame draws it anew, and leaves a list of the places
// that answer to the mouse.
#ifndef APP_UI_WIDGETS_H
#define APP_UI_WIDGETS_H

#include "overlay/overlay.h"
#include "param/table.h"

// Colours, as 0xRRGGBBAA.
#define UI_CARD 0x14161bf4U
#define UI_PANEL 0x16181dffU
#define UI_POPUP 0x23262effU
#define UI_WELL 0xffffff0fU
#define UI_RULE 0xffffff1aU
#define UI_FILL 0x7f93b44cU
#define UI_BRIGHT 0xf1f2f4ffU
#define UI_DIM 0xa9b0bbffU
#define UI_FAINT 0x7c8492ffU
#define UI_ACCENT 0xffa94dffU
#define UI_ALARM 0xff7a70ffU
#define UI_BLUE 0x6cb8ffffU
#define UI_GREEN 0x7bd88fffU
#define UI_VIOLET 0xc59bffffU

// In units of the font's height.
#define CARD_GAP 0.4f
#define ROW_HEIGHT 1.55f

#define UI_DOT " \xc2\xb7 "
#define UI_TIMES "\xc3\x97"

static inline uint32_t faded(uint32_t rgba, uint32_t alpha) {
    return (rgba & 0xffffff00U) | alpha;
}

// In pixels from the top left.
typedef struct rect {
    float x, y, width, height;
} rect;

// These cut a strip off one side, and return it.
rect rect_take_top(rect *from, float height);
rect rect_take_bottom(rect *from, float height);
rect rect_take_left(rect *from, float width);
rect rect_take_right(rect *from, float width);
rect rect_inset(rect outer, float across, float down);
bool rect_holds(rect area, float x, float y);

typedef enum pointer_phase {
    POINTER_PRESS,
    POINTER_DRAG,
    POINTER_CLICK, // A release with no drag before it.
    POINTER_DROP,  // A release after a drag.
    POINTER_RIGHT_CLICK
} pointer_phase;

typedef struct pointer {
    pointer_phase phase;
    float across, down; // From 0 to 1 over the spot.
    bool is_double, with_shift;
} pointer;

typedef struct window window;
typedef struct hot_spot hot_spot;
typedef void window_action(window *self, int argument);

// With neither function, it only keeps the mouse from the scene behind it.
struct hot_spot {
    rect area;
    window_action *press;
    void (*point)(window *self, const hot_spot *spot, pointer at);
    int argument, part;
    void *widget; // For those that keep a state of their own.
    int *scroll;  // The first line that is shown, if the wheel moves that.
};

enum {
    MAX_HOT_SPOTS = 1024,
    UI_TEXT_MAX = 6144
};

typedef struct ui {
    overlay *sheet;
    float unit; // The font's height in pixels, by which all else is sized.
    float mouse[2];
    hot_spot spots[MAX_HOT_SPOTS];
    int spot_count;
} ui;

typedef struct text_style {
    uint32_t rgba;
    text_size size;
    float align; // 0 is left, and 1 right.
} text_style;

#define SMALL(ink) ((text_style){(ink), TEXT_SMALL, 0})
#define SMALL_RIGHT(ink) ((text_style){(ink), TEXT_SMALL, 1})
#define SMALL_CENTRED(ink) ((text_style){(ink), TEXT_SMALL, 0.5f})
#define NORMAL(ink) ((text_style){(ink), TEXT_NORMAL, 0})

void ui_begin(ui *self, float font_height);

// Whole pixels for a length in units.
static inline float ui_size(const ui *self, float units) {
    return roundf(units * self->unit);
}

void ui_spot(ui *self, hot_spot spot);
const hot_spot *ui_spot_at(const ui *self, float x, float y);

// What the wheel would move there, or null.
int *ui_scroll_at(const ui *self, float x, float y);

static inline bool ui_is_hovered(const ui *self, rect area) {
    return rect_holds(area, self->mouse[0], self->mouse[1]);
}

void ui_box(ui *self, rect area, uint32_t rgba);
void ui_dot(ui *self, float x, float y, float radius, uint32_t rgba);
void ui_rule(ui *self, float x, float y, float width);

// A background that the mouse does not pass through. Returns the room inside its margins.
rect ui_card(ui *self, rect area);

// The same for a panel along the window's edge, and for a dialog over all else.
rect ui_dock(ui *self, rect area);
rect ui_popup(ui *self, rect area);

// Points right, or down if it `is_open`.
void ui_fold_mark(ui *self, rect area, bool is_open, uint32_t rgba);

// Keeps `*top` in range and, unless `keep` is negative, such that this line is shown. If not all
// lines fit, it draws a scrollbar right of the area.
void ui_scroll(ui *self, rect area, int *top, int shown, int count, int keep);

// As large as fits, in the middle of the area.
rect rect_fit(rect area, float aspect);
void ui_picture(ui *self, rect area, const image *picture);
void ui_chequers(ui *self, rect area, float side);

// One line, centred from top to bottom and cut to fit. Returns its width.
float ui_text(ui *self, rect area, text_style style, const char *format, ...) PRINTF_LIKE(4);
float ui_text_width(ui *self, text_size size, const char *text);

// Breaks lines between words, and returns the height that they take. With no `rgba` it only
// measures.
float ui_paragraph(ui *self, rect area, text_style style, const char *text);

float ui_button_width(ui *self, const char *label);
void ui_button(ui *self, rect area, const char *label, bool on, window_action *press, int argument);

// Cuts a button's room, and a gap, off the left of a line or, if `from_right`, its right. A button
// that has no room is left out.
void ui_next_button(ui *self, rect *line, bool from_right, const char *label, bool on,
                    window_action *press, int argument);

// A well that is filled between two shares of its width.
void ui_bar(ui *self, rect area, float from, float to, uint32_t rgba);

// Over a chequerboard, so that opacity shows. One key makes a plain swatch.
void ui_gradient(ui *self, rect area, const curve *keys);
uint32_t ui_pack_color(color tint);

// The first channel of the keys, with `low` at the bottom and `high` at the top.
void ui_curve(ui *self, rect area, const curve *keys, float low, float high, uint32_t rgba);

#endif
