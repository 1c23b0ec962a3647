// A layer of particles: its parameters, its pool, and the state of its emitter.
#ifndef SIM_PARTICLES_LAYER_H
#define SIM_PARTICLES_LAYER_H

#include "base/random.h"
#include "param/document.h"
#include "sim/params.h"
#include "sim/particles/pool.h"
#include "sim/step_context.h"

typedef struct effect effect;

// What a random number is for. A particle's size is drawn again, the same, whenever it is needed:
// that is cheaper than storing it, and a live edit reaches the particles already born.
typedef enum purpose {
    FOR_SIZE,
    FOR_DRAG,
    FOR_ROTATION,
    FOR_SPIN,
    FOR_VARIANT,
    FOR_DIAMETER,
    FOR_FLUTTER,
    FOR_BIRTH,
    FOR_RATE,
    FOR_BURST,
    FOR_LUMPS,
    FOR_CHANCE,
    FOR_PHASE,
    FOR_HEAT,
    PURPOSE_COUNT
} purpose;

enum {
    MAX_ACTIVATIONS = 8,
    MAX_UNBORN_RUNS = 2,
    TURBULENCE_OCTAVES = 2,
    TURBULENCE_PERIOD = 256
};

// Births from one source, evenly spaced in time.
typedef struct birth_run {
    transform from, to; // The source, at the start and the end of the step.
    v3 velocity;        // What the particles can inherit.
    double count;
    float first_moment, spacing; // As shares of the step. A burst has no spacing.
    uint32_t batch;              // Picks the lumps, and names the ribbon.
    uint32_t first_place;        // How many its parent has borne before these.
    bool between_steps;          // Born now, and not within the step that is about to run.
} birth_run;

// A run with its places in the pool.
typedef struct placed_run {
    birth_run run;
    int first, count;
    uint32_t first_id;
} placed_run;

typedef struct layer {
    const section *source;
    const particle_params *params;
    effect *owner;
    struct layer *parent;
    int depth; // How many parents are above it.
    uint32_t keys[PURPOSE_COUNT];

    pool particles;
    double population; // What its pool was last fitted to.
    int first_newborn; // In the latest step. None lies below it.
    placed_run unborn[MAX_UNBORN_RUNS];
    int unborn_count;
    uint64_t born, dropped;
    double owed; // The fraction of a birth that the rate has built up.

    // The times at which the layer was started: once with its effect, or by each recent trigger.
    double activations[MAX_ACTIVATIONS];
    int activation_count;

    v3 turbulence_shift[TURBULENCE_OCTAVES]; // In noise cells.
} layer;

static inline bool params_are_grains(const particle_params *params) {
    return params->diameter.low != UNSET;
}

// The size of the octave's eddies, as a multiple of the first's, inverted.
static inline float turbulence_frequency(int octave) {
    return octave == 0 ? 1.0f : 2.3f;
}

float params_longest_life(const particle_params *params);

// The size with the layer's curve applied, at an age given as a share of the life.
float layer_size_of(const layer *from, uint32_t id, float life_share);

// The most particles that the layer's parameters, and its parents', can have alive.
double layer_population(const layer *from);

// The attributes that the layer needs, given the other layers of its effect.
uint32_t layer_attributes(const layer *from);

// Derives the layer's random keys from its effect's.
void layer_seed(layer *target, uint32_t effect_key);

void layer_restart(layer *target);

// Carries the layer's turbulence along with the wind.
void layer_drift_turbulence(layer *target, const step_context *step);

uint64_t layer_hash(const layer *from, uint64_t hash);

#endif
