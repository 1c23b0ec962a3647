// Checks a gas's values, and keeps its memory.
#include "sim/gas/gas.h"

#include "base/random.h"

#define FASTEST_SOUND 3e7 // m/s: a tenth of the speed of light, where Newton's laws give out.
#define MOST_UNEVEN 2.0f  // A lattice's spacing along one axis, over that along another.

static double box_volume(const gas_params *params) {
    return (double)params->extent.x * params->extent.y * params->extent.z;
}

// Of the lattices whose sides are the ideal ones rounded up or down, the best for `count`.
static int choose_lattice(const gas_params *params, int lattice[3]) {
    const float spacing = cube_root((float)(box_volume(params) / params->count));
    double least_misfit = INFINITY, best_total = 0;
    for (int choice = 0; choice < 8; choice++) {
        int sides[3];
        double total = 1, misfit = 0;
        for (int axis = 0; axis < 3; axis++) {
            const float ideal = minf(v3_axis(params->extent, axis) / spacing, MAX_GAS_PARTICLES);
            sides[axis] = maxi((int)ideal + (choice >> axis & 1), 1);
            total *= sides[axis];
            misfit += fabs(sides[axis] / (double)ideal - 1);
        }
        misfit += 2 * fabs(total / params->count - 1);
        if (choice == 0 || (misfit < least_misfit && total <= MAX_GAS_PARTICLES)) {
            least_misfit = misfit;
            best_total = total;
            memcpy(lattice, sides, sizeof sides);
        }
    }
    return (int)fmin(best_total, MAX_GAS_PARTICLES + 1);
}

// A key that holds for all layers takes its value from the first that is not at the default.
static gas_params find_shared(const gas *from) {
    gas_params shared = *from->layers[0].params;
    for (const gas_layer *each = from->layers; each < from->layers + from->layer_count; each++) {
        const gas_params *own = each->params;
        shared.boundary = shared.boundary == BOUNDARY_WALL ? own->boundary : shared.boundary;
        shared.time_scale = shared.time_scale == 1 ? own->time_scale : shared.time_scale;
        shared.absorb = shared.absorb == 0 ? own->absorb : shared.absorb;
        shared.viscosity = shared.viscosity == 1 ? own->viscosity : shared.viscosity;
        shared.conduction = shared.conduction == 1 ? own->conduction : shared.conduction;
        shared.repeat = shared.repeat == UNSET ? own->repeat : shared.repeat;
        shared.refraction = shared.refraction == 1 ? own->refraction : shared.refraction;
    }
    return shared;
}

static bool check_shape(const gas_layer *part, const int lattice[3], int *line, error *problem) {
    const gas_params *params = part->params;
    float finest = INFINITY, coarsest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float size = v3_axis(params->extent, axis);
        finest = minf(size / (float)lattice[axis], finest);
        coarsest = maxf(size / (float)lattice[axis], coarsest);
        if (fabsf(v3_axis(params->charge, axis)) > size / 2) {
            *line = section_line_of(part->source, "charge");
            return fail(problem, SOOT_BAD_TEXT, "the charge of '%s' lies outside its extent",
                        part->source->name);
        }
    }

    if (coarsest > MOST_UNEVEN * finest) {
        *line = section_line_of(part->source, "extent");
        return fail(problem, SOOT_BAD_TEXT,
                    "'%s' is too thin for %d particles to fill it evenly; raise its count, or "
                    "widen its extent",
                    part->source->name, params->count);
    }

    // Positions are floats, which must still tell neighbours well apart.
    *line = section_line_of(part->source, "position");
    return v3_length(params->position) < 1e4f * finest ||
           fail(problem, SOOT_OVER_LIMIT,
                "'%s' is more than the limit of 10000 particle spacings from its effect's origin; "
                "move the effect instead",
                part->source->name);
}

// A step completes all its substeps, so one that would never end is refused beforehand.
static bool check_pace(const gas_layer *part, int count, float time_scale, int *line,
                       error *problem) {
    const gas_params *params = part->params;
    const double volume = box_volume(params) / count;

    // The hottest particle takes about a twentieth of the energy.
    const double released = (params->gamma - 1.0) * params->energy / (20 * volume);
    const double sound = sqrt(params->gamma * (params->pressure + released) / params->density);
    const double substep = GAS_COURANT * GAS_SMOOTHING * cube_root((float)volume) / (2 * sound);
    const double substeps = time_scale / (60 * substep);

    *line = section_line_of(part->source, released > params->pressure ? "energy" : "pressure");
    if (sound > FASTEST_SOUND) {
        return fail(problem, SOOT_OVER_LIMIT,
                    "sound in '%s' would travel at %.3g m/s, past the limit of a tenth of the "
                    "speed of light; lower its energy or pressure",
                    part->source->name, sound);
    }
    return substeps <= MAX_GAS_SUBSTEPS ||
           fail(problem, SOOT_OVER_LIMIT,
                "'%s' would need %.3g substeps in 1/60 s, past the limit of %d; lower its "
                "time_scale, energy or pressure",
                part->source->name, substeps, MAX_GAS_SUBSTEPS);
}

