// Layers go by depth, since children are born along the paths that their parents take in this step.
//
// One task takes a layer of many instances through the whole step, and moves neighbouring spans in
// one go. What a task cannot do is left for later: making more room, which only the host's own
// thread may, and sharing a large span or a large burst among the threads.
#include "sim/step_particles.h"

#include "sim/kernels.h"
#include "sim/particles/emit.h"
#include "sim/storage.h"

#include <assert.h>

enum {
    PARTS_AT_ONCE = 512,
    CHUNKS_PER_FILLING = 16, // What one task fills the holes of.
    FILLING_SPAN = CHUNKS_PER_FILLING * CHUNK_PARTICLES,
    WIDEST_GAP = 40 // Empty places that are quicker to move than to start again after.
};

// What one task takes on: some slots, or one chunk of one.
typedef struct part {
    asset *source;
    layer *target;
    int first_slot, end_slot;
    int chunk;
    bool has_postponed;
} part;

typedef struct step_job {
    step_scope scope;
    const step_context *world;
    int depth;
    soot_task *task;
    part parts[PARTS_AT_ONCE];
    int part_count;
    bool has_postponed;
} step_job;

static bool runs(const instance *each) {
    return each->in_use && !each->paused;
}

// Whether it is moved chunk by chunk, after the tasks.
static bool moves_later(const emitter *own) {
    return own->is_postponed || own->particles.count > CHUNK_PARTICLES;
}

// `shared` is the asset's layer.
static move_job move_job_for(const instance *of, const layer *shared, const step_context *own,
                             field_list *fields) {
    const media *own_media = of->media;
    const bool is_local = shared->params->space == SPACE_LOCAL;
    const effect_forces forces =
        shared->force_kinds ? instance_forces(of, is_local ? 0 : 0.5f) : (effect_forces){0};
    fields_gather(fields, &forces, shared->source->name, own);
    return (move_job){.target = &instance_layers(of)[shared->index],
                      .step = own,
                      .flow = {.air = own_media ? own_media->air : NULL,
                               .gas = own_media && own_media->gas.running ? &own_media->gas : NULL,
                               .drift = shared->is_turbulent ? &shared->drifts[of->slot] : NULL,
                               .key = of->source->key + of->offset},
                      .fields = fields,
                      .carrier = is_local && of->motion && of->motion->moved ? of->motion : NULL};
}

static void drop_dead_in_slots(const part *work) {
    pool *particles = work->target->particles;
    pool_moves moves; // Only its count is cleared.
    moves.count = 0;
    for (int slot = work->first_slot; slot < work->end_slot; slot++) {
        instance *each = work->source->slots[slot];
        pool_span *span = &each->emitters[work->target->index].particles;
        if (span->deaths > 0 && runs(each)) {
            if (span->count <= FILLING_SPAN) {
                pool_fill_holes(particles, *span, 0, CHUNKS_PER_FILLING, &moves);
            }
            pool_drop_dead(particles, span);
        }
    }
    pool_make_moves(particles, &moves);
}

static void emit_in_slots(part *work, const step_context *world) {
    layer *target = work->target;
    birth_queue queue;
    birth_queue_begin(&queue, target, world);
    const bool is_steady = emits_steadily(target) && !target->is_turbulent;
    for (int slot = work->first_slot; slot < work->end_slot; slot++) {
        instance *each = work->source->slots[slot];
        emitter *own = &each->emitters[target->index];
        if (!runs(each)) {
            if (each->in_use) {
                pool_copy_positions(target->particles, own->particles, PREVIOUS_POSITION, POSITION);
            }
            continue;
        }
        own->first_newborn = own->particles.count;
        own->is_measured = false;

        // A small steady emitter bears one particle in a step, or none.
        const double due =
            is_steady && !each->is_tuned
                ? steady_births_due(own, target->params, instance_time(each, world->start_time),
                                    instance_time(each, world->end_time))
                : -1;
        if (due >= 0 && due < 1) {
            own->own.owed = due;
            continue;
        }
        const step_context step = instance_step(each, world);
        layer *used = &instance_layers(each)[target->index];
        if (target->is_turbulent) {
            layer_drift_turbulence(used, &target->drifts[slot], &step);
        }
        if (queue.target != used) {
            birth_flush(&queue);
            birth_queue_begin(&queue, used, world);
        }
        emission by = instance_emission(each, used, &step, &queue);
        if (due >= 1 && due < mini(own->particles.capacity - own->particles.count, LARGE_RUN)) {
            emit_steady_births(&by, due);
            continue;
        }
        by.is_trial = true;
        emit_for_step(&by);
        own->is_postponed = by.is_postponed;
        work->has_postponed = work->has_postponed || by.is_postponed;
    }
    birth_flush(&queue);
}

