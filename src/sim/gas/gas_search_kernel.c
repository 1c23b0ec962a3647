// Finds the particles near a box.
//
// Beyond a periodic boundary the gas repeats, and beyond a wall it is mirrored. The box is carried
// into each such image that it can touch, and the particles found there are carried back.
#include "sim/gas/gas_search.h"

enum {
    MOST_RUNS = 64,
    MOST_SPANS = 128
};

// Consecutive particles of one row.
typedef struct particle_run {
    int begin, end;
} particle_run;

// Up to eight of them, with a bit for each.
typedef struct span {
    int first;
    uint32_t bits;
} span;

// Along one axis, an image's point x appears at sign x + shift.
typedef struct image_axis {
    float sign, shift;
    float low, high; // The query's box, within the image.
} image_axis;

typedef struct search {
    const gas *source;
    const gas_query *query;
    float farthest; // No particle farther from the box than this can count.
    image_axis image[3];
    bool is_image;
    int count;
    int indices[MOST_NEIGHBOURS];
} search;

// Only what the sum reads: other tasks may be writing the rest.
WIDE void copy_for(gas_sum kind, gas_particle *copy, const gas_particle *original, v3 sign) {
    if (kind == SUM_DENSITIES) {
        copy->mass = original->mass;
        copy->volume = original->volume;
        copy->wall = original->wall;
    } else if (kind == SUM_FORCES) {
        memcpy(copy, original, offsetof(gas_particle, sharpness));
        copy->expected_velocity = v3_mul(original->expected_velocity, sign);
    } else {
        *copy = *original;
        copy->velocity = v3_mul(original->velocity, sign);
    }
}

static void visit_images(search *state, gas_neighbours *found) {
    const image_axis *image = state->image;
    const v3 sign = {image[0].sign, image[1].sign, image[2].sign};
    const v3 shift = {image[0].shift, image[1].shift, image[2].shift};

    gas_particle copies[MOST_NEIGHBOURS];
    for (int i = 0; i < found->count; i++) {
        gas_particle *copy = &copies[i];
        const gas_particle *original = &found->particles[state->indices[i]];
        copy_for(state->query->kind, copy, original, sign);
        copy->position = v3_add(v3_mul(original->position, sign), shift);
        copy->facing = v3_mul(original->facing, sign);
        state->indices[i] = i;
    }
    found->particles = copies;
    state->query->visit(state->query->sums, found);
}

static void hand_over(search *state) {
    gas_neighbours found = {state->source->particles, state->indices, state->count};
    if (state->is_image) {
        visit_images(state, &found);
    } else {
        state->query->visit(state->query->sums, &found);
    }
    state->count = 0;
}

