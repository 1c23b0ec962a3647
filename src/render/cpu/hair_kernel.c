// The answers to hair that is finer than a pixel, as in render/gl/hair_techniques.c.
#include "render/cpu/hair.h"

enum {
    PEELS = 8,
    FETCH_AHEAD = 4
};

typedef struct hair_tile {
    const seen_hair *seen;
    const tile *where;
    float stage[TILE_PIXELS]; // The farthest of the host's samples.

    // Where one of its solids ends within a pixel: how deep that is, and the share that it covers.
    float edge[TILE_PIXELS], covered[TILE_PIXELS];
} hair_tile;

// The nearest hair at one sample of each pixel.
typedef struct nearest_hair {
    float color[3][TILE_PIXELS], alpha[TILE_PIXELS], depth[TILE_PIXELS];
} nearest_hair;

WIDE pixel_box next_box(const hair_tile *into, size_t index) {
    const seen_hair *seen = into->seen;
    const tile *where = into->where;
    if (index + 2 * FETCH_AHEAD < where->item_count) {
        const seen_segment *soon = &seen->segments[where->items[index + FETCH_AHEAD]];
        __builtin_prefetch(&seen->segments[where->items[index + 2 * FETCH_AHEAD]]);
        __builtin_prefetch(&seen->boxes[where->items[index + 2 * FETCH_AHEAD]]);
        __builtin_prefetch(&seen->points[soon->from]);
        __builtin_prefetch(&seen->points[soon->to]);
    }
    return box_in_tile(seen->boxes[where->items[index]], where);
}

// In the order that they come, and only beyond the depths `from`, unless that is null.
WIDE void blend_ribbons(const hair_tile *into, layer_tile *light, const float *from) {
    for (size_t i = 0; i < into->where->item_count; i++) {
        const pixel_box box = next_box(into, i);
        const ribbon each = ribbon_of(into->seen, into->where->items[i], (float)into->where->left,
                                      (float)into->where->bottom);
        const float reach = maxf(each.reach[0], each.reach[1]),
                    nearest = minf(each.from->depth, each.to->depth);
        uint16_t open[TILE_PIXELS / LANES];
        int count = 0;
        EACH_IN_BOX(at, box) {
            const w2 middle = w_in_tile(at);
            const wfloat aside =
                (middle.x - each.x) * each.aside[0] + (middle.y - each.y) * each.aside[1];
            open[count] = (uint16_t)at;
            count += w_any(w_below(w_abs(aside), reach) & w_above(w_load(light->through + at), 0) &
                           ~w_below(w_load(into->stage + at), nearest));
        }
        for (int k = 0; k < count; k++) {
            const int at = open[k];
            const ribbon_pixels found = ribbon_at(&each, at, true);
            wint live = found.is_inside & ~w_less(w_load(into->stage + at), found.depth);
            live &= from ? w_less(w_load(from + at), found.depth) : live;
            const wfloat through = w_load(light->through + at);
            const wfloat hidden =
                w_where(w_less(w_load(into->edge + at), found.depth), w_load(into->covered + at));
            const wfloat weight = w_where(live, found.alpha * share_to_take(through));
            add_share(light, at, ribbon_color(&each, found.share),
                      w_min(weight, w_positive(through - hidden)), w_all(1));
        }
    }
}

// A line covers one pixel of each row or each column. Its alpha is its direction, as an angle
// above 1.
static void make_line(ribbon *each) {
    const float angle = w_lane(w_angle(w_all(-each->aside[0]), w_all(each->aside[1])), 0);
    each->reach[0] = each->reach[1] = 0.5f * maxf(fabsf(each->aside[0]), fabsf(each->aside[1]));
    each->alpha[0] = each->alpha[1] = 1 + (angle < 0 ? angle + PI : angle);
}

static void find_nearest(const hair_tile *into, nearest_hair *found, const float offset[2],
                         const float *from) {
    const soot_hair_technique technique = into->seen->layer->batch->technique;
    memset(found, 0, offsetof(nearest_hair, depth));
    memcpy(found->depth, into->stage, sizeof found->depth);
    for (size_t i = 0; i < into->where->item_count; i++) {
        const pixel_box box = next_box(into, i);
        ribbon each =
            ribbon_of(into->seen, into->where->items[i], (float)into->where->left + offset[0],
                      (float)into->where->bottom + offset[1]);
        if (technique == SOOT_HAIR_LINES || technique == SOOT_HAIR_BLURRED) {
            make_line(&each);
        }
        EACH_IN_BOX(at, box) {
            const ribbon_pixels here = ribbon_at(&each, at, into->seen->is_soft);
            wint wins = here.is_inside & w_less(here.depth, w_load(found->depth + at));
            wins &= from ? w_less(w_load(from + at), here.depth) : wins;
            if (w_any(wins)) {
                float *color = found->color[0] + at;
                w3_store_planes(color, TILE_PIXELS,
                                w3_select(wins, ribbon_color(&each, here.share),
                                          w3_load_planes(color, TILE_PIXELS)));
                w_store(found->alpha + at, w_select(wins, here.alpha, w_load(found->alpha + at)));
                w_store(found->depth + at, w_select(wins, here.depth, w_load(found->depth + at)));
            }
        }
    }
}

