// Blends an overlay's triangles over the output. Here y runs down.
#include "overlay/overlay_state.h"
#include "raster/coverage.h"
#include "stage/cpu/screen.h"

typedef struct overlaying {
    screen to;
    const overlay *sheet;
    const triangle *shapes;
    const pixel_box *boxes;
} overlaying;

// Between the four nearest pixels, as OpenGL's linear filter does. `x` and `y` are in pixels.
static w4 sample_picture(const image *picture, wfloat x, wfloat y) {
    x = w_clamp(x - 0.5f, 0, (float)picture->width - 1);
    y = w_clamp(y - 0.5f, 0, (float)picture->height - 1);
    const wint left = w_truncate(x), top = w_truncate(y);
    const wfloat across = x - w_from_int(left), down = y - w_from_int(top);
    w4 sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        uint32_t texels[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            const int column = mini((int)wi_lane(left, lane) + corner % 2, picture->width - 1);
            const int row = mini((int)wi_lane(top, lane) + corner / 2, picture->height - 1);
            memcpy(&texels[lane],
                   picture->pixels + 4 * ((size_t)row * (size_t)picture->width + (size_t)column),
                   4);
        }
        const wint bytes = wi_load(texels);
        const wfloat weight = (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down);
        sum.rgb.x += weight * w_from_byte(bytes, 0);
        sum.rgb.y += weight * w_from_byte(bytes, 1);
        sum.rgb.z += weight * w_from_byte(bytes, 2);
        sum.a += weight * w_from_byte(bytes, 3);
    }
    return sum;
}

static void blend_triangle(const overlaying *self, const tile *where, uint32_t index,
                           uint32_t *pixels) {
    local_triangle shape;
    if (!triangle_near(&shape, &self->shapes[index], where->left, where->bottom, TILE_SIDE)) {
        return;
    }
    const image *picture = self->sheet->vertices[3 * index].picture;
    float values[3][6];
    for (uint32_t i = 0; i < 3; i++) {
        const overlay_vertex *from = &self->sheet->vertices[3 * index + i];
        for (int c = 0; c < 4; c++) {
            values[i][c] = (float)from->rgba[c] / 255;
        }
        values[i][4] = from->u * (float)(picture ? picture->width : LETTERS_WIDTH);
        values[i][5] = from->v * (float)(picture ? picture->height : LETTERS_HEIGHT);
    }
    const float *const corners[3] = {values[0], values[1], values[2]};
    const bool is_letter = values[0][4] + values[1][4] + values[2][4] > 0;
    const pixel_box box = box_in_tile(self->boxes[index], where);

    EACH_IN_BOX(at, box) {
        const w3 weights = weights_at(&shape, w_in_tile(at));
        const wint covers = is_inside(&shape, weights);
        if (!w_any(covers)) {
            continue;
        }
        const w3 share = shares_of(&shape, weights).here;
        wfloat alpha = w_where(covers, blend_corners(corners, 3, share));
        w3 rgb = blend_vectors(corners, 0, share);
        if (picture) {
            const w4 texel = sample_picture(picture, blend_corners(corners, 4, share),
                                            blend_corners(corners, 5, share));
            rgb = texel.rgb;
            alpha *= texel.a;
        } else if (is_letter) {
            const wint x =
                w_truncate(w_clamp(blend_corners(corners, 4, share), 0, LETTERS_WIDTH - 1));
            const wint y =
                w_truncate(w_clamp(blend_corners(corners, 5, share), 0, LETTERS_HEIGHT - 1));
            float inks[LANES];
            for (int lane = 0; lane < LANES; lane++) {
                inks[lane] = self->sheet->letters[wi_lane(y, lane)][wi_lane(x, lane)];
            }
            alpha *= w_load(inks) * (1.0f / 255);
        }
        wi_store(pixels + at, w_to_pixel(w3_lerp(w_from_pixel(wi_load(pixels + at)), rgb, alpha)));
    }
}

static void draw_tile(void *job, const tile *where) {
    const overlaying *self = job;
    if (where->item_count == 0) {
        return;
    }
    uint32_t *corner =
        self->to.pixels + (size_t)where->bottom * (size_t)self->to.stride + where->left;
    uint32_t rows[TILE_PIXELS] = {0}, pixels[TILE_PIXELS];
    for (int y = 0; y < where->height; y++) {
        memcpy(rows + y * TILE_SIDE, corner + y * self->to.stride,
               sizeof(uint32_t) * (size_t)where->width);
    }
    tile_from_rows(pixels, rows);
    for (size_t i = 0; i < where->item_count; i++) {
        blend_triangle(self, where, where->items[i], pixels);
    }
    tile_to_rows(pixels, rows);
    for (int y = 0; y < where->height; y++) {
        memcpy(corner + y * self->to.stride, rows + y * TILE_SIDE,
               sizeof(uint32_t) * (size_t)where->width);
    }
}

bool KERNEL(lay_overlay)(workshop *self, const overlay *sheet) {
    const size_t count = (size_t)sheet->count / 3;
    const viewport view = {.width = self->output.width, .height = self->output.height};
    triangle *shapes =
        scratch_fit(&self->overlay_room, (sizeof(triangle) + sizeof(pixel_box)) * count);
    if (!shapes) {
        return false;
    }
    pixel_box *boxes = (pixel_box *)(shapes + count);
    for (size_t i = 0; i < count; i++) {
        const overlay_vertex *three = sheet->vertices + 3 * i;
        const projected corners[3] = {{three[0].x, three[0].y, 0, 1},
                                      {three[1].x, three[1].y, 0, 1},
                                      {three[2].x, three[2].y, 0, 1}};
        boxes[i] = triangle_set_up(&shapes[i], corners, &view, false);
    }
    return tiles_draw(&self->pass.bins, &self->tasks,
                      &(tiled_work){view.width, view.height, boxes, count, draw_tile,
                                    &(overlaying){self->output, sheet, shapes, boxes}});
}
