#include "render/hair_list.h"

#include <string.h>

#define CHEAPEST_SHARE 0.06f // Of the hairs.

// Optical depths in front of a piece, between which ever fewer of its hairs are drawn.
#define ALL_SHOW_UNTIL 2.5f
#define NONE_SHOW_FROM 5.0f

#define STRAIGHT_WITHIN 0.6f // Pixels.

enum {
    COVER_SIDE = 64
};

// How much hair lies in front, as the eye sees it. Places are tangents, to the right and up.
typedef struct cover {
    const lens *camera;
    float low[2], per_cell, straight_within;
    float depths[COVER_SIDE + 3][COVER_SIDE + 3]; // With a border.
} cover;

// Its z is 1 over the depth.
static v3 seen_at(const lens *camera, v3 in_world) {
    const v3 offset = v3_sub(in_world, camera->eye);
    const float per_depth = 1 / maxf(v3_dot(offset, camera->forward), 1e-6f);
    return v3_scale((v3){v3_dot(offset, camera->right), v3_dot(offset, camera->up), 1}, per_depth);
}

static void fit_cover(cover *made, const soot_hair_batch *batch) {
    const lens *camera = made->camera;
    bounds box = bounds_empty();
    for (int i = 0; i < 8; i++) {
        const v3 corner = {i & 1 ? batch->low.x : batch->high.x,
                           i & 2 ? batch->low.y : batch->high.y,
                           i & 4 ? batch->low.z : batch->high.z};
        box = bounds_including(box, seen_at(camera, corner));
    }
    const v3 view = {1.1f * camera->tan_half_fov[0], 1.1f * camera->tan_half_fov[1], INFINITY};
    box = (bounds){v3_max(box.low, v3_scale(view, -1)), v3_min(box.high, view)};
    const float side = maxf(box.high.x - box.low.x, box.high.y - box.low.y);
    made->per_cell = 1 / maxf(side / (COVER_SIDE - 1), batch->spacing * box.low.z + 1e-9f);
    made->low[0] = box.low.x;
    made->low[1] = box.low.y;
    memset(made->depths, 0, sizeof made->depths);
}

// A piece's course through the cells.
typedef struct course {
    float x, y, step[2];
    int steps;
    float area; // That each step covers, for each metre of the hair's width.
} course;

static course course_of(const cover *over, const soot_wisp_point *ends, int span) {
    const v3 from = v3_scale(seen_at(over->camera, ends[0].position), over->per_cell);
    const v3 line =
        v3_sub(v3_scale(seen_at(over->camera, ends[span].position), over->per_cell), from);
    const float cells = minf(sqrtf(line.x * line.x + line.y * line.y), COVER_SIDE);
    const int steps = (int)(0.7f * cells) + 1;
    const v3 step = v3_scale(line, 1 / (float)steps);
    return (course){from.x - over->low[0] * over->per_cell + 0.5f * step.x,
                    from.y - over->low[1] * over->per_cell + 0.5f * step.y,
                    {step.x, step.y},
                    steps,
                    cells / (float)steps * from.z};
}

static float place_along(float start, float step, int number) {
    return clampf(start + step * (float)number, 0, COVER_SIDE - 1);
}

// Hairs clump, and leave gaps. So it is the least in the cells that it crosses, and beside those.
static float depth_before(const cover *self, const course *piece) {
    float least = INFINITY;
    for (int i = 0; i < piece->steps; i++) {
        const int x = (int)place_along(piece->x, piece->step[0], i);
        const float(*rows)[COVER_SIDE + 3] =
            self->depths + (int)place_along(piece->y, piece->step[1], i);
        const float within =
            minf(minf(rows[1][x + 1], rows[1][x + 2]), minf(rows[2][x + 1], rows[2][x + 2]));
        const float beside =
            minf(minf(rows[0][x], rows[3][x + 3]), minf(rows[3][x], rows[0][x + 3]));
        least = minf(minf(within, 4 * beside), least);
    }
    return least;
}

static void add_piece(cover *self, const course *piece, float width) {
    const float area = minf(piece->area * width, 4);
    for (int i = 0; i < piece->steps; i++) {
        const float x = place_along(piece->x, piece->step[0], i),
                    y = place_along(piece->y, piece->step[1], i);
        const float across = x - (float)(int)x, upward = y - (float)(int)y;
        for (int row = 0; row < 2; row++) {
            float *pair = &self->depths[(int)y + 1 + row][(int)x + 1];
            const float share = area * (row ? upward : 1 - upward);
            pair[0] += share * (1 - across);
            pair[1] += share * across;
        }
    }
}

