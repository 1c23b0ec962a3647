// The parts of what the window draws around the scene and over it. Those that take a pointer to
// `room` cut their place from it.
#ifndef APP_WINDOW_PANELS_PANEL_H
#define APP_WINDOW_PANELS_PANEL_H

#include "app/window/input.h"

// In units of the font's height.
#define INSPECTOR_WIDTH 23.5f
#define OUTLINE_WIDTH 13.5f
#define TOP_BAR_HEIGHT 2.4f
#define MARGIN 0.7f

// A parameter as one frame sees it.
typedef struct shown_param {
    soot_param param;
    int row, index;
    bool is_changed, is_selected;
    curve keys;
    slider_scale scale;
} shown_param;

shown_param panel_look_at(const window *self, int row);

// Keeps the selected parameter's scale as it is until the mouse lets go.
void panel_hold_scale(window *self);

// Sets a part of the selected parameter from a share of its slider.
void panel_slide(window *self, value_part part, float share);

void top_bar_draw(window *self, rect area);
void outline_panel_draw(window *self, rect area);
void inspector_draw(window *self, rect area);
void panel_draw_row(window *self, rect area, int row);

// The selected parameter's help, and a larger editor for it.
void value_editor_draw(window *self, rect area);
void curve_editor_draw(window *self, rect area, const shown_param *shown);

// While editing, the timeline has lanes, in no more than a share of `room`.
float time_bar_height(window *self, rect room);
void time_bar_draw(window *self, rect area);
int lanes_count(const window *self);
float lanes_line_height(const ui *paint);

// The lanes' names go left of `track`, whose width stands for the timeline's span.
void lanes_draw(window *self, rect area, rect track);

void notices_draw(window *self, rect *room);
void notices_draw_message(window *self, rect room);

// Names what differs between the two sides of a split view. Returns the height that this takes.
float notices_draw_captions(window *self, const rect sides[2]);

void help_draw(window *self, rect room);

#endif
