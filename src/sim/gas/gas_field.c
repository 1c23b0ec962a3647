// What is read from a gas as a whole: a grid of its state, and the radius of its shock.
#include "sim/gas/gas.h"
#include "sim/kernels.h"

enum {
    MOST_CELLS = 300000,
    SHELLS = 512
};

#define SHELL_WIDTH 0.5f // In spacings.
#define CREST_SHARE 0.8f // Shells this near the highest density make up the shock's crest.

// A cell for each particle shows all that they resolve. The rest is for rounding up.
size_t gas_field_capacity(int particle_count) {
    return (size_t)mini(particle_count, MOST_CELLS) * 5 / 4 + 8;
}

void gas_field_take_memory(gas_field *field, arena *from, int particle_count) {
    field->state = ARENA_ARRAY(from, soot_gas_cell, gas_field_capacity(particle_count));
    field->motion = ARENA_ARRAY(from, float, 4 * gas_field_capacity(particle_count));
}

typedef struct field_job {
    const gas_field *field;
    const gas *source;
    const kernel_table *kernels;
} field_job;

static void sample_rows(void *context, int task) {
    const field_job *job = context;
    const int pairs = job->field->cells[1] / 2;
    job->kernels->gas_sample_rows(job->source, job->field, 2 * (task % pairs), 2 * (task / pairs));
}

void gas_field_build(gas_field *field, const gas *from, const step_context *step) {
    field->box = gas_bounds(from);
    const v3 size = v3_sub(field->box.high, field->box.low);

    float spacing = from->finest_spacing;
    double total;
    do {
        total = 1;
        for (int axis = 0; axis < 3; axis++) {
            field->cells[axis] = 2 * (int)clampf(v3_axis(size, axis) / spacing / 2 + 0.5f, 1, 256);
            total *= field->cells[axis];
        }
        spacing *= 1.05f;
    } while (total > (double)gas_field_capacity(from->count));

    field_job job = {field, from, step->kernels};
    tasks_run(&step->tasks, sample_rows, &job, field->cells[1] * field->cells[2] / 4);
}

typedef struct shell {
    float count, radius, compression, pressure; // The last three are sums.
} shell;

// Returns the highest mean compression of a shell.
static float fill_shells(const gas *from, v3 centre, float width, shell shells[SHELLS]) {
    for (const gas_particle *each = from->particles; each < from->particles + from->count; each++) {
        const float radius = v3_length(v3_sub(each->position, centre));
        if (!each->wall && radius < width * (SHELLS - 1)) {
            shell *into = &shells[(int)(radius / width)];
            into->count++;
            into->radius += radius;
            into->compression += each->density / from->layers[each->layer].params->density - 1;
            into->pressure += each->pressure;
        }
    }

    float highest = 0;
    for (int i = 0; i < SHELLS; i++) {
        highest = maxf(shells[i].compression / maxf(shells[i].count, 1), highest);
    }
    return highest;
}

// How far the shock can be followed: until its echo would confuse the reading or, if the sides
// absorb it, until none of it is left.
static float free_radius(const gas *from, v3 centre) {
    const v3 room = v3_max(v3_sub(centre, from->box.low), v3_sub(from->box.high, centre));
    const float margin = 2 * from->finest_spacing;
    if (from->shared.absorb > 0) {
        return maxf(maxf(room.x, room.y), room.z) - maxf(from->shared.absorb / 2, margin);
    }
    return minf(minf(room.x, room.y), room.z) - margin;
}

static void keep_record(gas *target, float radius) {
    if (target->shock_count == SHOCK_RECORDS) {
        for (int i = 0; i < SHOCK_RECORDS / 2; i++) {
            target->shocks[i] = target->shocks[2 * i + 1];
        }
        target->shock_count /= 2;
        target->steps_per_record *= 2;
    }
    if (++target->steps_since_release % target->steps_per_record == 0) {
        target->shocks[target->shock_count++] = (soot_shock_record){(float)target->time, radius};
    }
}

// The shock is where the gas is densest, on average over all directions. So a wall that reflects
// part of it hardly moves the reading.
void gas_record_shock(gas *target) {
    const gas_layer *part = gas_main_layer(target);
    if (part->params->energy == 0 || target->shock_gone) {
        return;
    }
    const v3 centre = gas_charge_position(part->params);
    shell shells[SHELLS] = {{0}};
    const float highest = fill_shells(target, centre, SHELL_WIDTH * part->spacing, shells);

    shell crest = {0};
    for (const shell *each = shells; each < shells + SHELLS; each++) {
        const float weight = each->compression / maxf(each->count, 1) - CREST_SHARE * highest;
        if (weight > 0) {
            crest.count += weight * each->count;
            crest.radius += weight * each->radius;
            crest.pressure += weight * each->pressure;
        }
    }
    if (crest.count > 0) {
        const float radius = crest.radius / crest.count;
        target->shock_pressure = crest.pressure / crest.count;
        target->shock_gone = radius > free_radius(target, centre);
        keep_record(target, radius);
    }
}
