#include "sim/particles/layer.h"

#include "sim/effect.h"

// Pools have room for a trigger to be fired this often within one particle's life.
enum {
    TRIGGERS_AT_ONCE = MAX_ACTIVATIONS
};

float params_longest_life(const particle_params *params) {
    const float slowest = params->speed_law == SPEED_GAUSSIAN ? 0 : params->speed.low;
    return params->life.high + params->life_bonus * maxf(params->speed.high - slowest, 0);
}

float layer_size_of(const layer *from, uint32_t id, float life_share) {
    const particle_params *params = from->params;
    const float draw = random_unit(from->keys[FOR_SIZE], id);
    const float biased = lerp(draw, draw * draw * draw, params->size_bias);
    return range_at(params->size, biased) * curve_at(&params->size_over_life, life_share);
}

// The most births that a schedule, once started, can give within any `window` seconds.
static double scheduled_births(const particle_params *params, double window, bool with_bursts) {
    const double cycles = params->repeat == UNSET ? 1 : floor(window / params->repeat) + 1;
    const double overlapped = params->repeat == UNSET ? 1 : cycles + 1;
    const double emitting =
        params->duration == UNSET ? window : fmin(window, params->duration * overlapped);
    return ceil(params->rate.high * emitting) +
           (with_bursts ? ceil((double)params->burst.high) * cycles : 0);
}

// The most births within any `window` seconds. It recurses no deeper than MAX_NESTING.
static double births_within(const layer *from, double window) {
    const particle_params *params = from->params;
    if (!from->parent) {
        return scheduled_births(params, window, true) * (params->trigger[0] ? TRIGGERS_AT_ONCE : 1);
    }

    const double parent_life = params_longest_life(from->parent->params);
    const double burst = ceil((double)params->burst.high);
    const double parents = births_within(from->parent, window + parent_life);
    switch (params_when(params)) {
    case WHEN_PATH: {
        const double at_once = fmin(parents, layer_population(from->parent));
        return fmin(parents * scheduled_births(params, fmin(window, parent_life), false),
                    at_once * ceil(params->rate.high * window));
    }
    case WHEN_BIRTH:
    case WHEN_AGE:
        return burst * births_within(from->parent, window);
    case WHEN_CONTACT:
        return burst * parents * (from->parent->params->on_contact == ON_CONTACT_BOUNCE ? 4 : 1);
    default:
        return burst * parents;
    }
}

double layer_population(const layer *from) {
    if (from->params->max != UNSET) {
        return from->params->max;
    }
    // A particle holds its place until the step after the one in which it dies.
    return births_within(from, params_longest_life(from->params) + 1.0 / MIN_STEP_RATE);
}

uint32_t layer_attributes(const layer *from) {
    const particle_params *params = from->params;
    uint32_t attributes = BASIC_ATTRIBUTES;
    if (params->burn_time.high > 0) {
        attributes |= ATTRIBUTE_BIT(BURN_TIME) | ATTRIBUTE_BIT(BURN_WARMTH);
    }
    if (params->temperature.low != UNSET || params->burn_time.high > 0 ||
        params->contact_heating > 0 || params_are_grains(params)) {
        attributes |= ATTRIBUTE_BIT(TEMPERATURE) | ATTRIBUTE_BIT(PREVIOUS_TEMPERATURE);
    }
    if (params->shelter > 0) {
        attributes |= ATTRIBUTE_BIT(EXPOSURE);
    }
    if (params->on_contact == ON_CONTACT_STICK) {
        attributes |= ATTRIBUTE_BIT(STUCK_TO);
    }
    if (params->ribbon) {
        attributes |= ATTRIBUTE_BIT(RIBBON) | ATTRIBUTE_BIT(RIBBON_PLACE);
    }
    if (params->report_contacts) {
        attributes |= ATTRIBUTE_BIT(CONTACT_COUNT);
    }
    for (int i = 0; i < from->owner->layer_count; i++) {
        const layer *other = &from->owner->layers[i];
        if (other->parent == from) {
            attributes |= ATTRIBUTE_BIT(PREVIOUS_AGE);
            attributes |= other->params->when == WHEN_CONTACT ? ATTRIBUTE_BIT(CONTACT_COUNT) : 0;
        }
    }
    return attributes;
}

void layer_seed(layer *target, uint32_t effect_key) {
    // By name, so that adding or reordering layers leaves the others as they were.
    const uint32_t key = random_key_from_name(effect_key, target->source->name);
    for (uint32_t i = 0; i < PURPOSE_COUNT; i++) {
        target->keys[i] = random_bits(key, i);
    }
}

void layer_restart(layer *target) {
    pool_clear(&target->particles);
    // Attributes that only earlier values needed would show in the hash.
    pool_keep_only(&target->particles, layer_attributes(target));
    target->born = 0;
    target->dropped = 0;
    target->activation_count = 0;
    memset(target->turbulence_shift, 0, sizeof target->turbulence_shift);

    // Half a birth in hand makes the count after any time the nearest whole number to rate x time.
    target->owed = 0.5;
}

static float wrap_to_period(float cells) {
    return cells - TURBULENCE_PERIOD * floorf(cells / TURBULENCE_PERIOD);
}

void layer_drift_turbulence(layer *target, const step_context *step) {
    if (target->params->turbulence == 0 && !target->owner->air) {
        return;
    }

    // The octaves slide past each other, so that their sum keeps changing.
    static const v3 slide[TURBULENCE_OCTAVES] = {{0.2f, 1, 0.15f}, {-0.3f, 0.7f, -0.25f}};
    const particle_params *params = target->params;
    const v3 carried = v3_scale(step->wind, 1 / params->turbulence_size);
    for (int octave = 0; octave < TURBULENCE_OCTAVES; octave++) {
        const v3 drift = v3_add_scaled(carried, slide[octave], params->turbulence_rate);
        const v3 shift = v3_add_scaled(target->turbulence_shift[octave], drift,
                                       -step->length * turbulence_frequency(octave));
        target->turbulence_shift[octave] =
            (v3){wrap_to_period(shift.x), wrap_to_period(shift.y), wrap_to_period(shift.z)};
    }
}

uint64_t layer_hash(const layer *from, uint64_t hash) {
    hash = hash_memory(hash, &from->born, sizeof from->born);
    hash = hash_memory(hash, &from->dropped, sizeof from->dropped);
    hash = hash_memory(hash, &from->owed, sizeof from->owed);
    hash = hash_memory(hash, from->activations, sizeof(double) * (size_t)from->activation_count);
    hash = hash_memory(hash, from->turbulence_shift, sizeof from->turbulence_shift);
    return pool_hash(&from->particles, hash);
}
