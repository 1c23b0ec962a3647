#include "sim/particles/emitter.h"

void emitter_clear(emitter *target, layer *of) {
    target->particles.deaths = 0;
    pool_set_count(of->particles, &target->particles, 0);
    *target = (emitter){
        .particles = target->particles, .own.started = NOT_STARTED, .firings = target->firings};
    if (target->firings) {
        target->firings->count = 0;
    }
}

bool emitter_reserve_firings(emitter *target, const allocator *memory, int count) {
    firing_list *old = target->firings;
    if (old && count <= old->capacity) {
        return true;
    }
    const int capacity = maxi(2 * (count - 1), RESERVED_FIRINGS);
    firing_list *grown = memory_allocate(memory, sizeof *grown + sizeof(firing) * (size_t)capacity);
    if (!grown) {
        return false;
    }
    if (old) {
        memcpy(grown, old, sizeof *old + sizeof(firing) * (size_t)old->count);
    }
    grown->capacity = capacity;
    memory_release(memory, old);
    target->firings = grown;
    return true;
}

void emitter_leave_firings(emitter *target, const layer *of, soot_pose pose) {
    for (int i = 0; target->firings && i < target->firings->count; i++) {
        firing *each = &target->firings->items[i];
        if (!each->is_left_behind && schedule_is_spent(&each->now, layer_written(of), 1e30)) {
            each->is_left_behind = true;
            each->pose = pose;
        }
    }
}

bool schedule_is_spent(const schedule *which, const particle_params *params, double time) {
    const bool flows = params_flow(params);
    if (which->started == NOT_STARTED) {
        return true;
    }
    if (params->repeat != UNSET || params->when == WHEN_HOST ||
        (flows && params->duration == UNSET)) {
        return false;
    }
    const double begin = which->started + params->start;
    return time + TIME_TOLERANCE >= begin && (!flows || time >= begin + params->duration);
}

double schedule_births(const particle_params *params) {
    const float duration = params->duration == UNSET ? params->life.high : params->duration;
    return ceil((double)range_at(params->burst, 0.5f) +
                (double)range_at(params->rate, 0.5f) * duration);
}

bool emitter_is_idle(const emitter *which, const layer *of, double time) {
    return which->particles.count == 0 && schedule_is_spent(&which->own, layer_written(of), time) &&
           !(which->firings && which->firings->count > 0);
}

uint64_t emitter_hash(const emitter *from, const layer *of, uint64_t hash) {
    hash = hash_memory(hash, &from->born, sizeof from->born);
    hash = hash_memory(hash, &from->dropped, sizeof from->dropped);
    hash = hash_memory(hash, &from->own.owed, sizeof from->own.owed);
    for (int i = 0; from->firings && i < from->firings->count; i++) {
        hash = hash_memory(hash, &from->firings->items[i].now.owed, sizeof(double));
    }
    return pool_hash(of->particles, from->particles, hash);
}
