#include "raster/triangle.h"

viewport viewport_of(const float to_clip[16], int width, int height, bool is_reversed) {
    viewport made = {.width = width, .height = height, .nearest = is_reversed ? -1.0f : 0.0f};
    const float scales[3] = {0.5f * (float)width, 0.5f * (float)height, is_reversed ? -0.5f : 0.5f};
    for (int i = 0; i < 16; i++) {
        made.matrix[i] = i % 4 == 3 ? to_clip[i] : scales[i % 4] * (to_clip[i] + to_clip[i | 3]);
    }
    return made;
}

static bounds including(bounds box, float x, float y, float w) {
    const float per_w = 1 / maxf(w, 1e-20f);
    return bounds_including(box, (v3){x * per_w, y * per_w, 0});
}

// Around the part of it that is beyond the near plane.
static pixel_box find_box(const projected corners[3], const viewport *view) {
    bounds box = bounds_empty();
    for (int i = 0; i < 3; i++) {
        const projected from = corners[i], to = corners[i == 2 ? 0 : i + 1];
        const float here = from.z - view->nearest * from.w, there = to.z - view->nearest * to.w;
        if (here >= 0) {
            box = including(box, from.x, from.y, from.w);
        }
        if ((here >= 0) != (there >= 0)) {
            const float share = here / (here - there);
            box = including(box, lerp(from.x, to.x, share), lerp(from.y, to.y, share),
                            lerp(from.w, to.w, share));
        }
    }
    box = bounds_grown(box, view->margin + 0.01f);
    return box_within(box.low.x, box.low.y, box.high.x, box.high.y, view->width, view->height);
}

bool triangle_find_planes(triangle *made, const projected corners[3], bool fronts_only) {
    double rows[3][3], depth[3] = {0};
    for (int i = 0; i < 3; i++) {
        const projected a = corners[(i + 1) % 3], b = corners[(i + 2) % 3];
        rows[i][0] = (double)a.y * b.w - (double)a.w * b.y;
        rows[i][1] = (double)a.w * b.x - (double)a.x * b.w;
        rows[i][2] = (double)a.x * b.y - (double)a.y * b.x;
        for (int k = 0; k < 3; k++) {
            depth[k] += corners[i].z * rows[i][k];
        }
    }
    const double volume =
        corners[0].x * rows[0][0] + corners[0].y * rows[0][1] + corners[0].w * rows[0][2];
    if (!(fronts_only ? volume > 1e-30 : fabs(volume) > 1e-30) || !(fabs(volume) < 1e36)) {
        return false;
    }

    const double side = volume > 0 ? 1 : -1, per_volume = 1 / volume;
    for (int i = 0; i < 3; i++) {
        made->planes[i] = (screen_plane){(float)(side * rows[i][0]), (float)(side * rows[i][1]),
                                         side * rows[i][2]};
    }
    made->planes[DEPTH_PLANE] = (screen_plane){
        (float)(depth[0] * per_volume), (float)(depth[1] * per_volume), depth[2] * per_volume};
    return true;
}

pixel_box triangle_set_up(triangle *made, const projected corners[3], const viewport *view,
                          bool fronts_only) {
    return triangle_find_planes(made, corners, fronts_only) ? find_box(corners, view)
                                                            : (pixel_box){0};
}
