// A gas's starting state: particles at rest on a lattice, and a charge of heat among them.
#include "sim/gas/gas.h"
#include "sim/kernels.h"

#define CHARGE_WIDTH 1.5f // In smoothing lengths. A narrower one would show the lattice's axes.

v3 gas_charge_position(const gas_params *params) {
    return v3_add(params->position, params->charge);
}

const gas_layer *gas_main_layer(const gas *from) {
    const gas_layer *best = from->layers;
    for (const gas_layer *each = from->layers; each < from->layers + from->layer_count; each++) {
        best = each->params->energy > best->params->energy ? each : best;
    }
    return best;
}

static gas_particle *fill_lattice(gas_particle *next, const gas_layer *part, int index) {
    const gas_params *params = part->params;
    const int *sides = part->lattice;
    const int count = sides[0] * sides[1] * sides[2];
    const float volume =
        (float)((double)params->extent.x * params->extent.y * params->extent.z / count);

    for (int id = 0; id < count; id++) {
        const int x = id % sides[0], y = id / sides[0] % sides[1], z = id / sides[0] / sides[1];
        const v3 share = {(float)(2 * x + 1 - sides[0]) / (float)(2 * sides[0]),
                          (float)(2 * y + 1 - sides[1]) / (float)(2 * sides[1]),
                          (float)(2 * z + 1 - sides[2]) / (float)(2 * sides[2])};
        *next++ = (gas_particle){
            .position = v3_add(params->position, v3_mul(share, params->extent)),
            .mass = params->density * volume,
            .sharpness = 1 / (GAS_SMOOTHING * part->spacing),
            .density = params->density,
            .volume = volume,
            .heat = params->pressure / ((params->gamma - 1) * params->density),
            .id = (uint32_t)id & 0xffffffU,
            .layer = (uint8_t)index,
        };
    }
    return next;
}

// The kernel's shape, as in kernel/gas_search.h.
static float charge_share(const gas_particle *particle, v3 centre, float width) {
    const float q = v3_length(v3_sub(particle->position, centre)) / width;
    const float outer = maxf(2 - q, 0), inner = maxf(1 - q, 0);
    return particle->wall ? 0 : 0.25f * outer * outer * outer - inner * inner * inner;
}

// A charge buried deep in a collider has no gas to heat, and does nothing.
static void release_energy(gas *target, const gas_layer *part) {
    const v3 centre = gas_charge_position(part->params);
    const float width = CHARGE_WIDTH * GAS_SMOOTHING * part->spacing;
    gas_particle *const end = target->particles + target->count;

    double mass = 0;
    for (const gas_particle *each = target->particles; each < end; each++) {
        mass += (double)each->mass * charge_share(each, centre, width);
    }

    const double one_particle =
        part->params->density * part->spacing * (double)part->spacing * part->spacing;
    for (gas_particle *each = target->particles; mass > one_particle / 2 && each < end; each++) {
        each->heat += (float)(part->params->energy * (charge_share(each, centre, width) / mass));
    }
}

static void mark_walls(void *context, int task) {
    const gas_substep *job = context;
    job->step->kernels->gas_mark_walls(job, task * GAS_CHUNK,
                                       mini((task + 1) * GAS_CHUNK, job->target->count));
}

void gas_find_walls(gas *target, const step_context *step) {
    gas_substep job = {.target = target, .step = step};
    tasks_run(&step->tasks, mark_walls, &job, (target->count + GAS_CHUNK - 1) / GAS_CHUNK);
    gas_count_walls(target);
    target->walls_changed = false;
}

void gas_count_walls(gas *target) {
    for (int i = 0; i < target->layer_count; i++) {
        target->layers[i].alive = target->layers[i].walls = 0;
    }
    target->wall_count = 0;
    for (int i = 0; i < target->count; i++) {
        const gas_particle *each = &target->particles[i];
        target->layers[each->layer].alive += each->wall == 0;
        target->layers[each->layer].walls += each->wall != 0;
        target->wall_count += each->wall != 0;
    }
}

void gas_seed(gas *target, const step_context *step) {
    gas_particle *next = target->particles;
    for (int i = 0; i < target->layer_count; i++) {
        next = fill_lattice(next, &target->layers[i], i);
    }
    gas_find_walls(target, step);
    for (int i = 0; i < target->layer_count; i++) {
        if (target->layers[i].params->energy > 0) {
            release_energy(target, &target->layers[i]);
        }
    }

    target->time = 0;
    target->shock_count = 0;
    target->steps_per_record = 1;
    target->steps_since_release = 0;
    target->shock_pressure = 0;
    target->shock_gone = false;
    gas_evaluate(&(gas_substep){.target = target, .step = step});

    target->fastest_sound = target->fastest_push = 0;
    for (int i = 0; i < target->count; i++) {
        target->fastest_sound = maxf(target->particles[i].sound_speed, target->fastest_sound);
    }
}

void gas_clear(gas *target) {
    target->running = false;
    target->substeps = 0;
    for (int i = 0; i < target->layer_count; i++) {
        target->layers[i].alive = target->layers[i].walls = 0;
    }
}

void gas_start(gas *target, const step_context *latest, v3 origin) {
    if (target->layer_count == 0) {
        return;
    }
    target->running = true;
    target->stopped = false;
    target->origin = origin;
    target->started_at = latest->end_time;
    target->cycle = 0;

    gas_seed(target, latest);
    if (target->keeps_field) {
        gas_field_build(&target->field, target, latest);
    }
}

void gas_carry(gas *target, v3 shift, const step_context *step) {
    const bounds box = target->field.box;
    target->origin = v3_add(target->origin, shift);
    target->field.box = (bounds){v3_add(box.low, shift), v3_add(box.high, shift)};
    target->walls_changed =
        target->walls_changed || (!v3_is_zero(shift) && step->colliders.count > 0);
}

bool gas_is_spent(const gas *from) {
    if (!from->running) {
        return true;
    }
    const gas_params *params = gas_main_layer(from)->params;
    const double crossed =
        from->time * sqrt((double)params->gamma * params->pressure / params->density);
    const bool has_died_down =
        from->shock_gone || crossed > 2 * v3_length(v3_sub(from->box.high, from->box.low));
    return params->energy > 0 ? has_died_down && (from->stopped || from->shared.repeat == UNSET)
                              : from->stopped;
}