// The nearest fragments are put in order, and the rest are blended as they come.
static void draw_peeled(const hair_tile *into, layer_tile *light) {
    nearest_hair found;
    float before[TILE_PIXELS];
    for (int peel = 0; peel < PEELS; peel++) {
        find_nearest(into, &found, (const float[2]){0}, peel > 0 ? before : NULL);
        memcpy(before, found.depth, sizeof before);
        for (int at = 0; at < TILE_PIXELS; at += LANES) {
            slip_under(light, at, wi_all(~0U),
                       w4_scale((w4){w3_load_planes(found.color[0] + at, TILE_PIXELS), w_all(1)},
                                w_load(found.alpha + at)));
        }
    }
    blend_ribbons(into, light, before);
}

static void draw_solid(const hair_tile *into, layer_tile *light, soot_hair_technique technique) {
    static const float quarters[4][2] = {{-0.25f, -0.25f},
                                         {0.25f, -0.25f},
                                         {-0.25f, 0.25f},
                                         {0.25f, 0.25f}},
                       middle[1][2];
    const bool has_samples = technique == SOOT_HAIR_MSAA || technique == SOOT_HAIR_SUPERSAMPLED;
    const float(*offsets)[2] = !has_samples                  ? middle
                               : technique == SOOT_HAIR_MSAA ? sample_offsets
                                                             : quarters;
    for (int sample = 0; sample < (has_samples ? 4 : 1); sample++) {
        nearest_hair found;
        find_nearest(into, &found, offsets[sample], NULL);
        for (int at = 0; at < TILE_PIXELS; at += LANES) {
            const wfloat alpha = w_load(found.alpha + at);
            const wfloat share = w_where(w_less(w_load(found.depth + at), w_load(into->stage + at)),
                                         w_all(has_samples ? 0.25f : 1));
            w3_store_planes(light->color[0] + at, TILE_PIXELS,
                            w3_add_scaled(w3_load_planes(light->color[0] + at, TILE_PIXELS),
                                          w3_load_planes(found.color[0] + at, TILE_PIXELS), share));
            w_store(light->through + at,
                    technique == SOOT_HAIR_BLURRED ? alpha : w_load(light->through + at) - share);
        }
    }
}

static void read_stage(hair_tile *into) {
    const easel *self = into->seen->shared;
    const int count = self->canvas.depth_samples;
    float depths[MAX_SAMPLES][TILE_PIXELS];
    for (int sample = 0; sample < count; sample++) {
        canvas_read_depths(self, into->where, 1, sample, depths[sample]);
    }
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        wfloat near = w_all(INFINITY), far = -near, covered = w_zero();
        for (int sample = 0; sample < count; sample++) {
            near = w_min(w_load(depths[sample] + at), near);
            far = w_max(w_load(depths[sample] + at), far);
        }
        for (int sample = 0; sample < count; sample++) {
            covered += w_where(w_less(w_load(depths[sample] + at), 0.5f * (near + far)),
                               w_all(1.0f / MAX_SAMPLES));
        }
        w_store(into->stage + at, far);
        w_store(into->edge + at, near);
        w_store(into->covered + at, covered);
    }
}

static void draw_tile(void *job, const tile *where) {
    hair_tile into;
    into.seen = job;
    into.where = where;
    if (where->item_count == 0) {
        return;
    }
    const easel *self = into.seen->shared;
    const soot_hair_technique technique = into.seen->layer->batch->technique;
    layer_tile *light = layer_open(&self->layer, where->index);
    read_stage(&into);
    if (technique == SOOT_HAIR_RIBBONS) {
        blend_ribbons(&into, light, NULL);
    } else if (technique == SOOT_HAIR_PEELED) {
        draw_peeled(&into, light);
    } else {
        draw_solid(&into, light, technique);
    }
    if (technique != SOOT_HAIR_BLURRED) {
        KERNEL(lay_tile)(self, where, light, false);
    }
}

