#include "sim/storage.h"

enum {
    MOST_RECORDS_IN_PAGE = 16,
    MAX_POOL = 1 << 30 // Places.
};

static int aligned(double count) {
    return (int)round_up((size_t)fmin(count, MAX_PARTICLES), SPAN_ALIGNMENT);
}

static int usual_capacity(const asset *target, const layer *of) {
    return aligned(target->is_reserved ? layer_population(of, true) : of->population);
}

// The gaps between spans are stepped along with them, so later instances start with less to spare.
static int first_capacity(const asset *target, const layer *of) {
    return target->is_reserved || target->slot_count == 0 ? usual_capacity(target, of)
                                                          : aligned(layer_likely_population(of));
}

typedef struct initial_values {
    float of[ATTRIBUTE_COUNT];
} initial_values;

// For attributes that are added while particles are alive.
static initial_values initial_at(float ambient) {
    return (initial_values){{[TEMPERATURE] = ambient,
                             [PREVIOUS_TEMPERATURE] = ambient,
                             [BURN_WARMTH] = 1,
                             [EXPOSURE] = 1,
                             [FRAME_X] = 1,
                             [FRAME_Y + 1] = 1,
                             [SHADE] = WHITE_SHADE,
                             [SIZE_FACTOR] = 1}};
}

// The capacities that the spans are to have in a new pool.
typedef struct pool_plan {
    int least, most;
    const emitter *widened;
    int widened_to;
    int64_t spare; // Places above them all.
    uint32_t attributes;
} pool_plan;

static int planned_capacity(const pool_plan *plan, const emitter *own) {
    return own == plan->widened ? plan->widened_to
                                : clampi(own->particles.capacity, plan->least, plan->most);
}

// Lays the spans out side by side, in the order of their slots, which is the quickest to step.
static bool rebuild_pool(asset *target, layer *of, pool_plan plan, float ambient) {
    int64_t total = 0;
    for (int slot = 0; slot < target->slot_count; slot++) {
        total += planned_capacity(&plan, &target->slots[slot]->emitters[of->index]);
    }
    pool rebuilt;
    if (total + plan.spare > MAX_POOL ||
        !pool_create(&rebuilt, &target->doc.memory, (int)(total + plan.spare), plan.attributes)) {
        return false;
    }
    const initial_values initial = initial_at(ambient);
    of->widest_span = 0;
    for (int slot = 0; slot < target->slot_count; slot++) {
        emitter *own = &target->slots[slot]->emitters[of->index];
        own->particles = pool_take_copy(&rebuilt, planned_capacity(&plan, own), of->particles,
                                        own->particles, initial.of);
        of->widest_span = maxi(own->particles.capacity, of->widest_span);
    }
    pool_destroy(of->particles, &target->doc.memory);
    *of->particles = rebuilt;
    return true;
}

static uint32_t attributes_of(const asset *target, const layer *of) {
    return layer_attributes(of, target->layers, target->layer_count) | of->particles->attributes;
}

// Among several instances the pool grows by half, so that the copying stays in step with the
// growth.
static int64_t spare_for(const asset *target, const layer *of) {
    return target->slot_count > 1 ? aligned(of->particles->taken / 2.0) : 0;
}

static bool make_room_on_top(asset *target, layer *of, int capacity, float ambient) {
    const pool *particles = of->particles;
    const pool_plan plan = {.most = MAX_POOL,
                            .spare = capacity + spare_for(target, of),
                            .attributes = attributes_of(target, of)};
    return (particles->memory && capacity <= particles->capacity - particles->taken) ||
           rebuild_pool(target, of, plan, ambient);
}

bool storage_widen_span(asset *target, layer *of, emitter *own, int count, float ambient) {
    pool *particles = of->particles;
    const int capacity = aligned(fmax(count, 1.5 * own->particles.capacity));
    if (count <= own->particles.capacity) {
        return true;
    }
    if (capacity > particles->capacity - particles->taken) {
        const pool_plan plan = {
            0, MAX_POOL, own, capacity, spare_for(target, of), particles->attributes};
        return rebuild_pool(target, of, plan, ambient);
    }
    own->particles =
        pool_take_copy(particles, capacity, particles, own->particles, initial_at(ambient).of);
    of->widest_span = maxi(capacity, of->widest_span);
    return true;
}

static bool reserve_drifts(asset *target, layer *of, int count) {
    eddy_drift *drifts = of->is_turbulent
                             ? memory_reserve(&target->doc.memory, of->drifts, sizeof *drifts,
                                              &of->drift_capacity, count)
                             : NULL;
    of->drifts = drifts ? drifts : of->drifts;
    return drifts || !of->is_turbulent || count == 0;
}

static size_t record_bytes(const asset *target) {
    return sizeof(instance) + sizeof(emitter) * (size_t)target->layer_count;
}

