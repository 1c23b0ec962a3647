// What each of the two ways of drawing a stage provides. renderer.h says what the functions do.
#ifndef STAGE_BACKEND_H
#define STAGE_BACKEND_H

#include "stage/renderer.h"

typedef struct stage_backend {
    void (*destroy)(renderer *self);
    void (*forget_scene)(renderer *self);
    void (*upload)(renderer *self, const shot *picture);
    bool (*draw)(renderer *self, const shot *picture, error *problem);
    void (*draw_overlay)(renderer *self, const overlay *sheet);
    void (*read)(const renderer *self, uint8_t *pixels); // Top row first.
    void (*read_values)(const renderer *self, float *values);

    // These may be null.
    bool (*rehearse)(renderer *self, const shot *picture, error *problem);
    void (*wait)(void);
    void (*lend_screen)(renderer *self, uint32_t *pixels, int width, int height, int stride);
} stage_backend;

// Each way's own struct starts with this.
struct renderer {
    const stage_backend *backend;
    renderer_info info;
    int width, height; // Of the latest output.
};

#endif
