// The air grid's memory and its walls.
#include "sim/air/air.h"

#include "base/random.h"
#include "sim/kernels.h"

enum {
    MIN_CELLS_ACROSS = 4
};

static float *take_padded(const air_grid *air, arena *from) {
    // Stencils reach two cells away, and staggering adds one.
    const int padding = 3 * air->stride[2];
    float *values = ARENA_ARRAY(from, float, air->total + 2 * padding + MAX_LANES);
    return values ? values + padding : NULL;
}

static air_grid *lay_out(air_grid shape, arena *from) {
    air_grid *placed = ARENA_ARRAY(from, air_grid, 1);
    for (int i = 0; i < AIR_FIELDS; i++) {
        shape.field[i] = take_padded(&shape, from);
        shape.spare[i] = take_padded(&shape, from);
        shape.scratch[i] = take_padded(&shape, from);
    }
    shape.pressure = take_padded(&shape, from);
    shape.heating = take_padded(&shape, from);
    shape.weight = take_padded(&shape, from);
    shape.flags = ARENA_ARRAY(from, uint32_t, shape.total);
    shape.room = ARENA_ARRAY(from, int, shape.total);
    if (placed) {
        *placed = shape;
    }
    return placed;
}

bool air_fit(air_grid **grid, const allocator *memory, const air_params *params, error *problem) {
    air_grid shape = {.params = params, .cell_size = params->cell};
    double total = 1;
    for (int axis = 0; axis < 3; axis++) {
        const float across = floorf(v3_axis(params->extent, axis) / params->cell + 0.5f);
        shape.cells[axis] = maxi((int)across, MIN_CELLS_ACROSS);
        total *= shape.cells[axis];
    }
    if (total > MAX_AIR_CELLS) {
        return fail(problem, SOOT_OVER_LIMIT,
                    "the air would have %.0f cells, past the limit of %d; use a larger cell", total,
                    MAX_AIR_CELLS);
    }
    if (*grid && (*grid)->cell_size == shape.cell_size &&
        memcmp((*grid)->cells, shape.cells, sizeof shape.cells) == 0) {
        return true;
    }

    shape.stride[0] = 1;
    shape.stride[1] = shape.cells[0];
    shape.stride[2] = (int)round_up((size_t)shape.cells[0] * (size_t)shape.cells[1], MAX_LANES);

    // One plane more, so that air blowing in at the far side has wind behind it too.
    shape.total = shape.stride[2] * (shape.cells[2] + 1);
    arena needed = {0};
    lay_out(shape, &needed);
    air_grid *created = lay_out(shape, &(arena){.memory = memory_allocate(memory, needed.used)});
    if (!created) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (int i = 0; i < created->total; i++) {
        created->flags[i] = AIR_HIGH_OPEN - 1; // Padding stays open air.
    }
    memory_release(memory, *grid);
    *grid = created;
    return true;
}

void air_restart(air_grid *air) {
    const size_t bytes = sizeof(float) * (size_t)air->total;
    for (int i = 0; i < AIR_FIELDS; i++) {
        memset(air->field[i], 0, bytes);
    }
    memset(air->pressure, 0, bytes);
    memset(air->heating, 0, bytes);
    air->started = false;
}

void air_disturb(air_grid *air, bounds region) {
    air->stale_walls = bounds_union(air->stale_walls, region);
}

static bool is_inside(const air_grid *air, const int cell[3]) {
    for (int axis = 0; axis < 3; axis++) {
        if (cell[axis] < 1 || cell[axis] > air->cells[axis] - 2) {
            return false;
        }
    }
    return true;
}