// Returns the number of particles in all, or 0.
static int check_layers(const gas *from, int *line, error *problem) {
    const float time_scale = find_shared(from).time_scale;
    int total = 0;
    for (const gas_layer *each = from->layers; each < from->layers + from->layer_count; each++) {
        int lattice[3];
        const int count = choose_lattice(each->params, lattice);
        if (!check_shape(each, lattice, line, problem) ||
            !check_pace(each, count, time_scale, line, problem)) {
            return 0;
        }

        total += count;
        if (total > MAX_GAS_PARTICLES) {
            *line = section_line_of(each->source, "count");
            return fail(problem, SOOT_OVER_LIMIT,
                        "'%s' brings the gas to %d particles, past the limit of %d",
                        each->source->name, total, MAX_GAS_PARTICLES);
        }
    }
    return total;
}

static void lay_out(gas *target, arena *from) {
    const int count = target->count;
    target->particles = ARENA_ARRAY(from, gas_particle, count);
    target->spare = ARENA_ARRAY(from, gas_particle, count);
    target->task_bounds = ARENA_ARRAY(from, bounds, count / GAS_CHUNK + 1);
    target->task_substeps = ARENA_ARRAY(from, float, gas_cells_most_groups(count));
    gas_cells_take_memory(&target->cells, from, count);
    if (target->keeps_field) {
        gas_field_take_memory(&target->field, from, count);
    }
}

static bool make_room(gas *target, const allocator *memory, int count) {
    gas grown = *target;
    grown.count = count;
    arena measure = {0};
    lay_out(&grown, &measure);

    grown.memory = memory_allocate(memory, measure.used);
    if (!grown.memory) {
        return false;
    }
    lay_out(&grown, &(arena){.memory = grown.memory});
    memory_release(memory, target->memory);
    *target = grown;
    return true;
}

static bool is_same_start(const gas_params *a, const gas_params *b) {
    return a->energy == b->energy && a->count == b->count && a->density == b->density &&
           a->pressure == b->pressure && a->gamma == b->gamma && a->boundary == b->boundary &&
           a->repeat == b->repeat && v3_is_zero(v3_sub(a->extent, b->extent)) &&
           v3_is_zero(v3_sub(a->position, b->position)) && v3_is_zero(v3_sub(a->charge, b->charge));
}

bool gas_fit(gas *target, const allocator *memory, bool *outdated, int *line, error *problem) {
    *outdated = false;
    if (target->layer_count == 0) {
        return true;
    }
    const int count = check_layers(target, line, problem);
    if (count == 0) {
        return false;
    }
    if (count != target->count && !make_room(target, memory, count)) {
        *line = target->layers[0].source->line;
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    target->shared = find_shared(target);
    target->box = bounds_empty();
    target->finest_spacing = INFINITY;
    for (gas_layer *each = target->layers; each < target->layers + target->layer_count; each++) {
        const gas_params *params = each->params;
        *outdated = *outdated || !is_same_start(&each->seeded, params);
        each->seeded = *params;
        each->spacing =
            cube_root((float)(box_volume(params) / choose_lattice(params, each->lattice)));

        const v3 half = v3_scale(params->extent, 0.5f);
        target->box = bounds_union(
            target->box, (bounds){v3_sub(params->position, half), v3_add(params->position, half)});
        target->finest_spacing = minf(each->spacing, target->finest_spacing);
    }
    return true;
}

bounds gas_bounds(const gas *from) {
    const gas_cells *cells = &from->cells;
    const v3 low = v3_add(from->origin, (v3){cells->corner[0], cells->corner[1], cells->corner[2]});
    const v3 size = {cells->width[0] * (float)cells->counts[0],
                     cells->width[1] * (float)cells->counts[1],
                     cells->width[2] * (float)cells->counts[2]};
    return (bounds){low, v3_add(low, size)};
}

void gas_visit(const gas *from, int index, void (*visit)(void *, const soot_particle *),
               void *host) {
    const gas_params *params = from->layers[index].params;
    for (int i = 0; from->running && i < from->count; i++) {
        const gas_particle *each = &from->particles[i];
        if ((int)each->layer != index || each->wall) {
            continue;
        }
        const float heat = maxf(each->heat, 0);
        const soot_particle found = {
            .id = each->id,
            .position = v3_add(from->origin, each->position),
            .velocity = each->velocity,
            .age = (float)from->time,
            .size = 1 / each->sharpness,
            .temperature = gas_kelvin_per_heat(params) * heat,
            .mass = each->mass,
            .density = each->density,
            .pressure = (params->gamma - 1) * each->density * heat,
        };
        visit(host, &found);
    }
}

uint64_t gas_hash(const gas *from, uint64_t hash) {
    if (!from->running) {
        return hash;
    }
    hash = hash_memory(hash, &from->origin, sizeof from->origin);
    hash = hash_memory(hash, &from->time, sizeof from->time);
    return hash_memory(hash, from->particles, sizeof(gas_particle) * (size_t)from->count);
}
