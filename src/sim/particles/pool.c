#include "sim/particles/pool.h"

#include "base/random.h"

#include <assert.h>

enum {
    FEW_PLACES = 256
};

static size_t mask_bytes(int count) {
    return ((size_t)count + 7) / 8;
}

static void lay_out(pool *particles, arena *from) {
    // An odd number of cache lines keeps the columns from competing for the same cache sets.
    const size_t padded = round_up((size_t)particles->capacity, 32) + 16;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (particles->attributes & ATTRIBUTE_BIT(i)) {
            particles->column[i] = ARENA_ARRAY(from, float, padded);
        }
    }
    particles->id = ARENA_ARRAY(from, uint32_t, padded);
    particles->used = ARENA_ARRAY(from, uint8_t, padded / 8);
    particles->expired = ARENA_ARRAY(from, uint8_t, padded / 8);
    particles->chunk_deaths = ARENA_ARRAY(from, int, particles->capacity / CHUNK_PARTICLES);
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

static int *chunk_deaths_of(const pool *particles, pool_span part) {
    return particles->chunk_deaths + part.first / CHUNK_PARTICLES;
}

pool_span pool_take_copy(pool *to, int capacity, const pool *from, pool_span old,
                         const float initial[ATTRIBUTE_COUNT]) {
    assert(capacity % SPAN_ALIGNMENT == 0 && old.count <= capacity &&
           to->taken + capacity <= to->capacity);
    const pool_span made = {to->taken, capacity, old.count, old.deaths};
    const size_t count = (size_t)old.count;
    to->taken += capacity;
    if (count == 0) {
        return made;
    }
    for (int name = 0; name < ATTRIBUTE_COUNT; name++) {
        for (int i = 0; to->column[name] && i < old.count; i++) {
            to->column[name][made.first + i] =
                from->column[name] ? from->column[name][old.first + i] : initial[name];
        }
    }
    memcpy(to->id + made.first, from->id + old.first, count * sizeof *to->id);
    memcpy(to->used + made.first / 8, from->used + old.first / 8, mask_bytes(old.count));
    memcpy(to->expired + made.first / 8, from->expired + old.first / 8, mask_bytes(old.count));
    memcpy(chunk_deaths_of(to, made), chunk_deaths_of(from, old),
           count / CHUNK_PARTICLES * sizeof(int));
    if (to->contacts && from->contacts) {
        memcpy(to->contacts + (size_t)made.first * MAX_CONTACTS,
               from->contacts + (size_t)old.first * MAX_CONTACTS,
               count * MAX_CONTACTS * sizeof *to->contacts);
    }
    return made;
}

void pool_keep_only(pool *particles, uint32_t kept) {
    particles->attributes &= kept;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        particles->column[i] = kept & ATTRIBUTE_BIT(i) ? particles->column[i] : NULL;
    }
    particles->contacts = kept & ATTRIBUTE_BIT(CONTACT_COUNT) ? particles->contacts : NULL;
}

void pool_swap_positions(pool *particles) {
    for (int axis = 0; axis < 3; axis++) {
        float *present = particles->column[POSITION + axis];
        particles->column[POSITION + axis] = particles->column[PREVIOUS_POSITION + axis];
        particles->column[PREVIOUS_POSITION + axis] = present;
    }
}

void pool_copy_positions(pool *particles, pool_span part, attribute from, attribute to) {
    for (int axis = 0; axis < 3; axis++) {
        memcpy(particles->column[to + axis] + part.first,
               particles->column[from + axis] + part.first, sizeof(float) * (size_t)part.count);
    }
}

// Not every processor has an instruction for this, and the compiler's stand-in is a call.
static int count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555U;
    bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0fU;
    bits += bits >> 8;
    return (int)((bits + (bits >> 16)) & 63U);
}

static inline int count_expired(const pool *particles, int begin, int end) {
    // The first loop has no branch, and the compiler vectorises it.
    const uint8_t *mask = particles->expired + begin / 8;
    const int whole = (end - begin) / 32;
    int deaths = 0;
    for (size_t i = 0; i < (size_t)whole; i++) {
        uint32_t bits;
        memcpy(&bits, mask + 4 * i, sizeof bits);
        deaths += count_bits(bits);
    }
    const int rest = begin + 32 * whole;
    return deaths + (rest < end ? count_bits(mask_read(particles->expired, rest, end - rest)) : 0);
}

static int deaths_before(const pool *particles, pool_span part, int chunk) {
    int deaths = 0;
    for (int i = 0; i < chunk; i++) {
        deaths += chunk_deaths_of(particles, part)[i];
    }
    return deaths;
}

void pool_count_chunk_deaths(pool *particles, pool_span part, int chunk) {
    const int begin = part.first + chunk * CHUNK_PARTICLES;
    if (begin + CHUNK_PARTICLES <= span_end(part)) {
        chunk_deaths_of(particles, part)[chunk] =
            count_expired(particles, begin, begin + CHUNK_PARTICLES);
    }
}

