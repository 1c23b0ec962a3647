#include "sim/particles/layer.h"

#include "param/words.h"
#include "sim/forces/forces.h"
#include "sim/particles/forms.h"

enum {
    RESERVED_BOUNCES = 4,

    // In m/s, for the room that births by distance take.
    USUAL_SPEED = 10,
    RESERVED_SPEED = 40
};

float params_longest_life(const particle_params *params) {
    const float slowest = params->speed_law == SPEED_GAUSSIAN ? 0 : params->speed.low;
    return params->life.high + params->life_bonus * maxf(params->speed.high - slowest, 0);
}

float layer_size_of(const layer *from, int index, float life_share) {
    const particle_params *params = from->params;
    const float *inherited = from->particles->column[SIZE_FACTOR];
    const float draw = random_unit(from->keys[FOR_SIZE], from->particles->id[index]);
    const float biased = lerp(draw, draw * draw * draw, params->size_bias);
    return range_at(params->size, biased) * curve_at(&params->size_over_life, life_share) *
           (inherited ? inherited[index] : 1);
}

v3 layer_color_of(const layer *from, int index, float life_share) {
    const particle_params *params = from->params;
    const float *inherited = from->particles->column[SHADE];
    const uint32_t shade = (uint32_t)(inherited ? inherited[index] : WHITE_SHADE);
    const float draw = random_unit(from->keys[FOR_COLOR], from->particles->id[index]);
    float level[3];
    for (int c = 0; c < 3; c++) {
        level[c] =
            params->color.channel[c] * curve_channel_at(&params->color_over_life, c, life_share) *
            curve_channel_at(&params->color_random, c, draw) * (float)(shade >> 8 * c & 255U) / 255;
    }
    return (v3){level[0], level[1], level[2]};
}

float shade_from_color(v3 level) {
    uint32_t shade = 0;
    for (int c = 0; c < 3; c++) {
        shade |= (uint32_t)(clampf(v3_axis(level, c), 0, 1) * 255 + 0.5f) << 8 * c;
    }
    return (float)shade;
}

bool layer_is_steered(const layer *from, const step_context *step) {
    bool orbits = from->force_kinds >> SOOT_FORCE_ORBIT & 1U;
    for (int i = 0; !orbits && i < step->force_count; i++) {
        orbits = step->forces[i].force.kind == SOOT_FORCE_ORBIT &&
                 words_include(step->forces[i].layers, from->source->name);
    }
    return orbits || from->varies_pace;
}

static double peak_rate(const particle_params *params, double speed) {
    return (double)params->rate.high * maxf(curve_peak(&params->rate_over_time), 1) +
           (double)params->rate_per_meter * speed;
}

// The most births that a schedule, once started, can give within any `window` seconds.
static double scheduled_births(const particle_params *params, double rate, double window,
                               bool with_bursts) {
    const double cycles = params->repeat == UNSET ? 1 : floor(window / params->repeat) + 1;
    const double overlapped = params->repeat == UNSET ? 1 : cycles + 1;
    const double emitting =
        params->duration == UNSET ? window : fmin(window, params->duration * overlapped);
    return ceil(rate * emitting) + (with_bursts ? ceil((double)params->burst.high) * cycles : 0);
}

// The most births within any `window` seconds. It recurses no deeper than MAX_NESTING.
static double births_within(const layer *from, double window, bool with_events) {
    const particle_params *params = from->params;
    const double rate = peak_rate(params, with_events ? RESERVED_SPEED : USUAL_SPEED);
    if (!from->parent) {
        return scheduled_births(params, rate, window, true) *
               (params->trigger[0] && with_events ? RESERVED_FIRINGS : 1);
    }

    const double parent_life = params_longest_life(from->parent->params);
    const double burst = ceil((double)params->burst.high);
    const double parents = births_within(from->parent, window + parent_life, with_events);
    switch (params_when(params)) {
    case WHEN_PATH: {
        const double at_once = fmin(parents, layer_population(from->parent, with_events));
        return fmin(parents * scheduled_births(params, rate, fmin(window, parent_life), false),
                    at_once * ceil(rate * window));
    }
    case WHEN_BIRTH:
    case WHEN_AGE:
        return burst * births_within(from->parent, window, with_events);
    case WHEN_CONTACT:
        return burst * parents *
               (from->parent->params->on_contact == ON_CONTACT_BOUNCE && with_events
                    ? RESERVED_BOUNCES
                    : 1);
    default:
        return burst * parents;
    }
}

// A particle holds its place until the step after the one in which it dies.
static double longest_stay(const particle_params *params) {
    return params_longest_life(params) + 1.0 / MIN_STEP_RATE;
}

double layer_population(const layer *from, bool with_events) {
    if (from->params->max != UNSET) {
        return from->params->max;
    }
    return births_within(from, longest_stay(from->params), with_events);
}

