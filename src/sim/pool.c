#include "sim/pool.h"

#include "base/random.h"

static size_t expired_words(int count) {
    return ((size_t)count + 31) / 32;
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
    if (to->contacts && from->contacts) {
        memcpy(to->contacts, from->contacts, count * MAX_CONTACTS * sizeof *to->contacts);
    }
}

void pool_clear(pool *particles) {
    memset(particles->expired, 0, expired_words(particles->count) * sizeof *particles->expired);
    particles->count = 0;
}

void pool_remove_expired(pool *particles) {
    float *columns[ATTRIBUTE_COUNT];
    int column_count = 0;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (particles->column[i]) {
            columns[column_count++] = particles->column[i];
        }
    }

    // From the top down, so that the last particle, which fills each hole, is always a live one.
    for (size_t word = expired_words(particles->count); word-- > 0;) {
        for (uint32_t bits = particles->expired[word]; bits != 0;) {
            const int bit = 31 - __builtin_clz(bits);
            const size_t hole = word * 32 + (size_t)bit;
            const int last = --particles->count;
            for (int i = 0; i < column_count; i++) {
                columns[i][hole] = columns[i][last];
            }
            particles->id[hole] = particles->id[last];
            bits ^= 1U << bit;
        }
        particles->expired[word] = 0;
    }
}

int pool_alive(const pool *particles) {
    int alive = particles->count;
    for (size_t word = 0; word < expired_words(particles->count); word++) {
        if (particles->expired[word]) {
            alive -= __builtin_popcount(particles->expired[word]);
        }
    }
    return alive;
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