// Writes `first` plus the number of each of four bits that is set. A loop over the bits would
// mispredict a branch for nearly every vector.
WIDE void write_four(int *list, int first, uint32_t bits) {
    static const int places[16][4] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                      {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                      {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    typedef int four_ints __attribute__((vector_size(sizeof(int[4]))));
    four_ints found;
    memcpy(&found, places[bits], sizeof found);
    found += first;
    memcpy(list, &found, sizeof found);
}

WIDE int count_four(uint32_t bits) {
    return (int)(0x4332322132212110ULL >> 4 * bits & 15);
}

WIDE wfloat w_gap(const float *places, const image_axis *along) {
    const wfloat place = w_load(places);
    return place - w_clamp(place, along->low, along->high);
}

// Turns each span's bits for the particles that it holds into bits for those within reach.
WIDE void test_spans(const search *state, span *spans, int span_count, bool mutual) {
    const gas_cells cells = state->source->cells;
    const image_axis x = state->image[0], y = state->image[1], z = state->image[2];
    const wfloat least_reach = w_all(state->query->reach);

    for (span *each = spans; each < spans + span_count; each++) {
        uint32_t near = 0;
        for (int lane = 0; lane < GAS_GROUP; lane += LANES) {
            const int i = each->first + lane;
            const w3 gap = {w_gap(cells.position[0] + i, &x), w_gap(cells.position[1] + i, &y),
                            w_gap(cells.position[2] + i, &z)};
            const wfloat reach = mutual ? w_max(w_load(cells.reach + i), least_reach) : least_reach;
            near |= w_mask_bits(w_less(w3_dot(gap, gap), reach * reach)) << lane;
        }
        each->bits &= near;
    }
}

static void list_spans(search *state, const span *spans, int span_count) {
    int count = state->count;
    for (int i = 0; i < span_count; i++) {
        const span each = spans[i];
        write_four(state->indices + count, each.first, each.bits & 15);
        count += count_four(each.bits & 15);
        write_four(state->indices + count, each.first + 4, each.bits >> 4);
        count += count_four(each.bits >> 4);
        if (count > MOST_NEIGHBOURS - GAS_GROUP) {
            state->count = count;
            hand_over(state);
            count = 0;
        }
    }
    state->count = count;
}

// Each stage is one flat loop: the runs are too short for the end of a loop to be predicted.
WIDE void test_runs(search *state, particle_run *runs, int run_count, bool mutual) {
    runs[run_count] = (particle_run){0};
    for (int run = 0, first = runs[0].begin; run < run_count;) {
        span spans[MOST_SPANS];
        int span_count = 0;
        while (run < run_count && span_count < MOST_SPANS) {
            const int left = runs[run].end - first, ended = left <= GAS_GROUP;
            spans[span_count++] = (span){first, (1U << mini(left, GAS_GROUP)) - 1};
            first += GAS_GROUP + (-ended & (runs[run + 1].begin - first - GAS_GROUP));
            run += ended;
        }
        test_spans(state, spans, span_count, mutual);
        list_spans(state, spans, span_count);
    }
}

WIDE float gap_to_row(const gas_cells *cells, int axis, int index, const image_axis *along) {
    const float low = cells->corner[axis] + (float)index * cells->width[axis];
    return maxf(maxf(low - along->high, along->low - (low + cells->width[axis])), 0);
}

WIDE void search_image(search *state, bool mutual) {
    const gas_cells cells = state->source->cells;
    const image_axis *image = state->image;
    const float least_reach = state->query->reach;
    const int bottom = gas_cell_along(&cells, 1, image[1].low - state->farthest);
    const int top = gas_cell_along(&cells, 1, image[1].high + state->farthest);
    const int back = gas_cell_along(&cells, 2, image[2].high + state->farthest);
    particle_run runs[MOST_RUNS + 1];
    int run_count = 0;

    for (int z = gas_cell_along(&cells, 2, image[2].low - state->farthest); z <= back; z++) {
        const float gap_z = gap_to_row(&cells, 2, z, &image[2]);
        for (int y = bottom; y <= top; y++) {
            const int row = y + z * cells.counts[1];
            const float gap_y = gap_to_row(&cells, 1, y, &image[1]);
            const float reach = mutual ? maxf(cells.row_reach[row], least_reach) : least_reach;
            const float square = reach * reach - (gap_y * gap_y + gap_z * gap_z);
            if (!(square > 0)) {
                continue;
            }

            const float along = sqrtf(square);
            const int *starts = cells.starts + row * cells.counts[0];
            runs[run_count++] =
                (particle_run){starts[gas_cell_along(&cells, 0, image[0].low - along)],
                               starts[gas_cell_along(&cells, 0, image[0].high + along) + 1]};
            if (run_count == MOST_RUNS) {
                test_runs(state, runs, run_count, mutual);
                run_count = 0;
            }
        }
    }

    test_runs(state, runs, run_count, mutual);
    if (state->count > 0) {
        hand_over(state);
    }
}

static float farthest_reach(const gas_cells *cells, const gas_query *query) {
    float farthest = query->reach;
    const int top = gas_cell_along(cells, 1, query->box.high.y);
    const int back = gas_cell_along(cells, 2, query->box.high.z);
    for (int z = gas_cell_along(cells, 2, query->box.low.z); z <= back; z++) {
        for (int y = gas_cell_along(cells, 1, query->box.low.y); y <= top; y++) {
            farthest = maxf(cells->row_search[y + z * cells->counts[1]], farthest);
        }
    }
    return farthest;
}

// Which image holds this place. The gas itself is number 0.
static int image_at(const gas *from, int axis, float place) {
    const float low = v3_axis(from->box.low, axis), high = v3_axis(from->box.high, axis);
    if (from->shared.boundary == BOUNDARY_OPEN || (place >= low && place <= high)) {
        return 0;
    }
    return (int)floorf(clampf((place - low) / (high - low), -16, 16));
}

static void choose_image(search *state, int axis, int number) {
    const gas *from = state->source;
    const float low = v3_axis(from->box.low, axis), high = v3_axis(from->box.high, axis);
    const float query_low = v3_axis(state->query->box.low, axis);
    const float query_high = v3_axis(state->query->box.high, axis);

    if (from->shared.boundary == BOUNDARY_WALL && number % 2 != 0) {
        const float shift = 2 * low + (float)(number + 1) * (high - low);
        state->image[axis] = (image_axis){-1, shift, shift - query_high, shift - query_low};
    } else {
        const float shift = (float)number * (high - low);
        state->image[axis] = (image_axis){1, shift, query_low - shift, query_high - shift};
    }
}

void KERNEL(gas_search)(const gas *from, const gas_query *query) {
    search state; // Not cleared: the list is large.
    state.source = from;
    state.query = query;
    state.farthest =
        query->kind == SUM_DENSITIES ? query->reach : farthest_reach(&from->cells, query);
    state.count = 0;

    int first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = image_at(from, axis, v3_axis(query->box.low, axis) - state.farthest);
        last[axis] = image_at(from, axis, v3_axis(query->box.high, axis) + state.farthest);
    }

    for (int z = first[2]; z <= last[2]; z++) {
        choose_image(&state, 2, z);
        for (int y = first[1]; y <= last[1]; y++) {
            choose_image(&state, 1, y);
            for (int x = first[0]; x <= last[0]; x++) {
                choose_image(&state, 0, x);
                state.is_image = x != 0 || y != 0 || z != 0;
                if (query->kind == SUM_DENSITIES) {
                    search_image(&state, false);
                } else {
                    search_image(&state, true);
                }
            }
        }
    }
}
