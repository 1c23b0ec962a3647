// What a loop blends and does not swap: the grids that smoke and flames read, lights, and hair.
#include "app/bake/bake_loop.h"

// Resampling blurs, so the blended grid is finer than either.
#define FINER 0.7f

enum {
    MAX_GRID_SIDE = 112,
    FUEL_CHANNEL = 2
};

static bounds bounds_of(const soot_grid *grid) {
    const v3 cells = {(float)grid->width, (float)grid->height, (float)grid->depth};
    return grid->cells ? (bounds){grid->corner, v3_add_scaled(grid->corner, cells, grid->cell_size)}
                       : bounds_empty();
}

// As the GPU reads it: between eight cells, and as at the edge beyond it. A missing grid is all 0.
static void read_grid(const soot_grid *grid, v3 point, float levels[4]) {
    const int sizes[3] = {grid->width, grid->height, grid->depth};
    int cell[3][2] = {{0}};
    float share[3] = {0};
    for (int axis = 0; grid->cells && axis < 3; axis++) {
        const float along = v3_axis(v3_sub(point, grid->corner), axis) / grid->cell_size - 0.5f;
        const float place = clampf(along, 0, (float)(sizes[axis] - 1));
        cell[axis][0] = (int)place;
        cell[axis][1] = mini((int)place + 1, sizes[axis] - 1);
        share[axis] = place - floorf(place);
    }

    levels[0] = levels[1] = levels[2] = levels[3] = 0;
    for (int corner = 0; grid->cells && corner < 8; corner++) {
        const int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const float weight = (x ? share[0] : 1 - share[0]) * (y ? share[1] : 1 - share[1]) *
                             (z ? share[2] : 1 - share[2]);
        const uint8_t *bytes =
            grid->cells +
            4 * (size_t)((cell[2][z] * sizes[1] + cell[1][y]) * sizes[0] + cell[0][x]);
        for (int c = 0; c < 4; c++) {
            levels[c] += weight * (float)bytes[c];
        }
    }
}

static soot_grid grid_around(const soot_grid *a, const soot_grid *b, float phase) {
    const bounds box = bounds_union(bounds_of(a), bounds_of(b));
    const v3 size = v3_sub(box.high, box.low);
    const float usual = lerp((a->cells ? a : b)->cell_size, (b->cells ? b : a)->cell_size, phase);
    const float cell = maxf(FINER * usual, maxf(size.x, maxf(size.y, size.z)) / MAX_GRID_SIDE);
    return (soot_grid){.width = (int)ceilf(size.x / cell),
                       .height = (int)ceilf(size.y / cell),
                       .depth = (int)ceilf(size.z / cell),
                       .corner = box.low,
                       .cell_size = cell};
}

static bool blend_grid(loop_merger *merger, soot_grid *present, soot_grid future, v3 shift,
                       float phase, bool has_fuel) {
    if (!present->cells && !future.cells) {
        return true;
    }
    future.corner = v3_add(future.corner, shift);
    soot_grid made = grid_around(&future, present, phase);
    const int total = made.width * made.height * made.depth;
    uint8_t *bytes = loop_take(merger, (size_t)total, 4);

    // Where one side has no grid, it has no fuel, but the other's light and heat must stand.
    const float share = !future.cells ? 1 : !present->cells ? 0 : phase;
    for (int i = 0; bytes && i < total; i++) {
        const int x = i % made.width, y = i / made.width % made.height,
                  z = i / made.width / made.height;
        const v3 point = v3_add_scaled(
            made.corner, v3_add((v3){(float)x, (float)y, (float)z}, v3_all(0.5f)), made.cell_size);
        float from[4], to[4];
        read_grid(&future, point, from);
        read_grid(present, point, to);
        for (int c = 0; c < 4; c++) {
            // The grid holds the root of the fuel.
            const float level = has_fuel && c == FUEL_CHANNEL
                                    ? sqrtf(lerp(from[c] * from[c], to[c] * to[c], phase))
                                    : lerp(from[c], to[c], share);
            bytes[4 * i + c] = (uint8_t)lroundf(level);
        }
    }
    made.cells = bytes;
    *present = made;
    return bytes != NULL;
}

