// Chooses a layer's segments for one view. Only the points at their ends are projected and lit.
#include "render/cpu/hair.h"

enum {
    POINTS_PER_TASK = 2048,
    SEGMENTS_PER_TASK = 8192
};

typedef struct viewing {
    seen_hair *seen;
    hair_choice chosen;
    const hair_point *all;
    uint32_t
        *starts; // For each point of each wisp, and the end: the first of its hairs that are seen.
    seen_point *points;
    seen_segment *segments;
    pixel_box *boxes;
    size_t place_count;
} viewing;

WIDE w3 project(const viewport *view, w3 point, wfloat *w) {
    *w = w_matrix_row(view->matrix, 3, point);
    return w3_scale((w3){w_matrix_row(view->matrix, 0, point), w_matrix_row(view->matrix, 1, point),
                         w_matrix_row(view->matrix, 2, point)},
                    1.0f / *w);
}

// As shaders/render/hair_colors.frag has it.
static w3 light_points(const viewing *self, wint wisp, wint point, wint hair, fibre *here) {
    const easel *shared = self->seen->shared;
    const drawn_hair *layer = self->seen->layer;
    const soot_hair_batch *batch = layer->batch;
    const hair_traits traits = traits_of(batch, wisp, hair);
    const wfloat place = w_from_int(point) * traits.length;
    const wint pair = w_bits(
        w4_gather(batch->wisps, (wisp * (uint32_t)batch->points + w_truncate(place + 0.5f)) << 2)
            .a);
    const w3 own = w3_sub(random_four(traits.name, 5).rgb, w3_of(w_all(0.5f)));

    here->pigment = KERNEL(pigment_of)(shared, layer,
                                       w_from_int(pair >> 16) * (1.0f / 65535) +
                                           own.x * minf(0.2f * (float)layer->hairs_per_wisp, 0.85f),
                                       place * (1 / (float)(batch->points - 1)));
    here->tilt = 0.13f * (own.y + random_four(wisp, 1).rgb.y - 0.5f);
    here->glint = 1.0f + 1.2f * own.z;
    here->sky = w_from_int(pair & 0xffffU) * (1.0f / 65535);
    return solid_for_host(shared, w3_lerp(KERNEL(light_on_fibre)(shared, layer, here),
                                          w3_all(shared->air.haze_color),
                                          w_haze_share(&shared->air, w3_length(here->point))));
}

// `names` has each lane's wisp, point and hair.
static void see_points(const viewing *self, uint32_t names[3][LANES], seen_point *to, int count) {
    const drawn_hair *layer = self->seen->layer;
    const viewport *view = &self->seen->view;
    const uint32_t each = (uint32_t)layer->hairs_per_wisp, points = (uint32_t)layer->batch->points;
    const wint wisp = wi_load(names[0]), point = wi_load(names[1]), hair = wi_load(names[2]);
    const wint index = (wisp * points + point) * each + hair;
    const w4 here = w4_gather(self->all, index << 2);
    const w3 before = w4_gather(self->all, (index - (~wi_equal(point, wi_all(0)) & each)) << 2).rgb;
    const w3 after =
        w4_gather(self->all, (index + (~wi_equal(point, wi_all(points - 1)) & each)) << 2).rgb;

    wfloat w;
    const w3 line = w3_sub(project(view, after, &w), project(view, before, &w)),
             place = project(view, here.rgb, &w);
    const wfloat per_length = 1.0f / (w_sqrt(line.x * line.x + line.y * line.y) + 1e-12f);
    const wint shows = w_above(w, 0) & ~w_below(place.z, view->nearest);
    w4 color = {w3_of(w_all(1)), w_all(1)};
    if (self->chosen.is_lit) {
        color = (w4){
            light_points(self, wisp, point, hair,
                         &(fibre){.point = here.rgb, .tangent = w3_unit(w3_sub(after, before))}),
            w_all(layer->batch->color[3])};
    }

    float places[LANES][4], colors[LANES][4];
    w4_store((float *)places,
             (w4){place, w_select(shows, here.a * self->seen->pixels_per_metre / w, w_all(-1))});
    w4_store((float *)colors, color);
    for (int lane = 0; lane < count; lane++) {
        memcpy(&to[lane], places[lane], sizeof places[lane]);
        memcpy(to[lane].color, colors[lane], sizeof colors[lane]);
        to[lane].along[0] = w_lane(line.x * per_length, lane);
        to[lane].along[1] = w_lane(line.y * per_length, lane);
    }
}

static void see_some_points(void *job, int task) {
    const viewing *self = job;
    const uint32_t points = (uint32_t)self->seen->layer->batch->points,
                   total = self->starts[self->place_count];
    const uint32_t first = (uint32_t)task * POINTS_PER_TASK,
                   end = total - first < POINTS_PER_TASK ? total : first + POINTS_PER_TASK;
    uint32_t place = 0;
    for (uint32_t step = 1U << 24; step > 0; step /= 2) {
        place += place + step < self->place_count && self->starts[place + step] <= first ? step : 0;
    }
    for (uint32_t i = first; i < end; i += LANES) {
        uint32_t names[3][LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            const uint32_t number = i + lane < end ? i + lane : end - 1;
            while (self->starts[place + 1] <= number) {
                place++;
            }
            names[0][lane] = place / points;
            names[1][lane] = place % points;
            names[2][lane] = number - self->starts[place];
        }
        see_points(self, names, self->points + i, end - i < LANES ? (int)(end - i) : LANES);
    }
}

