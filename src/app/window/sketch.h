// Lines in the scene's space, drawn over the picture.
#ifndef APP_WINDOW_SKETCH_H
#define APP_WINDOW_SKETCH_H

#include "app/ui/widgets.h"

typedef struct sketch {
    ui *paint;
    const shot *picture;
    transform frame; // Of the points that are given.
    uint32_t rgba;
    float width; // In pixels.
} sketch;

void sketch_line(const sketch *pen, v3 from, v3 to);
void sketch_arrow(const sketch *pen, v3 from, v3 to);
void sketch_circle(const sketch *pen, v3 centre, v3 axis, float radius);
void sketch_box(const sketch *pen, v3 centre, v3 extent);
void sketch_label(const sketch *pen, v3 point, int line, const char *text);

// A coarse mesh is shown by its edges, and a fine one by its contours.
void sketch_model(const sketch *pen, const model *shape);

#endif