// The end of the slots after `first` whose spans can be moved along with its own.
static int find_stretch(const part *work, int first, int *end) {
    const instance *leader = work->source->slots[first];
    const pool_span lead = leader->emitters[work->target->index].particles;
    int slot = first + 1, last = first;
    *end = span_end(lead);
    const layer *shared = work->target;
    if (leader->media || leader->is_tuned || shared->is_turbulent || shared->force_kinds ||
        shared->params->space == SPACE_LOCAL) {
        return slot;
    }
    for (int next = lead.first + lead.capacity; slot < work->end_slot; slot++) {
        const instance *each = work->source->slots[slot];
        const emitter *own = &each->emitters[work->target->index];
        if (own->particles.first != next || next - *end > WIDEST_GAP || moves_later(own)) {
            break;
        }
        if (own->particles.count > 0) {
            if (each->paused || each->is_tuned || each->scale != leader->scale ||
                each->time_scale != leader->time_scale) {
                break;
            }
            *end = span_end(own->particles);
            last = slot;
        }
        next += own->particles.capacity;
    }
    return last + 1;
}

static void move_slots(const part *work, const step_context *world) {
    layer *target = work->target;
    for (int slot = work->first_slot; slot < work->end_slot;) {
        const instance *leader = work->source->slots[slot];
        const emitter *own = &leader->emitters[target->index];
        if (!runs(leader) || own->particles.count == 0 || moves_later(own)) {
            slot++;
            continue;
        }
        const step_context step = instance_step(leader, world);
        field_list fields;
        move_job job = move_job_for(leader, target, &step, &fields);
        job.begin = own->particles.first;
        const int end_slot = find_stretch(work, slot, &job.end);
        job.first_newborn = job.target->params->wake_speed > 0 ? 0 : job.begin + own->first_newborn;
        world->kernels->move_particles(&job);
        for (; slot < end_slot; slot++) {
            pool_span *moved = &work->source->slots[slot]->emitters[target->index].particles;
            pool_count_small_deaths(target->particles, moved);
        }
    }
}

static void step_slots(void *context, int index) {
    step_job *job = context;
    drop_dead_in_slots(&job->parts[index]);
    emit_in_slots(&job->parts[index], job->world);
    move_slots(&job->parts[index], job->world);
}

static emitter *emitter_of(const part *work) {
    return &work->source->slots[work->first_slot]->emitters[work->target->index];
}

static void fill_chunks(void *context, int index) {
    const part *work = &((const step_job *)context)->parts[index];
    pool_moves moves = {0};
    pool_fill_holes(work->target->particles, emitter_of(work)->particles, work->chunk,
                    work->chunk + CHUNKS_PER_FILLING, &moves);
    pool_make_moves(work->target->particles, &moves);
}

static void move_chunk(void *context, int index) {
    const step_job *job = context;
    const part *work = &job->parts[index];
    const instance *of = work->source->slots[work->first_slot];
    const emitter *own = emitter_of(work);
    const step_context step = instance_step(of, job->world);
    field_list fields;
    move_job move = move_job_for(of, work->target, &step, &fields);
    move.begin = own->particles.first + work->chunk * CHUNK_PARTICLES;
    move.end = mini(move.begin + CHUNK_PARTICLES, span_end(own->particles));

    // A particle that waits for the air to move is kept newborn, wherever it lies.
    move.first_newborn =
        move.target->params->wake_speed > 0 ? 0 : own->particles.first + own->first_newborn;
    step.kernels->move_particles(&move);
    pool_count_chunk_deaths(work->target->particles, own->particles, work->chunk);
}

static void run_parts(step_job *job) {
    tasks_run(&job->world->tasks, job->task, job, job->part_count);
    for (int i = 0; i < job->part_count; i++) {
        job->has_postponed = job->has_postponed || job->parts[i].has_postponed;
    }
    job->part_count = 0;
}

static void add_part(step_job *job, part work) {
    job->parts[job->part_count++] = work;
    if (job->part_count == PARTS_AT_ONCE) {
        run_parts(job);
    }
}

// Is given a layer of the job's depth, with all the slots that are in the scope.
typedef void layer_visitor(step_job *job, part all);

