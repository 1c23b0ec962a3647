// Trims each frame to what it shows, and packs them all into smaller sheets.
#include "app/bake/bake.h"

#include <stb_rect_pack.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTHS_TRIED = 16
};

static uint8_t *pixel_in(const image *sheet, const int corner[2], int x, int y) {
    return sheet->pixels +
           4 * ((size_t)(corner[1] + y) * (size_t)sheet->width + (size_t)(corner[0] + x));
}

// It keeps the gutter, and whole texels of the mipmaps that are clean.
static void trim(const bake_plan *plan, const image *sheet, int unit, bake_frame *frame) {
    int low[2] = {plan->cell[0], plan->cell[1]}, high[2] = {0, 0};
    for (int i = 0; i < plan->cell[0] * plan->cell[1]; i++) {
        const int place[2] = {i % plan->cell[0], i / plan->cell[0]};
        const uint8_t *pixel = pixel_in(sheet, frame->corner, place[0], place[1]);
        const bool shows =
            pixel[3] > 0 || (image_is_premultiplied(sheet) && (pixel[0] | pixel[1] | pixel[2]) > 0);
        for (int axis = 0; shows && axis < 2; axis++) {
            low[axis] = mini(low[axis], place[axis] - plan->asked.gutter);
            high[axis] = maxi(high[axis], place[axis] + 1 + plan->asked.gutter);
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        frame->offset[axis] = low[axis] < high[axis] ? low[axis] / unit * unit : 0;
        frame->size[axis] = (maxi(high[axis], 1) + unit - 1) / unit * unit - frame->offset[axis];
        frame->corner[axis] += frame->offset[axis];
    }
}

// Returns the height that they take. All is counted in units.
static int pack_in_width(stbrp_rect *boxes, int count, int width, stbrp_node *nodes) {
    stbrp_context packer;
    stbrp_init_target(&packer, width, IMAGE_MAX_SIDE, nodes, width);
    int height = stbrp_pack_rects(&packer, boxes, count) ? 0 : IMAGE_MAX_SIDE;
    for (int i = 0; i < count; i++) {
        height = maxi(height, boxes[i].was_packed ? boxes[i].y + boxes[i].h : 0);
    }
    return height;
}

// The longer side is kept as short as it can be.
static void pack(stbrp_rect *boxes, int count, int widest, stbrp_node *nodes, int size[2]) {
    double area = 0;
    int narrowest = 0;
    for (int i = 0; i < count; i++) {
        area += boxes[i].w * boxes[i].h;
        narrowest = maxi(narrowest, boxes[i].w);
    }
    size[0] = size[1] = IMAGE_MAX_SIDE;
    for (int i = 0; i <= WIDTHS_TRIED; i++) {
        const int width = i == WIDTHS_TRIED
                              ? widest
                              : clampi((int)(sqrt(area) * (1 + 0.02 * i)), narrowest, widest);
        const int height = pack_in_width(boxes, count, width, nodes);
        if (i == 0 || maxi(width, height) < maxi(size[0], size[1])) {
            size[0] = width;
            size[1] = height;
        }
    }
    pack_in_width(boxes, count, size[0], nodes);
}

static bool move_frames(image *sheet, const bake_frame *frames, const stbrp_rect *boxes, int count,
                        int unit, const int size[2]) {
    image packed = *sheet;
    packed.width = size[0] * unit;
    packed.height = size[1] * unit;
    packed.pixels = calloc((size_t)packed.width * (size_t)packed.height, 4);
    if (!packed.pixels) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const int corner[2] = {boxes[i].x * unit, boxes[i].y * unit};
        for (int y = 0; y < frames[i].size[1]; y++) {
            memcpy(pixel_in(&packed, corner, 0, y), pixel_in(sheet, frames[i].corner, 0, y),
                   4 * (size_t)frames[i].size[0]);
        }
    }
    free(sheet->pixels);
    *sheet = packed;
    return true;
}

static bool trim_and_pack(const bake_plan *plan, bake_sheets *sheets, stbrp_rect *boxes,
                          stbrp_node *nodes) {
    const int unit = 1 << clean_mip_level(plan);
    for (int i = 0; i < plan->frames; i++) {
        bake_frame *frame = &sheets->frames[i];
        trim(plan, &sheets->images[SHEET_COLOR], unit, frame);
        boxes[i] = (stbrp_rect){.w = frame->size[0] / unit, .h = frame->size[1] / unit};
    }

    int size[2];
    pack(boxes, plan->frames, plan->asked.size[0] / unit, nodes, size);
    for (int kind = 0; kind < SHEET_KIND_COUNT; kind++) {
        if (plan->asked.wanted[kind] &&
            !move_frames(&sheets->images[kind], sheets->frames, boxes, plan->frames, unit, size)) {
            return false;
        }
    }
    for (int i = 0; i < plan->frames; i++) {
        sheets->frames[i].corner[0] = boxes[i].x * unit;
        sheets->frames[i].corner[1] = boxes[i].y * unit;
    }
    return true;
}

bool bake_arrange(const bake_plan *plan, bake_sheets *sheets, error *problem) {
    const int columns = plan->asked.grid[0];
    for (int i = 0; i < plan->frames; i++) {
        sheets->frames[i] =
            (bake_frame){.corner = {i % columns * plan->cell[0], i / columns * plan->cell[1]},
                         .size = {plan->cell[0], plan->cell[1]}};
    }
    if (!plan->asked.pack) {
        return true;
    }
    stbrp_rect *boxes = calloc(MOST_CELLS, sizeof *boxes);
    stbrp_node *nodes = calloc((size_t)plan->asked.size[0], sizeof *nodes);
    const bool ok = boxes && nodes && trim_and_pack(plan, sheets, boxes, nodes);
    free(boxes);
    free(nodes);
    return ok || fail_plainly(problem, SOOT_NO_MEMORY);
}