// Gives the direction of the line at a pixel, or 0, and its colour.
static float line_at(const light_layer *lines, float across, float upward, v3 *color) {
    const int x = (int)clampf(across, 0, (float)lines->width - 1),
              y = (int)clampf(upward, 0, (float)lines->height - 1);
    const int index = y / TILE_SIDE * tiles_along(lines->width) + x / TILE_SIDE,
              at = tile_offset(x % TILE_SIDE, y % TILE_SIDE);
    const layer_tile *from = &lines->tiles[index];
    *color = lines->is_used[index]
                 ? (v3){from->color[0][at], from->color[1][at], from->color[2][at]}
                 : v3_all(0);
    return lines->is_used[index] ? from->through[at] : 0;
}

// A line's steps are smoothed by averaging along it, which leaves it sharp across.
static void blur_tile(void *job, const tile *where) {
    static const float beside[5][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const easel *self = job;
    layer_tile rows;
    for (int at = 0; at < TILE_PIXELS; at++) {
        const int row = at / TILE_SIDE;
        const float x = (float)(where->left + at % TILE_SIDE) + 0.5f,
                    y = (float)(where->bottom + row) + 0.5f;
        float angle = 0, cover = 0;
        v3 color, sum = {0};
        for (int i = 0; angle == 0 && i < COUNT_OF(beside); i++) {
            angle = line_at(&self->layer, x + beside[i][0], y + beside[i][1], &color);
        }
        const float across = angle > 0 ? cosf(angle - 1) : 0,
                    upward = angle > 0 ? sinf(angle - 1) : 0;
        for (int i = -4; angle > 0 && i <= 4; i++) {
            const float weight = (5 - fabsf((float)i)) / 25;
            cover += line_at(&self->layer, x + across * (float)i, y + upward * (float)i, &color) > 0
                         ? weight
                         : 0;
            sum = v3_add_scaled(sum, color, weight);
        }
        for (int c = 0; c < 3; c++) {
            rows.color[c][at] = v3_axis(sum, c);
        }
        rows.through[at] = 1 - cover;
    }
    KERNEL(lay_rows)(self, where, &rows, false);
}

static void leave_depths(void *job, const tile *where) {
    const seen_hair *seen = job;
    float depths[TILE_PIXELS];
    for (int sample = 0; where->item_count > 0 && sample < seen->shared->canvas.depth_samples;
         sample++) {
        canvas_read_depths(seen->shared, where, 1, sample, depths);
        KERNEL(cast_ribbons)(seen, where, depths);
        canvas_write_depths(seen->shared, where, sample, depths);
    }
}

static bool draw_chosen(easel *self, seen_hair seen, hair_choice chosen, tile_task *draw) {
    const lens *camera = &self->list->shown.camera;
    const float *matrix = camera->to_clip;
    seen.shared = self;
    seen.view = easel_viewport(self);
    seen.view.margin = seen.is_soft || !chosen.is_lit ? 0 : 0.5f;
    seen.pixels_per_metre = 0.5f * (float)self->canvas.height *
                            fabsf(v3_dot((v3){matrix[1], matrix[5], matrix[9]}, camera->up));
    return KERNEL(see_hair)(self, &seen, chosen) &&
           tiles_draw(&self->bins, &self->tasks,
                      &(tiled_work){seen.view.width, seen.view.height, seen.boxes, seen.count, draw,
                                    &seen});
}

static bool draw_layer(easel *self, const drawn_hair *layer) {
    const soot_hair_technique technique = layer->batch->technique;
    const bool is_soft = technique == SOOT_HAIR_RIBBONS || technique == SOOT_HAIR_PEELED;
    if (technique == SOOT_HAIR_CARDS) {
        return KERNEL(draw_cards)(self, layer);
    }
    const bool ok =
        layer_begin(&self->layer, &self->canvas, 1) &&
        draw_chosen(
            self,
            (seen_hair){.layer = layer, .is_soft = is_soft, .least_reach = is_soft ? 1.0f : 0.0f},
            (hair_choice){layer->hairs_per_wisp, technique != SOOT_HAIR_RIBBONS, true}, draw_tile);
    if (ok && technique == SOOT_HAIR_BLURRED) {
        tiles_visit(&self->tasks, self->canvas.width, self->canvas.height, blur_tile, self);
    }
    return ok;
}

// Blended hair leaves no depth. The cores of its wisps do, so that it hides what is drawn later.
bool KERNEL(draw_hair)(easel *self) {
    const hair_list *list = &self->list->hair;
    bool ok = true;
    for (int i = 0; ok && i < list->count; i++) {
        const drawn_hair *layer = &list->layers[i];
        ok = draw_layer(self, layer);
        if (ok && (i + 1 < list->count || self->list->shown.frame.sprite_count > 0)) {
            ok = draw_chosen(self, (seen_hair){.layer = layer},
                             (hair_choice){hair_cores_of(layer), CASTER_STRIDE, false},
                             leave_depths);
        }
    }
    return ok;
}
