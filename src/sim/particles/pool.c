#include "sim/particles/pool.h"

#include "base/random.h"

enum {
    MOVES_AT_ONCE = 128,
    PREFETCHED_PARTICLES = 256
};

static size_t expired_words(int count) {
    return ((size_t)count + 31) / 32;
}

static int chunk_count(int count) {
    return (count + CHUNK_PARTICLES - 1) / CHUNK_PARTICLES;
}

static void lay_out(pool *particles, arena *from) {
    // An odd number of cache lines keeps the columns from competing for the same cache sets.
    const size_t padded = round_up((size_t)particles->capacity, POOL_PADDING) + 16;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (particles->attributes & ATTRIBUTE_BIT(i)) {
            particles->column[i] = ARENA_ARRAY(from, float, padded);
        }
    }
    particles->id = ARENA_ARRAY(from, uint32_t, padded);
    particles->expired = ARENA_ARRAY(from, uint32_t, expired_words(particles->capacity));
    particles->deaths = ARENA_ARRAY(from, int, chunk_count(particles->capacity));
    if (particles->attributes & ATTRIBUTE_BIT(CONTACT_COUNT)) {
        particles->contacts = ARENA_ARRAY(from, contact, padded * MAX_CONTACTS);
    }
}

bool pool_create(pool *particles, const allocator *memory, int capacity, uint32_t attributes) {
    *particles = (pool){.capacity = capacity, .attributes = attributes};
    arena measure = {0};
    lay_out(particles, &measure);
    particles->memory = memory_allocate(memory, measure.used);
    lay_out(particles, &(arena){.memory = particles->memory});
    return particles->memory != NULL;
}

void pool_destroy(pool *particles, const allocator *memory) {
    memory_release(memory, particles->memory);
    *particles = (pool){0};
}

void pool_copy(pool *to, const pool *from, const float initial[ATTRIBUTE_COUNT]) {
    const size_t count = (size_t)from->count;
    to->count = from->count;
    if (count == 0) {
        return;
    }
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        for (size_t particle = 0; to->column[i] && particle < count; particle++) {
            to->column[i][particle] = from->column[i] ? from->column[i][particle] : initial[i];
        }
    }
    memcpy(to->id, from->id, count * sizeof *to->id);
    memcpy(to->expired, from->expired, expired_words(from->count) * sizeof *to->expired);
    memcpy(to->deaths, from->deaths, (size_t)chunk_count(from->count) * sizeof *to->deaths);
    if (to->contacts && from->contacts) {
        memcpy(to->contacts, from->contacts, count * MAX_CONTACTS * sizeof *to->contacts);
    }
}

void pool_clear(pool *particles) {
    memset(particles->expired, 0, expired_words(particles->count) * sizeof *particles->expired);
    memset(particles->deaths, 0, (size_t)chunk_count(particles->count) * sizeof *particles->deaths);
    particles->count = 0;
}

void pool_keep_only(pool *particles, uint32_t kept) {
    particles->attributes &= kept;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        particles->column[i] = kept & ATTRIBUTE_BIT(i) ? particles->column[i] : NULL;
    }
    particles->contacts = kept & ATTRIBUTE_BIT(CONTACT_COUNT) ? particles->contacts : NULL;
}

static int deaths_before(const pool *particles, int chunk) {
    int deaths = 0;
    for (int i = 0; i < chunk; i++) {
        deaths += particles->deaths[i];
    }
    return deaths;
}

int pool_alive(const pool *particles) {
    return particles->count - deaths_before(particles, chunk_count(particles->count));
}

// The index just above the live particle that has this many other live ones above it.
static int skip_live_from_top(const pool *particles, int live) {
    int top = particles->count;
    while (live > 0) {
        const bool takes_word = top % 32 == 0 && live >= 32;
        const int taken = takes_word ? 32 : 1;
        top -= taken;
        live -= taken - (takes_word ? __builtin_popcount(particles->expired[top / 32])
                                    : pool_is_expired(particles, top));
    }
    return top;
}

// A column at a time, so that many cache misses are under way together.
static void move_particles(pool *particles, const int *from, const int *to, int count) {
    for (int name = 0; name < ATTRIBUTE_COUNT; name++) {
        float *column = particles->column[name];
        const bool is_stale = name >= PREVIOUS_POSITION && name < PREVIOUS_POSITION + 3;
        for (int i = 0; column && !is_stale && i < count; i++) {
            column[to[i]] = column[from[i]];
        }
    }
    for (int i = 0; i < count; i++) {
        particles->id[to[i]] = particles->id[from[i]];
    }
}

// The nth hole from the bottom gets the nth live particle from the top.
void pool_fill_holes(pool *particles, int first_chunk, int end_chunk) {
    const int alive = pool_alive(particles);
    const int end = mini(end_chunk * CHUNK_PARTICLES, alive);
    if (alive == particles->count || first_chunk * CHUNK_PARTICLES >= end) {
        return;
    }
    int source = skip_live_from_top(particles, deaths_before(particles, first_chunk));
    int from[MOVES_AT_ONCE + 32], to[MOVES_AT_ONCE + 32], count = 0;
    for (int word = first_chunk * CHUNK_PARTICLES; word < end; word += 32) {
        for (uint32_t bits = particles->expired[word / 32];
             bits != 0 && word + __builtin_ctz(bits) < end; bits &= bits - 1) {
            do {
                source--;
            } while (pool_is_expired(particles, source));
            from[count] = source;
            to[count++] = word + __builtin_ctz(bits);
        }
        if (count >= MOVES_AT_ONCE || word + 32 >= end) {
            move_particles(particles, from, to, count);
            count = 0;
        }
    }
}

void pool_begin_step(pool *particles) {
    const int alive = pool_alive(particles);
    pool_clear(particles);
    particles->count = alive;
    for (int axis = 0; axis < 3; axis++) {
        float *present = particles->column[POSITION + axis];
        particles->column[POSITION + axis] = particles->column[PREVIOUS_POSITION + axis];
        particles->column[PREVIOUS_POSITION + axis] = present;
    }
}

void pool_prefetch_start(const pool *particles) {
    const size_t bytes = sizeof(float) * (size_t)mini(particles->count, PREFETCHED_PARTICLES);
    for (int name = 0; name <= LIFE; name++) {
        memory_prefetch_later(particles->column[name], bytes);
    }
}

uint64_t pool_hash(const pool *particles, uint64_t hash) {
    const size_t bytes = (size_t)particles->count * sizeof(float);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (particles->column[i]) {
            hash = hash_memory(hash, particles->column[i], bytes);
        }
    }
    return hash_memory(hash, particles->id, bytes);
}