static double population_at_rest(const layer *from) {
    const particle_params *params = from->params;
    if (from->parent || params->max != UNSET) {
        return from->population;
    }
    return scheduled_births(params, peak_rate(params, 0), longest_stay(params), true);
}

double layer_likely_population(const layer *from) {
    const particle_params *params = from->params;
    if (from->parent || params->max != UNSET || params->burst.high > 0 || params->life_bonus > 0) {
        return from->population;
    }
    // Those older than the shortest life are each alive by chance, which gives this variance.
    const double rate = peak_rate(params, USUAL_SPEED),
                 variance = rate * (params->life.high - params->life.low) / 6;
    const double mean = rate * (range_at(params->life, 0.5f) + 1.0 / MIN_STEP_RATE);
    return fmin(ceil(mean + 4.5 * sqrt(variance)), from->population);
}

uint32_t layer_attributes(const layer *from, const layer *all, int count) {
    const particle_params *params = layer_written(from);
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
    if (params_keep_frame(params)) {
        attributes |= ATTRIBUTE_BIT(SHADE) - ATTRIBUTE_BIT(FRAME_X);
    }
    attributes |= (params->inherit_color ? ATTRIBUTE_BIT(SHADE) : 0) |
                  (params->inherit_size ? ATTRIBUTE_BIT(SIZE_FACTOR) : 0);
    for (const layer *other = all; other < all + count; other++) {
        if (other->parent == from) {
            attributes |= ATTRIBUTE_BIT(PREVIOUS_AGE);
            attributes |= layer_written(other)->rate_per_meter > 0
                              ? ATTRIBUTE_BIT(TRAVELLED) | ATTRIBUTE_BIT(PREVIOUS_TRAVELLED)
                              : 0;
            attributes |= other->params->when == WHEN_CONTACT ? ATTRIBUTE_BIT(CONTACT_COUNT) : 0;
        }
    }
    return attributes;
}

void layer_seed(layer *target, uint32_t asset_key) {
    // By name, so that adding or reordering layers leaves the others as they were.
    const uint32_t key = random_key_from_name(asset_key, target->source->name);
    for (uint32_t i = 0; i < PURPOSE_COUNT; i++) {
        target->keys[i] = random_bits(key, i);
    }
}

static float largest_size(const layer *of) {
    const particle_params *params = of->params;
    const float inherited = params->inherit_size && of->parent ? largest_size(of->parent) : 1;
    return params->size.high * curve_peak(&params->size_over_life) *
           curve_peak(&params->size_by_speed) * inherited;
}

void layer_derive(layer *target, bool has_air) {
    const particle_params *params = target->params;
    const float half_sine = sin_turns(params->spread / 720);
    target->population = layer_population(target, false);
    target->population_at_rest = population_at_rest(target);
    target->longest_life = params_longest_life(params);
    target->largest_size = largest_size(target);
    target->form = params_form(params);
    target->reach = params_reach(params) * target->largest_size;
    target->cone = transform_around(v3_unit(params->direction));
    target->cap_depth = 2 * half_sine * half_sine;
    target->is_turbulent = layer_written(target)->turbulence > 0 || has_air;
    target->varies_pace = !curve_is_one(&params->speed_over_life, 1);
    target->varies_color = params->inherit_color || !curve_is_one(&params->color_random, 4) ||
                           !curve_is_one(&params->color_by_speed, 4);
}

static float wrap_to_period(float cells) {
    return cells - TURBULENCE_PERIOD * floorf(cells / TURBULENCE_PERIOD);
}

static v3 wrapped(v3 cells) {
    return (v3){wrap_to_period(cells.x), wrap_to_period(cells.y), wrap_to_period(cells.z)};
}

eddy_drift layer_first_drift(const layer *from, v3 origin, float scale) {
    eddy_drift drift;
    for (int octave = 0; octave < TURBULENCE_OCTAVES; octave++) {
        const float frequency = turbulence_frequency(octave) / from->params->turbulence_size;
        drift.shift[octave] = wrapped(v3_scale(origin, frequency * (1 - 1 / scale)));
    }
    return drift;
}

void layer_drift_turbulence(const layer *from, eddy_drift *drift, const step_context *step) {
    // The octaves slide past each other, so that their sum keeps changing.
    static const v3 slide[TURBULENCE_OCTAVES] = {{0.2f, 1, 0.15f}, {-0.3f, 0.7f, -0.25f}};
    const particle_params *params = from->params;
    const v3 carried = v3_scale(step->wind, 1 / (params->turbulence_size * step->scale));
    for (int octave = 0; octave < TURBULENCE_OCTAVES; octave++) {
        const v3 pace = v3_add_scaled(carried, slide[octave], params->turbulence_rate);
        drift->shift[octave] = wrapped(v3_add_scaled(drift->shift[octave], pace,
                                                     -step->length * turbulence_frequency(octave)));
    }
}