void pool_count_deaths(const pool *particles, pool_span *part) {
    const int whole = part->count > CHUNK_PARTICLES ? part->count / CHUNK_PARTICLES : 0;
    part->deaths = deaths_before(particles, *part, whole) +
                   count_expired(particles, part->first + whole * CHUNK_PARTICLES, span_end(*part));
}

// Bits above a span's top are clear. Its capacity, unlike its count, makes a loop that is foreseen.
void pool_count_small_deaths(pool *particles, pool_span *part) {
    assert(part->count <= CHUNK_PARTICLES);
    const int reach = part->capacity <= FEW_PLACES ? part->capacity : part->count;
    int deaths = 0;
    for (int word = 0; word < reach; word += 32) {
        deaths += count_bits(mask_read(particles->expired, part->first + word, reach - word));
    }
    part->deaths = deaths;
    if (part->count == CHUNK_PARTICLES) {
        *chunk_deaths_of(particles, *part) = deaths;
    }
}

// The index just above the live particle that has this many other live ones above it.
static int skip_live_from_top(const pool *particles, int top, int live) {
    while (live > 0) {
        const bool takes_word = top % 8 == 0 && live >= 32;
        const int taken = takes_word ? 32 : 1;
        top -= taken;
        live -= taken - (takes_word ? count_expired(particles, top, top + 32)
                                    : pool_is_expired(particles, top));
    }
    return top;
}

// A column at a time, so that many cache misses are under way together. The positions are stale.
void pool_make_moves(pool *particles, pool_moves *moves) {
    const int *from = moves->from, *to = moves->to, count = moves->count;
    moves->count = 0;
    for (uint32_t names = particles->attributes >> VELOCITY << VELOCITY; names != 0;
         names &= names - 1) {
        float *column = particles->column[__builtin_ctz(names)];
        for (int i = 0; i < count; i++) {
            column[to[i]] = column[from[i]];
        }
    }
    for (int i = 0; i < count; i++) {
        particles->id[to[i]] = particles->id[from[i]];
    }
}

// The nth hole from the bottom gets the nth live particle from the top.
void pool_fill_holes(pool *particles, pool_span part, int first_chunk, int end_chunk,
                     pool_moves *moves) {
    const int begin = part.first + first_chunk * CHUNK_PARTICLES;
    const int end = part.first + mini(end_chunk * CHUNK_PARTICLES, part.count - part.deaths);
    if (part.deaths == 0 || begin >= end) {
        return;
    }
    int source =
        skip_live_from_top(particles, span_end(part), deaths_before(particles, part, first_chunk));
    for (int word = begin; word < end;) {
        int count = moves->count;
        for (; word < end && count < MOVES_AT_ONCE; word += 64) {
            const int left = end - word;
            uint64_t bits = mask_read(particles->expired, word, left);
            bits |=
                left > 32 ? (uint64_t)mask_read(particles->expired, word + 32, left - 32) << 32 : 0;
            count += list_bits(left < 64 ? bits & (((uint64_t)1 << left) - 1) : bits, word,
                               moves->to + count, 2);
        }
        for (; moves->count < count; moves->count++) {
            do {
                source--;
            } while (pool_is_expired(particles, source));
            assert(source >= span_end(part) - part.deaths);
            moves->from[moves->count] = source;
        }
        if (moves->count >= MOVES_AT_ONCE) {
            pool_make_moves(particles, moves);
        }
    }
}

static uint8_t low_bits(int count) {
    return (uint8_t)((1U << clampi(count, 0, 8)) - 1);
}

void pool_set_count(pool *particles, pool_span *part, int count) {
    assert(count >= 0 && count <= part->capacity);
    uint8_t *used = particles->used + part->first / 8,
            *expired = particles->expired + part->first / 8;
    for (int byte = mini(count, part->count) / 8, end = (int)mask_bytes(maxi(count, part->count));
         byte < end; byte++) {
        used[byte] = low_bits(count - 8 * byte);
        part->deaths -= part->deaths > 0 ? count_bits(expired[byte] & ~used[byte] & 0xffU) : 0;
        expired[byte] &= used[byte];
    }
    part->count = count;
}

// The bits below the new top stay, since the move that follows writes them all.
void pool_drop_dead(pool *particles, pool_span *part) {
    const int alive = part->count - part->deaths;
    if (part->deaths > 0) {
        part->deaths = 0;
        pool_set_count(particles, part, alive);
    }
}

uint64_t pool_hash(const pool *particles, pool_span part, uint64_t hash) {
    const size_t bytes = (size_t)part.count * sizeof(float);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (particles->column[i]) {
            hash = hash_memory(hash, particles->column[i] + part.first, bytes);
        }
    }
    return hash_memory(hash, particles->id + part.first, bytes);
}