// Derives a cell's other flags from which low faces are open.
static void classify(air_grid *air, const int cell[3]) {
    const int index = cell[0] + cell[1] * air->stride[1] + cell[2] * air->stride[2];
    const bool inside = is_inside(air, cell);
    uint32_t flags = air->flags[index] & (AIR_HIGH_OPEN - 1);
    int open_faces = 0;
    for (int axis = 0; axis < 3; axis++) {
        int below[3] = {cell[0], cell[1], cell[2]};
        below[axis]--;
        if (flags & AIR_LOW_OPEN << axis) {
            flags |= inside || is_inside(air, below) ? AIR_FREE << axis : 0;
            open_faces++;
        }
        if (inside && air->flags[index + air->stride[axis]] & AIR_LOW_OPEN << axis) {
            flags |= AIR_HIGH_OPEN << axis;
            open_faces++;
        }
    }
    if (inside && open_faces > 0) {
        flags |= AIR_INNER | ((cell[0] + cell[1] + cell[2]) % 2 ? AIR_RED : AIR_BLACK);
    }
    air->flags[index] = flags;

    // The small extra is a leak. Without it, nothing would fix the pressure in a closed room.
    air->weight[index] = 1 / ((float)open_faces + 2e-4f);
}

typedef struct wall_job {
    air_grid *air;
    const step_context *step;
    int low[3], high[3];
} wall_job;

static void find_walls_in_plane(void *context, int plane) {
    const wall_job *job = context;
    for (int y = job->low[1]; y <= job->high[1]; y++) {
        const int first[3] = {job->low[0], y, job->low[2] + plane};
        job->step->kernels->air_find_walls(job->air, &job->step->colliders, first,
                                           job->high[0] - job->low[0] + 1);
    }
}

static void rebuild_walls(air_grid *air, const step_context *step) {
    wall_job job = {.air = air, .step = step};
    for (int axis = 0; axis < 3; axis++) {
        const float last = (float)(air->cells[axis] - 1);
        const float low = v3_axis(v3_sub(air->stale_walls.low, air->corner), axis) / air->cell_size;
        const float high =
            v3_axis(v3_sub(air->stale_walls.high, air->corner), axis) / air->cell_size;
        if (low > last + 3 || high < -3) {
            return;
        }
        job.low[axis] = (int)clampf(low - 2, 0, last);
        job.high[axis] = (int)clampf(high + 2, 0, last);
    }
    air->knows_rooms = false;
    tasks_run(&step->tasks, find_walls_in_plane, &job, job.high[2] - job.low[2] + 1);

    int cell[3];
    for (cell[2] = job.low[2]; cell[2] <= job.high[2]; cell[2]++) {
        for (cell[1] = job.low[1]; cell[1] <= job.high[1]; cell[1]++) {
            for (cell[0] = job.low[0]; cell[0] <= job.high[0]; cell[0]++) {
                classify(air, cell);
            }
        }
    }
}

static void fill_with_wind(air_grid *air, v3 wind) {
    air->wind = wind;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < air->total; i++) {
            air->field[axis][i] = air->flags[i] & AIR_LOW_OPEN << axis ? v3_axis(wind, axis) : 0;
        }
    }
}

void air_place(air_grid *air, const step_context *step, v3 origin, v3 velocity) {
    const v3 cells = {(float)air->cells[0], (float)air->cells[1], (float)air->cells[2]};
    const v3 corner =
        v3_add_scaled(v3_add(origin, air->params->position), cells, -air->cell_size / 2);
    if (!air->started || !v3_is_zero(v3_sub(corner, air->corner))) {
        air->stale_walls = (bounds){v3_all(-1e30f), v3_all(1e30f)};
    }
    air->corner = corner;
    air->velocity = velocity;
    rebuild_walls(air, step);
    air->stale_walls = bounds_empty();

    if (!air->started) {
        fill_with_wind(air, v3_sub(step->wind, velocity));
        air_settle(air, step);
        air->started = true;
    }
}

uint64_t air_hash(const air_grid *air, uint64_t hash) {
    const size_t bytes = sizeof(float) * (size_t)air->total;
    for (int i = 0; i < AIR_FIELDS; i++) {
        hash = hash_memory(hash, air->field[i], bytes);
    }
    return hash_memory(hash, air->pressure, bytes);
}
