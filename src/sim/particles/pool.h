// A layer's particles: one array for each attribute that the layer uses, packed with no holes.
#ifndef SIM_PARTICLES_POOL_H
#define SIM_PARTICLES_POOL_H

#include "base/maths.h"
#include "base/memory.h"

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
    ATTRIBUTE_COUNT
} attribute;

#define ATTRIBUTE_BIT(name) (1U << (unsigned)(name))
#define BASIC_ATTRIBUTES (ATTRIBUTE_BIT(TEMPERATURE) - 1)

enum {
    POOL_PADDING = 32,      // Arrays end on a multiple of this, so kernels need no loop for a tail.
    CHUNK_PARTICLES = 4096, // What one task takes on. A multiple of the padding.
    EXACT_IN_FLOAT = 1 << 24, // Counts that are kept in a column wrap round here.
    MAX_CONTACTS = 4,         // For one particle in one step.
};

typedef struct contact {
    v3 centre, normal, velocity; // The particle's centre, and its velocity as it leaves.
    float radius, speed;
    float moment; // Within the step, from 0 to 1.
    int collider; // Its slot.
} contact;

typedef struct pool {
    float *column[ATTRIBUTE_COUNT]; // Null if unused.
    uint32_t *id;
    contact *contacts; // MAX_CONTACTS for each particle, if CONTACT_COUNT is in use.

    // A bit for each particle whose life ended in the latest step. It stays until the next, since
    // a frame may show a moment when it was still alive.
    uint32_t *expired;
    int *deaths; // How many of those bits each chunk has.

    int count, capacity;
    uint32_t attributes;
    void *memory;
} pool;

// Makes an empty pool.
bool pool_create(pool *particles, const allocator *memory, int capacity, uint32_t attributes);
void pool_destroy(pool *particles, const allocator *memory);

// Copies every particle. Attributes that `from` lacks are set to `initial`.
void pool_copy(pool *to, const pool *from, const float initial[ATTRIBUTE_COUNT]);

void pool_clear(pool *particles);

// Gives up the other attributes, though not their memory.
void pool_keep_only(pool *particles, uint32_t kept);

// The expired are removed in two stages, at the start of a step. First the holes in each chunk are
// filled from the top of the pool; chunks can do that side by side. Then the top is cut off, and
// the positions become the previous positions.
void pool_fill_holes(pool *particles, int first_chunk, int end_chunk);
void pool_begin_step(pool *particles);

// Sends for the first particles, which nothing before them in a step will have fetched.
void pool_prefetch_start(const pool *particles);

int pool_alive(const pool *particles);
uint64_t pool_hash(const pool *particles, uint64_t hash);

static inline bool pool_is_expired(const pool *particles, int index) {
    return particles->expired[index / 32] >> (index % 32) & 1U;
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
