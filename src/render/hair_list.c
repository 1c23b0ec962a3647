#include "render/hair_list.h"

#include <string.h>

#define CHEAPEST_SHARE 0.06f // Of the hairs.

// Optical depths. Hairs clump, so a gap may show what lies behind more than its mean would suggest.
#define ALL_SHOW_UNTIL 3.0f
#define HALVING_DEPTH 3.0f

enum {
    COVER_SIDE = 64
};

// How much hair lies in front, as the eye sees it. Places are tangents, to the right and up.
typedef struct cover {
    const lens *camera;
    float low[2], per_cell;
    float depths[COVER_SIDE + 1][COVER_SIDE + 1];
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

// Returns the least depth that lay in front of the piece.
static float add_piece(cover *self, const soot_wisp_point *ends, float width) {
    const v3 from = seen_at(self->camera, ends[0].position);
    const v3 line = v3_sub(seen_at(self->camera, ends[1].position), from);
    const float cells = minf(sqrtf(line.x * line.x + line.y * line.y) * self->per_cell, COVER_SIDE);
    const int steps = (int)(0.7f * cells) + 1;
    const float area = cells / (float)steps * minf(width * from.z * self->per_cell, 4);

    float least = INFINITY;
    for (int step = 0; step < steps; step++) {
        const v3 at = v3_add_scaled(from, line, ((float)step + 0.5f) / (float)steps);
        const float x = clampf((at.x - self->low[0]) * self->per_cell, 0, COVER_SIDE - 1);
        const float y = clampf((at.y - self->low[1]) * self->per_cell, 0, COVER_SIDE - 1);
        const float across = x - (float)(int)x, upward = y - (float)(int)y;
        for (int row = 0; row < 2; row++) {
            float *pair = &self->depths[(int)y + row][(int)x];
            const float share = area * (row ? upward : 1 - upward);
            least = minf(least, minf(pair[0], pair[1]));
            pair[0] += share * (1 - across);
            pair[1] += share * across;
        }
    }
    return least;
}

// They are found from the front, and so written backward from `end`.
static void list_segments(drawn_hair *layer, const lens *camera, hair_segment *end) {
    const soot_hair_batch *batch = layer->batch;
    const float all = (float)layer->hairs_per_wisp;
    cover in_front = {.camera = camera};
    fit_cover(&in_front, batch);

    hair_segment *next = end;
    for (int i = batch->piece_count - 1; i >= 0; i--) {
        const soot_hair_piece piece = batch->pieces[i];
        const float depth =
            add_piece(&in_front, batch->wisps + piece.wisp * batch->points + piece.first_point,
                      all * layer->width * batch->color[3]);
        const float excess = maxf(depth - ALL_SHOW_UNTIL, 0) / HALVING_DEPTH;
        const uint16_t among = (uint16_t)clampf(all / (1 + excess) + 0.5f, 1, all);
        for (uint16_t hair = among; hair-- > 0;) {
            *--next = (hair_segment){piece.wisp, piece.first_point, hair, among};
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
            list_segments(&list->layers[i], &shown->camera, end);
        }
    }
    return list->layers && end;
}

void hair_list_free(hair_list *old) {
    scratch_free(&old->layer_room);
    scratch_free(&old->segment_room);
}
