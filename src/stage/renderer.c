// Passes each call on to the way of drawing that was chosen.
#include "overlay/overlay_state.h"
#include "stage/backend.h"

#include <stdlib.h>

const uint32_t overdraw_colors[OVERDRAW_COLOR_COUNT] = {0x24308cff, 0x2068d0ff, 0x18a8c0ff,
                                                        0x30b858ff, 0xc8d828ff, 0xf89818ff,
                                                        0xe03020ff, 0xe860c8ff, 0xffffffff};

void renderer_destroy(renderer *old) {
    if (old) {
        old->backend->destroy(old);
    }
}

renderer_info renderer_describe(const renderer *drawer) {
    return drawer->info;
}

void renderer_lend_screen(renderer *drawer, uint32_t *pixels, int width, int height, int stride) {
    if (drawer->backend->lend_screen) {
        drawer->backend->lend_screen(drawer, pixels, width, height, stride);
    }
}

void renderer_forget_scene(renderer *drawer) {
    drawer->backend->forget_scene(drawer);
}

void renderer_upload(renderer *drawer, const shot *picture) {
    drawer->width = picture->canvas_width > 0 ? picture->canvas_width : picture->width;
    drawer->height = picture->canvas_width > 0 ? picture->canvas_height : picture->height;
    drawer->backend->upload(drawer, picture);
}

bool renderer_draw(renderer *drawer, const shot *picture, error *problem) {
    return drawer->backend->draw(drawer, picture, problem);
}

bool renderer_rehearse(renderer *drawer, const shot *picture, error *problem) {
    return !drawer->backend->rehearse || drawer->backend->rehearse(drawer, picture, problem);
}

void renderer_draw_overlay(renderer *drawer, overlay *sheet) {
    drawer->backend->draw_overlay(drawer, sheet);
    sheet->count = 0;
}

void renderer_wait(const renderer *drawer) {
    if (drawer->backend->wait) {
        drawer->backend->wait();
    }
}

bool renderer_read(const renderer *drawer, image *picture, error *problem) {
    *picture = (image){.pixels = malloc(4 * (size_t)drawer->width * (size_t)drawer->height),
                       .width = drawer->width,
                       .height = drawer->height,
                       .opaque = true};
    if (!picture->pixels) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    drawer->backend->read(drawer, picture->pixels);
    return true;
}

void renderer_read_values(const renderer *drawer, float *values) {
    drawer->backend->read_values(drawer, values);
}