// Counted from the front, if they are sorted.
static hair_segment segment_at(const viewing *self, size_t number) {
    const drawn_hair *layer = self->seen->layer;
    const hair_choice chosen = self->chosen;
    if (chosen.stride == 0) {
        return layer->segments[self->seen->count - 1 - number];
    }
    const uint32_t piece = (uint32_t)number / (uint32_t)chosen.hairs,
                   steps = (uint32_t)hair_steps_of(layer, chosen.stride);
    const int first = (int)(piece % steps) * chosen.stride;
    return (hair_segment){(uint16_t)(piece / steps), (uint16_t)first,
                          (uint16_t)((uint32_t)number % (uint32_t)chosen.hairs),
                          (uint16_t)mini(first + chosen.stride, layer->batch->points - 1)};
}

static void see_some_segments(void *job, int task) {
    const viewing *self = job;
    const seen_hair *seen = self->seen;
    const int points = seen->layer->batch->points;
    const size_t first = (size_t)task * SEGMENTS_PER_TASK;
    for (size_t i = first; i < first + SEGMENTS_PER_TASK && i < seen->count; i++) {
        const hair_segment part = segment_at(self, i);
        const uint32_t *starts = self->starts + part.wisp * points;
        const seen_segment made = {starts[part.first_point] + part.hair,
                                   starts[part.last_point] + part.hair};
        const seen_point *from = &self->points[made.from], *to = &self->points[made.to];
        const float reach =
            reach_of(seen, maxf(from->pixels, to->pixels) * seen->widening) + seen->view.margin;
        self->segments[i] = made;
        self->boxes[i] =
            from->pixels < 0 || to->pixels < 0
                ? (pixel_box){0}
                : box_within(minf(from->x, to->x) - reach, minf(from->y, to->y) - reach,
                             maxf(from->x, to->x) + reach, maxf(from->y, to->y) + reach,
                             seen->view.width, seen->view.height);
    }
}

// Returns how many points are needed.
static uint32_t lay_out_points(viewing *self) {
    const drawn_hair *layer = self->seen->layer;
    const int points = layer->batch->points, stride = self->chosen.stride;
    uint32_t *needed = self->starts, total = 0;
    for (size_t i = 0; i <= self->place_count; i++) {
        const int point = (int)(i % (size_t)points);
        needed[i] = stride > 0 && (point % stride == 0 || point == points - 1)
                        ? (uint32_t)self->chosen.hairs
                        : 0;
    }
    // Backward, a piece's last hair comes first, and tells how many it has.
    for (int i = layer->segment_count - 1; stride == 0 && i >= 0;
         i -= layer->segments[i].hair + 1) {
        const hair_segment *part = &layer->segments[i];
        for (int end = 0; end < 2; end++) {
            uint32_t *own =
                &needed[part->wisp * points + (end ? part->last_point : part->first_point)];
            *own = *own > part->hair ? *own : part->hair + 1U;
        }
    }
    for (size_t i = 0; i <= self->place_count; i++) {
        const uint32_t count = needed[i];
        self->starts[i] = total;
        total += count;
    }
    return self->starts[self->place_count];
}

bool KERNEL(see_hair)(easel *self, seen_hair *seen, hair_choice chosen) {
    const drawn_hair *layer = seen->layer;
    const size_t wisps = (size_t)layer->batch->wisp_count;
    viewing job = {.seen = seen,
                   .chosen = chosen,
                   .all = hair_points_of(self, layer),
                   .place_count = wisps * (size_t)layer->batch->points};
    seen->count = chosen.stride == 0
                      ? (size_t)layer->segment_count
                      : wisps * (size_t)(chosen.hairs * hair_steps_of(layer, chosen.stride));
    seen->widening = (float)layer->hairs_per_wisp / (float)chosen.hairs;
    job.starts = SCRATCH_ARRAY(&self->runs, uint32_t, job.place_count + 1);
    const uint32_t points = job.starts ? lay_out_points(&job) : 0;
    seen->points = job.points = SCRATCH_ARRAY(&self->corners, seen_point, points);
    seen->segments = job.segments = SCRATCH_ARRAY(&self->items, seen_segment, seen->count);
    seen->boxes = job.boxes = SCRATCH_ARRAY(&self->boxes, pixel_box, seen->count);
    if (!job.starts || !job.points || !job.segments || !job.boxes) {
        return false;
    }
    tasks_run(&self->tasks, see_some_points, &job,
              (int)((points + POINTS_PER_TASK - 1) / POINTS_PER_TASK));
    tasks_run(&self->tasks, see_some_segments, &job,
              (int)((seen->count + SEGMENTS_PER_TASK - 1) / SEGMENTS_PER_TASK));
    return true;
}