static bool reserve_record(asset *target) {
    const allocator *memory = &target->doc.memory;
    instance **slots = memory_reserve(memory, target->slots, sizeof(instance *),
                                      &target->slot_capacity, target->slot_count + 1);
    target->slots = slots ? slots : target->slots;
    int *free_slots = memory_reserve(memory, target->free_slots, sizeof(int),
                                     &target->free_capacity, target->slot_count + 1);
    target->free_slots = free_slots ? free_slots : target->free_slots;
    if (!slots || !free_slots || target->room_in_page > 0) {
        return slots && free_slots;
    }

    char **pages = memory_reserve(memory, target->pages, sizeof(char *), &target->page_capacity,
                                  target->page_count + 1);
    target->pages = pages ? pages : target->pages;
    const int records = clampi(target->slot_count / 4, 1, MOST_RECORDS_IN_PAGE);
    char *page = pages ? memory_allocate(memory, record_bytes(target) * (size_t)records) : NULL;
    if (page) {
        target->next_record = pages[target->page_count++] = page;
        target->room_in_page = records;
    }
    return page != NULL;
}

instance *storage_add_record(asset *target, float ambient) {
    bool ok = reserve_record(target);
    for (layer *each = target->layers; ok && each < target->layers + target->layer_count; each++) {
        ok = make_room_on_top(target, each, first_capacity(target, each), ambient) &&
             reserve_drifts(target, each, target->slot_count + 1);
    }
    if (!ok) {
        return NULL;
    }

    instance *made = (void *)target->next_record;
    target->next_record += record_bytes(target);
    target->room_in_page--;
    made->source = target;
    made->slot = target->slot_count;
    made->scale = made->time_scale = 1;
    for (layer *each = target->layers; each < target->layers + target->layer_count; each++) {
        const int capacity = first_capacity(target, each);
        made->emitters[each->index].particles =
            pool_take_copy(each->particles, capacity, each->particles, (pool_span){0}, NULL);
        each->widest_span = maxi(capacity, each->widest_span);
    }
    target->slots[target->slot_count++] = made;
    return made;
}

// After `life` is shortened, no particle may outlive the new value.
static void shorten_lives(const asset *target, layer *of) {
    EACH_INSTANCE(each, target) {
        const pool_span part = each->emitters[of->index].particles;
        for (int i = part.first; i < span_end(part); i++) {
            of->particles->column[LIFE][i] =
                minf(of->particles->column[LIFE][i], instance_layers(each)[of->index].longest_life);
        }
    }
}

// Other spans grow when their births need it.
static int promised_capacity(const asset *target, const layer *of) {
    return target->is_reserved || of->params->max != UNSET ? usual_capacity(target, of) : 0;
}

static int fullest_span(const asset *target, const layer *of) {
    int fullest = 0;
    EACH_INSTANCE(each, target) {
        fullest = maxi(each->emitters[of->index].particles.count, fullest);
    }
    return fullest;
}

// It keeps its pool if a smaller one cannot be had.
static void shrink_pool(asset *target, layer *of) {
    const int usual = usual_capacity(target, of);
    if (of->widest_span <= 2 * usual + CHUNK_PARTICLES) {
        return;
    }
    const int most = maxi(aligned(fullest_span(target, of)), usual);
    if (of->widest_span > 2 * most + CHUNK_PARTICLES) {
        rebuild_pool(target, of, (pool_plan){usual, most, .attributes = of->particles->attributes},
                     0);
    }
}

bool storage_fit(asset *target, float ambient) {
    for (layer *each = target->layers; each < target->layers + target->layer_count; each++) {
        const pool_plan plan = {.least = promised_capacity(target, each),
                                .most = MAX_POOL,
                                .attributes = attributes_of(target, each)};
        bool fits = plan.attributes == each->particles->attributes;
        for (int slot = 0; fits && plan.least > 0 && slot < target->slot_count; slot++) {
            fits = target->slots[slot]->emitters[each->index].particles.capacity >= plan.least;
        }
        if ((!fits && !rebuild_pool(target, each, plan, ambient)) ||
            !reserve_drifts(target, each, target->slot_count)) {
            return false;
        }
    }
    for (layer *each = target->layers; each < target->layers + target->layer_count; each++) {
        if (each->longest_life < each->fitted_life) {
            shorten_lives(target, each);
        }
        each->fitted_life = each->longest_life;
        shrink_pool(target, each);
    }
    return true;
}

void storage_trim(asset *target) {
    for (layer *each = target->layers; each < target->layers + target->layer_count; each++) {
        // Attributes that only earlier values needed would show in the hash.
        pool_keep_only(each->particles,
                       layer_attributes(each, target->layers, target->layer_count));
        shrink_pool(target, each);
    }
}

bool storage_give_body(instance *target) {
    target->source->has_upkeep = true;
    if (!target->motion) {
        target->motion = memory_allocate(&target->source->doc.memory, sizeof *target->motion);
        if (target->motion) {
            body_place(target->motion, target->pose);
        }
    }
    return target->motion != NULL;
}