// How many points a piece runs on for. Of two that look straight, the first stands for both.
static int span_of(const cover *over, const soot_wisp_point *line, int first, int points) {
    const soot_wisp_point *three = line + (first & -2);
    if ((first | 1) + 1 >= points) {
        return 1;
    }
    const v3 middle = v3_lerp(three[0].position, three[2].position, 0.5f),
             off = v3_sub(three[1].position, middle);
    const float allowed =
        over->straight_within * v3_dot(v3_sub(middle, over->camera->eye), over->camera->forward);
    const float along = v3_dot(off, over->camera->forward);
    return v3_dot(off, off) - along * along > allowed * allowed ? 1 : first % 2 == 0 ? 2 : 0;
}

// They are found from the front, and so written backward from `end`.
static void list_segments(drawn_hair *layer, const shown_frame *shown, hair_segment *end) {
    const soot_hair_batch *batch = layer->batch;
    const float all = (float)layer->hairs_per_wisp;
    cover in_front = {.camera = &shown->camera,
                      .straight_within = STRAIGHT_WITHIN * 2 * shown->camera.tan_half_height /
                                         (float)shown->def.height};
    fit_cover(&in_front, batch);

    hair_segment *next = end;
    for (int i = batch->piece_count - 1; i >= 0; i--) {
        const soot_hair_piece piece = batch->pieces[i];
        const soot_wisp_point *wisp = batch->wisps + piece.wisp * batch->points;
        const int span = span_of(&in_front, wisp, piece.first_point, batch->points);
        if (span == 0) {
            continue;
        }
        const course line = course_of(&in_front, wisp + piece.first_point, span);
        const float share =
            (NONE_SHOW_FROM - depth_before(&in_front, &line)) / (NONE_SHOW_FROM - ALL_SHOW_UNTIL);
        const uint16_t count = (uint16_t)clampf(all * share + 0.9f, 0, all);
        if (count > 0) {
            const float taper =
                1 - 0.9f * smoothstep(0.6f, 0.95f,
                                      (float)piece.first_point / (float)(batch->points - 1));
            add_piece(&in_front, &line, (float)count * layer->width * taper * batch->color[3]);
        }
        for (uint16_t hair = count; hair-- > 0;) {
            *--next = (hair_segment){piece.wisp, piece.first_point, hair,
                                     (uint16_t)(piece.first_point + span)};
        }
    }
    layer->segments = next;
    layer->segment_count = (int)(end - next);
}

static drawn_hair plan_layer(const soot_hair_batch *batch, const lighting *lights, float economy) {
    if (batch->technique == SOOT_HAIR_LINES) {
        // A line cannot widen to stand for others, so they are thinned only as a last resort.
        economy = maxf(2 * economy - 1, 0);
    }
    const float all = (float)batch->hairs_per_wisp;
    const float drawn = clampf(roundf(all * powf(CHEAPEST_SHARE, economy)), 1, UINT16_MAX);
    return (drawn_hair){.batch = batch,
                        .hairs_per_wisp = (int)drawn,
                        .width = batch->width * powf(all / drawn, 0.8f),
                        .head = lighting_head_of(lights, batch)};
}

static size_t most_segments(const drawn_hair *layer) {
    return layer->batch->technique == SOOT_HAIR_RIBBONS
               ? (size_t)layer->batch->piece_count * (size_t)layer->hairs_per_wisp
               : 0;
}

bool hair_list_fill(hair_list *list, const shown_frame *shown, const lighting *lights) {
    const soot_frame *frame = &shown->frame;
    size_t total = 0;
    list->count = 0;
    list->layers = SCRATCH_ARRAY(&list->layer_room, drawn_hair, frame->hair_count);
    for (size_t i = 0; list->layers && i < frame->hair_count; i++) {
        if (frame->hair[i].wisp_count > 0) {
            list->layers[list->count] = plan_layer(&frame->hair[i], lights, shown->def.economy);
            total += most_segments(&list->layers[list->count++]);
        }
    }
    hair_segment *end = SCRATCH_ARRAY(&list->segment_room, hair_segment, total);
    for (int i = 0; end && i < list->count; i++) {
        if (most_segments(&list->layers[i]) > 0) {
            end += most_segments(&list->layers[i]);
            list_segments(&list->layers[i], shown, end);
        }
    }
    return list->layers && end;
}

void hair_list_free(hair_list *old) {
    scratch_free(&old->layer_room);
    scratch_free(&old->segment_room);
}
