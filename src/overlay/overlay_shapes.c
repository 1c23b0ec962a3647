// Shapes for the overlay. A slanting edge is made smooth by a strip that fades over one pixel.
#include "overlay/overlay_state.h"

enum {
    ARC_POINTS = 6,
    OUTLINE_POINTS = 4 * ARC_POINTS
};

static uint32_t cleared(uint32_t rgba) {
    return rgba & 0xffffff00U;
}

void overlay_gradient(overlay *sheet, float x, float y, float width, float height, uint32_t left,
                      uint32_t right) {
    const overlay_vertex corners[] = {
        overlay_corner(x, y, left), overlay_corner(x + width, y, right),
        overlay_corner(x + width, y + height, right), overlay_corner(x, y + height, left)};
    overlay_add(sheet, corners, 4);
}

void overlay_box(overlay *sheet, float x, float y, float width, float height, uint32_t rgba) {
    overlay_gradient(sheet, x, y, width, height, rgba, rgba);
}

void overlay_picture(overlay *sheet, float x, float y, float width, float height,
                     const image *picture, const float part[4]) {
    static const float whole[4] = {0, 0, 1, 1};
    part = part ? part : whole;
    overlay_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const bool right = i == 1 || i == 2, bottom = i >= 2;
        corners[i] = overlay_corner(right ? x + width : x, bottom ? y + height : y, 0xffffffffU);
        corners[i].u = part[right ? 2 : 0];
        corners[i].v = part[bottom ? 3 : 1];
        corners[i].picture = picture;
    }
    overlay_add(sheet, corners, picture->pixels ? 4 : 0);
}

void overlay_rounded_box(overlay *sheet, float x, float y, float width, float height, float radius,
                         uint32_t rgba) {
    if (!(width > 0 && height > 0)) {
        return;
    }
    radius = clampf(radius, 0.5f, minf(width, height) / 2);

    overlay_vertex inner[OUTLINE_POINTS], outer[OUTLINE_POINTS];
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        const int corner = i / ARC_POINTS; // Clockwise from the lower right.
        const float turns = ((float)corner + (float)(i % ARC_POINTS) / (ARC_POINTS - 1)) / 4;
        const float centre_x = corner == 0 || corner == 3 ? x + width - radius : x + radius;
        const float centre_y = corner < 2 ? y + height - radius : y + radius;
        const float across = cos_turns(turns), down = sin_turns(turns);
        inner[i] = overlay_corner(centre_x + across * (radius - 0.5f),
                                  centre_y + down * (radius - 0.5f), rgba);
        outer[i] = overlay_corner(centre_x + across * (radius + 0.5f),
                                  centre_y + down * (radius + 0.5f), cleared(rgba));
    }

    overlay_add(sheet, inner, OUTLINE_POINTS);
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        const int next = (i + 1) % OUTLINE_POINTS;
        overlay_add(sheet, (overlay_vertex[]){inner[i], outer[i], outer[next], inner[next]}, 4);
    }
}

void overlay_line(overlay *sheet, float x0, float y0, float x1, float y1, float width,
                  uint32_t rgba) {
    const float length = hypotf(x1 - x0, y1 - y0);
    if (!isfinite(length) || length == 0) {
        return;
    }

    const float across_x = (y0 - y1) / length, across_y = (x1 - x0) / length;
    const float core = maxf(0.5f * width - 0.5f, 0);
    const float offsets[] = {-core - 1, -core, core, core + 1};
    const uint32_t colors[] = {cleared(rgba), rgba, rgba, cleared(rgba)};
    for (int i = 0; i < 3; i++) {
        const float a = offsets[i], b = offsets[i + 1];
        const overlay_vertex corners[] = {
            overlay_corner(x0 + a * across_x, y0 + a * across_y, colors[i]),
            overlay_corner(x1 + a * across_x, y1 + a * across_y, colors[i]),
            overlay_corner(x1 + b * across_x, y1 + b * across_y, colors[i + 1]),
            overlay_corner(x0 + b * across_x, y0 + b * across_y, colors[i + 1])};
        overlay_add(sheet, corners, 4);
    }
}

void overlay_triangle(overlay *sheet, const float x[3], const float y[3], uint32_t rgba) {
    overlay_vertex corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = overlay_corner(x[i], y[i], rgba);
        overlay_line(sheet, x[i], y[i], x[(i + 1) % 3], y[(i + 1) % 3], 1, rgba);
    }
    overlay_add(sheet, corners, 3);
}
