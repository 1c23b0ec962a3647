// Lines in the scene's space, drawn over the picture.
#ifndef APP_WINDOW_GUIDES_SKETCH_H
#define APP_WINDOW_GUIDES_SKETCH_H

#include "app/ui/widgets.h"
#include "stage/renderer.h"

typedef struct sketch {
    ui *paint;
    const shot *picture;
    transform frame; // Of the points that are given.
    uint32_t rgba;
    float width; // In pixels.
} sketch;

// For points of the world.
static inline sketch sketch_over(ui *paint, const shot *picture, uint32_t rgba) {
    return (sketch){paint,
                    picture,
                    {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}},
                    rgba,
                    0.09f * paint->unit};
}

// Where a point of the world is in the window. Returns how far in front of the eye it is.
float view_project(const shot *picture, v3 point, float pixel[2]);

// The direction from the eye through a pixel, with length 1.
v3 view_ray(const shot *picture, float x, float y);

// The length that one pixel covers, so far in front of the eye.
static inline float view_pixel_size(const shot *picture, float depth) {
    return 2 * depth * picture->view.tan_half_fov[1] / (float)picture->height;
}

static inline rect view_area(const shot *picture) {
    return (rect){(float)picture->left, (float)picture->top, (float)picture->width,
                  (float)picture->height};
}

void sketch_line(const sketch *pen, v3 from, v3 to);
void sketch_arrow(const sketch *pen, v3 from, v3 to);
void sketch_circle(const sketch *pen, v3 centre, v3 axis, float radius);
void sketch_box(const sketch *pen, v3 centre, v3 extent);
void sketch_label(const sketch *pen, v3 point, int line, const char *text);

// A coarse mesh is shown by its edges, and a fine one by its contours.
void sketch_model(const sketch *pen, const model *shape);

#endif
