#include "sim/particles/birth.h"

#include "base/noise.h"
#include "sim/kernels.h"

enum {
    LARGE_RUN = 256,
    NOTES_AT_ONCE = 128
};

static void set_if_used(pool *particles, attribute name, int index, float value) {
    if (particles->column[name]) {
        particles->column[name][index] = value;
    }
}

static void ignite(layer *target, int index, launch_note note, uint32_t batch, float ambient) {
    const particle_params *params = target->params;
    pool *particles = &target->particles;

    const uint32_t own_key = random_bits(target->keys[FOR_BIRTH], particles->id[index]);
    const v3 place = note.place;

    // Neighbours share their patch, so that a fireball burns out in regions and not in dots.
    float patch = 0;
    if (params->burn_patchiness > 0) {
        const uint32_t key = random_bits(target->keys[FOR_HEAT], batch);
        patch = noise_space(key, v3_add(v3_scale(place, 2.5f), v3_all(0.37f)), 256) +
                0.6f * noise_space(key + 1, v3_scale(place, 5.5f), 256);
        patch *= 0.7f * params->burn_patchiness;
    }
    const float warmth = clampf(1 + 0.09f * patch, 0.7f, 1.3f);
    const float longer = (float)exponential(patch + params->burn_core * (1 - v3_length(place)));
    const float burn_time = range_at(params->burn_time, random_unit(own_key, note.rolls)) * longer;
    const float drawn =
        range_at(params->temperature, random_unit(own_key, note.rolls + 1)) * warmth;
    const float temperature = params->temperature.low == UNSET ? ambient : drawn;

    // The rare very long burns are reined in, smoothly, to eight times the stated time.
    const float longest = 8 * params->burn_time.high + 1e-9f;
    set_if_used(particles, BURN_TIME, index,
                longer > 1 ? burn_time / (1 + burn_time * (1 - 1 / longer) / longest) : burn_time);
    set_if_used(particles, BURN_WARMTH, index, warmth);
    set_if_used(particles, TEMPERATURE, index, temperature);
    set_if_used(particles, PREVIOUS_TEMPERATURE, index, temperature);
}

static void set_other_attributes(layer *target, const step_context *step, const placed_run *placed,
                                 int index, launch_note note) {
    pool *particles = &target->particles;
    const birth_run *run = &placed->run;
    const uint32_t ribbon_place = target->parent
                                      ? run->first_place + (uint32_t)(index - placed->first)
                                      : particles->id[index];

    set_if_used(particles, PREVIOUS_AGE, index, particles->column[AGE][index]);
    set_if_used(particles, EXPOSURE, index, 1);
    set_if_used(particles, STUCK_TO, index, 0);
    set_if_used(particles, CONTACT_COUNT, index, 0);
    set_if_used(particles, RIBBON, index, (float)(run->batch % EXACT_IN_FLOAT));
    set_if_used(particles, RIBBON_PLACE, index, (float)(ribbon_place % EXACT_IN_FLOAT));
    if (particles->column[TEMPERATURE]) {
        ignite(target, index, note, run->batch, step->temperature);
    }
}

static void bear_some(layer *target, const step_context *step, const placed_run *placed, int begin,
                      int end) {
    launch_note notes[NOTES_AT_ONCE];
    const bool has_others = target->particles.attributes != BASIC_ATTRIBUTES;

    for (int first = begin; first < end; first += NOTES_AT_ONCE) {
        const launch_job job = {target,       placed,
                                first,        mini(first + NOTES_AT_ONCE, end),
                                step->length, has_others ? notes : NULL};
        step->kernels->launch_particles(&job);
        for (int index = first; has_others && index < job.end; index++) {
            set_other_attributes(target, step, placed, index, notes[index - first]);
        }
    }
}

void birth_particles(layer *target, const step_context *step, const birth_run *run) {
    pool *particles = &target->particles;
    const int limit = target->params->max == UNSET ? particles->capacity : target->params->max;
    const placed_run placed = {*run, particles->count,
                               (int)fmin(run->count, maxi(limit - particles->count, 0)),
                               (uint32_t)(target->born + target->dropped)};
    particles->count += placed.count;
    target->born += (uint64_t)placed.count;
    target->dropped += (uint64_t)(run->count - placed.count);

    if (placed.count >= LARGE_RUN && !run->between_steps &&
        target->unborn_count < MAX_UNBORN_RUNS) {
        target->unborn[target->unborn_count++] = placed;
    } else {
        bear_some(target, step, &placed, placed.first, placed.first + placed.count);
    }
}

void birth_finish(layer *target, const step_context *step, int begin, int end) {
    for (const placed_run *each = target->unborn; each < target->unborn + target->unborn_count;
         each++) {
        bear_some(target, step, each, maxi(begin, each->first),
                  mini(end, each->first + each->count));
    }
}