static void for_each_layer(step_job *job, layer_visitor *visit, soot_task *task) {
    const instance *only = job->scope.only;
    job->task = task;
    for (int i = 0; i < job->scope.asset_count; i++) {
        asset *source = job->scope.assets[i];
        for (int index = 0;
             source && source->free_count < source->slot_count && index < source->layer_count;
             index++) {
            if (source->layers[index].depth == job->depth) {
                visit(job, (part){source, &source->layers[index], only ? only->slot : 0,
                                  only ? only->slot + 1 : source->slot_count, 0, false});
            }
        }
    }
    run_parts(job);
}

static void add_chunks(step_job *job, part one, int stride) {
    for (; one.chunk * CHUNK_PARTICLES < emitter_of(&one)->particles.count; one.chunk += stride) {
        add_part(job, one);
    }
}

static void begin_layer(step_job *job, part all) {
    pool *particles = all.target->particles;
    if (job->scope.only) {
        pool_copy_positions(particles, emitter_of(&all)->particles, POSITION, PREVIOUS_POSITION);
    } else {
        pool_swap_positions(particles);
    }
    for (; all.target->widest_span > FILLING_SPAN && all.first_slot < all.end_slot;
         all.first_slot++) {
        if (runs(all.source->slots[all.first_slot]) &&
            emitter_of(&all)->particles.count > FILLING_SPAN) {
            add_chunks(job, all, CHUNKS_PER_FILLING);
        }
    }
}

static void share_out_slots(step_job *job, part all) {
    const int usual_span = all.target->particles->taken / all.source->slot_count;
    const int slots = maxi(CHUNK_PARTICLES / maxi(usual_span, 32), 1);
    for (int first = all.first_slot; first < all.end_slot; first += slots) {
        add_part(job, (part){all.source, all.target, first, mini(first + slots, all.end_slot), 0,
                             false});
    }
}

static void emit_postponed(step_job *job, part all) {
    layer *target = all.target;
    for (; all.first_slot < all.end_slot; all.first_slot++) {
        instance *each = all.source->slots[all.first_slot];
        if (!emitter_of(&all)->is_postponed) {
            continue;
        }
        const step_context step = instance_step(each, job->world);
        layer *used = &instance_layers(each)[target->index];
        birth_queue queue;
        birth_queue_begin(&queue, used, &step);

        // A trial that starts out postponed only counts.
        emission by = instance_emission(each, used, &step, &queue);
        by.is_postponed = true;
        emit_for_step(&by);
        if (!all.source->is_reserved) {
            storage_widen_span(all.source, target, by.own, (int)by.needed, step.temperature);
        }
        by.is_postponed = false;
        emit_for_step(&by);
        birth_flush(&queue);
    }
}

static bool has_later_moves(const step_job *job, const part *all) {
    return job->has_postponed || all->target->widest_span > CHUNK_PARTICLES;
}

static void share_out_chunks(step_job *job, part all) {
    for (; has_later_moves(job, &all) && all.first_slot < all.end_slot; all.first_slot++) {
        if (runs(all.source->slots[all.first_slot]) && moves_later(emitter_of(&all))) {
            add_chunks(job, all, 1);
        }
    }
}

static void count_later_deaths(step_job *job, part all) {
    for (; has_later_moves(job, &all) && all.first_slot < all.end_slot; all.first_slot++) {
        emitter *own = emitter_of(&all);
        if (runs(all.source->slots[all.first_slot]) && moves_later(own)) {
            pool_count_deaths(all.target->particles, &own->particles);
            own->is_postponed = false;
        }
        assert(own->particles.deaths <= own->particles.count && !own->is_postponed);
    }
}

void step_particles(step_scope scope, const step_context *world) {
    step_job job; // Not cleared: it is large.
    job.scope = scope;
    job.world = world;
    job.part_count = 0;
    int deepest = 0;
    for (int i = 0; i < scope.asset_count; i++) {
        deepest = scope.assets[i] ? maxi(scope.assets[i]->deepest, deepest) : deepest;
    }

    for (job.depth = 0; job.depth <= deepest; job.depth++) {
        job.has_postponed = false;
        for_each_layer(&job, begin_layer, fill_chunks);
        for_each_layer(&job, share_out_slots, step_slots);
        if (job.has_postponed) {
            for_each_layer(&job, emit_postponed, NULL);
        }
        for_each_layer(&job, share_out_chunks, move_chunk);
        for_each_layer(&job, count_later_deaths, NULL);
    }
}
