// The parts of what the window draws over the scene. Those that take `room` cut their place from
// it.
#ifndef APP_WINDOW_PANEL_H
#define APP_WINDOW_PANEL_H

#include "app/window/input.h"

// In units of the font's height.
#define PANEL_WIDTH 25.5f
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

void panel_draw(window *self, rect area);
void panel_draw_row(window *self, rect area, int row);

// The selected parameter's help, and a larger editor for it.
void inspector_draw(window *self, rect area);
void curve_editor_draw(window *self, rect area, const shown_param *shown);

// Sets a part of the selected parameter from a share of its slider.
void panel_slide(window *self, value_part part, float share);

void bars_draw_timeline(window *self, rect *room);
void bars_draw_tools(window *self, rect *room);
void bars_draw_offer(window *self, rect *room);
void bars_draw_fault(window *self, rect *room);
void bars_draw_message(window *self, rect room);

// Names what differs between the two sides of a split view. Returns the height that this takes.
float bars_draw_captions(window *self, const rect sides[2]);

void help_draw(window *self, rect room);

// Arrows and outlines in the scene's own space, over the part of the window that `picture` fills.
void guides_draw(window *self, const shot *picture);
void guides_draw_legends(window *self, rect *room);

#endif
