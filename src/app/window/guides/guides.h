// What is drawn in the scene's own space, over the picture, and what the mouse does there.
#ifndef APP_WINDOW_GUIDES_GUIDES_H
#define APP_WINDOW_GUIDES_GUIDES_H

#include "app/window/guides/sketch.h"
#include "app/window/window.h"

// The overlays, over the part of the window that `picture` fills.
void guides_draw(window *self, const shot *picture);
void guides_draw_legends(window *self, rect *room);

// The outline of one thing: an emitter's shape, a force's reach, an object's box.
void shapes_draw(sketch pen, const outline_item *item);
void shapes_draw_collider(sketch pen, const node *object);

// While editing: a mark on each thing that cannot be seen, and the handles of the selected one.
void handles_draw(window *self);

// Selects what is under this pixel. Clicking again goes on to the next thing there.
void picking_select(window *self, float x, float y);

#endif
