// A layer's particles, of all its instances: one array for each attribute that the layer uses. Each
// instance has a span of the arrays, which it keeps packed with no holes.
#ifndef SIM_PARTICLES_POOL_H
#define SIM_PARTICLES_POOL_H

#include "base/maths.h"
#include "base/memory.h"
#include "simd/sets.h"

#include <string.h>

typedef enum attribute {
    // Every layer has these. With the id they make 48 bytes.
    POSITION,
    VELOCITY = POSITION + 3,
    PREVIOUS_POSITION = VELOCITY + 3, // At the start of the step, for drawing between steps.
    AGE = PREVIOUS_POSITION + 3,      // Negative until the moment of birth within a step.
    LIFE,

    TEMPERATURE,
    PREVIOUS_TEMPERATURE,
    BURN_TIME,
    BURN_WARMTH,  // Multiplies the burn temperature.
    EXPOSURE,     // The share of the sky that the particle sees.
    PREVIOUS_AGE, // Exact, so that no event in a parent's life is missed or seen twice.
    STUCK_TO,     // 1 + the slot of a collider, or 0.
    CONTACT_COUNT,
    RIBBON,       // Which of the layer's ribbons it belongs to,
    RIBBON_PLACE, // and its number along that.
    FRAME_X,      // The emitter's axes at its birth, which its form keeps to.
    FRAME_Y = FRAME_X + 3,
    SHADE = FRAME_Y + 3, // From its parent: the colour, at a byte for each channel,
    SIZE_FACTOR,         // and the size.
    TRAVELLED,           // In the effect's own metres.
    PREVIOUS_TRAVELLED,
    ATTRIBUTE_COUNT
} attribute;

#define WHITE_SHADE 16777215.0f

#define ATTRIBUTE_BIT(name) (1U << (unsigned)(name))
#define BASIC_ATTRIBUTES (ATTRIBUTE_BIT(TEMPERATURE) - 1)

enum {
    SPAN_ALIGNMENT = MAX_LANES, // So that kernels need no loop for a tail.
    CHUNK_PARTICLES = 4096,     // What one task takes on.
    EXACT_IN_FLOAT = 1 << 24,   // Counts that are kept in a column wrap round here.
    MOVES_AT_ONCE = 128,
    MAX_CONTACTS = 4, // For one particle in one step.
};

typedef struct contact {
    v3 centre, normal, velocity; // The particle's centre, and its velocity as it leaves.
    float radius, speed;
    float moment; // Within the step, from 0 to 1.
    int collider; // Its slot.
} contact;

typedef struct pool_span {
    int first, capacity; // Both are multiples of the alignment.
    int count;
    int deaths; // How many of those expired in the latest step.
} pool_span;

typedef struct pool {
    float *column[ATTRIBUTE_COUNT]; // Null if unused.

    // The birth number plus its instance's offset. All of a particle's randomness comes from this,
    // so kernels can run over several instances without knowing whose particle is whose.
    uint32_t *id;
    contact *contacts; // MAX_CONTACTS for each particle, if CONTACT_COUNT is in use.

    // A bit for each place that holds a particle, and for each particle whose life ended in the
    // latest step. That stays until the next, since a frame may show a moment when it was alive.
    uint8_t *used, *expired;
    int *chunk_deaths; // In each whole chunk of a span, by where that starts.

    int taken, capacity; // Spans lie below `taken`.
    uint32_t attributes;
    void *memory;
} pool;

// Makes an empty pool.
bool pool_create(pool *particles, const allocator *memory, int capacity, uint32_t attributes);
void pool_destroy(pool *particles, const allocator *memory);

// Takes a new span from the top of `to`, which may be `from`, and copies `old` into it. Attributes
// that `from` lacks are set to `initial`.
pool_span pool_take_copy(pool *to, int capacity, const pool *from, pool_span old,
                         const float initial[ATTRIBUTE_COUNT]);

// Gives up the other attributes, though not their memory.
void pool_keep_only(pool *particles, uint32_t kept);

// At the start of a step, the positions become the previous positions.
void pool_swap_positions(pool *particles);
void pool_copy_positions(pool *particles, pool_span part, attribute from, attribute to);

// Moves are gathered and then made together, so that their cache misses overlap.
typedef struct pool_moves {
    int count;
    int from[MOVES_AT_ONCE + 64], to[MOVES_AT_ONCE + 64];
} pool_moves;

// The expired are then removed in two passes. First the holes in each chunk are filled from the top
// of the span; chunks can do that side by side. Then the top is cut off.
void pool_fill_holes(pool *particles, pool_span part, int first_chunk, int end_chunk,
                     pool_moves *moves);
void pool_make_moves(pool *particles, pool_moves *moves);
void pool_drop_dead(pool *particles, pool_span *part);

// Adds places at the top of the span, or cuts particles off there.
void pool_set_count(pool *particles, pool_span *part, int count);

// After a move. Call the first for each chunk if the span has several, and then the second.
void pool_count_chunk_deaths(pool *particles, pool_span part, int chunk);
void pool_count_deaths(const pool *particles, pool_span *part);
void pool_count_small_deaths(pool *particles, pool_span *part); // Both, for one chunk or less.

uint64_t pool_hash(const pool *particles, pool_span part, uint64_t hash);

static inline int span_end(pool_span part) {
    return part.first + part.count;
}

static inline bool pool_is_expired(const pool *particles, int index) {
    return particles->expired[index / 8] >> (index % 8) & 1U;
}

// Up to 32 bits of a mask, from a multiple of 8. No byte past the last is touched, since it may be
// another task's.
static inline uint32_t mask_read(const uint8_t *mask, int first, int count) {
    const uint8_t *at = mask + (unsigned)first / 8;
    if (count > 24) {
        return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    }
    return at[0] | (count > 8 ? (uint32_t)at[1] << 8 : 0) |
           (count > 16 ? (uint32_t)at[2] << 16 : 0);
}

static inline void mask_write(uint8_t *mask, int first, int count, uint32_t bits) {
    uint8_t *at = mask + (unsigned)first / 8;
    const uint8_t bytes[4] = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                              (uint8_t)(bits >> 24)};
    if (count > 24) {
        memcpy(at, bytes, sizeof bytes);
        return;
    }
    for (int i = 0; 8 * i < count; i++) {
        at[i] = bytes[i];
    }
}

// Lists `first` plus the number of each bit that is set, and returns how many are. It writes the
// `usual` number of entries at a time, whether it has them or not, so as not to branch on each.
static inline int list_bits(uint64_t bits, int first, int *list, int usual) {
    int count = 0;
    do {
        for (int i = 0; i < usual; i++) {
            list[count] = first + __builtin_ctzll(bits | (uint64_t)1 << 63);
            count += bits != 0;
            bits &= bits - 1;
        }
    } while (bits != 0);
    return count;
}

static inline v3 pool_vector(const pool *particles, attribute first, int index) {
    return (v3){particles->column[first][index], particles->column[first + 1][index],
                particles->column[first + 2][index]};
}

static inline void pool_set_vector(pool *particles, attribute first, int index, v3 value) {
    particles->column[first][index] = value.x;
    particles->column[first + 1][index] = value.y;
    particles->column[first + 2][index] = value.z;
}

#endif