static bool blend_lights(loop_merger *merger, soot_frame *frame, const soot_frame *future, v3 shift,
                         float phase) {
    const size_t count = frame->light_count + future->light_count;
    soot_light *lights = loop_take(merger, count, sizeof *lights);
    for (size_t i = 0; lights && i < count; i++) {
        const bool is_future = i >= frame->light_count;
        lights[i] = is_future ? future->lights[i - frame->light_count] : frame->lights[i];
        lights[i].position = v3_add_scaled(lights[i].position, shift, is_future);
        lights[i].intensity = v3_scale(lights[i].intensity, is_future ? 1 - phase : phase);
    }
    frame->lights = lights;
    frame->light_count = count;
    return lights != NULL;
}

bool loop_blend_volumes(loop_merger *merger, shot *present, const soot_frame *future, v3 shift) {
    soot_frame *frame = &present->frame;
    const float phase = present->loop_phase;
    soot_volume *volumes = loop_take(merger, frame->volume_count, sizeof *volumes);
    bool ok = volumes != NULL;
    for (size_t i = 0; ok && i < frame->volume_count; i++) {
        const soot_volume *from = &future->volumes[i];
        soot_volume *to = &volumes[i];
        *to = frame->volumes[i];
        to->origin = v3_lerp(v3_add(from->origin, shift), to->origin, phase);
        to->fire_position = v3_lerp(v3_add(from->fire_position, shift), to->fire_position, phase);
        to->smoke = phase < 0.5f ? from->smoke : to->smoke;
        to->fuel = phase < 0.5f ? from->fuel : to->fuel;
        to->fire_color = v3_lerp(from->fire_color, to->fire_color, phase);
        to->flow_mean = v3_lerp(from->flow_mean, to->flow_mean, phase);
        to->flow_range = lerp(from->flow_range, to->flow_range, phase);
        ok = blend_grid(merger, &to->light, from->light, shift, phase, false) &&
             blend_grid(merger, &to->flow, from->flow, shift, phase, false) &&
             blend_grid(merger, &to->heat, from->heat, shift, phase, true);
    }
    frame->volumes = volumes;
    return ok && blend_lights(merger, frame, future, shift, phase);
}

static bool blend_hair_batch(loop_merger *merger, soot_hair_batch *to, const soot_hair_batch *from,
                             v3 shift, float phase) {
    const int count = to->wisp_count * to->points;
    if (from->wisp_count * from->points != count) {
        return true;
    }
    soot_wisp_point *wisps = loop_take(merger, (size_t)count, sizeof *wisps);
    soot_capsule *skin = loop_take(merger, (size_t)to->skin_count, sizeof *skin);
    if (!wisps || !skin) {
        return false;
    }

    for (int i = 0; i < count; i++) {
        wisps[i] = to->wisps[i];
        wisps[i].position =
            v3_lerp(v3_add(from->wisps[i].position, shift), wisps[i].position, phase);
        wisps[i].sky = (uint16_t)lerp(from->wisps[i].sky, wisps[i].sky, phase);
    }
    for (int i = 0; i < to->skin_count; i++) {
        skin[i] = to->skin[i];
        if (from->skin_count == to->skin_count) {
            skin[i].from = v3_lerp(v3_add(from->skin[i].from, shift), skin[i].from, phase);
            skin[i].to = v3_lerp(v3_add(from->skin[i].to, shift), skin[i].to, phase);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        to->axes[axis] = v3_unit(v3_lerp(from->axes[axis], to->axes[axis], phase));
    }

    to->wisps = wisps;
    to->skin = skin;
    to->low = v3_lerp(v3_add(from->low, shift), to->low, phase);
    to->high = v3_lerp(v3_add(from->high, shift), to->high, phase);
    if (phase < 0.5f) {
        to->pieces = from->pieces;
        to->piece_count = from->piece_count;
    }
    return true;
}

bool loop_blend_hair(loop_merger *merger, shot *present, const soot_frame *future, v3 shift) {
    soot_frame *frame = &present->frame;
    soot_hair_batch *batches = loop_take(merger, frame->hair_count, sizeof *batches);
    bool ok = batches != NULL;
    for (size_t i = 0; ok && i < frame->hair_count; i++) {
        batches[i] = frame->hair[i];
        ok = i >= future->hair_count ||
             blend_hair_batch(merger, &batches[i], &future->hair[i], shift, present->loop_phase);
    }
    frame->hair = batches;
    return ok;
}
