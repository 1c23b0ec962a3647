// Text and shapes over the picture. Positions are in pixels from the top left.
#ifndef STAGE_OVERLAY_H
#define STAGE_OVERLAY_H

#include "base/maths.h"
#include "image/image.h"

typedef struct overlay overlay;

typedef struct text_metrics {
    float advance, line; // The font has a fixed width.
} text_metrics;

typedef enum text_size {
    TEXT_NORMAL,
    TEXT_SMALL,
    TEXT_LARGE,
    TEXT_SIZE_COUNT
} text_size;

overlay *overlay_create(void);
void overlay_destroy(overlay *old);

// Starts a new overlay, with the font made sharp for this height in pixels.
text_metrics overlay_begin(overlay *sheet, float font_height);

// For the text that follows. A new overlay starts with the normal size.
text_metrics overlay_use_size(overlay *sheet, text_size size);

// Colours are 0xRRGGBBAA.
void overlay_box(overlay *sheet, float x, float y, float width, float height, uint32_t rgba);
void overlay_rounded_box(overlay *sheet, float x, float y, float width, float height, float radius,
                         uint32_t rgba);
void overlay_gradient(overlay *sheet, float x, float y, float width, float height, uint32_t left,
                      uint32_t right);
void overlay_triangle(overlay *sheet, const float x[3], const float y[3], uint32_t rgba);

// A straight line with smooth edges.
void overlay_line(overlay *sheet, float x0, float y0, float x1, float y1, float width,
                  uint32_t rgba);

// Draws at most `max_letters` of UTF-8 text, ending with dots if there is more.
void overlay_text(overlay *sheet, float x, float y, int max_letters, uint32_t rgba,
                  const char *text);
int overlay_count_letters(const char *text);

// Stretches a part of a picture over a box. `part` is its left, top, right and bottom, from 0 to 1;
// null is all of it. The picture must last until the overlay is drawn.
void overlay_picture(overlay *sheet, float x, float y, float width, float height,
                     const image *picture, const float part[4]);

#endif
