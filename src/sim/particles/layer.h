// A layer of particles: its parameters, and the pool that all its instances share.
#ifndef SIM_PARTICLES_LAYER_H
#define SIM_PARTICLES_LAYER_H

#include "base/random.h"
#include "param/document.h"
#include "sim/params.h"
#include "sim/particles/pool.h"
#include "sim/particles/surface.h"
#include "sim/step_context.h"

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
    FOR_SURFACE,
    FOR_COLOR,
    FOR_FORM,
    PURPOSE_COUNT
} purpose;

enum {
    RESERVED_FIRINGS = 8, // Of a trigger, within one life.
    TURBULENCE_OCTAVES = 2,
    TURBULENCE_PERIOD = 256
};

// How far an instance's eddies have drifted, in noise cells.
typedef struct eddy_drift {
    v3 shift[TURBULENCE_OCTAVES];
} eddy_drift;

typedef struct layer {
    const section *source;
    const particle_params *params; // As they are used. Its source has them as they were written.
    struct layer *parent;
    int index; // In its asset.
    int depth; // How many parents are above it.
    uint32_t keys[PURPOSE_COUNT];

    // From the parameters, when they last changed.
    double population;
    double population_at_rest; // With no births by the distance that its instance goes.
    float longest_life, largest_size;
    float reach; // Of what is drawn, from a particle.
    transform cone;
    float cap_depth; // Of the sphere, that the cone cuts out.
    bool is_turbulent, varies_pace;
    bool varies_color; // From one particle to the next.
    soot_form form;
    unsigned force_kinds; // A bit for each kind of its effect's forces that acts on it.

    pool *particles;
    birth_surface *skin; // That it emits from.

    // These are kept up only in an asset's own layers.

    int widest_span;
    float fitted_life;  // No particle in the pool has a longer one.
    eddy_drift *drifts; // One for each of the asset's slots, if it has ever been turbulent.
    int drift_capacity;
} layer;

static inline bool params_are_grains(const particle_params *params) {
    return params->diameter.low != UNSET;
}

// An input can bring a value to 0 and back. So what a layer may need, and whether it has more to
// bear, go by these.
static inline const particle_params *layer_written(const layer *of) {
    return of->source->values;
}

// The size of the octave's eddies, as a multiple of the first's, inverted.
static inline float turbulence_frequency(int octave) {
    return octave == 0 ? 1.0f : 2.3f;
}

float params_longest_life(const particle_params *params);

// Of the particle at this place in the pool, at an age given as a share of its life.
float layer_size_of(const layer *from, int index, float life_share);
v3 layer_color_of(const layer *from, int index, float life_share);

// A colour as the SHADE attribute holds it.
float shade_from_color(v3 level);

// Whether its particles' velocities are only part of how they move.
bool layer_is_steered(const layer *from, const step_context *step);

// The most particles that one instance can have alive. If `with_events`, that allows for several
// firings of a trigger within one life, and several bounces of a parent; else for one of each.
double layer_population(const layer *from, bool with_events);

// What a steady stream is all but sure to stay below. Any other layer's whole population.
double layer_likely_population(const layer *from);

// The attributes that the layer needs, given all the layers of its asset.
uint32_t layer_attributes(const layer *from, const layer *all, int count);

// Works out what follows from its parameters. Its parent must be known.
void layer_derive(layer *target, bool has_air);

// Derives the layer's random keys from its asset's.
void layer_seed(layer *target, uint32_t asset_key);

// The drift with which an instance of this scale, at this place, has the eddies that it would have
// there at scale 1.
eddy_drift layer_first_drift(const layer *from, v3 origin, float scale);

// Carries the turbulence along with the wind.
void layer_drift_turbulence(const layer *from, eddy_drift *drift, const step_context *step);

#endif
